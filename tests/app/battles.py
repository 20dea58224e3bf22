"""Stores a battle and opens its pane. The units and their numbers are in `tests/rules/arena.py`."""

from contextlib import asynccontextmanager, closing
from functools import partial

from app.combat.opening import open_battle
from app.watch import WatchApp
from sheets.library import Library
from tests.app.driver import LARGE, SMALL, Driver, running
from tests.sheets.play import dice, done, needed, open_question, store_battle


@asynccontextmanager
async def resumed(library, battle_id, faces="", *, size=SMALL, language="en"):
    """A new run of the app, on a connection of its own, at this battle's pane."""
    with closing(Library(library.database.path)) as reopened:
        go_on = partial(open_battle, battle_id=battle_id)
        async with running(reopened, size, language, dice(faces), go_on) as user:
            yield user


def fighting(library, arena=None, faces="", *, size=SMALL, language="en", **details):
    """`fighting(library, Arena("rex"), "23 45", cat=TYPED)` stores that battle and opens it."""
    battle_id = store_battle(library, arena, **details)
    return resumed(library, battle_id, faces, size=size, language=language)


def question(user):
    return open_question(user.screen.play)


def steps(user):
    return done(user.screen.play)


def targets(user):
    return needed(user.screen.play)


async def _repeat(user, key, times):
    if times:
        await user.burst(*[key] * times)


async def select(user, unit_id):
    units = user.screen.listed_units()
    distance = units.index(unit_id) - units.index(user.screen.selected)
    await _repeat(user, "tab", distance % len(units))


async def roll(user, *totals):
    await user.burst(*(key for total in totals for key in (f":{total}", "enter")))


async def fill(user, **values):
    """Tab to each field of the open form, and type its value or arrow to it."""
    form = user.screen.prompt
    for key, value in values.items():
        keys = [field.key.split("#")[0] for field in form.asker.fields]
        await _repeat(user, "tab", (keys.index(key) - form.focus) % len(keys))
        field = form.field
        if field.kind == "pick":
            index = next(
                n for n, item in enumerate(field.items) if value in (item.value, item.label)
            )
            await _repeat(user, "right", (index - field.index) % len(field.items))
        else:
            await user.burst(f":{value}")


@asynccontextmanager
async def watching(library):
    with closing(Library(library.database.path, read_only=True)) as read_only:
        async with WatchApp(read_only, "en").run_test(size=LARGE) as pilot:

            async def look():
                pilot.app.screen.catch_up_with_battle()
                await pilot.pause()
                return Driver(pilot).text

            yield look

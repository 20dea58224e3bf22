"""Stores a battle and opens its pane. The units and their numbers are in `tests/rules/arena.py`."""

from contextlib import asynccontextmanager, closing
from dataclasses import replace
from functools import partial

from app.combat.opening import open_battle
from sheets.battles.session import Seat, seats_data
from sheets.library import Library
from tests.app.driver import SMALL, Loaded, running
from tests.rules.arena import Arena

TYPED = Seat(typed=True)


def asked(*reactions):
    """A seat with the app's dice that is asked about these reactions."""
    return Seat(reactions=reactions)


def dice(faces=""):
    """`dice("23 6")` is a 5 on two dice, and then a 6 on one."""
    return Loaded(*map(int, faces.replace(" ", "")))


def store_battle(library, arena=None, *, name="Duel", names=None, **seats):
    """The arena as it stands is the set-up. A unit is named after its id, as in "Cat"."""
    state = (arena or Arena()).state
    units = {
        key: replace(unit, name=(names or {}).get(key, key.capitalize()))
        for key, unit in state.units.items()
    }
    return library.battles.create(name, replace(state, units=units), seats_data(seats)).id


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


def part(battle, unit_id, name):
    """Its armor and core, or "wrecked"."""
    unit = battle.units[unit_id]
    found = unit.zoid.find_part(name)
    return "wrecked" if unit.wrecked(found) else (unit.armor(found), unit.core(found))


def question(user):
    """Whose roll or choice the pane is waiting for, as in "cat.attack"."""
    waiting = user.screen.session.waiting
    return f"{waiting.question.unit}.{waiting.question.name}" if waiting else None


def steps(user):
    return [entry.action.do for entry in user.screen.session.entries]


def targets(user):
    """What each check of the last action needed."""
    events = user.screen.session.entries[-1].events
    return {f"{e.unit}.{e.facts['check']}": e.facts["needs"] for e in events if "needs" in e.facts}


async def _repeat(user, key, times):
    if times:
        await user.burst(*[key] * times)


async def select(user, unit_id):
    units = user.screen.listed_units()
    distance = units.index(unit_id) - units.index(user.screen.selected)
    await _repeat(user, "down", distance % len(units))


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

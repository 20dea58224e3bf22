"""Infinity on phones. The troopers and their numbers are in `tests/rules/infinity/skirmish.py`."""

from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random

from rules.infinity.actions import EndTurn
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.wording import say
from tests.app.battles import fighting, fill, question, roll, select
from tests.rules.infinity.skirmish import Skirmish, blade
from tests.sheets.play import TYPED, Loaded, controlling, done, give, open_question, store_battle
from tests.web.no_gm import play_to_the_end, umpired
from tests.web.table import browsing, until


def troopers(present="ab", contacts="", hidden="", **changes):
    fight = Skirmish(contacts, **changes)
    units = {key: replace(fight[key], hidden=key in hidden) for key in present}
    fight.state = replace(fight.state, units=units)
    return fight


@asynccontextmanager
async def with_a_gm(library, fight, **details):
    """The GM's app at its pane, and a phone that plays A."""
    async with fighting(library, fight, **details) as user:
        await user.press("Q")
        await until(lambda: user.app.hosting.server.is_listening)
        await user.press("escape")
        async with browsing(user.app.hosting.link.url) as phone:
            await phone.tap("ask:A")
            user.app.hosting.table.accept(*user.app.hosting.table.guests)
            yield user, await phone.load()


async def test_a_players_order_goes_to_the_gm_for_the_aros_and_back(library):
    async with with_a_gm(library, troopers()) as (user, phone):
        assert "CC 13" in phone.text("#own") and "Blade" in phone.text("#own")
        await phone.tap("open:move", "confirm")
        assert "Waiting for the AROs" in phone.text("#go")
        await fill(user, skill="dodge")
        await user.press("enter")
        assert "Dodge" in (await phone.load()).text("#go") and "65%" in phone.text("#go")
        await phone.tap("confirm")
        assert question(user) == "a.skill"

        # Exactly on CC 13 is a critical, which wounds with no save.
        await phone.roll(13)
        assert user.battle.units["b"].wounds == 0 and user.screen.prompt is None


async def test_a_player_declares_an_aro_and_the_gm_rolls_for_a_sleeping_phone(library):
    async with with_a_gm(library, troopers()) as (user, phone):
        await select(user, "b")
        await user.press("enter", "enter")
        assert "Still to declare by phone: A" in user.text
        assert "B moves into contact with A" in (await phone.load()).text("#go")
        await phone.tap("edit", **{"skill#A": "Dodge"})
        assert "10 PH" in phone.text(".bar") and "50%" in phone.text(".bar")
        await phone.tap("confirm")
        await user.press("enter", "enter")
        assert user.screen.play.half_done.aro["a"].skill == "dodge"
        await roll(user, 10)
        assert user.battle.units["a"].wounds == 1 and done(user.screen.play) == ["order"]
        assert "answer:" not in (await phone.load()).commands


async def test_an_undo_or_the_gms_escape_drops_the_open_order(library):
    async with with_a_gm(library, troopers()) as (user, phone):
        await phone.tap("open:move", "confirm")
        await user.press("escape")
        await phone.tap("open:move", "confirm")
        await user.press("enter")
        await phone.tap("confirm")
        await user.press("u")
        assert "open:move" in (await phone.load()).commands and not user.battle.units["a"].contacts

        user.screen.play.submit(GM, [EndTurn(), EndTurn()])
        await phone.tap("open:move", "confirm")
        user.screen.play.undo(GM)
        assert "open:move" in (await phone.load()).commands and user.screen.prompt is None


async def test_a_players_order_never_defaults_to_a_hidden_trooper(library):
    async with with_a_gm(library, troopers("abe", hidden="b")) as (user, phone):
        for move_to in ("E", say("form.stay")):
            await phone.tap("open:move", "confirm", move_to=move_to)
            await user.press("enter")
            await phone.tap("confirm")
            order = user.screen.play.half_done
            assert (order.move_to, order.target) == ("e" if move_to == "E" else None, "e")
            await user.press("u")


async def pages_in_an_order(library, fight):
    """All that A's phone shows while B attacks it, misses, and is missed."""
    play = Controller(library, store_battle(library, fight), Loaded(20))
    async with umpired(play) as table:
        play.submit(GM, [EndTurn()])
        table.seats.clear()
        phone, pages = await table.phone("A"), []
        for command in ("confirm", "answer:dice"):
            await table.catch_up()
            pages.append((await phone.load()).text())
            assert await phone.post(command, die0="20") == 200
        return [*pages, phone.text()]


async def test_an_enemys_numbers_show_nowhere(library):
    other = {"cc": 17, "bs": 14, "ph": 12, "arm": 3, "wounds": 2}
    plain = await pages_in_an_order(library, troopers())
    assert plain == await pages_in_an_order(library, troopers(b=other))


async def test_a_hidden_troopers_order_or_a_move_to_one_shows_nothing_of_it(library):
    async with with_a_gm(library, troopers("abce", hidden="bc")) as (user, phone):
        before = phone.html
        await select(user, "b")
        await user.press("enter", "enter")
        assert (await phone.load()).html == before
        await user.press("escape", "escape")

        await select(user, "e")
        await user.press("enter")
        await fill(user, move_to="c")
        await user.press("enter")
        assert "Your ARO to E" in (await phone.load()).text("#go")
        assert "contact" not in phone.text("#go")


async def test_with_no_gm_each_trooper_gives_one_order_a_turn(library):
    async with umpired(controlling(library, troopers(b={"wounds": 3}))) as table:
        phone = await table.phone("A")
        await phone.tap("open:move", "confirm")
        await table.catch_up()
        await phone.tap("confirm")
        await phone.roll(13)
        await table.catch_up()
        assert table.play.battle.active_team == "red"
        assert "Your ARO to B" in (await phone.load()).text("#go")


async def test_two_browsers_with_no_script_fight_the_bot_to_the_end(library):
    fight = troopers("acbe", hidden="b", **{key: blade(damage=20) for key in "acbe"})
    async with umpired(controlling(library, fight)) as table:
        phones = [await table.phone("A"), await table.phone("C")]
        await play_to_the_end(table, phones, Random(1))
        (winner,) = {unit.team for unit in table.play.battle.present if unit.active}
        assert all([winner in (await phone.load()).text("#recap") for phone in phones])


async def test_no_winner_is_named_while_a_save_is_still_to_be_rolled(library):
    fight = troopers(contacts="ab", a={"skills": {"berserk": 1}})
    play = controlling(library, fight)
    blade = {"skill": "cc-attack", "weapon": "Blade"}
    async with umpired(play) as table:
        phone = await table.phone("A")
        play.set_seats(GM, {"a": TYPED, "b": TYPED})
        play.submit(GM, [fight.action(target="b", use={"berserk": 1}, aro={"b": blade}, **blade)])
        give(play, 5, 5, 1)
        assert not play.battle.units["b"].active and open_question(play) == "a.save"
        assert say("guide.won", team="blue") not in (await phone.load()).text()
        await phone.roll(1)
        assert done(play) == ["order"] and say("guide.nobody_left") in phone.text()

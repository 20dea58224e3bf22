"""The players' screen, and the GM's commands that bear on it."""

import re
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from rules.notes import Note
from rules.zoids.gm.corrections import SetHold, SetUnit
from rules.zoids.gm.quick_damage import QuickDamage
from rules.zoids.melee import Melee
from rules.zoids.turn.initiative import Initiative
from sheets.battles.narration import paragraph
from sheets.battles.public import public_events, without_hidden
from sheets.battles.session import Session
from sheets.library import Library
from sheets.store.soundness import StoreError
from tests.app.battles import fighting, fill, watching
from tests.rules.arena import Arena
from tests.sheets.play import dice, store_battle
from tests.sheets.random_play import random_moves, random_setup


def gm(library, arena=None, faces=""):
    return Session(library.battles, store_battle(library, arena), dice(faces))


async def test_it_follows_the_battle_and_shows_an_enemy_only_in_words(library):
    async with watching(library) as look:
        assert "Waiting for a battle" in await look()
        session = gm(library, faces="22 1")
        session.start(QuickDamage(unit="wolf", amount=2, part="Tail"))
        assert "Wolf is hit: Tail scratched." in await look()
        session.start(QuickDamage(unit="wolf", amount=7, part="Body"))
        shown = await look()
        assert "Wolf is hit: Body holed." in shown and "R1 Wolf body holed" in shown
        assert not re.search(r"/14|13|needs", shown) and "against" not in shown


async def test_a_hidden_unit_leaves_no_trace_even_once_it_is_revealed(library):
    session = gm(library, Arena(rex={"team": "lurkers"}), "11 34 56 23 56 34 22 1")
    async with watching(library) as look:
        for action in (
            SetUnit(unit="rex", hidden=True),
            Initiative(),
            Melee(unit="rex", target="cat"),
            SetHold(unit="rex", target="cat"),
            Note(text="a secret"),
            Note(text="Thunder", public=True),
        ):
            session.start(action)
        shown = await look()
        assert not re.search("Rex|lurkers|PINNED|secret|rex|initiative:", shown)
        assert "Something strikes at Cat." in shown and "Thunder" in shown
        session.start(SetUnit(unit="rex", hidden=False))
        shown = await look()
        assert "PINNED by Rex" in shown and "Rex attacks" not in shown


@pytest.mark.parametrize("seed", range(4))
def test_nothing_of_a_random_battle_gives_a_hidden_unit_or_an_enemys_number_away(seed):
    random = Random(seed)
    for move in random_moves(random, random_setup(random), 80):
        battle = move.done.state
        units = {
            key: replace(
                unit, name=key.translate(str.maketrans("0123456789", "abcdefghij")).upper()
            )
            for key, unit in battle.units.items()
        }
        battle = replace(battle, units={**units, "u0": replace(units["u0"], hidden=True)})
        (events,) = public_events(battle, [move.done.events], teams=())
        told = paragraph(without_hidden(battle), (e for e in events if e.unit))
        assert not re.search(r"\bUA\b|u0", told)
        assert not re.search(r"\d", told.replace("60°", "")), told


def test_it_cannot_write(library):
    read_only = Library(library.database.path, read_only=True)
    with closing(read_only), pytest.raises(StoreError):
        read_only.settings.set("theme", "zoid-light")


async def test_the_gm_hides_notes_and_sets_conditions_from_the_pane(library):
    async with fighting(library) as user:
        await user.burst("H", "t", ":[/] rain", "enter", "c", ":blind")
        await fill(user, duration=2, modifier=-3)
        await user.press("enter")
        assert "HIDDEN" in user.text and "Private note: [/] rain" in user.text
        assert "blind -3 (2 turns)" in user.text
        await user.press("c", "2", "enter", "h", "l", "enter")
        cat = user.battle.units["cat"]
        assert (cat.effects, cat.pilot.piloting) == ((), 7)


async def test_a_unit_is_refreshed_from_its_edited_sheet(library):
    arena = Arena(cat={"id": "own"}).then("damage", "cat", amount=3, part="Body")
    library.sheets.save(replace(arena["cat"].zoid, attack=12))
    async with fighting(library, arena) as user:
        await user.press("h", "u")
        assert "Attack: 8 -> 12" in user.text
        await user.press("enter")
        cat = user.battle.units["cat"]
        assert (cat.stat("attack"), cat.armor(cat.zoid.body)) == (12, 8 - 3)


async def test_real_dice_for_an_enemy_do_not_unveil_it_but_the_gm_can(library):
    async with fighting(library) as user:
        await user.press("down", "k")
        assert user.screen.play.players_teams == {"blue"}
        await user.press("h", "y", "1", "2", "enter")
        assert user.screen.play.players_teams == {"red"}

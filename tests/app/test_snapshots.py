"""The main screens, in both languages and at both sizes.

After a change that is meant, run `pytest tests/app/test_snapshots.py --snapshot-update`.
"""

from dataclasses import replace
from random import Random
from unittest.mock import AsyncMock

import pytest

from app.shell import ZoidsheetApp
from app.web.link import LOOPBACK, Link, store_link
from app.web.server import TableServer
from rules.zoids.corrections import SetHold, SetPart, SetUnit
from rules.zoids.initiative import Initiative
from rules.zoids.melee import Melee
from rules.zoids.movement import Move
from rules.zoids.turn import EndTurn
from rules.zoids.zoid import Condition, PartDamage
from sheets.battles.encounter import Encounter, ready_encounter, start_battle
from sheets.battles.lineup import Pick, TrooperPick
from sheets.battles.session import Session
from sheets.phones.seating import Seating
from sheets.play.controller import Controller
from sheets.starters import find_starter, own_copy
from sheets.wording import LANGUAGES, set_language
from tests.app.driver import LARGE, SMALL, Driver
from tests.sheets.play import dice


def ten_units_in_mid_battle(library):
    ready = ready_encounter()
    liger, wolf, tiger, molga = ready.picks
    pteras = Pick(liger.team, find_starter("starter-pteras"), wolf.pilot, speed=4, altitude=2)
    kong = Pick(tiger.team, find_starter("starter-iron-kong"), tiger.pilot)
    picks = liger, replace(wolf, count=2), pteras, tiger, kong, replace(molga, count=4)
    header = start_battle(library, replace(ready, picks=picks, board=None))
    session = Session(library.battles, header.id, dice("22 55 22 55 23 56 33 1 22 1 66"))
    liger, wolf, _, pteras, tiger, kong, molga, *_ = session.state.units.values()
    for action in (
        Initiative(),
        Move(unit=pteras.id, hexes=4),
        SetPart(unit=molga.id, part=molga.zoid.body.name, wrecked=True),
        SetPart(unit=liger.id, part=liger.zoid.body.name, armor=0, core=9),
        SetPart(unit=liger.id, part=liger.zoid.parts[-1].name, wrecked=True),
        SetHold(unit=kong.id, target=wolf.id),
        SetUnit(unit=wolf.id, down=True),
        EndTurn(),
        Initiative(),
        Move(unit=pteras.id, hexes=4),
        Move(unit=liger.id, hexes=3),
        Melee(unit=liger.id, target=tiger.id, weapon=liger.zoid.weapons[1].name),
    ):
        assert session.start(action) is None and session.waiting is None, action


def a_worn_zoid(library):
    liger, ace = find_starter("starter-shield-liger"), find_starter("starter-ace")
    harm = Condition(
        {liger.body.id: PartDamage(9, 4), liger.parts[-1].id: PartDamage(wrecked=True)}
    )
    library.sheets.save(replace(own_copy(liger), pilot=ace.name, pilot_id=ace.id, condition=harm))


def without_a_map(library):
    start_battle(library, replace(ready_encounter(), board=None))


def two_troopers(library):
    sides = ("A", "starter-duelist"), ("B", "starter-heavy-guard")
    picks = tuple(TrooperPick(team, find_starter(key)) for team, key in sides)
    start_battle(library, Encounter("N3", picks, system="infinity"))


def a_table_with_two_guests(library):
    play = Controller(library, start_battle(library, ready_encounter()).id)
    seating, (liger, wolf, *_) = Seating(play, has_gm=True), play.battle.units
    seating.ask_for("first", liger, "Ren")
    seating.accept("first")
    seating.ask_for("second", wolf, "ミナ")
    store_link(library.settings, Link(LOOPBACK, code="x" * 22))


SCREENS = {
    "roster": (None, []),
    "sheet": (a_worn_zoid, ["enter", "enter", "3", "enter", "up"]),
    "workshop": (None, [*["down"] * 12, "w", "t"]),
    "zoid_editor": (None, ["e"]),
    "weapons_table": (None, ["e", "pagedown", "pagedown", "enter"]),
    "pilot_editor": (None, ["/", *"rookie", "enter", "e"]),
    "setup": (None, ["b", "n", "enter", "right", "tab", "2", "3", "enter"]),
    "combat": (ten_units_in_mid_battle, ["f"]),
    "infinity": (two_troopers, ["f", "enter", "enter", "enter"]),
    "rules": (None, ["R", "n"]),
    "grid": (without_a_map, ["f", "enter", "enter", "3", "enter", "4", "right"]),
    "map": (None, ["f", "down", "s"]),
    "phones": (a_table_with_two_guests, ["f", "Q"]),
}
"""What to store first, and the keys that lead there from the roster."""


@pytest.mark.parametrize("size", [SMALL, LARGE], ids="{0[0]}x{0[1]}".format)
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("screen", SCREENS)
def test_screen(snap_compare, library, monkeypatch, screen, language, size):
    # The link is in the picture, so its port cannot be whichever is free.
    monkeypatch.setattr(TableServer, "start", AsyncMock())
    monkeypatch.setattr(TableServer, "is_listening", True)
    prepare, keys = SCREENS[screen]
    set_language(language)
    if prepare:
        prepare(library)

    async def go_there(pilot):
        await pilot.pause()
        await Driver(pilot).press(*keys)
        await Driver(pilot).wait_for_odds()
        for field in pilot.app.screen.query("Input"):
            field.cursor_blink = False

    app = ZoidsheetApp(library, language, Random(1))
    assert snap_compare(app, terminal_size=size, run_before=go_there)

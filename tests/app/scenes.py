"""Libraries in a known state, for the screens to show."""

from dataclasses import replace

from app.phones.link import LOOPBACK, Link, store_link
from rules.zoids.gm.corrections import SetHold, SetPart, SetUnit
from rules.zoids.melee import Melee
from rules.zoids.movement.move import Move
from rules.zoids.turn.initiative import Initiative
from rules.zoids.turn.steps import EndTurn
from rules.zoids.zoid import Condition, PartDamage
from sheets.battles.lineup import Pick, TrooperPick
from sheets.battles.session import Session
from sheets.campaign.encounter import Encounter, start_battle
from sheets.campaign.ready import ready_encounter
from sheets.files.starters import find_starter, own_copy
from sheets.play.controller import Controller
from sheets.play.phones.table import Table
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
    table, (liger, wolf, *_) = Table(library, has_gm=True), play.battle.present
    table.follow(play)
    table.ask_for("first", liger.name, "Ren")
    table.accept("first")
    table.ask_for("second", wolf.name, "ミナ")
    store_link(library.settings, Link(LOOPBACK, code="x" * 22))

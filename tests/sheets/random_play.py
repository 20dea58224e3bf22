"""Random battles between starter units, made of legal actions of every kind."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from pathlib import Path
from random import Random

from rules.engine import Adjustment, Done, Reason, Refused, resolve
from rules.questions import Origin, Question, Roll, answer, assume
from rules.zoids.action import BattleAction
from rules.zoids.actions import ACTIONS
from rules.zoids.checks import DAMAGE, Check
from rules.zoids.gm.corrections import PILOT_VALUES
from rules.zoids.gm.joining import Entrant, begin_battle
from rules.zoids.map.board import Board
from rules.zoids.map.hexes import DIRECTIONS, step
from rules.zoids.melee.ram import RamOutcome
from rules.zoids.modification import Modification
from rules.zoids.movement.options import CHOICES
from rules.zoids.pilot import Fate, Pilot
from rules.zoids.ruleset import AltitudeDistance, ArmorWear, KnockdownOn
from rules.zoids.state import Battle, Bearing, HoldKind, Option, Phase, Status
from rules.zoids.turn.initiative import InitiativeMode
from rules.zoids.zoid import STATS, Quarter, Side, Zoid
from sheets.battles.dice import throw
from sheets.files.rule_sets import default_rules, read_rule_set
from sheets.files.starters import starters
from tests.sheets.deep_sea import RULES

MOST_UNITS = 6
TRIES = 12
AWKWARD_NAMES = ("[/]", "{unit}", "12", "none", 'a "b" \\', "シールド ライガー")

# Steps that end a phase would otherwise crowd out those that need it to last.
_WEIGHTS = {"option": 6, "move": 3, "melee": 3, "shoot": 2, "pin": 2, "crush": 2}
_WEIGHTS |= {"remove": 0.3, "flee": 0.3, "radar": 0.4, "phase": 0.5, "set-rules": 0.4}
_WEIGHTS |= {"surrender": 0.2, "capture": 0.2}
_WEIGHTS |= dict.fromkeys(
    ("note", "set-equipment", "amended", "end-battle", "map", "refresh", "change-pilot"), 0.4
)
_MAY_LACK_A_TARGET = ("set-hold", "change-pilot")
_MOVEMENT = ("initiative", "move", "stand", "option", "harass", "chase", "pivot")
_ENDING_A_HOLD = ("escape", "release", "squeeze", "damage", "set-part", "set", "remove", "end-turn")
EQUIPMENT = (
    Modification("Kit", changes={"mobility": 1, "attacks": 1, "g_tolerance": 2}, id="kit"),
    Modification("Plate", changes={"armor": 3, "core": -2}, active=False, id="plate"),
)


@dataclass(frozen=True)
class Move:
    before: Battle
    action: BattleAction
    done: Done[Battle]
    questions: tuple[Question, ...]
    reasons: tuple[Reason, ...]
    """Why the actions that were tried first were refused, and the cautions on this one."""


def random_entrant(random: Random, number: int) -> Entrant:
    zoid = random.choice([sheet for sheet in starters() if isinstance(sheet, Zoid)])
    if number % 2:
        zoid = replace(zoid, modifications=(*zoid.modifications, *EQUIPMENT))
    flies = "flying" in zoid.traits and random.random() < 0.6
    return Entrant(
        id=f"u{number}",
        team=("blue", "red")[number % 2],
        zoid=zoid,
        pilot=random.choice([sheet for sheet in starters() if isinstance(sheet, Pilot)]),
        name=random.choice(("", "", *AWKWARD_NAMES)),
        speed=random.choice((0, 0, 3, zoid.top_speed)),
        altitude=int(flies),
        arrives=random.choice((1, 1, 2, 3)) if number > 1 else 1,
    )


def random_rules(random: Random):
    return replace(
        random.choice((default_rules(), default_rules(), read_rule_set(RULES, Path()))),
        armor_wear=random.choice(list(ArmorWear)),
        knockdown_on=random.choice(list(KnockdownOn)),
        core_damage_table=random.random() < 0.8,
        large_hexes=random.random() < 0.1,
        rear_arcs=random.choice(((4,), (3, 4, 5))),
        declare_attacks=random.random() < 0.2,
        altitude_distance=random.choice(list(AltitudeDistance)),
        climb_per_turn=random.choice((0, 0, 1)),
    )


def random_setup(random: Random, mapped: bool = False) -> Battle:
    entrants = [random_entrant(random, number) for number in range(random.randint(2, 5))]
    return begin_battle(random_rules(random), entrants, random_board(random) if mapped else None)


def random_board(random: Random) -> Board:
    width, height = random.randint(3, 9), random.randint(3, 7)
    rows = ("".join(random.choices("......12A*~#", k=width)) for _ in range(height))
    return Board(tuple(rows), "[/]", ((1, 1), (3, 2)))


def random_path(random: Random, board: Board | None, start) -> tuple:
    path = [start]
    for _ in range(random.choice((0, 1, 2, 3, 4)) if board else 0):
        ahead = [step(path[-1], way, random.choice((1, 1, 1, 2))) for way in DIRECTIONS]
        path.append(random.choice([place for place in ahead if place in board] or [start]))
    return tuple(path[1:])


def random_action(random: Random, battle: Battle, do: str) -> BattleAction:
    """It may be illegal. A key that has no line here fails, so that no new key goes untried."""

    def one(*values):
        return random.choice(values)

    def rarely(value, otherwise=None, chance=0.15):
        return value if random.random() < chance else otherwise

    def weapon_of(unit):
        return one(*(weapon.name for weapon in unit.zoid.weapons))

    def part_of(unit):
        return one(*(part.name for part in unit.zoid.parts))

    def bearing():
        return Bearing(one(0, 1, 1, 1), one(1, 1, 2, 4), random.randint(1, 6))

    def adjustment():
        roll = one(DAMAGE, Check.ATTACK.value, Check.DODGE.value, one(*Check).value)
        label = one("", *AWKWARD_NAMES)
        return Adjustment(
            one(unit, target).id,
            roll,
            one(-4, -1, 0, 3),
            label,
            one(0, 0, 2),
            helper=rarely(second.id),
        )

    units = rarely(None, battle.in_action, 0.05) or list(battle.units.values())
    in_holds = [unit for unit in units if unit.hold]
    unit = random.choice(rarely(in_holds, chance=0.5) or units)
    others = [other for other in units if other.id != unit.id] or [unit]
    target, second = random.choice(others), random.choice(others)
    if unit.hold and random.random() < 0.7:
        target = battle.units[unit.hold.held if unit.holds() else unit.hold.holder]
    option, joining = one(*Option), len(battle.units) + len(battle.reserves)
    hexes = one(0, 1, 3, 5, unit.speed, unit.stat("top_speed"))
    often = 0.7 if do in ("damage", "set-part", "set-weapon") else 0.15
    required = {"set-part": "part", "set-weapon": "weapon"}.get(do)

    keys = {
        "force": lambda: rarely(True, False, 0.06),
        "adjust": lambda: rarely((adjustment(),), ()),
        "boost": lambda: rarely(1, 0),
        "points": lambda: one(1, 2),
        "passive": lambda: one(True, False),
        "unit": lambda: unit.id,
        "last": lambda: rarely(True, False),
        "reason": lambda: one("", *AWKWARD_NAMES),
        "value": lambda: one(None, "agility", "search", "no such skill"),
        "count": lambda: one(None, 1, 3),
        "target": lambda: rarely(None, target.id, 0.3) if do in _MAY_LACK_A_TARGET else target.id,
        "targets": lambda: rarely((second.id,), (), 0.5 if do == "sweep" else 0.1),
        "bearings": lambda: rarely({one(target, second).id: bearing()}, {}),
        "distance": lambda: one(1, 3, 6, 12) if do in ("shoot", "harass") else bearing().distance,
        "arc": lambda: bearing().arc,
        "from_arc": lambda: bearing().from_arc,
        "weapon": lambda: rarely(None, weapon_of(unit), 0 if required else 0.3),
        "aim": lambda: rarely(part_of(target)),
        "aim_weapon": lambda: rarely(weapon_of(target), chance=0.08),
        "aim_modifier": lambda: rarely(-1),
        "focus": lambda: rarely(1, 0),
        "passing": lambda: rarely(True, False),
        "acrobatic": lambda: rarely(one(0, 1)),
        "in_sight": lambda: rarely(False, True),
        "outcome": lambda: rarely(one(*RamOutcome), RamOutcome.ROLL),
        "shots": lambda: one(1, 1, 2),
        "rounds": lambda: one(1, 1, 2),
        "mode": lambda: one(None, *InitiativeMode),
        "hidden_last": lambda: one(False, True),
        "phase": lambda: one(*Phase),
        "hexes": lambda: 0 if battle.board else hexes if do == "move" else rarely(hexes),
        "jumped": lambda: rarely(1, 0),
        "altitude": lambda: rarely(one(0, 1, 2)),
        "backward": lambda: rarely(True, False),
        "turns": lambda: rarely(1, 0),
        "cut": lambda: rarely(1, 0),
        "crowded": lambda: rarely(1, 0),
        "terrain": lambda: rarely(1, 0),
        "option": lambda: option,
        "choice": lambda: one(*CHOICES.get(option, (None, 1))),
        "allies": lambda: rarely((second.id,), ()),
        "units": lambda: (
            (unit.id, second.id) if do == "check" else (random_entrant(random, joining),)
        ),
        "amount": lambda: one(0, 4, 9, 15, 40),
        "part": lambda: rarely(
            None, part_of(target if do == "set-hold" else unit), 0 if required else 0.5
        ),
        "side": lambda: one(*Side) if do == "pivot" else one(None, *Quarter),
        "equipment": lambda: one("Kit", "Kit", "Plate"),
        "active": lambda: one(None, True, False),
        "critical": lambda: rarely(True, False),
        "armor": lambda: rarely(one(0, 3, 30), chance=often),
        "core": lambda: rarely(one(0, 3, 30), chance=often),
        "wrecked": lambda: one(None, True, False),
        "ammo": lambda: rarely(one(0, 5), chance=often),
        "destroyed": lambda: one(None, True, False),
        "used": lambda: one(None, True, False),
        "name": lambda: rarely(one(*AWKWARD_NAMES)),
        "team": lambda: rarely(one("blue", "red", "緑")),
        "status": lambda: rarely(one(*Status), chance=0.9 if unit.holds() else 0.15),
        "fate": lambda: rarely(one(*Fate)),
        "down": lambda: rarely(one(True, False), chance=0.4),
        "speed": lambda: rarely(one(0, 9)),
        "spirit_left": lambda: rarely(one(0, 3)),
        "attacks_left": lambda: rarely(one(0, 5)),
        "shots_left": lambda: rarely(one(0, 5)),
        "blacked_out": lambda: rarely(one(True, False)),
        "g_penalty": lambda: rarely(one(0, 2)),
        "drop_option": lambda: rarely(one(option, *unit.turn.options)),
        "stats": lambda: rarely({one(*STATS, *PILOT_VALUES): one(0, 4, 12)}, {}),
        "kind": lambda: one(*HoldKind),
        "rules": lambda: random_rules(random),
        "path": lambda: random_path(random, battle.board, unit.at),
        "facing": lambda: one(None, *DIRECTIONS) if battle.board else None,
        "watchers": lambda: rarely(tuple(other.id for other in others), (), 0.5),
        "at": lambda: one(*(battle.board or [(1, 1)])),
        "map": lambda: rarely(None, random_board(random), 0.1 if battle.board else 0.9),
        "hidden": lambda: rarely(one(True, False)),
        "text": lambda: one(*AWKWARD_NAMES[:2]),
        "record": lambda: "",
        "public": lambda: one(True, False),
        "line": lambda: 1,
        "winner": lambda: one(None, unit.team),
        "draw": lambda: rarely(True, False),
        "modifier": lambda: one(-2, 0, 1),
        "roll": lambda: one("all", DAMAGE, one(*Check).value),
        "pilot": lambda: rarely(None, random_entrant(random, 0).pilot, 0.3),
        "zoid": lambda: rarely(None, random_entrant(random, 0).zoid, 0.3),
    }
    return ACTIONS[do](**{field.name: keys[field.name]() for field in fields(ACTIONS[do])})


def random_answer(random: Random, question: Question):
    if isinstance(question, Roll):
        return throw(question, random)
    if random.random() < 0.5:
        return assume(question)
    return answer(question, random.choice(question.options), Origin.CHOSEN)


def _random_kind(random: Random, battle: Battle) -> str:
    if len(battle.in_action) < 2 and random.random() < 0.5:
        return "join" if len(battle.units) < MOST_UNITS else "set"
    if any(unit.hold for unit in battle.in_action) and random.random() < 0.25:
        return random.choice(_ENDING_A_HOLD)
    if battle.moving and battle.board and random.random() < 0.3:
        return "move"
    if battle.moving and random.random() < 0.6:
        kinds = list(_MOVEMENT)
    else:
        kinds = [do for do in ACTIONS if do != "join" or len(battle.units) < MOST_UNITS]
    weights = {**_WEIGHTS, "end-turn": 1 if battle.moving else 4}
    return random.choices(kinds, [weights.get(do, 1) for do in kinds])[0]


def random_move(random: Random, battle: Battle) -> Move:
    reasons: list[Reason] = []
    questions: list[Question] = []

    def source(question: Question):
        questions.append(question)
        return random_answer(random, question)

    while True:
        do = _random_kind(random, battle)
        for _ in range(TRIES):
            action = random_action(random, battle, do)
            questions.clear()
            outcome = resolve(battle, action, source)
            if not isinstance(outcome, Refused):
                reasons += action.cautions(battle)
                return Move(battle, action, outcome, tuple(questions), tuple(reasons))
            reasons += outcome.reasons


def random_moves(random: Random, battle: Battle, count: int) -> Iterator[Move]:
    for _ in range(count):
        move = random_move(random, battle)
        battle = move.done.state
        yield move

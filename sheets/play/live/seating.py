"""Converting sheets to a one-unit battle and back, so that the engine computes every number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.engine import Action
from rules.infinity import state as n3
from rules.infinity.trooper import Trooper
from rules.zoids.gm.corrections import SetPart
from rules.zoids.gm.joining import Entrant, enlist, pilot_as_it_stands
from rules.zoids.pilot import Fate, Pilot
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Battle, Hold, HoldKind, Unit
from rules.zoids.zoid import Part, PartKind, Zoid
from sheets.kinds import Sheet
from sheets.wording import say

ME, STAND_IN = "self", "other"
HOLDS = {
    "free": None,
    "pinned": Hold(HoldKind.PIN, STAND_IN, ME, 1),
    "gripped": Hold(HoldKind.GRIP, STAND_IN, ME, 1),
    "pinning": Hold(HoldKind.PIN, ME, STAND_IN, 1),
    "gripping": Hold(HoldKind.GRIP, ME, STAND_IN, 1),
}
_THIS_TURN = ("hexes", "attacks_spent", "shots_spent", "used_weapons", "melee_parts")
_BARE_PARTS = (Part("", PartKind.BODY),)


@dataclass(frozen=True)
class Situation:
    """Temporary state that a player notes. It affects target numbers, but is not on the sheet."""

    hexes: int = 0
    down: bool = False
    hold: str = "free"
    altitude: int = 0
    attacks_spent: int = 0
    shots_spent: int = 0
    used_weapons: tuple[str, ...] = ()
    melee_parts: tuple[str, ...] = ()
    has_shrugged: bool = False

    def on_a_new_turn(self) -> "Situation":
        return Situation(0, self.down, self.hold, self.altitude, has_shrugged=self.has_shrugged)


def battle_of(rules: RuleSet, crew: Sequence[Sheet], situation: Situation) -> Any:
    """`crew` is a sheet, followed by its pilot if it is a zoid that has one."""
    sheet = crew[0]
    if isinstance(sheet, Trooper):
        return n3.begin_skirmish([n3.Entrant(id=ME, team="", trooper=sheet)])
    zoid = sheet if isinstance(sheet, Zoid) else Zoid(sheet.name, parts=_BARE_PARTS)
    pilot = next((s for s in crew if isinstance(s, Pilot)), Pilot("", spirit=0))
    unit = enlist(
        Entrant(id=ME, team="", zoid=zoid, pilot=pilot, altitude=situation.altitude), rules
    )
    hold = HOLDS[situation.hold]
    unit = replace(unit, fate=pilot.condition.fate, down=unit.down or situation.down, hold=hold)
    enemy = Zoid(say("live.enemy"), parts=_BARE_PARTS)
    other = Unit(STAND_IN, enemy.name, STAND_IN, enemy, Pilot(""), hold=hold)
    unit = unit.with_turn(**{name: getattr(situation, name) for name in _THIS_TURN})
    return Battle(rules, {ME: unit, STAND_IN: other})


def conditions_in(
    battle: Any, crew: Sequence[Sheet], action: Action[Any] | None
) -> tuple[Any, ...]:
    unit = battle.units[ME]
    if not isinstance(unit, Unit):
        return (n3.trooper_as_it_stands(unit).condition,)
    pilot = pilot_as_it_stands(unit).condition
    if isinstance(action, SetPart) and unit.pilot.condition.fate is Fate.DEAD:
        pilot = replace(pilot, fate=Fate.DEAD)  # Mending a zoid does not bring its pilot back.
    return tuple(unit.condition if isinstance(sheet, Zoid) else pilot for sheet in crew)


def situation_in(battle: Any, before: Situation) -> Situation:
    """The engine is not told of an earlier shrug, so that a second is warned of and not barred."""
    unit = battle.units[ME]
    if not isinstance(unit, Unit):
        return Situation()
    hold = next(name for name, known in HOLDS.items() if known == unit.hold)
    # Being down from wrecked legs is not noted, so that it ends when they are repaired.
    return Situation(
        down=unit.down and not unit.lamed,
        hold=hold,
        altitude=unit.altitude,
        has_shrugged=before.has_shrugged or unit.shrugged_off,
        **{name: getattr(unit.turn, name) for name in _THIS_TURN},
    )

"""What a unit's speed, posture and options add to its rolls, worked out once for each mix."""

from functools import lru_cache
from typing import NamedTuple

from rules.frozen import by_identity
from rules.terms import total
from rules.zoids import targets
from rules.zoids.allowance import NO_ATTACK
from rules.zoids.attack.dodging import may_dodge
from rules.zoids.attack.engagement import melee_refusals
from rules.zoids.map.hexes import DIRECTIONS
from rules.zoids.pilot import Pilot
from rules.zoids.restrictions import barred
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Bearing, Hold, HoldKind, Option, TurnRecord, Unit
from rules.zoids.zoid import Part, PartKind, Weapon, Zoid

NO_DODGE = -99
"""Added to the target of a zoid that may not dodge."""
_BODY, _WEAPON = Part("", PartKind.BODY), Weapon("")
_BEARINGS = (Bearing(0), *(Bearing(1, arc, arc) for arc in DIRECTIONS))


class Pose(NamedTuple):
    hexes: int = 0
    aloft: bool = False
    options: tuple[Option, ...] = ()
    all_out: str = ""
    down: bool = False
    prone: bool = False
    hovering: bool = False
    hold: HoldKind | None = None
    holds: bool = False
    g_penalty: int = 0
    blacked_out: bool = False


def _dummy(pose: Pose) -> Unit:
    """A blank unit in this pose, for computing the pose's modifiers with the real rules."""
    parties = ("it", "other") if pose.holds else ("other", "it")
    turn = TurnRecord(
        hexes=pose.hexes,
        options=pose.options,
        all_out=pose.all_out,
        g_penalty=pose.g_penalty,
        blacked_out=pose.blacked_out,
    )
    return Unit(
        *("it", "", "", Zoid("", parts=(_BODY,)), Pilot("")),
        down=pose.down,
        prone=pose.prone,
        altitude=int(pose.aloft),
        hovering=pose.hovering,
        hold=Hold(pose.hold, *parties, 0) if pose.hold else None,
        turn=turn,
    )


class Stance:
    """A pose's modifiers. Each list is indexed by the other zoid's arc; 0 is the same hex."""

    def __init__(self, rules: RuleSet, pose: Pose) -> None:
        unit = _dummy(pose)
        self.rules, self.pose, self.turn = rules, pose, unit.turn
        self.melee = [total(targets.melee(rules, unit, _WEAPON, b)[1:]) for b in _BEARINGS]
        self.shot = [total(targets.shot(rules, unit, _WEAPON, b)[1:]) for b in _BEARINGS]
        helpless = 0 if may_dodge(unit) else NO_DODGE
        self.dodge = [total(targets.dodge(rules, unit, b)[1:]) + helpless for b in _BEARINGS]
        self.body_aim = [targets.aim_at_part(rules, unit, _BODY, b).value for b in _BEARINGS]
        self.power = targets.all_out(unit, "power").value
        attacks = not unit.declared(*NO_ATTACK)
        self.strikes = attacks and not any(melee_refusals(unit))
        self.shoots = attacks and not (
            any(barred(unit, "shoot")) or unit.declared(Option.ALL_OUT_ATTACK)
        )


class _Stances(dict[Pose, Stance]):
    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules

    def __missing__(self, pose: Pose) -> Stance:
        return self.setdefault(pose, Stance(self._rules, pose))


_stances = by_identity(_Stances)


def stance_of(rules: RuleSet, unit: Unit) -> Stance:
    """The unit's cached `Stance`. Pass `unit.acting`."""
    turn, hold = unit.turn, unit.hold
    pose = Pose(
        *(turn.hexes, unit.altitude > 0, turn.options, turn.all_out),
        *(unit.down, unit.prone, unit.hovering),
        *(hold.kind if hold else None, hold is not None and hold.holder == unit.id),
        *(turn.g_penalty, turn.blacked_out),
    )
    return _stances(rules)[pose]


@lru_cache(maxsize=4096)
def changed(stance: Stance, **changes: object) -> Stance:
    return _stances(stance.rules)[stance.pose._replace(**changes)]  # type: ignore[arg-type]

"""What each state of a zoid rules out, for every action and option."""

from collections.abc import Iterator
from enum import StrEnum, auto

from rules.engine import Reason, because
from rules.zoids.reasons import Why
from rules.zoids.state import HoldKind, Unit


class Restriction(StrEnum):
    OUT = auto()
    BLACKED_OUT = auto()
    DOWN = auto()
    PRONE = auto()
    PINNED = auto()
    GRIPPED = auto()
    HOLDING = auto()
    AIRBORNE = auto()


# x: ruled out. Columns are in State's order.
# `move` means leaving the hex. Standing still is always allowed, and a far larger gripper may move.
_TABLE = """
                 out  blacked down prone pinned gripped holding airborne
move              x     .      x     x     x      x       x       .
stand             x     x      .     .     x      .       .       .
pivot             x     x      x     x     x      x       x       .
melee             x     x      .     .     x      .       .       .
shoot             x     x      .     .     .      .       .       .
take-aim          x     x      .     .     .      .       .       .
declare-attacks   x     x      .     .     .      .       .       .
pin               x     x      .     .     x      x       x       x
squeeze           x     x      .     .     x      .       .       .
crush             x     x      .     .     x      .       .       .
ram               x     x      x     x     x      .       .       .
charge            x     x      x     x     x      .       .       .
shove             x     x      .     .     x      .       .       .
sweep             x     x      .     .     x      .       .       .
escape            x     x      .     .     .      .       .       .
release           .     .      .     .     .      .       .       .
harass            x     x      .     .     .      .       .       .
chase             x     x      x     x     x      x       x       .
prone             x     x      .     .     .      .       .       x
full-evasion      x     x      .     .     .      .       .       .
block             x     x      x     x     x      x       x       x
hover             x     x      x     x     x      x       .       x
guard             x     x      .     .     .      .       .       .
weave             x     x      .     .     .      .       .       .
watch-rear        x     x      .     .     .      .       .       .
withdraw          x     x      x     x     x      x       x       .
counter           x     x      .     .     .      .       .       .
all-out-attack    x     x      .     .     .      .       .       .
all-out-fire      x     x      .     .     .      .       .       .
data-link         x     x      .     .     .      .       .       .
barrage           x     x      .     .     .      .       .       .
scan              x     x      .     .     .      .       .       .
dogfight          x     x      .     .     .      .       .       .
radar             x     x      .     .     .      .       .       .
flee              x     x      x     x     x      x       x       .
encourage         x     x      .     .     .      .       .       .
help              x     x      .     .     .      .       .       .
cover             x     x      x     x     x      x       x       .
"""
RULED_OUT = {
    deed: {state for state, mark in zip(Restriction, marks, strict=True) if mark == "x"}
    for deed, *marks in map(str.split, _TABLE.splitlines()[2:])
}
_REASONS = {
    Restriction.OUT: Why.NOT_IN_ACTION,
    Restriction.BLACKED_OUT: Why.BLACKED_OUT,
    Restriction.DOWN: Why.IS_DOWN,
    Restriction.PRONE: Why.IS_DOWN,
    Restriction.PINNED: Why.HELD_FAST,
    Restriction.GRIPPED: Why.HELD_FAST,
    Restriction.HOLDING: Why.HELD_FAST,
    Restriction.AIRBORNE: Why.IN_THE_AIR,
}
_CLEARER = {
    ("pin", Restriction.GRIPPED): Why.ALREADY_IN_A_HOLD,
    ("pin", Restriction.HOLDING): Why.ALREADY_IN_A_HOLD,
    ("pin", Restriction.AIRBORNE): Why.HOLD_IN_THE_AIR,
    **{
        (deed, Restriction.PINNED): Why.IS_PINNED
        for deed, row in RULED_OUT.items()
        if deed == "pin" or Restriction.GRIPPED not in row
    },
}


def states_of(unit: Unit) -> Iterator[Restriction]:
    if not unit.active:
        yield Restriction.OUT
    if unit.turn.blacked_out:
        yield Restriction.BLACKED_OUT
    if unit.down:
        yield Restriction.PRONE if unit.prone else Restriction.DOWN
    if unit.hold and unit.holds():
        yield Restriction.HOLDING
    elif unit.hold:
        yield Restriction.PINNED if unit.hold.kind is HoldKind.PIN else Restriction.GRIPPED
    if unit.altitude:
        yield Restriction.AIRBORNE


def barred(unit: Unit, deed: str) -> Iterator[Reason]:
    """Why the unit's states rule out `deed`. Pass `unit.acting`."""
    for state in states_of(unit):
        if state in RULED_OUT[deed]:
            yield because(_CLEARER.get((deed, state), _REASONS[state]), unit=unit.id)

"""What each state of a zoid rules out, for every action and option."""

from collections.abc import Iterator
from enum import StrEnum, auto

from rules.engine import Reason, because
from rules.zoids.reasons import Why
from rules.zoids.state import HoldKind, Unit


class State(StrEnum):
    OUT = auto()
    BLACKED_OUT = auto()
    DOWN = auto()
    PRONE = auto()
    PINNED = auto()
    GRIPPED = auto()
    HOLDING = auto()
    AIRBORNE = auto()


# x: ruled out. Columns are in State's order.
# `move` is going anywhere: standing still is open to all, and a far larger gripper may carry.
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
    deed: {state for state, mark in zip(State, marks, strict=True) if mark == "x"}
    for deed, *marks in map(str.split, _TABLE.splitlines()[2:])
}
_REASONS = {
    State.OUT: Why.NOT_IN_ACTION,
    State.BLACKED_OUT: Why.BLACKED_OUT,
    State.DOWN: Why.IS_DOWN,
    State.PRONE: Why.IS_DOWN,
    State.PINNED: Why.HELD_FAST,
    State.GRIPPED: Why.HELD_FAST,
    State.HOLDING: Why.HELD_FAST,
    State.AIRBORNE: Why.IN_THE_AIR,
}
_CLEARER = {
    ("pin", State.GRIPPED): Why.ALREADY_IN_A_HOLD,
    ("pin", State.HOLDING): Why.ALREADY_IN_A_HOLD,
    ("pin", State.AIRBORNE): Why.HOLD_IN_THE_AIR,
    **{
        (deed, State.PINNED): Why.IS_PINNED
        for deed, row in RULED_OUT.items()
        if deed == "pin" or State.GRIPPED not in row
    },
}


def states_of(unit: Unit) -> Iterator[State]:
    if not unit.active:
        yield State.OUT
    if unit.turn.blacked_out:
        yield State.BLACKED_OUT
    if unit.down:
        yield State.PRONE if unit.prone else State.DOWN
    if unit.hold and unit.holds():
        yield State.HOLDING
    elif unit.hold:
        yield State.PINNED if unit.hold.kind is HoldKind.PIN else State.GRIPPED
    if unit.altitude:
        yield State.AIRBORNE


def barred(unit: Unit, deed: str) -> Iterator[Reason]:
    """Why its states rule this out. Pass `unit.acting`."""
    for state in states_of(unit):
        if state in RULED_OUT[deed]:
            yield because(_CLEARER.get((deed, state), _REASONS[state]), unit=unit.id)

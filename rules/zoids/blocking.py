"""Blocking an enemy's move, and breaking through."""

from collections.abc import Iterator

from rules.engine import Reason, because
from rules.questions import Choice
from rules.terms import Term
from rules.zoids import targets
from rules.zoids.action import unable
from rules.zoids.allowance import FREE, Cost, forbidding, pay, price
from rules.zoids.checks import Check, Fight, Reaction, contest
from rules.zoids.geometry import Ground, hexes_before_block, holds_true
from rules.zoids.reasons import Why
from rules.zoids.state import Option, Unit

BONUS = 3
MAX_BLOCKERS_MOVE = 1
NOBODY = ""


def _cost(unit: Unit) -> Cost:
    return Cost(attacks=1) if unit.turn.block_contests else FREE


def block_refusals(unit: Unit) -> Iterator[Reason]:
    if unit.turn.hexes > MAX_BLOCKERS_MOVE:
        yield because(Why.MOVED_TOO_FAR, unit=unit.id, most=MAX_BLOCKERS_MOVE)
    if unit.down:
        yield because(Why.IS_DOWN, unit=unit.id)
    if unit.hold:
        yield because(Why.HELD_FAST, unit=unit.id)
    if unit.altitude:
        yield because(Why.IN_THE_AIR, unit=unit.id)
    yield from forbidding(unit, *(option for option in Option if option is not Option.BLOCK))


def can_block(unit: Unit) -> bool:
    affordable = price(unit, _cost(unit)) is not None
    return affordable and not any(unable(unit)) and not any(block_refusals(unit))


def run_the_gauntlet(fight: Fight, mover_id: str, hexes: int, *, jump: bool, back: bool) -> int:
    """Let the enemies block the move. Gives the hexes that it really covers."""
    tried: set[str] = set()
    while True:
        enemies = fight.state.enemies_of(fight.state.units[mover_id])
        able = {
            unit.id: unit.declared(Option.BLOCK)
            for unit in enemies
            if unit.id not in tried and can_block(unit)
        }
        if not able:
            return hexes
        choice = Choice(mover_id, "blocker", (NOBODY, *able), NOBODY, Reaction.BLOCK, reactors=able)
        blocker_id = str(fight.choose(choice))
        if blocker_id == NOBODY:
            return hexes
        tried.add(blocker_id)
        mover, blocker = fight.state.units[mover_id], fight.state.units[blocker_id]
        if jump and not holds_true(fight, Ground.JUMP_STARTS_NEXT_TO, mover, blocker, default=True):
            continue
        if not _breaks_through(fight, mover, blocker, back=back):
            mover = fight.state.units[mover_id]
            fight.update(mover.with_turn(blocked=True), "blocked", other=blocker_id)
            return 0 if back or jump else hexes_before_block(fight, mover, blocker, hexes)
        fight.note("broke_through", mover_id, other=blocker_id)


def _breaks_through(fight: Fight, mover: Unit, blocker: Unit, *, back: bool) -> bool:
    fight.update(blocker.with_turn(options=(Option.BLOCK,)), "blocking", target=mover.id)
    _join_contest(fight, blocker.id)
    if price(mover, _cost(mover)) is None:
        return False
    _join_contest(fight, mover.id)
    own_hex = holds_true(fight, Ground.IN_BLOCKERS_HEX, mover, blocker, default=False)
    helped = mover if back else blocker
    help_at_hand = bool(fight.state.allies_of(helped)) and holds_true(
        fight, Ground.ALLY_NEXT_TO_MOVER, helped, mover, default=False
    )
    breaking = targets.struggle(
        mover,
        Term("turns_held", BONUS * mover.turns_blocked * back),
        Term("ally", BONUS * (help_at_hand and back)),
    )
    blocking = targets.struggle(
        blocker, Term("own_hex", BONUS * own_hex), Term("ally", BONUS * (help_at_hand and not back))
    )
    return contest(fight, Check.BLOCK, (mover.id, breaking), (blocker.id, blocking))


def _join_contest(fight: Fight, unit_id: str) -> None:
    pay(fight, unit_id, _cost(fight.state.units[unit_id]))
    unit = fight.state.units[unit_id]
    fight.update(unit.with_turn(block_contests=unit.turn.block_contests + 1))

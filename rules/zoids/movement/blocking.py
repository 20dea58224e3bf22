"""Blocking an enemy's move, and breaking through."""

from collections.abc import Iterable, Iterator

from rules.engine import Reason, because
from rules.frozen import replace
from rules.questions import Choice
from rules.terms import Term
from rules.zoids import targets
from rules.zoids.allowance import FREE, Cost, forbidding, pay, price
from rules.zoids.checks import Check, Fight, Reaction, contest
from rules.zoids.geometry import PositionQuestion, able_to_help, hexes_before_block, holds_true
from rules.zoids.reasons import Why
from rules.zoids.restrictions import barred
from rules.zoids.state import Option, Unit

BONUS = 3
MAX_BLOCKERS_MOVE = 1
NOBODY = ""


def _cost(unit: Unit) -> Cost:
    return Cost(attacks=1) if unit.turn.block_contests else FREE


def block_refusals(unit: Unit) -> Iterator[Reason]:
    yield from barred(replace(unit, status=unit.acting.status), Option.BLOCK)
    if unit.turn.hexes > MAX_BLOCKERS_MOVE:
        yield because(Why.MOVED_TOO_FAR, unit=unit.id, most=MAX_BLOCKERS_MOVE)
    yield from forbidding(unit, *(option for option in Option if option is not Option.BLOCK))


def can_block(unit: Unit) -> bool:
    affordable = price(unit, _cost(unit)) is not None
    return affordable and not any(block_refusals(unit))


def blockers(fight: Fight, mover_id: str, among: Iterable[str]) -> Iterator[Unit]:
    """Ask which of these enemies block, and yield each until no more want to."""
    left = list(among)
    while True:
        units = (fight.state.units[unit_id] for unit_id in left)
        able = {unit.id: unit.declared(Option.BLOCK) for unit in units if can_block(unit)}
        if not able:
            return
        choice = Choice(mover_id, "blocker", (NOBODY, *able), NOBODY, Reaction.BLOCK, reactors=able)
        if (blocker_id := str(fight.choose(choice))) == NOBODY:
            return
        left.remove(blocker_id)
        yield fight.state.units[blocker_id]


def run_the_gauntlet(fight: Fight, mover_id: str, hexes: int, *, jump: bool, back: bool) -> int:
    """Let the enemies block a move without a map. Returns the hexes actually moved."""
    enemies = fight.state.enemies_of(fight.state.units[mover_id])
    for blocker in blockers(fight, mover_id, (enemy.id for enemy in enemies)):
        mover = fight.state.units[mover_id]
        if jump and not holds_true(
            fight, PositionQuestion.JUMP_STARTS_NEXT_TO, mover, blocker, default=True
        ):
            continue
        if is_stopped(fight, mover_id, blocker, back=back):
            return 0 if back or jump else hexes_before_block(fight, mover, blocker, hexes)
    return hexes


def is_stopped(
    fight: Fight, mover_id: str, blocker: Unit, *, back: bool, own_hex: bool = False
) -> bool:
    through = _breaks_through(fight, fight.state.units[mover_id], blocker, back, own_hex)
    mover = fight.state.units[mover_id]
    if through:
        fight.note("broke_through", mover_id, other=blocker.id)
    else:
        fight.update(mover.with_turn(blocked=True), "blocked", other=blocker.id)
    return not through


def _breaks_through(fight: Fight, mover: Unit, blocker: Unit, back: bool, own_hex: bool) -> bool:
    fight.update(blocker.with_turn(options=(Option.BLOCK,)), "blocking", target=mover.id)
    _join_contest(fight, blocker.id)
    if price(mover, _cost(mover)) is None:
        return False
    _join_contest(fight, mover.id)
    own_hex = own_hex or holds_true(
        fight, PositionQuestion.IN_BLOCKERS_HEX, mover, blocker, default=False
    )
    helped = mover if back else blocker
    help_at_hand = bool(able_to_help(fight.state, helped)) and holds_true(
        fight, PositionQuestion.ALLY_NEXT_TO_MOVER, helped, mover, default=False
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

"""Passing, beginning a phase, and ending the turn."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine import Reason, because
from rules.frozen import replace
from rules.zoids.action import BattleAction, UnitAction, enter_movement
from rules.zoids.attack.damage import collapse_if_lamed, fall
from rules.zoids.checks import Fight
from rules.zoids.geometry import last_bearing
from rules.zoids.gm.effects import end_expired_effects
from rules.zoids.gm.joining import bring_in_reinforcements
from rules.zoids.holds import end_hold, end_hold_if_apart
from rules.zoids.melee.crush import tighten_grips
from rules.zoids.movement.placing import pushed
from rules.zoids.phases import close_movement, open_attacks
from rules.zoids.reasons import Why
from rules.zoids.restrictions import barred
from rules.zoids.state import Battle, Bearing, Option, Phase, Status, TurnRecord, Unit


@dataclass(frozen=True, kw_only=True)
class Pass(UnitAction):
    """The unit does no more in this phase, or declines a counter."""

    do = "pass"

    def perform(self, fight: Fight) -> None:
        fight.update(
            fight.state.units[self.unit].with_turn(done=True, may_counter=None, before_attack=None),
            "stood_by",
        )


@dataclass(frozen=True, kw_only=True)
class BeginPhase(BattleAction):
    do = "phase"
    phase: Phase

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        phases = list(Phase)
        if phases.index(self.phase) < phases.index(battle.phase):
            late = battle.phase is Phase.ATTACK
            yield because(Why.ATTACKS_HAVE_BEGUN if late else Why.MOVEMENT_IS_OVER)

    def perform(self, fight: Fight) -> None:
        if self.phase is Phase.ATTACK:
            open_attacks(fight)
        else:
            enter_movement(fight)
            if self.phase is Phase.PIVOT:
                close_movement(fight)
            for unit in fight.state.units.values():
                fight.update(replace(unit, opening=None).with_turn(done=False))
        fight.update_battle(replace(fight.state, phase=self.phase), "phase", phase=self.phase.value)


@dataclass(frozen=True, kw_only=True)
class EndTurn(BattleAction):
    do = "end-turn"

    def perform(self, fight: Fight) -> None:
        open_attacks(fight)
        tighten_grips(fight)
        end_expired_effects(fight)
        for unit_id in fight.state.units:
            _withdraw_if_declared(fight, unit_id)
        for unit in fight.state.units.values():
            fight.update(_ready_for_next_turn(unit))
        for unit in fight.state.in_action:
            collapse_if_lamed(fight, unit.id)
        following = replace(fight.state, turn=fight.state.turn + 1, phase=Phase.INITIATIVE)
        fight.update_battle(following, "turn", turn=following.turn)
        shoved = [unit for unit in fight.state.in_action if unit.turn.pushed_by]
        for unit in shoved:
            _push_back(fight, unit.id, following)
        for unit in shoved:
            by = fight.state.units[unit.turn.pushed_by or ""]
            if unit.hold and by.hold == unit.hold:
                end_hold_if_apart(
                    fight, unit.id, (last_bearing(unit, by) or Bearing()).distance + 1
                )
            end_hold_if_apart(fight, unit.id)
        bring_in_reinforcements(fight)


def _push_back(fight: Fight, unit_id: str, before: Battle) -> None:
    """Apply a shove. `before` has the old positions, since all shoves are simultaneous."""
    unit, board = fight.state.units[unit_id], before.board
    by = before.units[unit.turn.pushed_by or ""]
    moved = pushed(before, unit, by)
    if moved.at != unit.at:
        moved = moved.with_turn(came_from=unit.at)
    fight.update(replace(moved, moves=unit.moves + 1), "pushed", other=by.id)
    if (
        board
        and moved.at
        and moved.at != unit.at
        and board[moved.at].is_water
        and not unit.altitude
    ):
        fight.note("in_the_water", unit_id)
        if not unit.down:
            fall(fight, unit_id)


def _withdraw_if_declared(fight: Fight, unit_id: str) -> None:
    unit = fight.state.units[unit_id]
    board, stayed = fight.state.board, unit.turn.came_from is None
    at_edge = stayed or not (board and unit.at) or board.at_edge(unit.at)
    free = not any(barred(unit.acting, Option.WITHDRAW))
    if unit.active and unit.declared(Option.WITHDRAW) and at_edge and free:
        fight.update(replace(unit, status=Status.WITHDRAWN), "withdrew")
        end_hold(fight, unit_id)


_FRESH_TURN = TurnRecord()


def _ready_for_next_turn(unit: Unit) -> Unit:
    """Reset the turn. A fallen zoid's speed drops to 0; one that went prone must still brake."""
    turn = unit.turn
    return replace(
        unit,
        speed=0 if turn.halted or (unit.down and not unit.prone) else turn.hexes,
        hovering=False,
        hover_turns=unit.hover_turns + 1 if unit.declared(Option.HOVER) else 0,
        turns_blocked=unit.turns_blocked + 1 if turn.blocked else 0,
        turn=replace(_FRESH_TURN, pushed_by=turn.shoves),
        opening=None,
        last_options=turn.options,
        last_all_out=turn.all_out,
    )

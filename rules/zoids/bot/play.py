"""The bot's next action for a unit, and its answers to choices."""

from collections.abc import Container

from rules.engine import Action, objections
from rules.frozen import replace
from rules.questions import Answer, Choice, Origin, answer, assume
from rules.zoids.agenda import can_attack, duty_before_moving, phase_step, up_next
from rules.zoids.allowance import attacks_left, shots_left
from rules.zoids.bot.attacks import best_attack
from rules.zoids.bot.firepower import arsenal, firepower
from rules.zoids.bot.moves import best_move
from rules.zoids.bot.worth import profile
from rules.zoids.checks import Reaction
from rules.zoids.declared_attacks import DeclareAttacks, yet_to_declare
from rules.zoids.geometry import adjacent
from rules.zoids.hexes import turned
from rules.zoids.movement import least_move
from rules.zoids.posture import PIVOT_COST, Pivot
from rules.zoids.state import Battle, Phase, Unit
from rules.zoids.turn import Pass
from rules.zoids.zoid import Side


def _pivot(battle: Battle, unit: Unit) -> Pivot | None:
    """A pivot towards an adjacent enemy, if that improves its remaining attacks."""
    beside = [enemy for enemy in battle.enemies_of(unit) if adjacent(unit, enemy)]
    if not beside or objections(battle, Pivot(unit=unit.id)):
        return None
    weapons, profiles = arsenal(unit), [profile(battle.rules, enemy) for enemy in beside]
    paid = unit.with_turn(attacks_spent=unit.turn.attacks_spent + PIVOT_COST.attacks)
    stances = {
        None: unit,
        Side.LEFT: replace(paid, facing=turned(unit.facing, -1)),
        Side.RIGHT: replace(paid, facing=turned(unit.facing, 1)),
    }

    def promise(side: Side | None) -> float:
        pairs = zip(beside, profiles, strict=True)
        return max(firepower(battle, stances[side], weapons, *pair) for pair in pairs)

    side = max(stances, key=promise)
    return Pivot(unit=unit.id, side=side) if side else None


def _declaration(battle: Battle, unit: Unit) -> DeclareAttacks:
    """Everything at the target of its best attack."""
    best = best_attack(replace(battle, rules=replace(battle.rules, declare_attacks=False)), unit)
    targets = best.target_ids[:1] * (attacks_left(unit) + shots_left(unit)) if best else ()
    return DeclareAttacks(unit=unit.id, targets=targets)


def decide(battle: Battle, unit: Unit) -> Action[Battle]:
    """Its next action in this phase; `Pass` when it has none."""
    action: Action[Battle] | None = None
    if battle.moving and not unit.turn.move_over:
        action = (
            duty_before_moving(battle, unit) or best_move(battle, unit) or least_move(battle, unit)
        )
    elif battle.phase is not Phase.ATTACK and (pivot := _pivot(battle, unit)):
        action = pivot
    elif unit.id in yet_to_declare(battle):
        action = _declaration(battle, unit)
    elif can_attack(unit) or unit.turn.may_counter:
        action = best_attack(battle, unit)
    return action or Pass(unit=unit.id)


def due_from(battle: Battle, bots: Container[str]) -> Action[Battle] | None:
    """The action that is due from one of these units now, if any is."""
    if battle.phase is Phase.INITIATIVE:
        return None
    if battle.phase is not Phase.PIVOT and (unit := up_next(battle)):
        return decide(battle, unit) if unit.id in bots else None
    pivots = (_pivot(battle, unit) for unit in battle.in_action if unit.id in bots)
    return None if battle.phase is Phase.ATTACK else next(filter(None, pivots), None)


def next_action(battle: Battle) -> Action[Battle]:
    """The next action in a battle where the bot plays every unit."""
    return due_from(battle, battle.units) or phase_step(battle)


def react(choice: Choice) -> Answer:
    """Answer a choice: always dodge acrobatically, and never spend the pilot's spirit."""
    if choice.reaction == Reaction.ACROBATIC:
        return answer(choice, choice.options[-1], Origin.ASSUMED)
    return assume(choice)

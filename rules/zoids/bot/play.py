"""The bot's next action for a unit, and its answers to choices."""

from collections.abc import Container, Iterable, Iterator

from rules.engine import Action, objections
from rules.frozen import replace
from rules.questions import Answer, Choice, Origin, answer
from rules.zoids.allowance import attacks_left, can_attack, shots_left
from rules.zoids.attack.declared_attacks import DeclareAttacks, yet_to_declare
from rules.zoids.bot.attacks import best_attack, ranked_attacks
from rules.zoids.bot.firepower import arsenal, firepower
from rules.zoids.bot.holds import should_let_go
from rules.zoids.bot.moves import ranked_moves
from rules.zoids.bot.options import ranked_options
from rules.zoids.bot.reactions import answer_to
from rules.zoids.bot.retreat import ways_out
from rules.zoids.bot.sight import as_seen_by
from rules.zoids.bot.worth import profile
from rules.zoids.geometry import adjacent, covers, map_bearing
from rules.zoids.holds import Release
from rules.zoids.map.hexes import turned
from rules.zoids.movement.move import least_move
from rules.zoids.movement.posture import PIVOT_COST, Pivot
from rules.zoids.state import Battle, Bearing, Phase, Unit
from rules.zoids.turn.agenda import duty_before_moving, movement_order, phase_step, up_next
from rules.zoids.turn.morale import Encourage
from rules.zoids.turn.steps import Pass
from rules.zoids.zoid import Side

OWN_CHOICES = ("take_grip", "safety_lock")
"""The choices during the bot's own attacks, which it answers as well as reactions."""
Proposals = Iterator[Action[Battle]]
"""Candidate actions, best first. The bot plays the first legal one."""


def _pivot(battle: Battle, unit: Unit) -> Pivot | None:
    """A pivot towards an adjacent enemy, if that improves its remaining attacks."""
    beside = [e for e in battle.enemies_of(unit) if adjacent(unit, e) and not e.hidden]
    askew = (e for e in beside if not covers((1,), map_bearing(unit, e) or Bearing()))
    if not any(askew) or objections(battle, Pivot(unit=unit.id)):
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
    """Declare every attack and shot against the target of the unit's best attack."""
    best = best_attack(replace(battle, rules=replace(battle.rules, declare_attacks=False)), unit)
    targets = best.target_ids[:1] * (attacks_left(unit) + shots_left(unit)) if best else ()
    return DeclareAttacks(unit=unit.id, targets=targets)


def _encouragements(battle: Battle, unit: Unit) -> Proposals:
    """A lamed zoid with nothing in reach gives its spirit to an ally that has run out."""
    if unit.down and unit.lamed and not (unit.hidden or unit.turn.used_weapons):
        for ally in battle.allies_of(unit):
            if ally.active and not (ally.spirit or ally.hidden) and ally.pilot.spirit:
                yield Encourage(unit=unit.id, target=ally.id)


def _movement(battle: Battle, unit: Unit) -> Proposals:
    if (unit.down or unit.hold) and (duty := duty_before_moving(battle, unit)):
        yield duty
    if should_let_go(battle, unit):
        yield Release(unit=unit.id)
    yield from ways_out(battle, unit)
    yield from ranked_moves(battle, unit)
    yield least_move(battle, unit)


def _of_unit(battle: Battle, unit: Unit) -> Proposals:
    battle = as_seen_by(unit, battle)
    if battle.moving and not unit.turn.move_over:
        yield from _movement(battle, unit)
    elif battle.phase is not Phase.ATTACK and (pivot := _pivot(battle, unit)):
        yield pivot
    elif unit.id in yet_to_declare(battle):
        yield _declaration(battle, unit)
    elif unit.turn.may_counter or can_attack(unit):
        yield from ranked_attacks(battle, unit)
        yield from _encouragements(battle, unit)
    yield Pass(unit=unit.id)


def _options(battle: Battle, bots: Container[str]) -> Proposals:
    """Options for the last unit to move only, since the others have seen a later move."""
    if battle.phase is Phase.MOVEMENT:
        moved = [unit for unit in movement_order(battle) if unit.turn.move_over]
        if moved and moved[-1].id in bots:
            yield from ranked_options(as_seen_by(moved[-1], battle), moved[-1])


def _due(battle: Battle, bots: Container[str]) -> Proposals:
    if battle.phase is Phase.INITIATIVE:
        return
    yield from _options(battle, bots)
    if battle.phase is not Phase.PIVOT and (unit := up_next(battle)):
        yield from _of_unit(battle, unit) if unit.id in bots else ()
    elif battle.phase is not Phase.ATTACK:
        yield from filter(None, (_pivot(battle, u) for u in battle.in_action if u.id in bots))


def _first_legal(battle: Battle, actions: Iterable[Action[Battle]]) -> Action[Battle] | None:
    return next((action for action in actions if not objections(battle, action)), None)


def option_due(battle: Battle, bots: Container[str]) -> Action[Battle] | None:
    """The option that a bot unit declares for the move that it has just made, if any."""
    return _first_legal(battle, _options(battle, bots))


def decide(battle: Battle, unit: Unit) -> Action[Battle]:
    """The unit's next action in this phase; `Pass` when it has none."""
    action = option_due(battle, [unit.id]) or _first_legal(battle, _of_unit(battle, unit))
    return action or Pass(unit=unit.id)


def due_from(battle: Battle, bots: Container[str]) -> Action[Battle] | None:
    """The action that is due from one of these units now, if any is."""
    return _first_legal(battle, _due(battle, bots))


def proposals(battle: Battle) -> Proposals:
    """Candidates for an all-bot battle. Not checked: playing each in turn is faster."""
    yield from _due(battle, battle.units)
    yield phase_step(battle)


def next_action(battle: Battle) -> Action[Battle]:
    """The next action in a battle where the bot plays every unit."""
    return due_from(battle, battle.units) or phase_step(battle)


def react(choice: Choice) -> Answer:
    """Answer a choice: dodge acrobatically, and spend spirit where the gain exceeds its value."""
    value = answer_to(choice)
    return answer(choice, value, Origin.ASSUMED if value == choice.default else Origin.CHOSEN)

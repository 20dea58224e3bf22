"""What is likely to come next in the pane: who acts, with what, and who suffers."""

from app.combat.zoids.action_menu import DEEDS
from app.combat.zoids.targeting import Scene
from app.prompts.fields import Asker
from rules.engine import Action, objections
from rules.zoids.action import UnitAction
from rules.zoids.agenda import can_attack, duty_before_moving, up_next
from rules.zoids.crush import grip_damage_due
from rules.zoids.engagement import Engagement
from rules.zoids.movement import Move
from rules.zoids.posture import Pivot
from rules.zoids.quick_damage import QuickDamage
from rules.zoids.shooting import TakeAim
from rules.zoids.state import Battle, Unit
from rules.zoids.turn import EndTurn, Pass


def next_to_select(
    battle: Battle, action: Action[Battle] | None, selected: Unit | None
) -> Unit | None:
    following = up_next(battle)
    if not isinstance(action, UnitAction) or (actor := battle.units.get(action.unit)) is None:
        return following
    if isinstance(action, Engagement | TakeAim):
        goes_on = can_attack(actor) and not (following and following.turn.may_counter)
        return actor if goes_on else following
    ends_move = action.do in ("option", "stand") and actor.turn.move_over
    return following if ends_move or isinstance(action, Move | Pass | Pivot) else selected


def sufferers(battle: Battle, action: Action[Battle]) -> list[str]:
    """Those that the action may damage."""
    if isinstance(action, Engagement):
        return list(action.target_ids) if action.do not in ("pin", "shove") else []
    if isinstance(action, EndTurn):
        return [u.hold.held for u in battle.units.values() if u.hold and grip_damage_due(battle, u)]
    return [action.unit] if isinstance(action, QuickDamage) else []


def likely_deed(scene: Scene) -> str | None:
    battle, unit = scene.battle, scene.unit
    if battle.moving:
        if duty := duty_before_moving(battle, unit):
            return duty.do
        return None if unit.turn.move_over or not unit.active else "move"
    if not can_attack(unit) and not unit.turn.may_counter:
        return None
    plans = {name: DEEDS[name].build(Asker(), scene)[0] for name in ("melee", "shoot")}
    legal = [name for name, action in plans.items() if not objections(battle, action)]
    armed = [name for name in legal if getattr(plans[name], "weapon", None)]
    return next(iter(armed or legal), None)

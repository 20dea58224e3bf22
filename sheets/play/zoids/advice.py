"""The bot's choice for a unit, as a form that is already filled in."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rules.engine import Action, Done, resolve
from rules.questions import assume_choices
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.engagement import Engagement
from rules.zoids.attack.shooting import TakeAim
from rules.zoids.bot.play import decide, option_due
from rules.zoids.movement.move import Move
from rules.zoids.movement.options import Declare
from rules.zoids.movement.posture import Pivot
from rules.zoids.state import Battle
from rules.zoids.turn.morale import Encourage
from rules.zoids.turn.steps import Pass
from sheets.forms import Asker
from sheets.play.plans import Plan
from sheets.play.zoids.attack_forms import aim_entries
from sheets.play.zoids.move_forms import move_with
from sheets.play.zoids.offers import FORMS, action_label
from sheets.play.zoids.targeting import Scene
from sheets.problems import UserError
from sheets.wording import say


@dataclass(frozen=True)
class Advice:
    title: str
    build: Callable[[Asker], Plan]
    entered: dict[str, Any] = field(default_factory=dict)
    move: Move | None = None
    """Set if the advice is a move, which is shown on the map instead of in a form."""
    option: Declare | None = None
    """What it would declare with that move."""


def require_a_bot_unit(scene: Scene) -> None:
    if scene.battle.board is None:
        raise UserError("bot_needs_a_map")
    if not scene.unit.acting.active:
        raise UserError("bot_needs_a_unit")


def _option_after(battle: Battle, move: Move) -> Declare | None:
    """The option that the bot would add, if the move went as planned."""
    moved = resolve(battle, move, assume_choices)
    option = option_due(moved.state, [move.unit]) if isinstance(moved, Done) else None
    return option if isinstance(option, Declare) else None


def _entries(battle: Battle, action: Action[Battle]) -> dict[str, Any] | None:
    """The entries that fill in the action's form. None if it has nothing to edit."""
    if isinstance(action, Attack):
        part = action.aimed_at(battle)
        aim = aim_entries(battle.units[action.target_ids[0]], part) if part else {}
        return {"target": action.target, "weapon": action.weapon, "boost": str(action.boost), **aim}
    if isinstance(action, TakeAim):
        return {"target": action.target, "shots_spent": str(action.shots)}
    if isinstance(action, Encourage):
        return {"ally": action.target, "points_given": str(action.points)}
    return {"target": action.target} if isinstance(action, Engagement) else None


def _words(action: Action[Battle]) -> str:
    if isinstance(action, Pass):
        return say("bot.nothing")
    if isinstance(action, Pivot):
        return f"{action_label(action.do)} ({say(f'side.{action.side}')})"
    if isinstance(action, Declare):
        choice = f" ({say(f'choice.{action.choice}')})" if action.choice else ""
        return action_label(action.option.value) + choice
    return action_label(action.do)


def advice(scene: Scene) -> Advice:
    require_a_bot_unit(scene)
    action = decide(scene.battle, scene.unit)
    title = f"{say('bot.suggests', unit=scene.unit.name)} {_words(action)}"
    if isinstance(action, Move):
        option = _option_after(scene.battle, action)
        return Advice(title, lambda ask: move_with(action, option), move=action, option=option)
    if (entered := _entries(scene.battle, action)) is None:
        return Advice(title, lambda ask: [action])
    return Advice(title, lambda ask: FORMS[action.do].build(ask, scene), entered)

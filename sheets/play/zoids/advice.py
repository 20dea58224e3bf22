"""The bot's choice for a unit, as a form that is already filled in."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rules.zoids.attack import Attack
from rules.zoids.bot.play import decide
from rules.zoids.movement import Move
from rules.zoids.posture import Pivot
from rules.zoids.turn import Pass
from sheets.play.forms.fields import Asker
from sheets.play.plans import Plan
from sheets.play.zoids.attack_forms import aim_entries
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
    """A move is shown on the map instead."""


def require_a_bot_unit(scene: Scene) -> None:
    if scene.battle.board is None:
        raise UserError("bot_needs_a_map")
    if not scene.unit.acting.active:
        raise UserError("bot_needs_a_unit")


def advice(scene: Scene) -> Advice:
    require_a_bot_unit(scene)
    action = decide(scene.battle, scene.unit)
    words = say("bot.nothing") if isinstance(action, Pass) else action_label(action.do)
    words += f" ({say(f'side.{action.side}')})" if isinstance(action, Pivot) else ""
    title = f"{say('bot.suggests', unit=scene.unit.name)} {words}"
    if not isinstance(action, Attack):
        return Advice(
            title, lambda ask: [action], move=action if isinstance(action, Move) else None
        )
    target, part = action.mark(scene.battle).unit, action.aimed_at(scene.battle)
    aim = aim_entries(scene.battle.units[target.id], part) if part else {}
    entered = {"target": action.target, "weapon": action.weapon, **aim}
    return Advice(title, lambda ask: FORMS[action.do].build(ask, scene), entered)

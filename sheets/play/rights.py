"""What a player may do. Overriding, changing things by hand and amending are the GM's."""

from dataclasses import replace
from typing import Any

from rules.engine import Action, Adjustment
from rules.questions import Question, Roll
from sheets.battles.narration import explain_all
from sheets.battles.session import roller
from sheets.play.access import Actor, CommandRefusedError
from sheets.play.game import GamePlay
from sheets.play.plans import acting_unit

_OWN_DECISIONS = ("take_grip", "harass_with")
"""The choices, other than reactions, that are a unit's own. The rest ask the GM for a fact."""


def answerer(question: Question, action: Action[Any]) -> str | None:
    """The unit whose player may answer; None where only the GM may."""
    if isinstance(question, Roll):
        return None if question.faces else roller(question.unit, question.name, action)
    own = question.name in _OWN_DECISIONS or (question.reaction and not question.reactors)
    return question.unit if own else None


def check_adjustment(actor: Actor, adjustment: Adjustment) -> None:
    """A player can only spend their own pilot's spirit."""
    spenders = [adjustment.helper or adjustment.unit, *[adjustment.unit] * bool(adjustment.spirit)]
    if not actor.is_gm and (adjustment.value or not all(map(actor.plays, spenders))):
        raise CommandRefusedError("gm_only")


def check_players_action(
    game: GamePlay[Any], battle: Any, actor: Actor, action: Action[Any]
) -> None:
    if action.force or not action.revised or not game.is_a_players(action):
        raise CommandRefusedError("gm_only")
    if not actor.plays(acting_unit(action)):
        raise CommandRefusedError("not_your_unit")
    if battle.ended:
        raise CommandRefusedError("battle_over")
    for adjustment in action.adjust:
        check_adjustment(actor, adjustment)
    # A hidden unit is refused in the same words as one that does not exist.
    known = {key: unit for key, unit in battle.units.items() if not unit.hidden or actor.plays(key)}
    if faults := tuple(action.faults(replace(battle, units=known))):
        raise CommandRefusedError("against_the_rules", cause=explain_all(battle, faults))

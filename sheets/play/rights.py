"""What a player may do. Overriding, changing things by hand and amending are the GM's."""

from dataclasses import replace
from typing import Any, NoReturn

from rules.engine import Action, Adjustment, objections
from rules.questions import Choice, Roll, Value
from rules.zoids.checks import Check, help_refusals
from rules.zoids.state import Battle
from sheets.battles.narration import explain_all
from sheets.battles.session import Session, roller
from sheets.play.access import Actor, CommandRefusedError
from sheets.play.game import GamePlay
from sheets.play.plans import acting_unit

_STEPPING_IN = ("blocker", "harasser")
_OWN_DECISIONS = ("take_grip", "harass_with", "safety_lock")
"""The choices, other than reactions, that are a unit's own. The rest ask the GM for a fact."""


def _first_to_step_in(session: Session[Any], choice: Choice) -> str | None:
    """The visible unit to ask first to block or harass, preferring one that declared it."""
    units = session.shown.units
    able = [str(o) for o in session.offered(choice) if o in units and not units[o].hidden]
    return max(able, key=lambda unit_id: bool(choice.reactors.get(unit_id)), default=None)


def answerer(session: Session[Any]) -> str | None:
    """The unit whose player may answer the open question; None where only the GM may."""
    if not (session.waiting and session.pending):
        return None
    if isinstance(asked := session.waiting.question, Roll):
        return None if asked.faces else roller(asked.unit, asked.name, session.pending.action)
    if asked.name in _STEPPING_IN:
        return _first_to_step_in(session, asked)
    return asked.unit if asked.name in _OWN_DECISIONS or asked.reaction else None


def players_options(session: Session[Any]) -> tuple[Value, ...]:
    """The options open to the answering player, who cannot make another unit block or harass."""
    choice = session.waiting and session.waiting.question
    assert isinstance(choice, Choice)
    others = set(session.shown.units) - {answerer(session)} if choice.name in _STEPPING_IN else ()
    return tuple(option for option in session.offered(choice) if option not in others)


def aiding(session: Session[Any], seen: Any, actor: Actor) -> dict[str, Adjustment]:
    """The spirit that each of the actor's units could add to the open check, by unit id."""
    roll, pending = session.waiting and session.waiting.question, session.pending
    if not (isinstance(seen, Battle) and isinstance(roll, Roll) and pending):
        return {}
    if roll.terms is None or roll.name not in list(Check) or roll.unit not in seen.units:
        return {}
    subject, found = Adjustment(roll.unit, roll.name, nth=roll.nth), {}
    given = [a for a in pending.action.adjust if replace(a, spirit=0, helper=None) == subject]
    helping, roller_ = [a.helper for a in given if a.helper], seen.units[roll.unit]
    for unit in (unit for unit in seen.present if unit.id in actor.units):
        if unit is roller_ and unit.spirit >= seen.rules.spirit_bonus:
            found[unit.id] = replace(subject, spirit=1)
        elif unit.spirit >= seen.rules.spirit_help and not any(
            help_refusals(roller_, unit, helping)
        ):
            found[unit.id] = replace(subject, helper=unit.id)
    return found


def check_adjustment(actor: Actor, adjustment: Adjustment) -> None:
    """A player can only spend their own pilot's spirit."""
    spenders = [
        adjustment.helper or adjustment.unit,
        *([adjustment.unit] if adjustment.spirit else []),
    ]
    if not actor.is_gm and (adjustment.value or not all(map(actor.plays, spenders))):
        raise CommandRefusedError("gm_only")


def check_players_action(game: GamePlay[Any], seen: Any, actor: Actor, action: Action[Any]) -> None:
    if action.force or not game.player_may_submit(action):
        raise CommandRefusedError("gm_only")
    if not actor.plays(acting_unit(action)):
        raise CommandRefusedError("not_your_unit")
    if seen.ended:
        raise CommandRefusedError("battle_over")
    for adjustment in action.adjust:
        check_adjustment(actor, adjustment)
    # A hidden unit is refused in the same words as one that does not exist.
    if faults := tuple(action.faults(seen)):
        raise CommandRefusedError("against_the_rules", cause=explain_all(seen, faults))


def refuse_as_seen(seen: Any, action: Action[Any]) -> NoReturn:
    """Refuse a player's action that the rules forbid, in words that name no hidden unit."""
    cause = explain_all(seen, objections(seen, action))
    raise CommandRefusedError("against_the_rules" if cause else "not_just_now", cause=cause)

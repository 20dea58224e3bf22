"""Playing a battle script through the engine."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from rules.engine import Action, Done, Refused, Waiting, resolve
from rules.notes import Note
from rules.questions import Answer, Choice, Question, Recorded, assume
from sheets.battles.dice import dice_name, throw
from sheets.battles.narration import explain_all
from sheets.problems import InputError, UserError
from sheets.scripts.reader import Script, Step
from sheets.wording import listing, say


class StepError(UserError):
    def __init__(self, kind: str, step: int, message: str) -> None:
        super().__init__(f"step_{kind}", step=step, cause=message)
        self.kind = kind
        self.step = step


@dataclass(frozen=True)
class Played:
    action: Action[Any]
    done: Done[Any]
    adapted: bool = False
    """It was written under earlier rules, and had to be forced or given other dice."""


def play(script: Script, steps: int | None = None) -> Iterator[Played]:
    """Play the script, or its first `steps` steps, yielding each result in turn."""
    random = None if script.seed is None else Random(script.seed)
    battle = script.setup
    for index in range(len(script.steps) if steps is None else steps):
        step = read_step(script, index)
        try:
            played = Played(step.action, _play_step(battle, step, random, index + 1))
        except StepError:
            if not script.is_from_earlier_rules:
                raise
            played = _made_to_fit(battle, step, random or Random(index))
        battle = played.done.state
        yield played


def _made_to_fit(battle: Any, step: Step, random: Random) -> Played:
    def otherwise(question: Question) -> Answer:
        return assume(question) if isinstance(question, Choice) else throw(question, random)

    # A step that fails even when forced, such as an outdated path, is replaced by a note.
    left_out: Action[Any] = Note(text=say("imported.step_left_out", do=step.action.do))
    for action in (step.action, replace(step.action, force=True), left_out):
        if isinstance(done := resolve(battle, action, Recorded(step.answers, otherwise)), Done):
            break
    assert isinstance(done, Done)
    return Played(action, done, adapted=True)


def adapted_notice(played: Sequence[Played]) -> str:
    numbers = [number for number, step in enumerate(played, 1) if step.adapted]
    return say("imported.adapted", steps=listing(numbers)) if numbers else ""


def read_step(script: Script, index: int) -> Step:
    try:
        return script.step(index)
    except InputError as error:
        raise StepError("invalid", index + 1, str(error)) from None


def refusal_error(battle: Any, refused: Refused, number: int) -> StepError:
    kind = "invalid" if refused.invalid else "refused"
    return StepError(kind, number, explain_all(battle, refused.reasons))


def _play_step(battle: Any, step: Step, random: Random | None, number: int) -> Done[Any]:
    def otherwise(question: Question) -> Answer | None:
        if source.misfits:
            return None
        if isinstance(question, Choice):
            return assume(question)
        return throw(question, random) if random else None

    source = Recorded(step.answers, otherwise)
    outcome = resolve(battle, step.action, source)
    if isinstance(outcome, Refused):
        raise refusal_error(battle, outcome, number)
    if source.misfits:
        raise StepError("dice", number, _misfit(*source.misfits[0]))
    if isinstance(outcome, Waiting):
        question = outcome.question
        raise StepError("dice", number, say("error.roll_missing", roll=_key(question)))
    if source.unused:
        unused = listing(f"{_key(left)} = {left.value}" for left in source.unused)
        raise StepError("dice", number, say("error.roll_unused", rolls=unused))
    return outcome


def _key(asked: Question | Answer) -> str:
    return f"{asked.unit}.{asked.name}"


def _misfit(question: Question, given: Answer) -> str:
    if isinstance(question, Choice):
        options = listing(map(repr, question.options[:12]))
        return say("error.wrong_choice", name=_key(question), value=given.value, options=options)
    low, high = question.count, question.count * question.sides
    wrong = say("error.wrong_die", value=given.value, dice=dice_name(question), low=low, high=high)
    return f"{_key(question)}: {wrong}"

"""The prompts of an amendment, and the one that settles a refusal in the middle of a plan."""

from collections.abc import Callable
from typing import Any

from rich.text import Text

from app.ui.prompts.base import Key, Prompt
from app.ui.prompts.form import Form
from app.ui.prompts.review import Review
from app.ui.theme import Palette
from rules.engine import Action
from rules.questions import Answer
from sheets.battles.amendment import Amendment
from sheets.battles.narration import explain_all, gist
from sheets.forms import Asker
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.forms.edit import ask_edit, questions_of
from sheets.play.plans import Objection
from sheets.store.battle_store import Entry
from sheets.wording import say

Edited = tuple[Action[Any], list[Answer]]


def edit_form(
    play: Controller[Any], entry: Entry, action: Action[Any], abandon: Callable[[], None]
) -> Form[Edited]:
    assert play.amendment
    battle, summary = play.battle, gist(play.amendment.real.state, entry.events)
    asked, damages = questions_of(battle, action, entry.answers), play.damage_subjects(action)

    def build(ask: Asker) -> Edited:
        ask.remarks.append(summary)
        return ask_edit(ask, battle, action, asked, damages)

    return Form(
        say("amend.edit"), build, lambda edited: play.edit_line(GM, *edited), cancel=abandon
    )


class ObjectionForm(Form[bool]):
    """Passes capital letters through: they are the reaction keys, and a reroll may settle it."""

    def press(self, key: Key) -> bool:
        return not key.name.isupper() and super().press(key)


def objection_form(
    play: Controller[Any], objection: Objection, abandon: Callable[[], None]
) -> Prompt:
    past, why = play.amendment, explain_all(play.battle, objection.reasons)
    replayed = past.current if past else None
    remarks = [gist(past.real.state, replayed.events), why] if past and replayed else [why]

    def build(ask: Asker) -> bool:
        ask.remarks += remarks
        ways = [
            "drop" if replayed else "leave_out",
            *(["override"] if objection.may_override else []),
        ]
        return ask.word("illegal", "amend", ways) == "override"

    def settle(override: bool = False) -> None:
        play.settle(GM, override=override)

    title = say("amend.illegal", line=objection.line) if replayed else say("ui.refused")
    return ObjectionForm(title, build, settle, cancel=abandon if past else settle)


def review(past: Amendment[Any], accept: Callable[[], None], abandon: Callable[[], None]) -> Prompt:
    changes = past.differences()

    def lines(palette: Palette) -> list[Text]:
        found = [
            Text(change, palette.warning) for change in changes or [say("amend.no_difference")]
        ]
        for line in past.rewritten:
            found += [Text(), Text(say("amend.line", line=line.number), palette.title)]
            found += [Text(say("amend.was", text=line.old), palette.muted)] if line.old else []
            found.append(Text(say("amend.now", text=line.new or say("amend.deleted"))))
        return found

    return Review(say("amend.review"), lines, accept, abandon)


def amendment_notice(past: Amendment[Any], *, prompting: bool) -> str:
    if past.current:
        return say("amend.replaying", line=past.current.number)
    return say("amend.amending" if prompting else "amend.inserting", line=past.line)

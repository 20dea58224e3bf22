"""Amending the past from the pane, which shows the battle as it then stood until this is over."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic

from rich.text import Text

from app.combat.edit_form import ask_edit, questions_of
from app.drawing import fit
from app.look import Palette
from app.prompts.fields import Asker
from app.prompts.form import Form
from app.prompts.review import Review
from rules.engine import Action, Refused
from rules.events import S
from rules.questions import Answer
from sheets.battles.amendment import Amendment
from sheets.battles.narration import explain_all, gist
from sheets.store.battle_store import Entry
from sheets.wording import say

if TYPE_CHECKING:
    from app.combat.pane import Pane


class Amending(Generic[S]):
    def __init__(self, pane: "Pane[S]", entries: Sequence[Entry], index: int) -> None:
        self._pane, self._entry = pane, entries[index]
        self._past = pane.session = Amendment(pane.session, entries, index)

    @property
    def begun(self) -> bool:
        return self._past.begun

    @property
    def present_day(self) -> S:
        return self._past.real.state

    def begin(self, how: str) -> None:
        pane, entry, past = self._pane, self._entry, self._past
        pane.follow(None)
        if (unit := getattr(entry.action, "unit", None)) in pane.listed_units():
            pane.select(str(unit))
        if how == "delete":
            past.delete()
            self.went_on(entry.action, None)
        elif how == "edit":
            pane.rework(entry.action, self._edit, self.abandon)

    def _edit(self, action: Action[S]) -> None:
        pane, entry, battle = self._pane, self._entry, self._past.state
        asked = questions_of(battle, action, entry.answers)
        damages = pane.damage_subjects(action)

        def submit(edited: tuple[Action[S], list[Answer]]) -> None:
            self.went_on(edited[0], self._past.edit(*edited))

        def build(ask: Asker) -> tuple[Action[S], list[Answer]]:
            ask.remarks.append(self._gist(entry))
            return ask_edit(ask, battle, action, asked, damages)

        form = Form(say("amend.edit"), build, submit, cancel=self.abandon)
        if form.asker.fields:
            pane.open(form)
        elif action != entry.action:
            submit(form.result)
        else:
            self.close()
            pane.tell(say("amend.nothing_to_edit"), error=True)

    def _gist(self, entry: Entry) -> str:
        return gist(self.present_day, entry.events)

    def notice(self, width: int) -> list[Text]:
        past, palette = self._past, self._pane.palette
        if past.current:
            text = say("amend.replaying", line=past.current.number)
        elif self._pane.prompt:
            text = say("amend.amending", line=past.line)
        else:
            text = say("amend.inserting", line=past.line)
        return [fit(f" {text}", width, palette.selected)]

    def went_on(self, action: Action[S], refused: Refused | None) -> None:
        past = self._past
        if refused is None and past.waiting is None and (refused := past.replay()):
            assert past.current
            action = past.current.action
        if refused:
            self._ask_about(action, refused)
        elif past.done:
            review = Review(say("amend.review"), self._review_lines, self._accept, self.abandon)
            self._pane.open(review)

    def _ask_about(self, action: Action[S], refused: Refused) -> None:
        past = self._past
        if (entry := past.current) is None:
            self.abandon()
            return
        why = explain_all(past.state, refused.reasons)

        def build(ask: Asker) -> str:
            ask.remarks += [self._gist(entry), why]
            ways = ("drop",) if refused.invalid else ("drop", "override")
            return ask.word("illegal", "amend", ways)

        def decide(way: str) -> None:
            if way == "drop":
                past.delete()
            self.went_on(action, past.override(action) if way == "override" else None)

        title = say("amend.illegal", line=entry.number)
        self._pane.open(Form(title, build, decide, cancel=self.abandon))

    def _review_lines(self, palette: Palette) -> list[Text]:
        changes = self._past.differences() or [say("amend.no_difference")]
        lines = [Text(change, palette.warning) for change in changes]
        for line in self._past.rewritten:
            lines += [Text(), Text(say("amend.line", line=line.number), palette.title)]
            lines += [Text(say("amend.was", text=line.old), palette.muted)] if line.old else []
            lines.append(Text(say("amend.now", text=line.new or say("amend.deleted"))))
        return lines

    def _accept(self) -> None:
        self._past.accept()
        self.close()
        self._pane.tell(say("amend.accepted"))

    def abandon(self) -> None:
        self.close()
        self._pane.tell(say("amend.abandoned"))

    def close(self) -> None:
        pane = self._pane
        pane.session, pane.amending = self._past.real, None
        pane.close_prompts()
        pane.follow(None)

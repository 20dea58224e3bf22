"""One sheet in play. Every change is an action of the engine, stored before it is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from rules.engine import Action, Refused, Waiting
from rules.events import Event
from rules.notes import Note
from rules.questions import Answer, Choice, Question, Roll, assume
from sheets.battles.dice import throw
from sheets.battles.narration import explain_all
from sheets.battles.session import Pending, advance, answer_to
from sheets.campaign.changes import with_own_copies, write_changes
from sheets.files.starters import is_starter
from sheets.games import with_condition
from sheets.history import History
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.play.live.notes import MOST_ROLLS, SheetNotes, read_notes, write_notes
from sheets.play.live.results import in_every_language
from sheets.play.live.seating import Situation, battle_of, conditions_in, situation_in
from sheets.play.live.view import SheetView, crew_of, sheet_view
from sheets.play.reactions import kind_of, reaction_label, with_reaction_taken
from sheets.problems import UserError
from sheets.store.soundness import ConflictError
from sheets.store.versions import Cause
from sheets.wording import language, say

_NO_ACTION: Action[Any] = Note(text="")


@dataclass(frozen=True)
class SheetChange:
    """What a player does in one step, which one undo takes back."""

    action: Action[Any] | None = None
    notes: SheetNotes | None = None
    """New notes, which already apply to this action."""
    logged: bool = False


@dataclass(frozen=True)
class _Marks:
    """Everything that play can change: each sheet's condition, and the notes."""

    conditions: tuple[Any, ...]
    notes: SheetNotes


@dataclass(frozen=True)
class _Attempt:
    change: SheetChange
    start: _Marks
    pending: Pending


class LiveSheet:
    def __init__(self, library: Library, sheet_id: str, random: Random) -> None:
        self.library, self._random = library, random
        self.waiting: Roll | None = None
        """The roll that is waiting for real dice. Nothing is stored until the last roll."""
        self._attempt: _Attempt | None = None
        self._history = History(self._restore)
        self._show(*self._stored(sheet_id, SheetNotes()))

    def _stored(self, sheet_id: str, unstored: SheetNotes) -> tuple[tuple[Sheet, ...], SheetNotes]:
        if (sheet := self.library.get(sheet_id)) is None:
            raise UserError("sheet_gone")
        notes = unstored if is_starter(sheet_id) else read_notes(self.library, sheet_id)
        return crew_of(self.library, sheet), notes

    def _show(self, crew: Sequence[Sheet], notes: SheetNotes) -> None:
        self.crew, self.notes = tuple(crew), notes
        self.battle = self.battle_in(notes.situation)
        self._views: dict[str, SheetView] = {}

    def battle_in(self, situation: Situation) -> Any:
        return battle_of(self.library.rules.current(), self.crew, situation)

    @property
    def sheet(self) -> Sheet:
        return self.crew[0]

    @property
    def view(self) -> SheetView:
        if language() not in self._views:
            self._views[language()] = sheet_view(self.library, self.crew, self.notes.situation)
        return self._views[language()]

    @property
    def _marks(self) -> _Marks:
        return _Marks(tuple(sheet.condition for sheet in self.crew), self.notes)

    def refresh(self) -> bool:
        """Reload changes stored by another window. Returns whether any mark changed."""
        before, ids = self._marks, [sheet.id for sheet in self.crew]
        self._show(*self._stored(self.sheet.id, self.notes))
        overtaken = self._marks != before or ids != [sheet.id for sheet in self.crew]
        if overtaken:
            # An undo would now erase the other window's marks.
            self._history.clear()
            self.cancel()
        return overtaken

    def _be_current(self) -> None:
        if self.refresh():
            raise ConflictError("sheet_overtaken", name=self.sheet.name)

    def apply(self, change: SheetChange) -> None:
        self._be_current()
        self._go_on(_Attempt(change, self._marks, Pending(change.action or _NO_ACTION)))

    def give(self, total: int | None) -> None:
        """Answer the waiting roll with this total. With None the app rolls."""
        self._be_current()
        if not (self.waiting and self._attempt):
            raise UserError("no_roll_waiting")
        pending, given = self._attempt.pending, answer_to(self.waiting, total, self._random)
        self._go_on(
            replace(self._attempt, pending=replace(pending, answers=(*pending.answers, given)))
        )

    def cancel(self) -> None:
        self.waiting = self._attempt = None

    @property
    def spirit_uses(self) -> dict[str, str]:
        """What spirit could still buy in the last action: each choice's name, and its label."""
        answers = self._attempt.pending.answers if self._attempt and not self.waiting else ()
        kinds = ((a.name, kind_of(a, self.battle, ())) for a in answers if not a.is_roll)
        again = self._attempt and self._attempt.start.notes.situation.has_shrugged
        return {
            name: say("live.second_shrug")
            if again and kind == "shrug_off"
            else reaction_label(kind, name, self.library.rules.current())
            for name, kind in kinds
            if kind
        }

    def use_spirit(self, name: str) -> None:
        """Spend spirit on the last action and replay it, keeping its other dice."""
        self._be_current()
        if name not in self.spirit_uses or not self._attempt:
            raise UserError("no_reroll")
        answers = self._attempt.pending.answers
        at = max(n for n, a in enumerate(answers) if a.name == name and kind_of(a, self.battle, ()))
        taken, kept = with_reaction_taken(answers, at)
        pending = replace(self._attempt.pending, answers=taken, kept=kept)
        self._go_on(replace(self._attempt, pending=pending))

    def _go_on(self, attempt: _Attempt) -> None:
        change, start = attempt.change, attempt.start
        notes = change.notes or start.notes
        crew = list(map(with_condition, self.crew, start.conditions))
        battle = battle_of(self.library.rules.current(), crew, notes.situation)

        def unrecorded(question: Question) -> Answer | None:
            if isinstance(question, Choice):
                return assume(question)
            return None if notes.real_dice else throw(question, self._random)

        result, pending = advance(battle, attempt.pending, unrecorded)
        if isinstance(result, Refused):
            raise UserError("refused_here", reasons=explain_all(battle, result.reasons))
        asked = result.question if isinstance(result, Waiting) else None
        if asked is None:
            self._finish(result.state, result.events, replace(change, notes=notes))
        assert not isinstance(asked, Choice)
        self.waiting, self._attempt = asked, replace(attempt, pending=pending)

    def _finish(self, battle: Any, events: Sequence[Event], change: SheetChange) -> None:
        notes, before = change.notes or self.notes, self._marks
        notes = replace(notes, situation=situation_in(battle, notes.situation))
        if change.logged and change.action:
            told = in_every_language(battle, change.action, events)
            notes = replace(notes, rolls=(told, *notes.rolls)[:MOST_ROLLS])
        if (after := _Marks(conditions_in(battle, self.crew, change.action), notes)) != before:
            self._store(after)
            self._history.record(before)

    def undo(self) -> bool:
        self._be_current()
        return self._history.undo() is not None

    def redo(self) -> bool:
        self._be_current()
        return self._history.redo() is not None

    def _restore(self, marks: _Marks) -> _Marks:
        left = self._marks
        self._store(marks)
        self.cancel()
        return left

    def _store(self, marks: _Marks) -> None:
        marked = list(map(with_condition, self.crew, marks.conditions))
        crew = with_own_copies(self.crew, marked)
        if not is_starter(crew[0].id):
            with self.library.database.writing():
                write_changes(self.library, self.crew, crew, Cause.MARKED)
                write_notes(self.library, crew[0].id, marks.notes)
        self._show(crew, marks.notes)

"""A sheet being edited: its typed values, their problems, and undo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from app.editor.controls import Control, ControlKind, control_for
from app.editor.raw import TYPED_OVER, Raw, as_typed, blank_row, read_raw, without_blank_rows
from rules.zoids.design.tuning import from_formulas
from rules.zoids.modification import PART_NUMBERS
from rules.zoids.zoid import BODY_PLANS, COMBAT_VALUES, RATINGS, PartKind, Zoid
from sheets.files.limits import MAX_ITEMS, MAX_LINE, MAX_LONG_LIST
from sheets.history import History
from sheets.ids import new_id
from sheets.library import Library
from sheets.problems import Place, Problem, UserError
from sheets.record.rule_tables import worded
from sheets.record.sections import Section
from sheets.text import unused
from sheets.wording import say


def _with(holder: Any, place: Place, value: Any) -> Any:
    """A copy with `value` at `place`, which shares all that it does not change."""
    if not place:
        return value
    changed = holder.copy()
    changed[place[0]] = _with(holder[place[0]], place[1:], value)
    return changed


@dataclass(frozen=True)
class _Step:
    raw: Raw
    place: Place
    """Where the change was made, to go back to."""


class Editing:
    def __init__(self, library: Library, raw: Raw) -> None:
        self.rules = library.rules.current()
        self._plans = [v.plan for rules in library.rules.playable() for v in rules.variants]
        self._own_kinds = {kind: str(as_) for kind, as_ in library.rules.own_kinds().items()}
        self._history = History(self._restore)
        self._typing_at: Place | None = None
        self._take(as_typed(raw))

    def _take(self, raw: Raw) -> None:
        self.raw = raw
        if raw["kind"] == Zoid.kind:
            self._own_kinds |= raw.get("own_kinds", {})
            raw = {**raw, "own_kinds": self._own_kinds}
        self.sheet, self.problems = read_raw(raw)

    @property
    def kind(self) -> str:
        return self.sheet.kind

    def value(self, place: Place) -> Any:
        found: Any = self.raw
        for step in place:
            found = found[step]
        return found

    def row_name(self, section: Section, number: int) -> str:
        row = self.raw[section.name][number]
        return str(row.get("name") or row.get("title") or "")

    def problems_at(self, *place: str | int) -> list[Problem]:
        return [problem for problem in self.problems if problem.place[: len(place)] == place]

    def is_wrong(self, *place: str | int) -> bool:
        return any(not problem.warning for problem in self.problems_at(*place))

    def control(self, section: Section, key: str) -> Control:
        control = control_for(self.kind, section, key)
        if key == "pilot":
            return replace(control, way=ControlKind.PILOT)
        options = self._own_options(section.name, key)
        return (
            replace(control, way=ControlKind.CHOICE, options=tuple(options.items()))
            if options
            else control
        )

    def _own_options(self, section: str, key: str) -> Mapping[str, str]:
        """The choices that depend on the sheet or on the group's rules."""
        if key == "plan":
            plans = ("", *BODY_PLANS, *self._plans, self.raw["plan"])
            return {plan: worded("plan", plan) or say("ui.plan_by_parts") for plan in plans}
        if key == "structure":
            return {"False": say("profile.w"), "True": say("profile.str")}
        if (section, key) == ("parts", "kind"):
            return {str(kind): worded("part_kind", kind) for kind in (*PartKind, *self._own_kinds)}
        if key not in ("part", "weapon"):
            return {}
        optional = {"": "-"} if section == "modifications" else {}
        return optional | {piece["id"]: piece["name"] for piece in self.raw[f"{key}s"]}

    def change(self, raw: Raw, place: Place, *, typing: bool = False) -> None:
        """Apply a change. Consecutive typing in one field is one undo step."""
        if raw != self.raw:
            if not (typing and self._typing_at == place):
                self._history.record(_Step(self.raw, place))
            self._typing_at = place if typing else None
            self._take(raw)
            if TYPED_OVER in raw and not any(map(self.is_wrong, RATINGS)):
                self._take(self._following_the_formulas())

    def _following_the_formulas(self) -> Raw:
        assert isinstance(self.sheet, Zoid)
        zoid, typed = from_formulas(self.rules, self.sheet), self.raw[TYPED_OVER]

        def following(row: Raw, of: object, keys: Sequence[str], prefix: str = "") -> Raw:
            return row | {key: str(getattr(of, key)) for key in keys if prefix + key not in typed}

        parts = [
            following(row, part, PART_NUMBERS, row["id"])
            if row["name"] and (part := zoid.find_part(row["id"]))
            else row
            for row in self.raw["parts"]
        ]
        return following(self.raw, zoid, COMBAT_VALUES) | {"parts": parts}

    def set(self, place: Place, value: Any, *, typing: bool = False) -> None:
        raw = _with(self.raw, place, value)
        if TYPED_OVER in raw and raw != self.raw:
            row = self.value(place[:2])["id"] if place[0] == "parts" else ""
            raw[TYPED_OVER] = sorted({*raw[TYPED_OVER], f"{row}{place[-1]}"})
        self.change(raw, place, typing=typing)

    def stop_typing(self) -> None:
        self._typing_at = None

    def _set_rows(self, section: Section, rows: list[Raw], at: int) -> None:
        if len(rows) > (most := MAX_LONG_LIST if section.name == "ledger" else MAX_ITEMS):
            raise UserError("too_many_rows", most=most)
        self.change({**self.raw, section.name: rows}, (section.name, at))

    def add_row(self, section: Section, at: int) -> None:
        rows = self.raw[section.name]
        self._set_rows(section, [*rows[:at], blank_row(self.raw, section), *rows[at:]], at)

    def copy_row(self, section: Section, number: int) -> None:
        rows = self.raw[section.name]
        copy = {**rows[number], **({"id": new_id()} if "id" in rows[number] else {})}
        if name := copy.get("name"):
            copy["name"] = unused(name[: MAX_LINE - 4], {row["name"] for row in rows}, " ")
        self._set_rows(section, [*rows[: number + 1], copy, *rows[number + 1 :]], number + 1)

    def delete_row(self, section: Section, number: int) -> None:
        rows = self.raw[section.name]
        self._set_rows(section, [*rows[:number], *rows[number + 1 :]], number)

    def move_row(self, section: Section, number: int, to: int) -> None:
        rows = list(self.raw[section.name])
        rows.insert(to, rows.pop(number))
        self._set_rows(section, rows, to)

    def drop_blank_rows(self) -> None:
        raw = without_blank_rows(self.raw)
        if (done := self._history.done) and done[-1].raw == raw != self.raw:
            done.pop()  # Adding a row and leaving it blank is nothing to undo.
        if raw != self.raw:
            self._take(raw)

    def undo(self) -> Place | None:
        return step.place if (step := self._history.undo()) else None

    def redo(self) -> Place | None:
        return step.place if (step := self._history.redo()) else None

    def _restore(self, step: _Step) -> _Step:
        left, self._typing_at = _Step(self.raw, step.place), None
        self._take(step.raw)
        return left

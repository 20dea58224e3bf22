"""The lines of the editor: its tabs, its fields and its tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text

from app.editor.controls import Control, ControlKind
from app.editor.cursor import Cursor
from app.editor.editing import Editing
from app.ui.drawing import clickable, fit, flowed, window, wrap
from app.ui.prompts.prose_editor import ProseEditor
from app.ui.spots import spot
from app.ui.theme import Palette
from rules.zoids.pilot import Pilot
from sheets.problems import Place, Problem
from sheets.record.growth import balances
from sheets.record.sections import HEADING, Section
from sheets.text import money_text
from sheets.wording import say

_NUMBER, _LEAST_TEXT, _MOST_TEXT, _GAP, _MOST_ACROSS = 6, 20, 40, 2, 4
_APART = (ControlKind.NUMBER, ControlKind.TICKS, ControlKind.PROSE)
_MONEY, _PROSE_LINES = 10, 3
_LONG_NUMBERS = ("price", "money")
_LEAST_NAME, _MOST_CELL, _SHARED_LABEL = 14, 26, 16
_FieldRow = tuple[list[Text], Sequence[Control]]


@dataclass(frozen=True)
class EditorPainter:
    editing: Editing
    cursor: Cursor
    problems: Sequence[Problem]
    """The problems to show. A blank form's missing name is not among them."""
    palette: Palette

    def _at(self, *place: str | int) -> list[Problem]:
        return [problem for problem in self.problems if problem.place[: len(place)] == place]

    def _sign(self, problems: Sequence[Problem]) -> tuple[str, str]:
        if any(not problem.warning for problem in problems):
            return "!", self.palette.bad
        return ("?", self.palette.warning) if problems else (" ", "")

    def messages(self, label: str, problems: Iterable[Problem], width: int) -> list[Text]:
        signed = ((*self._sign([problem]), problem.message) for problem in problems)
        texts = (Text(f"{sign} {label}: {message}", style) for sign, style, message in signed)
        return [line for text in texts for line in wrap(text, width)]

    def tabs(self, width: int) -> Text:
        pieces, palette, pages = [], self.palette, self.cursor.pages
        for page in pages:
            here, title = page == self.cursor.page, say(page.sections[0].title)
            if page.table:
                title += f" {len(self.editing.raw[page.table.name])}"
            sign = self._sign([problem for key in page.keys for problem in self._at(key)])
            label = (f"[{title}]", palette.cursor) if here else (f" {title} ", palette.plate)
            pieces.append(clickable(Text.assemble(label, sign), f"page:{page.keys[0]}"))
        at, first = pages.index(self.cursor.page), 0
        while sum(piece.cell_len for piece in pieces[first : at + 2]) > width - 3 and first < at:
            first += 1
        return fit(Text.assemble("…" if first else " ", *pieces[first:]), width)

    def _value(self, control: Control, place: Place, size: int) -> Text:
        palette, here = self.palette, place == self.cursor.place
        if here and self.cursor.editor:
            return fit(self.cursor.editor.paint(size - 2, palette, least=size - 2), size)
        shown = control.shown(self.editing.value(place))
        if control.way is ControlKind.PILOT:
            shown = shown or say("word.none")
        sign = self._sign(self._at(*place))[0]
        style = palette.cursor if here else palette.wreck if sign == "!" else palette.plate
        ends = ("<>" if control.way is ControlKind.CHOICE else "[]") if here else f" {sign}"
        return Text.assemble(ends[0], fit(shown, size - 2), ends[1], style=style)

    def _ticks(self, control: Control, place: Place, label: int, width: int) -> list[Text]:
        ticked, palette, pieces = self.editing.value(place), self.palette, []
        for number, (value, name) in enumerate(control.options):
            here = place == self.cursor.place and number == self.cursor.tick
            style = palette.cursor if here else "bold" if value in ticked else palette.muted
            box = (">{}<" if here else "[{}]").format("x" if value in ticked else " ")
            pieces.append(
                clickable(Text.assemble((box + name, style)), f"tick:{number}:{control.key}")
            )
        lines = flowed(pieces, width - label, gap=1)
        title = spot(fit(control.label, label, palette.muted), control.key)
        return [Text.assemble(fit("", label) if n else title, ln) for n, ln in enumerate(lines)]

    def _prose(self, control: Control, place: Place, label: int, width: int) -> list[Text]:
        editor, size = self.cursor.editor, width - label
        if place == self.cursor.place and isinstance(editor, ProseEditor):
            rows, at = editor.paint_rows(size - 1)
            shown = rows[window(len(rows), at, _PROSE_LINES)]
            lines = [
                Text.assemble(">" if n == 0 else " ", fit(r, size - 1, self.palette.field))
                for n, r in enumerate(shown)
            ]
        else:
            lines = [spot(self._value(control, place, size), control.key)]
        title = spot(fit(control.label, label, self.palette.muted), control.key)
        return [Text.assemble(fit("", label) if n else title, ln) for n, ln in enumerate(lines)]

    def _grid(
        self, controls: Sequence[Control], row: Place, label: int, width: int
    ) -> Iterator[_FieldRow]:
        """The lines of each row of fields."""
        numbers = controls[0].way is ControlKind.NUMBER
        digits = _MONEY if any(control.key in _LONG_NUMBERS for control in controls) else _NUMBER
        least = label + _GAP + (digits if numbers else _LEAST_TEXT)
        most = {ControlKind.NUMBER: _MOST_ACROSS, ControlKind.TICKS: 1, ControlKind.PROSE: 1}.get(
            controls[0].way, 3 if row else 2
        )
        across = max(1, min(most, (width + _GAP) // least))
        column = (width + _GAP) // across
        size = digits if numbers else min(_MOST_TEXT, column - label - _GAP)
        for start in range(0, len(controls), across):
            own = controls[start : start + across]
            if own[0].way is ControlKind.TICKS:
                lines = self._ticks(own[0], (*row, own[0].key), label, width)
            elif own[0].way is ControlKind.PROSE:
                lines = self._prose(own[0], (*row, own[0].key), label, width)
            else:
                cells = (self._field(control, row, label, size) for control in own)
                lines = [fit(Text().join(fit(cell, column) for cell in cells)[:-_GAP], width)]
            yield lines, own

    def _field(self, control: Control, row: Place, label: int, size: int) -> Text:
        value = self._value(control, (*row, control.key), size)
        return spot(
            Text.assemble(fit(control.label, label, self.palette.muted), value), control.key
        )

    def _controls(self, section: Section) -> list[Control]:
        return [self.editing.control(section, key) for key in section.columns or section.fields]

    def _lines_of(self, section: Section, row: Place, width: int) -> Iterator[_FieldRow]:
        """Lay out a section. A page's number fields share one label width, and the rest another."""
        page = [c for own in self.cursor.page.sections for c in self._controls(own)]

        def label(numbers: bool) -> int:
            sizes = [
                cell_len(c.label)
                for c in self._controls(section)
                if (c.way is ControlKind.NUMBER) == numbers
            ]
            sizes += (
                n
                for c in page
                if (c.way is ControlKind.NUMBER) == numbers
                and (n := cell_len(c.label)) <= _SHARED_LABEL
            )
            return min(width // 2, max(sizes) + 1)

        runs = groupby(self._controls(section), lambda c: c.way in _APART and c.way)
        for way, run in runs:
            yield from self._grid(list(run), row, label(way is ControlKind.NUMBER), width)

    def fields(self, section: Section, row: Place, width: int) -> list[Text]:
        return [line for lines, _ in self._lines_of(section, row, width) for line in lines]

    def page_of_fields(self, width: int, height: int) -> list[Text]:
        """Paint a page. A problem goes in the free line under its field, or after the last field.

        That way a field never moves while the mouse is over it.
        """
        sections = [
            (own, list(self._lines_of(own, (), width))) for own in self.cursor.page.sections
        ]
        least = sum(len(lines) for _, rows in sections for lines, _ in rows) + len(sections) - 1
        airy = least + sum(len(rows) for _, rows in sections) <= height
        spaced = not airy and least + len(sections) <= height
        page, unplaced = list[Text](), list[Text]()
        for section, rows in sections:
            if section.name != HEADING:
                page += [
                    *([Text()] if spaced else []),
                    Text(say(section.title), self.palette.title),
                ]
            for lines, controls in rows:
                told = [
                    ln for c in controls for ln in self.messages(c.label, self._at(c.key), width)
                ]
                fits = airy and len(told) == 1
                page += [*lines, *(told if fits else ([Text()] if airy else []))]
                unplaced += [] if fits else told
        return [*page, *unplaced]

    def table(self, section: Section, width: int, height: int) -> tuple[list[Text], slice]:
        """The heading and the rows in view, and which rows those are."""
        rows, palette = self.editing.raw[section.name], self.palette
        controls = self._controls(section)
        texts = [[control.shown(row[control.key]) for control in controls] for row in rows]
        if section.name == "ledger" and isinstance(pilot := self.editing.sheet, Pilot):
            at = section.columns.index("money") + 1
            controls.insert(at, Control("money", say("ledger.balance"), ControlKind.NUMBER))
            for number, (cells, balance) in enumerate(zip(texts, balances(pilot), strict=True)):
                unknown = any(
                    self.editing.is_wrong("ledger", n, "money") for n in range(number + 1)
                )
                cells.insert(at, "?" if unknown else money_text(balance))
        columns = zip([control.label for control in controls], *texts, strict=True)
        sizes = [min(_MOST_CELL, max(map(cell_len, column))) + _GAP for column in columns]
        last = controls[-1]
        if last.way is ControlKind.PROSE and len(sizes) == 2:
            sizes[1] = max(sizes[1], width - 4 - max(_LEAST_NAME, sizes[0]))
        while len(sizes) > 2 and sum(sizes[1:]) + min(sizes[0], _LEAST_NAME + 6) > width - 3:
            sizes.pop()
        sizes[0] = max(_LEAST_NAME, min(sizes[0], width - 3 - sum(sizes[1:])))
        more = "…" if len(sizes) < len(controls) else ""

        def cell(text: str, number: int, style: str) -> Text:
            numeric = controls[number].way is ControlKind.NUMBER
            return Text.assemble(
                fit(text, sizes[number] - _GAP, style, "right" if numeric else "left"), " " * _GAP
            )

        def line(number: int) -> Text:
            here, cells = number == self.cursor.row, []
            for at, control in enumerate(controls[: len(sizes)]):
                wrong = self._sign(self._at(section.name, number, control.key))[0] == "!"
                shown = cell(texts[number][at], at, palette.wreck * wrong)
                cells.append(clickable(shown, f"cell:{number}:{control.key}"))
            marks = ">" if here else " ", self._sign(self._at(section.name, number))
            return fit(Text.assemble(*marks, *cells), width, palette.selected * here)

        heads = (cell(c.label, n, palette.muted) for n, c in enumerate(controls[: len(sizes)]))
        shown = window(len(rows), self.cursor.row or 0, max(1, height - 2))
        add = Text.assemble(("  a ", palette.key), (say(f"edit.add_{section.name}"), palette.muted))
        heading = Text.assemble("  ", *heads, (more, palette.muted))
        return [heading, *map(line, range(len(rows))[shown]), clickable(add, "add:")], shown

"""Drawing the editor: a page, the open row or hints under it, and derived numbers at the side."""

from collections.abc import Sequence

from rich.text import Text

from app.editor.cursor import Cursor
from app.editor.derived import derived, diagram_parts
from app.editor.editing import Editing
from app.editor.painting import EditorPainter
from app.ui.blocks import block_lines
from app.ui.diagram import legend, sheet_diagram
from app.ui.drawing import flowed, window, wrap
from app.ui.panels import Block, beside, panel, scroll_marker, segments_of
from app.ui.prompts.prose_editor import ProseEditor
from app.ui.prompts.screen import PromptScreen
from app.ui.spots import Extent, extents, target_lines
from rules.zoids.pilot import POINT_COSTS, TARGETS, Pilot
from rules.zoids.zoid import Size
from sheets.kinds import Sheet
from sheets.play.live.view import SpotGroup
from sheets.problems import Problem
from sheets.record.sheet import record_of
from sheets.wording import say

_WIDE, _SIDE, _LEAST_PAGE = 118, 46, 5
_MOST_WITH_TERMS, _LEAST_SPARE = 5, 14
_AROUND_FIELDS = 9
"""The lines taken up by the bars, the borders and the usual bottom panel."""


class EditorView(PromptScreen):
    def __init__(self, editing: Editing) -> None:
        super().__init__()
        self.editing, self.cursor = editing, Cursor(editing)
        self.pilot: Pilot | None = None
        self.places: dict[str, Extent] = {}
        """Where each field was last painted, for moving with the arrow keys."""
        self.warning = ""
        self.size_flown: Size | None = None

    @property
    def sheet_to_save(self) -> Sheet:
        raise NotImplementedError

    @property
    def problems(self) -> Sequence[Problem]:
        raise NotImplementedError

    def offer(self) -> str:
        """A line of suggested values, which a key press would fill in."""
        raise NotImplementedError

    def _page(self, painter: EditorPainter, width: int, height: int) -> Block:
        cursor, inner, room = self.cursor, width - 4, height - 2
        if table := cursor.page.table:
            lines, shown = painter.table(table, inner, room)
            count = len(self.editing.raw[table.name])
        else:
            if isinstance(cursor.editor, ProseEditor):
                (lines, at), self.places = cursor.editor.paint_rows(inner), {}
            else:
                lines = painter.page_of_fields(inner, self.app.size.height - _AROUND_FIELDS)
                self.places = extents(lines)
                at = self.places[cursor.key or ""].y
            shown, count = window(len(lines), at, room), len(lines)
            lines = lines[shown]
            self.follow_caret(lines, 2, 3)
        title, marker = (
            say(cursor.page.sections[0].title),
            scroll_marker(shown, count, self.palette),
        )
        focused = cursor.row is None or cursor.key is None
        own = len(lines) + 3 if height - len(lines) >= _LEAST_SPARE else height
        return [
            *panel(title, lines, width, own, self.palette, footer=marker, focused=focused),
            *(self._other_pages(width, height - own) if height > own else ()),
        ]

    def _other_pages(self, width: int, height: int) -> Block:
        """The rest of the sheet as it will read, in the room that this page leaves."""
        record = record_of(self.sheet_to_save, self.pilot, self.editing.rules, self.size_flown)
        here, lines = {say(own.title) for own in self.cursor.page.sections}, list[Text]()
        for block in (own for own in record.blocks if own.title not in here):
            lines.append(Text(f" {block.title}", self.palette.title))
            lines += block_lines(block, width - 2, self.palette)
        marker = scroll_marker(slice(0, height - 2), len(lines), self.palette)
        title = say("edit.rest")
        return panel(
            title, lines[: height - 2], width, height, self.palette, footer=marker, margin=0
        )

    def _remarks(self, painter: EditorPainter, width: int) -> list[Text]:
        """The screen's messages, or else the problems and the hint for the cursor's field."""
        cursor, palette, control = self.cursor, self.palette, self.cursor.control
        lines = wrap(Text(self.warning, palette.bad), width) if self.warning else []
        lines += self.lines_under_prompt(width)
        title = say(cursor.page.sections[0].title)
        if table := cursor.page.table:
            lines += painter.messages(
                title, (p for p in self.problems if p.place == (table.name,)), width
            )
            for key in sorted(table.columns, key=lambda key: key != cursor.key):
                own = (p for p in self.problems if p.place[:3] == (table.name, cursor.row, key))
                lines += painter.messages(self.editing.control(table, key).label, own, width)
        elif control:
            own = (problem for problem in self.problems if problem.place[0] == cursor.key)
            lines += painter.messages(control.label, own, width)
        hint = Text(control.hint if control else "", palette.muted)
        if self.editing.kind == Pilot.kind and cursor.key in POINT_COSTS:
            costs = POINT_COSTS[cursor.key].items()
            hint.append(say("edit.costs", costs="  ".join(f"{n}:{cost:+}" for n, cost in costs)))
        if self.editing.kind == Pilot.kind and cursor.key in TARGETS:
            hint.append(say("word.space") + say("edit.target_cost"))
        hint = hint or Text(self.offer(), palette.note)
        return lines or (wrap(hint, width) if hint else [])

    def _strip(self, figures: SpotGroup, width: int) -> list[Text]:
        terms = len(figures.spots) <= _MOST_WITH_TERMS
        pieces = [
            Text.assemble(
                (f"{spot.label} ", self.palette.muted),
                (spot.value, self.palette.bad if spot.lost else self.palette.key),
                (
                    f" {'' if spot.lost else '= '}{spot.note}"
                    if spot.note and (terms or spot.lost)
                    else "",
                    self.palette.muted,
                ),
            )
            for spot in figures.spots
        ]
        return flowed(pieces, width, 2, gap=3)

    def _foot(
        self, painter: EditorPainter, figures: SpotGroup | None, width: int, most: int
    ) -> Block:
        """The open row, or else the derived numbers if the side has no room for them."""
        cursor, inner, palette = self.cursor, width - 4, self.palette
        remarks, table = self._remarks(painter, inner)[:3], cursor.page.table
        if table and cursor.key:
            lines = painter.fields(table, cursor.place[:2], inner)
            self.places, remarks = extents(lines), (remarks or [Text()])[: max(0, most - 3)]
            shown = window(len(lines), self.places[cursor.key].y, most - 2 - len(remarks))
            lines, marker = [*lines[shown], *remarks], scroll_marker(shown, len(lines), palette)
            self.follow_caret(lines, 2, self.canvas.size.height - 2 - len(lines))
            title = self.editing.row_name(table, cursor.row or 0) or say("edit.new_row")
            return panel(title, lines, width, len(lines) + 2, palette, footer=marker, focused=True)
        lines = [*(self._strip(figures, inner) if figures else ()), *remarks]
        usual = wrap(Text(say("edit.rows_hint" if table else "edit.hint"), palette.muted), inner)
        lines = (lines or usual)[-(most - 2) :]
        title = figures.title if figures and figures.spots else say("edit.remarks")
        aside = Text(figures.aside, palette.muted) if figures else None
        return panel(title, lines, width, len(lines) + 2, palette, aside=aside)

    def _side(self, figures: SpotGroup, height: int) -> Block:
        palette, parts, aside = (
            self.palette,
            diagram_parts(self.editing),
            Text(figures.aside, self.palette.muted),
        )
        lines = target_lines(figures.spots, _SIDE - 2, palette)
        below = min(len(lines) + 2, height // 2)
        if not parts:
            return panel(figures.title, lines, _SIDE, height, palette, aside=aside, margin=0)
        body = sheet_diagram(parts, _SIDE - 2, height - below - 2, palette)
        above = min(len(body) + 2, height - below)
        at = (
            extents(body).get(f"core:{self.cursor.row}")
            if self.cursor.place[0] == "parts"
            else None
        )
        shown = window(len(body), at.y if at else 0, above - 2)
        key, marker = legend(palette), scroll_marker(shown, len(body), palette)
        return [
            *panel(
                say("field.parts"),
                body[shown],
                _SIDE,
                above,
                palette,
                aside=key,
                footer=marker,
                margin=0,
            ),
            *panel(figures.title, lines, _SIDE, height - above, palette, aside=aside, margin=0),
        ]

    def paint_body(self, width: int, height: int) -> Block:
        painter = EditorPainter(self.editing, self.cursor, self.problems, self.palette)
        figures, wide = (
            derived(self.editing, self.sheet_to_save, self.pilot, self.size_flown),
            width >= _WIDE,
        )
        main, height = width - _SIDE * wide, height - 1
        foot = self._foot(painter, None if wide else figures, main, height - _LEAST_PAGE)
        left = [*self._page(painter, main, height - len(foot)), *foot]
        side = self._side(figures, height) if wide else []
        return [segments_of(painter.tabs(width), width), *beside(left, side)]

"""The pilot editor."""

from collections.abc import Iterator
from typing import Any

from textual.widget import Widget

from app.editors.editor import Editor, heading, number_grid
from app.editors.lines import FieldLine, Raw, entry, passage
from app.editors.skills import read_skills, skill_rows, with_skill_rows
from rules.zoids.pilot import ATTRIBUTES, TARGETS, Pilot, Skill, point_cost
from sheets.exports.record import points_text
from sheets.files.reading import Reader
from sheets.kinds import Sheet
from sheets.wording import say


class PilotEditor(Editor):
    sheet: Pilot

    def raw_of(self, sheet: Sheet) -> dict[str, Any]:
        return with_skill_rows(super().raw_of(sheet))

    def form(self) -> Iterator[Widget]:
        raw = self.raw
        yield FieldLine(entry(raw, "name", "1fr"), entry(raw, "player", "1fr"))
        yield heading("record.attributes")
        yield from number_grid(raw, ATTRIBUTES)
        yield heading("record.targets")
        yield from number_grid(raw, TARGETS)
        yield heading("field.skills")
        yield skill_rows(raw, say("ui.skill_target"), 7)
        yield heading("ui.gear_heading")
        yield FieldLine(passage(raw, "gear"))
        yield heading("field.notes")
        yield FieldLine(passage(raw, "notes"))

    def read(self, reader: Reader, raw: Raw) -> Any:
        return super().read(reader, {**raw, "skills": read_skills(reader, raw, Skill)})

    def derived(self) -> list[tuple[str, str]]:
        costs = {name: point_cost(self.sheet, name) for name in ATTRIBUTES}
        each = [
            (say(f"field.{name}"), "-" if cost is None else f"{cost:+}")
            for name, cost in costs.items()
        ]
        return [(say("ui.point_total"), points_text(self.sheet)), *each]

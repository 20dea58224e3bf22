"""The pilot editor."""

from collections.abc import Iterator
from typing import Any

from textual.widget import Widget

from app.editors.editor import Editor, heading, number_grid
from app.editors.lines import Line, Raw, Rows, entry, passage, remove_button
from rules.zoids.pilot import ATTRIBUTES, TARGETS, Pilot, Skill, point_cost
from sheets.exports.record import points_text
from sheets.files.reading import INVALID, Reader
from sheets.kinds import Sheet
from sheets.wording import say


def _skill_lines(raw: Raw) -> list[Line]:
    cells = entry(raw, "name", 30), entry(raw, "value", label=say("ui.skill_target"))
    return [Line(*cells, after=[remove_button()])]


class PilotEditor(Editor):
    sheet: Pilot

    def raw_of(self, sheet: Sheet) -> dict[str, Any]:
        raw = super().raw_of(sheet)
        return {
            **raw,
            "skills": [{"name": name, "value": value} for name, value in raw["skills"].items()],
        }

    def form(self) -> Iterator[Widget]:
        raw = self.raw
        yield Line(entry(raw, "name", "1fr"), entry(raw, "player", "1fr"))
        yield heading("record.attributes")
        yield from number_grid(raw, ATTRIBUTES)
        yield heading("record.targets")
        yield from number_grid(raw, TARGETS)
        yield heading("field.skills")
        yield Rows("skills", raw["skills"], _skill_lines, lambda: {"name": "", "value": 7})
        yield heading("ui.gear_heading")
        yield Line(passage(raw, "gear"))
        yield heading("field.notes")
        yield Line(passage(raw, "notes"))

    def read(self, reader: Reader, raw: Raw) -> Any:
        skills: dict[str, int] = {}
        for number, row in enumerate(raw["skills"]):
            name = reader.read(str, row["name"], ("skills", number, "name"))
            value = reader.read(Skill, row["value"], ("skills", number, "value"))
            if name == "" or name in skills:
                reader.fail(
                    ("skills", number, "name"), "repeated" if name else "required", value=name
                )
            elif name is not INVALID and value is not INVALID:
                skills[name] = value
        return super().read(reader, {**raw, "skills": skills})

    def derived(self) -> list[tuple[str, str]]:
        costs = {name: point_cost(self.sheet, name) for name in ATTRIBUTES}
        each = [
            (say(f"field.{name}"), "-" if cost is None else f"{cost:+}")
            for name, cost in costs.items()
        ]
        return [(say("ui.point_total"), points_text(self.sheet)), *each]

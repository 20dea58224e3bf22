"""The list of skills with their numbers, which pilots and troopers both have."""

from typing import Any

from app.editors.lines import FieldLine, FieldRows, Raw, entry, remove_button
from sheets.files.reading import INVALID, Reader


def with_skill_rows(raw: dict[str, Any]) -> dict[str, Any]:
    return {**raw, "skills": [{"name": name, "value": n} for name, n in raw["skills"].items()]}


def skill_rows(raw: Raw, label: str, usual: int) -> FieldRows:
    def lines(row: Raw) -> list[FieldLine]:
        cells = entry(row, "name", 30), entry(row, "value", label=label)
        return [FieldLine(*cells, after=[remove_button()])]

    return FieldRows("skills", raw["skills"], lines, lambda: {"name": "", "value": usual})


def read_skills(reader: Reader, raw: Raw, hint: Any) -> dict[str, int]:
    skills: dict[str, int] = {}
    for number, row in enumerate(raw["skills"]):
        name = reader.read(str, row["name"], ("skills", number, "name"))
        value = reader.read(hint, row["value"], ("skills", number, "value"))
        if name == "" or name in skills:
            reader.fail(("skills", number, "name"), "repeated" if name else "required", value=name)
        elif name is not INVALID and value is not INVALID:
            skills[name] = value
    return skills

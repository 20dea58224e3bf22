"""The editor of an Infinity trooper."""

from collections.abc import Iterator
from typing import Any

from textual.widget import Widget
from textual.widgets import Static

from app.editors.editor import Editor, heading, number_grid
from app.editors.lines import Cell, FieldLine, FieldRows, Raw, choice, entry, passage, remove_button
from app.editors.skills import read_skills, skill_rows, with_skill_rows
from app.widgets.choosers import Cycler
from rules.infinity import ammunition
from rules.infinity.trooper import ATTRIBUTES, Armament, Level, Reach, Trooper
from sheets.exports.trooper_record import damage_text
from sheets.files.reading import Reader
from sheets.files.trooper_checks import KNOWN_SKILLS
from sheets.files.writing import plain
from sheets.kinds import Sheet
from sheets.store.sheet_store import new_id
from sheets.wording import listing, say


def _weapon_raw(weapon: Raw) -> Raw:
    return {**weapon, "ammo": ", ".join(weapon["ammo"])}


def _weapon_lines(raw: Raw) -> list[FieldLine]:
    named = entry(raw, "name", "1fr"), choice(raw, "kind", "reach", Reach, 8)
    ammo = entry(raw, "ammo", "1fr", label=say("form.ammunition"))
    return [
        FieldLine(*named, after=[remove_button()]),
        FieldLine(entry(raw, "burst", 4), entry(raw, "damage", 7), ammo),
    ]


class TrooperEditor(Editor):
    """The skills that the rules know each have a field. Any others are a list."""

    sheet: Trooper

    def raw_of(self, sheet: Sheet) -> dict[str, Any]:
        raw = super().raw_of(sheet)
        known = {skill: raw["skills"].pop(skill, 0) for skill in KNOWN_SKILLS}
        weapons = [_weapon_raw(weapon) for weapon in raw["weapons"]]
        return {**with_skill_rows(raw), **known, "weapons": weapons}

    def form(self) -> Iterator[Widget]:
        raw = self.raw
        yield FieldLine(entry(raw, "name", "1fr"), entry(raw, "player", "1fr"))
        kinds = [("False", say("profile.w")), ("True", say("profile.str"))]
        structure = Cell(
            "structure", Cycler(kinds, str(raw["structure"]), 9), label=say("form.counts")
        )
        yield FieldLine(entry(raw, "type", 12), entry(raw, "mov", 7), structure)
        yield Static(say("hint.troop_type"), classes="muted")
        yield heading("record.profile")
        yield from number_grid(raw, ATTRIBUTES, 4, 9)
        yield heading("record.skill_levels")
        for start in range(0, len(KNOWN_SKILLS), 2):
            pair = KNOWN_SKILLS[start : start + 2]
            yield FieldLine(*(entry(raw, skill, 4, 28, say(f"cc_skill.{skill}")) for skill in pair))
        yield skill_rows(raw, say("form.level"), 1)
        yield heading("field.weapons")
        yield Static(say("hint.armament", kinds=listing(ammunition.KINDS)), classes="muted")
        yield FieldRows(
            "weapons",
            raw["weapons"],
            _weapon_lines,
            lambda: _weapon_raw(plain(Armament("", id=new_id()))),
        )
        yield heading("field.notes")
        yield FieldLine(passage(raw, "notes"))

    def read(self, reader: Reader, raw: Raw) -> Any:
        known = {skill: reader.read(Level, raw[skill] or 0, (skill,)) for skill in KNOWN_SKILLS}
        levels = {
            skill: level for skill, level in known.items() if isinstance(level, int) and level
        }
        rest = {key: value for key, value in raw.items() if key not in known}
        return super().read(reader, {**rest, "skills": levels | read_skills(reader, raw, Level)})

    def derived(self) -> list[tuple[str, str]]:
        trooper = self.sheet
        damages = [(w.name, damage_text(trooper, w)) for w in trooper.weapons if w.name]
        return [("", say("field.damage")), *damages]

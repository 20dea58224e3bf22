"""A sheet as it is typed, before it is checked, and reading that back into a sheet.

Drafts hold this form, so `as_typed` must go on reading its earlier shapes.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from app.editor.controls import ControlKind, field_types, way_of
from rules.bounds import Notes
from rules.infinity.trooper import Armament, Level, Trooper
from rules.zoids.modification import Modification
from rules.zoids.pilot import PROFILE_HEADINGS, Ability, Belonging, LedgerEntry, Pilot, Skill
from rules.zoids.zoid import Part, PartKind, Weapon, Zoid
from sheets.campaign.ledger import today
from sheets.files.reading import INVALID, Reader, hints_of
from sheets.files.sheet_reader import read_sheet, sheet_reader
from sheets.files.trooper_checks import KNOWN_SKILLS
from sheets.files.writing import plain
from sheets.ids import new_id
from sheets.kinds import KINDS, Sheet
from sheets.problems import Problem
from sheets.record.growth import changes_text, profile_heading
from sheets.record.sections import SECTIONS, Section
from sheets.wording import translations

Raw = dict[str, Any]
TYPED_OVER = "typed_over"
"""Only a zoid that is being made from nothing has this: its values that have left the formulas."""
_LINKS = (("weapons", "part"), ("modifications", "part"), ("modifications", "weapon"))
"""These fields hold an id, so that renaming a part or a weapon keeps what is on it."""


def _typed(kind: str, section: Section, values: Mapping[str, Any]) -> Raw:
    """The section's values as text, and its ticks as lists of text."""
    typed = dict(values)
    for key, hint in field_types(kind, section).items():
        way, value = way_of(hint, in_a_row=bool(section.columns))[0], values.get(key)
        if way is ControlKind.TICKS:
            typed[key] = [str(item) for item in value or ()]
        elif isinstance(value, dict):
            typed[key] = changes_text(value)
        elif isinstance(value, list):
            typed[key] = ("\n" if way is ControlKind.PROSE else ", ").join(value)
        else:
            typed[key] = "" if value is None else str(value)
    return typed


def _joined(raw: Raw) -> Raw:
    """Skills and abilities are one table in the editor, and so are the two kinds of gear."""
    raw, targets = {**raw}, {row["name"]: row["value"] for row in raw["skills"]}
    abilities = [{**row, "value": targets.pop(row["name"], "")} for row in raw.pop("abilities")]
    lines = gear.splitlines() if isinstance(gear := raw.pop("gear"), str) else gear
    return raw | {
        "skills": [*(row for row in raw["skills"] if row["name"] in targets), *abilities],
        "belongings": [*({"name": line} for line in lines), *raw.get("belongings", ())],
    }


def as_typed(raw: Raw) -> Raw:
    """A draft from an earlier version is given the fields that it lacks."""
    raw = {**_untyped(KINDS[kind := raw["kind"]]("")), **raw}
    raw = _joined(raw) if kind == Pilot.kind else raw
    for section in SECTIONS[kind]:
        if section.columns:
            usual = _blank(raw, section)
            usual = {key: usual.get(key) for key in section.columns}
            rows = [_typed(kind, section, {**usual, **row}) for row in raw[section.name]]
            raw = {**raw, section.name: rows}
        else:
            raw = _typed(kind, section, raw)
    return raw


def _untyped(sheet: Sheet) -> Raw:
    raw: Raw = plain(sheet)
    if isinstance(sheet, Zoid):
        # `kind` holds a group's own kind, and `own_kinds` says what that counts as.
        raw["own_kinds"] = {p["own_kind"]: p["kind"] for p in raw["parts"] if p["own_kind"]}
        raw["parts"] = [
            {**p, "kind": p["own_kind"] or p["kind"], "own_kind": ""} for p in raw["parts"]
        ]
        for table, key in _LINKS:
            ids = {piece["name"]: piece["id"] for piece in raw[f"{key}s"]}
            raw[table] = [{**row, key: ids.get(row[key], row[key])} for row in raw[table]]
        return raw
    if isinstance(sheet, Trooper):
        raw |= {skill: raw["skills"].pop(skill, 0) for skill in KNOWN_SKILLS}
    else:
        headings = dict.fromkeys((*PROFILE_HEADINGS, *sheet.profile))
        raw["profile"] = [
            {"name": profile_heading(key), "value": sheet.profile.get(key, ""), "key": key}
            for key in headings
        ]
    raw["skills"] = [{"name": name, "value": value} for name, value in raw["skills"].items()]
    return raw


def raw_of(sheet: Sheet) -> Raw:
    return as_typed(_untyped(sheet))


def _body_id(raw: Raw) -> str:
    return next((part["id"] for part in raw["parts"] if part["kind"] == PartKind.BODY), "?")


_BLANK_ROWS: dict[tuple[str, str], Callable[[Raw], Any]] = {
    (Zoid.kind, "parts"): lambda _: Part("", PartKind.LEG, id=new_id()),
    (Zoid.kind, "weapons"): lambda raw: Weapon("", part=_body_id(raw), id=new_id()),
    (Pilot.kind, "skills"): lambda _: {**plain(Ability("", id=new_id())), "value": 7},
    (Zoid.kind, "modifications"): lambda _: Modification("", id=new_id()),
    (Pilot.kind, "belongings"): lambda _: Belonging("", id=new_id()),
    (Pilot.kind, "profile"): lambda _: {"name": "", "value": ""},
    (Pilot.kind, "ledger"): lambda _: LedgerEntry(today(), id=new_id()),
    (Trooper.kind, "skills"): lambda _: {"name": "", "value": 1},
    (Trooper.kind, "weapons"): lambda _: Armament("", id=new_id()),
}


def _blank(raw: Raw, section: Section) -> Raw:
    blank: Raw = plain(_BLANK_ROWS[raw["kind"], section.name](raw))
    return blank


def blank_row(raw: Raw, section: Section) -> Raw:
    return _typed(raw["kind"], section, _blank(raw, section))


def without_blank_rows(raw: Raw) -> Raw:
    """A row that was added and never filled in is no part of the sheet."""
    for section in (section for section in SECTIONS[raw["kind"]] if section.columns):
        blank = blank_row(raw, section)
        filled = [
            r for r in raw[section.name] if any(r[key] != blank[key] for key in section.columns)
        ]
        raw = {**raw, section.name: filled}
    return raw


def _read_skills(reader: Reader, raw: Raw, hint: Any) -> dict[str, int]:
    skills: dict[str, int] = {}
    for number, row in enumerate(raw["skills"]):
        if "cost" in row and not row["value"].strip():
            continue  # A special ability has no target.
        name = reader.read(str, row["name"], ("skills", number, "name"))
        value = reader.read(hint, row["value"], ("skills", number, "value"))
        if name == "" or name in skills:
            reader.fail(("skills", number, "name"), "repeated" if name else "required", value=name)
        elif name is not INVALID and value is not INVALID:
            skills[name] = value
    return skills


def _read_profile(reader: Reader, raw: Raw) -> dict[str, str]:
    profile: dict[str, str] = {}
    for number, row in enumerate(raw["profile"]):
        key = row.get("key", "")
        worded = translations(f"profile_heading.{key}").values()
        name = (
            key
            if row["name"] in worded
            else reader.read(str, row["name"], ("profile", number, "name"))
        )
        text = reader.read(Notes, row["value"], ("profile", number, "value"))
        if text and (name == "" or name in profile):
            reader.fail(("profile", number, "name"), "repeated" if name else "required", value=name)
        elif text and INVALID not in (name, text):
            profile[name] = text
    return profile


def _read_abilities(reader: Reader, raw: Raw) -> Iterator[Raw]:
    """A skill that has only ever had a target needs no more."""
    for number, row in enumerate(raw["skills"]):
        values = {key: row.get(key) or None for key in hints_of(Ability)}
        own = reader.record(Ability, {**values, "name": row["name"] or "-"}, ("skills", number))
        has_a_target = bool(row["value"].strip())
        if not (row["name"].strip() or has_a_target):
            reader.fail(("skills", number, "name"), "required")
        elif own.name and (own.id or own != Ability(own.name) or not has_a_target):
            yield plain(own)


def _with_gear_lines(pilot: Pilot) -> Pilot:
    lines = tuple(own.name for own in pilot.belongings if own == Belonging(own.name))
    others = tuple(own for own in pilot.belongings if own != Belonging(own.name))
    return replace(pilot, gear=lines, belongings=others)


def _pilot_data(reader: Reader, raw: Raw) -> Raw:
    return {
        **raw,
        "skills": _read_skills(reader, raw, Skill),
        "abilities": list(_read_abilities(reader, raw)),
        "profile": _read_profile(reader, raw),
    }


def _trooper_data(reader: Reader, raw: Raw) -> Raw:
    known = {skill: reader.read(Level, raw[skill] or 0, (skill,)) for skill in KNOWN_SKILLS}
    levels = {skill: level for skill, level in known.items() if isinstance(level, int) and level}
    rest = {key: value for key, value in raw.items() if key not in known}
    return {**rest, "skills": levels | _read_skills(reader, raw, Level)}


def _zoid_data(reader: Reader, raw: Raw) -> Raw:
    for table, key in _LINKS:
        ids, rows = {piece["id"] for piece in raw[f"{key}s"]}, []
        for number, row in enumerate(raw[table]):
            if is_gone := row[key] not in ids and (row[key] or table == "weapons"):
                reader.fail((table, number, key), f"{key}_is_gone", value=row["name"])
            rows.append({**row, key: "" if is_gone else row[key]})
        raw = {**raw, table: rows}
    own_kinds = raw["own_kinds"]
    parts = [
        {**p, "kind": own_kinds[p["kind"]], "own_kind": p["kind"]} if p["kind"] in own_kinds else p
        for p in raw["parts"]
    ]
    design = {key: value for key, value in raw.items() if key not in ("own_kinds", TYPED_OVER)}
    return {**design, "parts": parts}


_DATA = {Zoid.kind: _zoid_data, Pilot.kind: _pilot_data, Trooper.kind: _trooper_data}


def read_raw(raw: Raw) -> tuple[Sheet, list[Problem]]:
    """The sheet without its damage, made of all that could be read, and the problems."""
    reader = sheet_reader(blank_is_default=False)
    sheet: Sheet = read_sheet(reader, {**_DATA[raw["kind"]](reader, raw), "condition": None})

    def at_its_field(problem: Problem) -> Problem:
        by_name = problem.place[:1] == ("skills",) and problem.place[-1] in KNOWN_SKILLS
        return replace(problem, place=problem.place[1:]) if by_name else problem

    sheet = _with_gear_lines(sheet) if isinstance(sheet, Pilot) else sheet
    return sheet, list(map(at_its_field, reader.problems))

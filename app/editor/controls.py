"""How each field of a sheet is edited, which follows from its type."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

from rules.bounds import Bounds, Prose
from rules.zoids.pilot import Ability, Pilot, Skill
from sheets.files.reading import hints_of, wording_table
from sheets.kinds import KINDS
from sheets.record.sections import Section
from sheets.text import grouped_number, money_text
from sheets.wording import has_wording, say

Options = tuple[tuple[str, str], ...]
"""Each is a value and its label."""


class ControlKind(StrEnum):
    TEXT = auto()
    NUMBER = auto()
    PROSE = auto()
    CHOICE = auto()
    TICKS = auto()
    PILOT = auto()


@dataclass(frozen=True)
class Control:
    key: str
    label: str
    way: ControlKind
    options: Options = ()
    hint: str = ""

    def shown(self, value: Any) -> str:
        labels = dict(self.options)
        if self.key in ("price", "money") and (amount := grouped_number(value)) is not None:
            return money_text(amount)
        if self.way is ControlKind.TICKS:
            return say("word.comma" if self.options[0][1] != "1" else "edit.tight_comma").join(
                labels.get(own, own) for own in value
            )
        return (
            labels.get(value, "?")
            if self.way is ControlKind.CHOICE
            else str(value).replace("\n", " ")
        )


def field_types(kind: str, section: Section) -> Mapping[str, Any]:
    """The types of the section's fields or columns. A trooper's skill levels default to int."""
    own = hints_of(KINDS[kind])
    if not section.columns:
        return {key: own.get(key, int) for key in section.fields}
    if (kind, section.name) == (Pilot.kind, "skills"):
        joined = {**hints_of(Ability), "value": Skill | None}
        return {key: joined[key] for key in section.columns}
    arguments = get_args(own[section.name])
    if get_origin(own[section.name]) is Mapping:
        return dict(zip(section.columns, arguments, strict=True))
    return {key: hints_of(arguments[0])[key] for key in section.columns}


def _members(hint: Any) -> Options:
    if get_origin(hint) is Annotated:
        bounds: Bounds = get_args(hint)[1]
        return tuple((str(n), str(n)) for n in range(bounds.low, bounds.high + 1))
    return tuple((member.value, say(f"{wording_table(hint)}.{member}")) for member in hint)


def way_of(hint: Any, *, in_a_row: bool) -> tuple[ControlKind, Options]:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return ControlKind.PROSE if isinstance(arguments[1], Prose) else ControlKind.NUMBER, ()
    if origin is Mapping:
        return ControlKind.TEXT, ()
    if origin is tuple and arguments[0] is str:
        return ControlKind.TEXT if in_a_row else ControlKind.PROSE, ()
    if origin is tuple:
        return ControlKind.TICKS, _members(arguments[0])
    if NoneType in arguments:
        way, options = way_of(arguments[0], in_a_row=in_a_row)
        return way, (("", "-"), *options) if options else ()
    if hint is bool:
        return ControlKind.CHOICE, (("False", say("word.no")), ("True", say("word.yes")))
    if isinstance(hint, type) and issubclass(hint, StrEnum):
        return ControlKind.CHOICE, _members(hint)
    return ControlKind.NUMBER if hint is int else ControlKind.TEXT, ()


def _worded(*keys: str) -> str:
    return next((say(key) for key in keys if has_wording(key)), "")


def control_for(kind: str, section: Section, key: str) -> Control:
    way, options = way_of(field_types(kind, section)[key], in_a_row=bool(section.columns))
    own = f"{kind}_{section.name}_{key}"
    label = _worded(
        f"edit_label.{own}", f"column_of.{section.name}_{key}", f"field.{key}", f"cc_skill.{key}"
    )
    return Control(key, label, way, options, _worded(f"edit_hint.{own}"))

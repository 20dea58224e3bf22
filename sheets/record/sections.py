"""The sections of each kind of sheet, in order.

The editor, the sheet view, print and the text exports all follow these. A section that one of
them has no special layout for is shown plainly, so a new one needs only its line here.
"""

from dataclasses import dataclass

from rules.infinity import trooper
from rules.zoids.pilot import ATTRIBUTES, TARGETS, Pilot
from rules.zoids.zoid import COMBAT_VALUES, GROUND_SPEEDS, RATINGS, Zoid
from sheets.files.trooper_checks import KNOWN_SKILLS

HEADING = "heading"


@dataclass(frozen=True)
class Section:
    """Some fields, or one table. A section with neither is display-only."""

    name: str
    title: str
    """A wording key."""
    fields: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    """The fields of each row, if the sheet's field called `name` is a table."""


def _table(name: str, columns: str) -> Section:
    return Section(name, f"field.{name}", columns=tuple(columns.split()))


def _passage(name: str) -> Section:
    return Section(name, f"field.{name}", (name,))


_CLOSING = Section("extra", "field.extra"), _passage("notes")

SECTIONS: dict[str, tuple[Section, ...]] = {
    Zoid.kind: (
        Section(
            HEADING,
            "ui.edit_zoid",
            ("name", "pilot", "size", "plan", "traits"),
        ),
        Section("ratings", "record.ratings", RATINGS),
        Section("combat_values", "record.combat_values", (*COMBAT_VALUES, *GROUND_SPEEDS)),
        Section("targets", "record.targets"),
        Section("budgets", "workshop.growth", ("level", "experience")),
        _table("parts", "name kind side armor core"),
        _table(
            "weapons",
            "name kind part accuracy power range ammo min_range weight cost price stowed"
            " arcs tags notes",
        ),
        _table(
            "modifications", "name kind changes part weapon active points price weight level notes"
        ),
        Section("changed", "workshop.changed_title"),
        *_CLOSING,
    ),
    Pilot.kind: (
        Section(HEADING, "ui.edit_pilot", ("name", "player")),
        Section("attributes", "record.attributes", ATTRIBUTES),
        Section("targets", "record.targets", TARGETS),
        Section("budgets", "workshop.growth", ("level", "points")),
        _table("skills", "name value level cost notes"),
        _table("profile", "name value"),
        _table("belongings", "name price weight notes"),
        _table("ledger", "date title gm experience money notes"),
        *_CLOSING,
        _passage("secret_notes"),
    ),
    trooper.Trooper.kind: (
        Section(HEADING, "ui.edit_trooper", ("name", "player", "type", "structure")),
        Section("profile", "record.profile", ("mov", *trooper.ATTRIBUTES)),
        Section("skill_levels", "record.skill_levels", KNOWN_SKILLS),
        _table("skills", "name value"),
        _table("weapons", "name kind burst damage ammo"),
        *_CLOSING,
    ),
}

"""The printed sheets of pilots, and the cards of troopers."""

from collections.abc import Sequence

from rules.infinity.trooper import Trooper
from rules.zoids.pilot import ATTRIBUTES, TARGETS, Pilot
from rules.zoids.ruleset import RuleSet
from rules.zoids.zoid import Size
from sheets.exports.layout.model import (
    Boxes,
    Cell,
    Column,
    Figure,
    Glossary,
    Leaf,
    Panel,
    PanelContent,
    PrintedRow,
    PrintedTable,
    Tiles,
    Writing,
    boxes,
)
from sheets.exports.layout.panels import figures, plain_panel
from sheets.record.blocks import Grid, Passage, Values, closing_blocks, other_blocks
from sheets.record.growth import pilot_sections
from sheets.record.sheet import record_of
from sheets.record.trooper import profile, skills_text, trooper_record
from sheets.wording import listing, say


def _tiles(pilot: Pilot, names: Sequence[str], *, large: bool = False) -> Tiles:
    return Tiles([Figure(say(f"field.{n}"), str(getattr(pilot, n))) for n in names], large)


def _spirit(pilot: Pilot) -> Boxes:
    return boxes(say("field.spirit"), pilot.spirit_left, pilot.spirit, round=True)


def _particulars(pilot: Pilot) -> Glossary:
    items = [
        (say("field.skills"), listing(f"{name} {value}" for name, value in pilot.skills.items())),
        (say("field.gear"), listing(pilot.gear)),
    ]
    items = [(label, text) for label, text in items if text]
    for block in closing_blocks(pilot.notes, pilot.extra):
        if isinstance(block, Values):
            items += block.items
        elif isinstance(block, Passage) and block.text:
            items.append((block.title, block.text))
    return Glossary(figures(items))


def pilot_panel(pilot: Pilot, rules: RuleSet, size: Size) -> Panel:
    """A pilot's full sheet as one panel, small enough to go on the zoid's sheet."""
    pieces: list[PanelContent] = [
        _tiles(pilot, ATTRIBUTES + TARGETS),
        _spirit(pilot),
        _particulars(pilot),
    ]
    return Panel(pilot.name, pieces, record_of(pilot, None, rules, size).subtitle)


def pilot_leaf(pilot: Pilot, rules: RuleSet, size: Size | None) -> Leaf:
    attributes: list[PanelContent] = [_tiles(pilot, ATTRIBUTES, large=True), _spirit(pilot)]
    others = other_blocks(pilot, "attributes", "targets", worded=pilot_sections(pilot))
    sections = [
        Panel(say("record.attributes"), attributes),
        Panel(say("record.targets"), [_tiles(pilot, TARGETS, large=True)], say("print.roll_under")),
        *map(plain_panel, others),
    ]
    kind, subtitle = say("print.pilot_sheet"), record_of(pilot, None, rules, size).subtitle
    return Leaf(kind, pilot.name, subtitle, sections, ruled=True, picture=pilot.picture)


def _armaments(grid: Grid) -> Panel:
    shares = (2, 0, 0, 0, 1)
    columns = [Column(title, share) for title, share in zip(grid.columns, shares, strict=True)]
    lines = [PrintedRow([Cell(text) for text in row]) for row in grid.rows]
    return Panel(grid.title, [PrintedTable(columns, lines)])


def trooper_leaf(trooper: Trooper) -> Leaf:
    record = trooper_record(trooper)
    left = max(0, trooper.wounds - trooper.condition.wounds_lost)
    label = say("field.structure" if trooper.structure else "field.wounds")
    pieces: list[PanelContent] = [
        Tiles(figures(profile(trooper)), large=True),
        boxes(label, left, trooper.wounds, round=True),
    ]
    sections = [Panel(say("record.profile"), pieces)]
    if skills := skills_text(trooper):
        sections.append(Panel(say("record.skills"), [Writing(skills)]))
    sections += [_armaments(b) for b in record.blocks if isinstance(b, Grid) and b.rows]
    sections += map(
        plain_panel, other_blocks(trooper, "profile", "skill_levels", "skills", "weapons")
    )
    return Leaf(say("print.trooper_card"), record.title, record.subtitle, sections, card=True)

"""The pieces of a printed sheet. The templates draw each by the `type` that `plain` gives it."""

from collections.abc import Sequence
from dataclasses import dataclass, is_dataclass
from typing import Any

from sheets.record.blocks import out_of
from sheets.wording import say

MOST_BOXES = 60
_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


@dataclass(frozen=True)
class Boxes:
    label: str
    figure: str
    count: int
    ticked: int
    scale: str
    """A caption giving the points per box, if that is more than one."""
    round: bool


def boxes(label: str, now: int, whole: int, *, round: bool = False) -> Boxes:
    """Tick boxes for a gauge. The last is ticked only when nothing is left."""
    most = max(now, whole)
    step = next((step for step in _STEPS if most <= step * MOST_BOXES), most)
    count = -(-most // step)
    ticked = (most - now) // step if now > 0 else count
    scale = say("print.each_box", step=step) if step > 1 else ""
    return Boxes(label, out_of(now, whole), count, ticked, scale, round)


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class Tiles:
    items: Sequence[Figure]
    large: bool = False


@dataclass(frozen=True)
class Ledger:
    """Labels on the left and figures on the right, one to a line."""

    items: Sequence[Figure]


@dataclass(frozen=True)
class Glossary:
    """Terms, each followed by its text."""

    items: Sequence[Figure]
    columns: int = 1


@dataclass(frozen=True)
class Plate:
    name: str
    flag: str
    """A warning such as "wrecked", or blank."""
    gauges: Sequence[Boxes]


@dataclass(frozen=True)
class Body:
    """The damage diagram, seen from above with the head up and the limbs in left-right pairs."""

    head: Sequence[Plate]
    trunk: Sequence[Plate]
    tail: Sequence[Plate]
    """Also the limbs that have no side."""
    limbs: Sequence[tuple[Plate | None, Plate | None]]
    arcs_label: str


@dataclass(frozen=True)
class Cell:
    text: str = ""
    note: str = ""
    strong: bool = False
    arcs: Sequence[int] | None = None
    boxes: Boxes | None = None


@dataclass(frozen=True)
class Column:
    title: str
    share: float = 0
    """Its share of the spare width. At 0 it is centred, and as wide as its content."""


@dataclass(frozen=True)
class PrintedRow:
    """One row of a printed table, struck through if it is of no more use."""

    cells: Sequence[Cell]
    struck: bool = False


@dataclass(frozen=True)
class PrintedTable:
    """A table on a printed sheet, such as a zoid's weapons."""

    columns: Sequence[Column]
    lines: Sequence[PrintedRow]


@dataclass(frozen=True)
class WeaponMark:
    text: str
    lost: bool


@dataclass(frozen=True)
class Stretch:
    """Speeds that have the same modifiers."""

    marks: Sequence[WeaponMark]
    modifiers: Sequence[str]


@dataclass(frozen=True)
class Track:
    labels: Sequence[str]
    stretches: Sequence[Stretch]


@dataclass(frozen=True)
class RollTable:
    """A table to roll on: one strip across the page if its results are brief, or else a list."""

    title: str
    dice: str
    items: Sequence[Figure]
    brief: bool


@dataclass(frozen=True)
class Matrix:
    """Tables that share their dice: a column for each roll, and a named row for each table."""

    title: str
    dice: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Writing:
    text: str


PanelContent = (
    Boxes | Tiles | Ledger | Glossary | Body | PrintedTable | Track | RollTable | Matrix | Writing
)


@dataclass(frozen=True)
class Panel:
    title: str
    pieces: Sequence[PanelContent]
    remark: str = ""


@dataclass(frozen=True)
class Spread:
    """A wide panel, with narrow ones stacked to its right."""

    main: Panel
    aside: Sequence[Panel]


@dataclass(frozen=True)
class Leaf:
    """One printed sheet. Cards share a page, and any other sheet starts a new one."""

    kind: str
    title: str
    subtitle: str
    sections: Sequence[Panel | Spread]
    card: bool = False
    ruled: bool = False
    """Whether the rest of its last page is ruled for notes."""
    picture: str = ""


_TEMPLATE_NAMES = {"PrintedTable": "table", "PrintedRow": "line"}


def plain(value: Any) -> Any:
    """As JSON data for the templates. Each piece's `type` is by default its class's name."""
    if is_dataclass(value):
        fields = {name: plain(field) for name, field in vars(value).items()}
        kind = type(value).__name__
        return {"type": _TEMPLATE_NAMES.get(kind, kind.lower()), **fields}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value

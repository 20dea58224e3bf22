"""What a player can do now, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from sheets.forms import Field
from sheets.play.view import Place, Position
from sheets.play.zoids.ranges import Band


@dataclass(frozen=True)
class Button:
    label: str
    command: str
    """A command for `Phone.tap`, as `verb` or `verb:argument`."""
    note: str = ""
    about: str = ""
    refusal: str = ""
    likely: bool = False


@dataclass(frozen=True)
class Remark:
    text: str
    tone: Literal["plain", "warning", "refusal"] = "plain"
    title: str = ""
    chance: str = ""


@dataclass(frozen=True)
class MapMarks:
    reach: Mapping[Place, bool] = field(default_factory=dict)
    """The hexes that a tap moves to, each with whether that needs a G-force check."""
    path: Sequence[Place] = ()
    ghost: Position | None = None
    bands: Mapping[Place, Band] = field(default_factory=dict)
    target: str | None = None


@dataclass(frozen=True)
class FormView:
    title: str
    fields: Mapping[str, Field]
    """Keyed by names without unit ids, since a gap in the ids could reveal a hidden unit."""
    remarks: Sequence[Remark]
    confirm: str
    marks: MapMarks = field(default_factory=MapMarks)
    may_cancel: bool = True

    @property
    def fault(self) -> str:
        """Why it cannot be confirmed as it stands."""
        errors = (f"{field.label}: {field.error}" for field in self.fields.values() if field.error)
        refusals = (remark.text for remark in self.remarks if remark.tone == "refusal")
        return next(errors, "") or next(refusals, "")


@dataclass(frozen=True)
class PhonePanel:
    heading: str = ""
    is_due: bool = False
    """Whether play is waiting for this player."""
    buttons: Sequence[Button] = ()
    menu: Mapping[str, Sequence[Button]] = field(default_factory=dict)
    form: FormView | None = None
    marks: MapMarks = field(default_factory=MapMarks)


@dataclass(frozen=True)
class SeatView:
    name: str
    note: str
    holder: str
    may_ask: bool
    asked_for: bool
    is_out: bool


@dataclass(frozen=True)
class Awaited:
    """Somebody whom the table is waiting for, and the ways to go on without them."""

    text: str
    buttons: Sequence[Button] = ()


@dataclass(frozen=True)
class PhoneView:
    """What a page has both in a battle and between two."""

    title: str
    has_gm: bool
    token: str
    message: str
    """What has become of the guest's seat, until they have read it."""
    seats: Sequence[SeatView]
    awaited: Sequence[Awaited]
    panel: PhonePanel
    names: Mapping[str, str]
    """As `names.in_own_language` takes them."""

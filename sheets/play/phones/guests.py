"""A player at the table, and the form that they have open."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from sheets.play.access import Actor


@dataclass
class OpenForm:
    """A form that is being filled in."""

    form: str
    unit: str
    """Between battles, the id of a sheet."""
    entered: dict[str, Any] = field(default_factory=dict)
    moment: str = ""
    """How things stood when it was opened. It closes when that has passed."""


@dataclass
class OpenOrder(OpenForm):
    """An Infinity order, which the GM and several phones fill in together. `form` is its step."""

    declared: list[str] = field(default_factory=list)
    """The troopers whose players have settled their AROs."""


@dataclass
class Guest:
    name: str = ""
    seats: list[str] = field(default_factory=list)
    """Keys, as `seats.seat_keys` gives them."""
    wanted: str | None = None
    """The seat that the guest has asked the GM for."""
    draft: OpenForm | None = None
    in_front: str | None = None
    """The unit or character that the guest has switched to, until the battle moves on."""
    dice: dict[str, Any] | None = None
    """The guest's choice of dice and reactions, for each new battle."""
    ready_for: str = ""
    """An encounter's id."""
    taps: int = 0
    units: list[str] = field(default_factory=list)
    """The units that the seats give in the present battle."""
    is_covered: bool = False
    """Whether the others have chosen to go on without this guest."""

    @property
    def actor(self) -> Actor:
        return Actor(frozenset(self.units))

    def stored(self) -> dict[str, Any]:
        return asdict(replace(self, units=[], is_covered=False))


def guest_from(data: dict[str, Any]) -> Guest:
    return replace(Guest(**data), draft=data["draft"] and OpenForm(**data["draft"]))

"""Limits on the values of sheets and script steps, attached to their types with `Annotated`."""

from dataclasses import dataclass
from typing import Annotated


@dataclass(frozen=True)
class Bounds:
    """Outside `low`..`high` a number is impossible; outside `usual` it earns a warning."""

    low: int
    high: int
    usual: tuple[int, int] | None = None
    tenths: bool = False
    """Whether it may have one decimal."""


@dataclass(frozen=True)
class Prose:
    """Marks a text field that may run over several lines."""


@dataclass(frozen=True)
class Encoded:
    """Marks a text field that holds a picture."""


Picture = Annotated[str, Encoded()]
Count = Annotated[int, Bounds(0, 999)]
Modifier = Annotated[int, Bounds(-999, 999)]
Notes = Annotated[str, Prose()]
Weight = Annotated[int | float, Bounds(0, 999, usual=(0, 60), tenths=True)]
Price = Annotated[int, Bounds(0, 999_999_999)]
Sum = Annotated[int, Bounds(-999_999_999, 999_999_999)]

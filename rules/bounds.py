"""What a value on a sheet or in a step may be. Readers and editors find these in annotations."""

from dataclasses import dataclass
from typing import Annotated


@dataclass(frozen=True)
class Bounds:
    """Outside `low`..`high` a number is impossible; outside `usual` it earns a warning."""

    low: int
    high: int
    usual: tuple[int, int] | None = None


@dataclass(frozen=True)
class Prose:
    """Text that may run over several lines."""


Count = Annotated[int, Bounds(0, 999)]
Modifier = Annotated[int, Bounds(-999, 999)]
Notes = Annotated[str, Prose()]

"""The kinds of sheet."""

from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid

Sheet = Zoid | Pilot
KINDS: dict[str, type[Sheet]] = {kind.kind: kind for kind in (Zoid, Pilot)}

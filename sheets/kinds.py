"""The kinds of sheet."""

from rules.infinity.trooper import Trooper
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid

Sheet = Zoid | Pilot | Trooper
KINDS: dict[str, type[Sheet]] = {kind.kind: kind for kind in (Zoid, Pilot, Trooper)}

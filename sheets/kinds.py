"""The kinds of sheet."""

from rules.infinity.trooper import Trooper
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid

Sheet = Zoid | Pilot | Trooper
KINDS: dict[str, type[Sheet]] = {kind.kind: kind for kind in (Zoid, Pilot, Trooper)}


def person_of(sheet: Sheet) -> str:
    """A zoid's pilot, or the player of a pilot or a trooper."""
    return sheet.pilot if isinstance(sheet, Zoid) else sheet.player


def is_damaged(sheet: Sheet) -> bool:
    """Whether the sheet has any damage, spent ammunition or spent spirit."""
    return sheet.condition != type(sheet.condition)()

"""Describing the damage that a battle added to a sheet, or that a repair removed."""

from sheets.differences import differences
from sheets.kinds import Sheet
from sheets.repairs import repairs
from sheets.wording import say


def wear_changes(old: Sheet, new: Sheet) -> list[str]:
    """One line per change, worded as in the repair list, or else as plain differences."""
    before, after = ([(what, state) for what, state, _ in repairs(s)[1:]] for s in (old, new))
    worn = [f"{what} {state}" for what, state in after if (what, state) not in before]
    mended = [say("repair.as_new", what=what) for what, _ in before if what not in dict(after)]
    return [*worn, *mended] or [line.split(" / ", 1)[-1] for line in differences(old, new)]

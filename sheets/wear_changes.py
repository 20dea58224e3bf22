"""What a battle or a repair did to a sheet, in the words of the repair list."""

from sheets.differences import differences
from sheets.kinds import Sheet
from sheets.repairs import repairs
from sheets.wording import say


def wear_changes(old: Sheet, new: Sheet) -> list[str]:
    """Where the repair list shows no change, as for a trooper, it gives each changed value."""
    before, after = ([(what, state) for what, state, _ in repairs(s)[1:]] for s in (old, new))
    worn = [f"{what} {state}" for what, state in after if (what, state) not in before]
    mended = [say("repair.as_new", what=what) for what, _ in before if what not in dict(after)]
    return [*worn, *mended] or [line.split(" / ", 1)[-1] for line in differences(old, new)]

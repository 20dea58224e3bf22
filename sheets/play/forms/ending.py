"""The forms that end a turn, and end a battle with its damage written back to the sheets."""

from collections.abc import Sequence
from typing import Any

from sheets.battles.aftermath import originals, sheet_ids, sheets_brought, with_condition
from sheets.library import Library
from sheets.play.forms.fields import Asker
from sheets.wear_changes import wear_changes
from sheets.wording import listing, say


def ask_write_back(ask: Asker, library: Library, battle: Any) -> list[str]:
    """The ids of the sheets to write to."""
    fought, chosen = originals(battle), []
    brought = {s.id: s.condition for unit in battle.units.values() for s in sheets_brought(unit)}
    copied, overtaken = [], []
    for stored in filter(None, map(library.sheets.get, sorted(sheet_ids(battle)))):
        sheet = stored.sheet
        if sheet.id not in fought:
            copied.append(sheet.name)
        elif changes := wear_changes(sheet, with_condition(sheet, fought[sheet.id].condition)):
            same = sheet == with_condition(sheet, brought[sheet.id])
            overtaken += [] if same else [sheet.name]
            if ask.yes(f"write#{sheet.id}", same, sheet.name):
                chosen.append(sheet.id)
            ask.fields[-1].about = "; ".join(changes)
    ask.remarks.append(say("ending.write_back" if ask.fields else "ending.nothing_to_write"))
    for key, names in (("ending.overtaken", overtaken), ("ending.copies", copied)):
        ask.remarks += [say(key, names=listing(names))] if names else []
    return chosen


def ask_end_turn(ask: Asker, names: Sequence[str]) -> None:
    """With players who could still attack, the form has a remark and so has to be confirmed."""
    if names:
        ask.remarks.append(say("ending.attacks_left", names=listing(names)))

"""The forms that end a turn, and end a battle with its damage written back to the sheets."""

from collections.abc import Container, Sequence
from typing import Any

from rules.zoids.pilot import LedgerEntry, Pilot
from sheets.campaign.ledger import MOST_MONEY, today
from sheets.campaign.repairs import wear_changes
from sheets.files.reading import MAX_LINE
from sheets.forms import Asker
from sheets.games import originals, sheet_ids, sheets_brought, with_condition
from sheets.library import Library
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
    """Warn of players who could still attack. The remark makes the form need confirming."""
    if names:
        ask.remarks.append(say("ending.attacks_left", names=listing(names)))


def ask_awards(
    ask: Asker, library: Library, battle: Any, title: str, players: Container[str] = ()
) -> dict[str, LedgerEntry]:
    """A ledger row for each player's pilot. Each row's numbers default to the previous row's.

    A pilot that names no player counts if it keeps a ledger and is on one of the `players` teams.
    """
    theirs = {s.id for u in battle.units.values() if u.team in players for s in sheets_brought(u)}
    stored = filter(None, map(library.sheets.get, originals(battle)))
    pilots = [s.sheet for s in stored if isinstance(s.sheet, Pilot)]
    pilots = [pilot for pilot in pilots if pilot.player or (pilot.ledger and pilot.id in theirs)]
    earned, experience, pay = {}, 0, 0
    for pilot in pilots:
        label = say("ending.experience", name=pilot.name)
        experience = ask.number(f"experience#{pilot.id}", experience, 0, MOST_MONEY, label=label)
        ask.fields[-1].starts_line = True
        pay = ask.number(f"pay#{pilot.id}", pay, -MOST_MONEY, MOST_MONEY, label=say("ending.pay"))
        earned[pilot.id] = experience, pay
    gm = ask.text("gm", required=False) if pilots else ""
    ask.remarks += [say("ending.awards")] if pilots else []
    return {
        key: LedgerEntry(today(), title[:MAX_LINE].strip(), gm, *numbers)
        for key, numbers in earned.items()
        if any(numbers)
    }

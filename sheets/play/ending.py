"""The forms that end a turn, and end a battle with its damage written back to the sheets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.zoids.pilot import LedgerEntry, Pilot
from sheets.campaign.ledger import MOST_MONEY, today
from sheets.differences import conflict_words, sentence, summary
from sheets.files.reading import MAX_LINE
from sheets.forms import Asker, Item
from sheets.games import Stint, originals, sheet_ids, sheets_brought, stints
from sheets.merging import merge_all, take_theirs
from sheets.play.controller import Controller
from sheets.store.write_back import Ending, WriteBack
from sheets.wording import listing, say

_KEEPING = "keeping"


def ask_ending(ask: Asker, play: Controller[Any]) -> Ending:
    """It starts from what was chosen when the battle was last ended."""
    write_back = play.library.battles.write_back(play.header)
    ways = _ask_damage(ask, play, write_back)
    keeping = [key for key, way in ways.items() if way == _KEEPING]
    return Ending(
        [key for key, way in ways.items() if way], _ask_awards(ask, play, write_back), keeping
    )


def _ask_damage(ask: Asker, play: Controller[Any], write_back: WriteBack) -> dict[str, bool | str]:
    fought, copied, ways = originals(play.battle), [], dict[str, bool | str]()
    used, earlier = Counter(s.brought.id for s in stints(play.battle)), write_back.ending()
    for stored in filter(None, map(play.library.sheets.latest, sorted(sheet_ids(play.battle)))):
        sheet = stored.sheet
        if sheet.id not in fought:
            copied.append(sheet.name)
            continue
        (merged,), conflicts = merge_all([write_back.damage(sheet, fought[sheet.id])], take_theirs)
        # Of several copies that were removed one by one, the last is no more the sheet than any.
        ways[sheet.id] = used[sheet.id] == 1 or _is_a_players(play, fought[sheet.id])
        if merged == sheet:
            continue
        items = [Item[bool | str](False, say("word.no"))]
        items += [Item(True, say("ending.battles_values" if conflicts else "word.yes"))]
        items += [Item(_KEEPING, say("ending.sheets_values"))] if conflicts else []
        usual = ways[sheet.id] and not (earlier and sheet.id not in earlier.write_back)
        ways[sheet.id] = ask.pick(f"write#{sheet.id}", items, usual and items[-1].value, sheet.name)
        ask.fields[-1].about = sentence(summary(sheet, merged))
        for place, mine, theirs in map(conflict_words, conflicts):
            ask.remarks.append(say("ending.conflict", place=place, mine=mine, theirs=theirs))
    ask.remarks.append(say("ending.write_back" if ask.fields else "ending.nothing_to_write"))
    ask.remarks += [say("ending.copies", names=listing(copied))] if copied else []
    return ways


def _is_a_players(play: Controller[Any], stint: Stint) -> bool:
    person = stint.brought if isinstance(stint.brought, Pilot) else sheets_brought(stint.unit)[-1]
    return stint.unit.team in play.players_teams or bool(getattr(person, "player", ""))


def ask_end_turn(ask: Asker, names: Sequence[str]) -> None:
    """Warn of players who could still attack. The remark makes the form need confirming."""
    if names:
        ask.remarks.append(say("ending.attacks_left", names=listing(names)))


def _ask_awards(ask: Asker, play: Controller[Any], write_back: WriteBack) -> dict[str, LedgerEntry]:
    """A ledger row for each player's pilot. Each takes the numbers of the one before.

    A pilot that names no player counts if it keeps a ledger and is on the players' team.
    """
    theirs = {s.brought.id for s in stints(play.battle) if s.unit.team in play.players_teams}
    ids = dict.fromkeys(stint.brought.id for stint in stints(play.battle))
    pilots = [
        s.sheet
        for s in filter(None, map(play.library.sheets.latest, ids))
        if isinstance(s.sheet, Pilot)
    ]
    pilots = [pilot for pilot in pilots if pilot.player or (pilot.ledger and pilot.id in theirs)]
    earlier, rows = write_back.ending(), {}
    row = blank = LedgerEntry(today(), play.header.name[:MAX_LINE].strip())
    for pilot in pilots:
        if earlier:
            row = earlier.awards.get(pilot.id, blank)
        paid, label = write_back.paid(pilot) or row, say("ending.experience", name=pilot.name)
        experience = ask.number(
            f"experience#{pilot.id}", paid.experience, 0, MOST_MONEY, label=label
        )
        ask.fields[-1].starts_line = True
        pay = ask.number(
            f"pay#{pilot.id}", paid.money, -MOST_MONEY, MOST_MONEY, label=say("ending.pay")
        )
        rows[pilot.id] = row = replace(row, experience=experience, money=pay)
    gm = ask.text("gm", max(own.gm for own in rows.values()), required=False) if pilots else ""
    ask.remarks += [say("ending.awards")] if pilots else []
    return {key: replace(own, gm=gm) for key, own in rows.items() if own.money or own.experience}

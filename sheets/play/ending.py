"""The forms that end a turn, and end a battle with its damage written back to the sheets."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.zoids.pilot import LedgerEntry, Pilot
from sheets.battles.public import team_names
from sheets.campaign.ledger import MOST_MONEY, today
from sheets.differences import conflict_words, sentence, summary
from sheets.files.limits import MAX_LINE
from sheets.forms import Asker, Item
from sheets.games import Stint, originals, sheet_ids, sheets_brought, stints, winner_of
from sheets.merging import merge_all, take_theirs
from sheets.play.controller import Controller
from sheets.store.write_back import Ending
from sheets.wording import listing, say

_KEEPING = "keeping"


def ask_ending(ask: Asker, play: Controller[Any]) -> Ending:
    """A row for each unit that has a stored sheet. It starts from the last ending, if any."""
    form = _EndingForm(ask, play)
    teams = [Item[str](team, team) for team in team_names(play.battle)]
    winner = ask.pick("winner", [*teams, Item("", say("ending.draw"))], _likely_winner(play))
    for crew in form.rows:
        form.ask_row(crew)
    awards = {key: row for key, row in form.awards.items() if row.money or row.experience}
    gm = (
        ask.text("gm", max(r.gm for r in form.awards.values()), required=False)
        if form.awards
        else ""
    )
    if copied := form.copies():
        ask.remarks.append(say("ending.copies", names=listing(copied)))
    ask.remarks.append(say("ending.write_back" if form.rows else "ending.nothing_to_write"))
    return Ending(
        [key for key, way in form.ways.items() if way],
        {key: replace(row, gm=gm) for key, row in awards.items()},
        [key for key, way in form.ways.items() if way == _KEEPING],
        winner,
    )


def _likely_winner(play: Controller[Any]) -> str:
    """The last team standing, or else the one with the largest share still in action."""
    if (winner := winner_of(play.battle)) is not None:
        return winner

    def strength(team: str) -> tuple[float, bool]:
        own = [unit.active for unit in play.battle.present if unit.team == team]
        return sum(own) / max(1, len(own)), team in play.players_teams

    return max(team_names(play.battle), key=strength, default="")


class _EndingForm:
    def __init__(self, ask: Asker, play: Controller[Any]) -> None:
        self._ask, self._play, self._fought = ask, play, originals(play.battle)
        self._write_back = play.library.battles.write_back(play.header)
        self._earlier, all_stints = self._write_back.ending(), list(stints(play.battle))
        latest = filter(None, map(play.library.sheets.latest, sheet_ids(play.battle)))
        self._stored = {stored.sheet.id: stored.sheet for stored in latest}
        self._used = Counter(stint.brought.id for stint in all_stints)
        reward = play.library.battles.briefing(play.header)
        title = play.header.name[:MAX_LINE].strip()
        self._usual = LedgerEntry(today(), title, "", reward.experience, reward.money)
        self.ways: dict[str, bool | str] = {}
        self.awards: dict[str, LedgerEntry] = {}
        last = {s.brought.id: self._fought.get(s.brought.id, s) for s in all_stints}
        crews = defaultdict[Any, list[Stint]](list)
        for stint in (stint for key, stint in last.items() if key in self._stored):
            is_aboard = stint.brought.id in {sheet.id for sheet in sheets_brought(stint.unit)}
            crews[stint.unit.id if is_aboard else (stint.brought.id,)].append(stint)
        self.rows = sorted(crews.values(), key=lambda crew: not _is_a_players(play, crew[-1]))

    def copies(self) -> list[str]:
        return [sheet.name for key, sheet in self._stored.items() if key not in self._fought]

    def ask_row(self, crew: Sequence[Stint]) -> None:
        ask, first = self._ask, len(self._ask.fields)
        self._ask_damage([stint for stint in crew if stint.brought.id in self._fought])
        pilot = self._stored[crew[-1].brought.id]
        # One who names no player is paid if they keep a ledger and are on the players' team.
        if isinstance(pilot, Pilot) and (
            pilot.player or (pilot.ledger and _is_a_players(self._play, crew[-1]))
        ):
            self._ask_award(pilot)
        for field in ask.fields[first:]:
            field.row = (
                f"{listing(self._stored[s.brought.id].name for s in crew[::-1])}\n{pilot.id}"
            )

    def _ask_damage(self, crew: Sequence[Stint]) -> None:
        ask, ids = self._ask, [stint.brought.id for stint in crew]
        copies = [
            self._write_back.damage(self._stored[key], stint)
            for key, stint in zip(ids, crew, strict=True)
        ]
        merged, conflicts = merge_all(copies, take_theirs)
        # Of several copies that were removed one by one, the last is no more the sheet than any.
        way: bool | str = all(
            self._used[s.brought.id] == 1 or _is_a_players(self._play, s) for s in crew
        )
        if told := sentence(
            [p for own, new in zip(copies, merged, strict=True) for p in summary(own.mine, new)]
        ):
            items: list[Item[bool | str]] = [
                Item(False, say("ending.not_written")),
                Item(True, told),
            ]
            items += [Item(_KEEPING, say("ending.sheets_values"))] if conflicts else []
            usual = way and not (self._earlier and {*ids}.isdisjoint(self._earlier.write_back))
            way = ask.pick(f"write#{ids[0]}", items, usual and items[-1].value, say("print.damage"))
            ask.fields[-1].hint = told
        for place, mine, theirs in map(conflict_words, conflicts):
            ask.remarks.append(say("ending.conflict", place=place, mine=mine, theirs=theirs))
        self.ways |= dict.fromkeys(ids, way)

    def _ask_award(self, pilot: Pilot) -> None:
        """Each pilot starts with the numbers of the one above."""
        ask, row = self._ask, self._usual
        if self._earlier:
            row = self._earlier.awards.get(pilot.id, replace(row, money=0, experience=0))
        paid = self._write_back.paid(pilot) or row
        experience = ask.number(f"experience#{pilot.id}", paid.experience, 0, MOST_MONEY)
        pay = ask.number(f"pay#{pilot.id}", paid.money, -MOST_MONEY, MOST_MONEY)
        self.awards[pilot.id] = self._usual = replace(row, experience=experience, money=pay)


def _is_a_players(play: Controller[Any], stint: Stint) -> bool:
    person = stint.brought if isinstance(stint.brought, Pilot) else sheets_brought(stint.unit)[-1]
    return stint.unit.team in play.players_teams or bool(getattr(person, "player", ""))


def ask_end_turn(ask: Asker, names: Sequence[str]) -> None:
    """Warn of players who could still attack. The remark makes the form need confirming."""
    if names:
        ask.remarks.append(say("ending.attacks_left", names=listing(names)))

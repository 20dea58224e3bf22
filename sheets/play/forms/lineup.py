"""The form that adds units: to a battle being set up, or to one under way."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.infinity.trooper import Trooper
from rules.zoids.pilot import Fate, Pilot
from rules.zoids.zoid import Trait, Zoid
from sheets.battles.lineup import MOST_COPIES, AnyPick, Pick, TrooperPick
from sheets.campaign.encounter import Encounter
from sheets.campaign.ledger import MOST_MONEY
from sheets.files.limits import MAX_LINE
from sheets.files.starters import generic_pilot
from sheets.forms import Asker, Item
from sheets.games import INFINITY, ZOIDS
from sheets.kinds import Sheet, is_damaged
from sheets.library import Library, listed_note
from sheets.store.battle_store import Briefing
from sheets.text import matches, search_key
from sheets.wording import listing, say

_SHOWN = 30
_WITH_PILOT = re.compile(r" with(?: an?| the)?(?: |$)| / ?", re.IGNORECASE)
_COPIES = re.compile(r"(.*?)\s*(?:(?:(?<![a-z])x|[×*])\s*(\d{1,3})|\sx|[×*])", re.IGNORECASE)


def split_copies(query: str) -> tuple[str, int]:
    """Split a query such as "Molga x6" into the name and the number of copies."""
    match = _COPIES.fullmatch(search_key(query))
    return (match[1], min(MOST_COPIES, max(1, int(match[2] or 1)))) if match else (query, 1)


def split_pilot(query: str) -> tuple[str, str]:
    """Split "Molga with a rookie" or "Molga / rookie" into the zoid and the pilot."""
    zoid, *pilot = _WITH_PILOT.split(search_key(query), maxsplit=1)
    return zoid, "".join(pilot)


def sheet_items(library: Library, query: str, kind: str) -> list[Item[str]]:
    return [Item(row.id, row.name, listed_note(row)) for row in library.search(query, kind, _SHOWN)]


def at_least_two(teams: Sequence[str]) -> list[str]:
    usual = [say("starter.blue"), say("starter.red")]
    if set(teams) <= set(usual):
        return usual
    return list(teams) if len(teams) > 1 else [*teams, usual[1]]


@dataclass(frozen=True)
class Sides:
    teams: Sequence[str]
    players: Collection[str]
    is_prepared: bool = False
    """Whether it is for an encounter, whose units may come later."""
    taken: Collection[str] = ()
    """The players' sheets that are in it already. A search offers them last."""

    @property
    def of_players(self) -> str:
        return min(self.players, default=say("starter.blue"))

    def for_a(self, player: str) -> str:
        """A unit with no player goes to the GM's side."""
        others = [
            team
            for team in at_least_two(self.teams)
            if team not in (*self.players, self.of_players)
        ]
        return self.of_players if player else (others or at_least_two(self.teams))[-1]


def _ask_sheet(
    ask: Asker, library: Library, sides: Sides, kind: str, query: str, now: Sheet | None
) -> Sheet | None:
    """A row that is being edited keeps its sheet until another is searched for."""

    def items(_: str) -> list[Item[str]]:
        if now and not query:
            return [Item(now.id, now.name)]
        return sorted(sheet_items(library, query, kind), key=lambda own: own.value in sides.taken)

    chosen = ask.search(kind, items)
    return now if now and chosen == now.id else library.get(chosen or "")


def ask_team(ask: Asker, teams: Sequence[str], default: str | None) -> str:
    return ask.pick_or_type("team", at_least_two(teams), default, say("form.new_team"))


def ask_pilot(ask: Asker, library: Library, usual: Pilot | None, wanted: str = "") -> Pilot:
    first = {pilot.id: pilot for pilot in (usual, generic_pilot()) if pilot}

    def pilots(query: str) -> list[Item[str]]:
        query = query or wanted
        leading = [Item(p.id, p.name) for p in first.values() if matches(query, p.name)]
        return leading + [
            i for i in sheet_items(library, query, Pilot.kind) if i.value not in first
        ]

    pilot_id = ask.search("pilot", pilots) or ""
    pilot = first.get(pilot_id) or library.get(pilot_id)
    return pilot if isinstance(pilot, Pilot) else generic_pilot()


def ask_pick(ask: Asker, library: Library, sides: Sides, old: Pick | None) -> Pick | None:
    wanted, wanted_pilot = split_pilot(ask.entered.get("zoid", ""))
    wanted, copies = split_copies(wanted)
    zoid = _ask_sheet(ask, library, sides, Zoid.kind, wanted, old.zoid if old else None)
    if not isinstance(zoid, Zoid):
        return None
    usual = old.pilot if old and old.zoid is zoid else library.usual_pilot(zoid)
    player = ask_pilot(Asker(ask.entered), library, usual, wanted_pilot).player
    now = old or Pick(sides.for_a(player), zoid, generic_pilot(), copies, bool(player))
    team = ask_team(ask, sides.teams, now.team)
    count = ask.number("count", copies if copies > 1 else now.count, 1, MOST_COPIES)
    pilot = ask_pilot(ask, library, usual, wanted_pilot)
    ask.rare = old is None
    values: dict[str, Any] = {"typed": _ask_dice(ask, now.typed)}
    values["speed"] = ask.number("start_speed", now.speed)
    values["altitude"] = ask.number("altitude", now.altitude) if Trait.FLYING in zoid.traits else 0
    values |= {"hidden": ask.yes("hidden", now.hidden), "bot": ask.yes("bot", now.bot)}
    if sides.is_prepared:
        values["arrives"] = ask.number("arrives", now.arrives, 1)
    if damaged := [sheet.name for sheet in (zoid, pilot) if is_damaged(sheet)]:
        ask.remarks.append(say("hint.damaged", names=listing(damaged)))
    elif old is None:
        ask.remarks.append(say("hint.pick"))
    if pilot.condition.fate is Fate.DEAD:
        ask.remarks.append(say("hint.dead_pilot", name=pilot.name))
    return replace(now, team=team, zoid=zoid, pilot=pilot, count=count, **values)


def ask_trooper_pick(
    ask: Asker, library: Library, sides: Sides, old: TrooperPick | None
) -> TrooperPick | None:
    wanted, copies = split_copies(ask.entered.get("trooper", ""))
    trooper = _ask_sheet(ask, library, sides, Trooper.kind, wanted, old.trooper if old else None)
    if not isinstance(trooper, Trooper):
        return None
    now = old or TrooperPick(sides.for_a(trooper.player), trooper, copies, bool(trooper.player))
    team = ask_team(ask, sides.teams, now.team)
    count = ask.number("count", copies if copies > 1 else now.count, 1, MOST_COPIES)
    ask.remarks += [] if old else [say("hint.pick_trooper")]
    return TrooperPick(
        team, trooper, count, _ask_dice(ask, now.typed), ask.yes("hidden", now.hidden)
    )


def _ask_dice(ask: Asker, typed: bool) -> bool:
    dice = [Item(False, say("card.app_dice")), Item(True, say("card.typed_dice"))]
    return ask.pick("dice", dice, typed)


def ask_briefing(ask: Asker, encounter: Encounter) -> Encounter:
    now, name = encounter.briefing, ask.text("name", encounter.name) or encounter.name
    briefing = Briefing(
        ask.text("objective", now.objective, required=False)[:MAX_LINE],
        ask.prose("read_aloud", now.read_aloud),
        ask.prose("private_notes", now.private_notes),
        ask.number("reward_money", now.money, 0, MOST_MONEY),
        ask.number("reward_experience", now.experience, 0, MOST_MONEY),
    )
    return replace(encounter, name=name[:MAX_LINE], briefing=briefing)


PICKERS: dict[str, Callable[[Asker, Library, Sides, Any], AnyPick | None]] = {
    ZOIDS.system: ask_pick,
    INFINITY.system: ask_trooper_pick,
}

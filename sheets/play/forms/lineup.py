"""The form that adds units: to a battle being set up, or to one under way."""

import re
from collections.abc import Callable, Sequence

from rules.infinity.trooper import Trooper
from rules.zoids.pilot import Fate, Pilot
from rules.zoids.zoid import Trait, Zoid
from sheets.battles.lineup import AnyPick, Pick, TrooperPick
from sheets.files.starters import generic_pilot
from sheets.forms import Asker, Item
from sheets.games import INFINITY, ZOIDS
from sheets.kinds import is_damaged
from sheets.library import Library, listed_note
from sheets.text import matches, search_key
from sheets.wording import listing, say

MOST_COPIES = 99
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


def ask_pick(ask: Asker, library: Library, teams: Sequence[str], team: str | None) -> Pick | None:
    wanted, wanted_pilot = split_pilot(ask.entered.get("zoid", ""))
    wanted, copies = split_copies(wanted)
    zoid_id = ask.search("zoid", lambda _: sheet_items(library, wanted, Zoid.kind))
    zoid = library.get(zoid_id) if zoid_id else None
    if not isinstance(zoid, Zoid):
        return None
    team = ask_team(ask, teams, team)
    count = ask.number("count", copies, 1, MOST_COPIES)
    pilot = ask_pilot(ask, library, library.usual_pilot(zoid), wanted_pilot)
    typed = _ask_dice(ask, pilot.player)
    speed = ask.number("start_speed", 0)
    altitude = ask.number("altitude", 0) if Trait.FLYING in zoid.traits else 0
    damaged = [s.name for s in (zoid, pilot) if is_damaged(s)]
    ask.remarks.append(say("hint.damaged", names=listing(damaged)) if damaged else say("hint.pick"))
    if pilot.condition.fate is Fate.DEAD:
        ask.remarks.append(say("hint.dead_pilot", name=pilot.name))
    return Pick(team, zoid, pilot, count, typed, speed, altitude, ask.yes("hidden"))


def ask_trooper_pick(
    ask: Asker, library: Library, teams: Sequence[str], team: str | None
) -> TrooperPick | None:
    wanted, copies = split_copies(ask.entered.get("trooper", ""))
    trooper_id = ask.search("trooper", lambda _: sheet_items(library, wanted, Trooper.kind))
    trooper = library.get(trooper_id) if trooper_id else None
    if not isinstance(trooper, Trooper):
        return None
    team = ask_team(ask, teams, team)
    count = ask.number("count", copies, 1, MOST_COPIES)
    ask.remarks.append(say("hint.pick_trooper"))
    return TrooperPick(team, trooper, count, _ask_dice(ask, trooper.player), ask.yes("hidden"))


def _ask_dice(ask: Asker, player: str) -> bool:
    dice = [Item(False, say("card.app_dice")), Item(True, say("card.typed_dice"))]
    return ask.pick("dice", dice, bool(player))


PICKERS: dict[str, Callable[[Asker, Library, Sequence[str], str | None], AnyPick | None]] = {
    ZOIDS.system: ask_pick,
    INFINITY.system: ask_trooper_pick,
}

"""Battles of the starters, for the benchmarks."""

from collections.abc import Sequence

from rules.zoids.gm.joining import begin_battle
from rules.zoids.pilot import Pilot
from rules.zoids.state import Battle
from rules.zoids.zoid import Zoid
from sheets.battles.lineup import Pick, line_up
from sheets.files.maps import shipped_map
from sheets.files.rule_sets import default_rules
from sheets.files.starters import find_starter, starters_matching

PLAYERS = ("Shield Liger", "Command Wolf", "Gojulas", "Pteras")
ENEMIES = ("Saber Tiger", "Red Horn", "Iron Kong", "Redler", "Molga", "Molga")


def battle_of(blue: Sequence[str], red: Sequence[str], map_name: str | None = None) -> Battle:
    def pick(team: str, name: str) -> Pick:
        zoid, pilot = find_starter(name), find_starter("Veteran")
        assert isinstance(zoid, Zoid) and isinstance(pilot, Pilot)
        return Pick(team, zoid, pilot)

    picks = [*(pick("Blue", name) for name in blue), *(pick("Red", name) for name in red)]
    board = shipped_map(map_name) if map_name else None
    return begin_battle(default_rules(), line_up(picks)[0], board)


def duel(one: str, other: str) -> Battle:
    return battle_of([one], [other])


def starter_names() -> list[str]:
    return [sheet.name for sheet in starters_matching("") if isinstance(sheet, Zoid)]

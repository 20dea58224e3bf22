"""The ready battle and the ready campaign, which `data/starters/index.toml` lines up."""

from dataclasses import replace
from functools import cache
from typing import Any

from rules.zoids.pilot import Pilot
from rules.zoids.ruleset import RuleSet
from rules.zoids.zoid import Zoid
from sheets.battles.lineup import Pick
from sheets.campaign.campaigns import NAME
from sheets.campaign.encounter import Encounter, add_encounter
from sheets.campaign.ledger import with_starting_money
from sheets.files.built_in import built_in
from sheets.files.maps import shipped_map
from sheets.files.rule_sets import default_rules
from sheets.files.starters import STARTER_PREFIX, find_starter, own_copy
from sheets.ids import new_id
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.store.battle_store import Briefing
from sheets.wording import say, translations


def _pick(row: dict[str, Any], team: str) -> Pick:
    zoid, pilot = (find_starter(STARTER_PREFIX + row[key]) for key in ("zoid", "pilot"))
    assert isinstance(zoid, Zoid) and isinstance(pilot, Pilot)
    rest = {key: value for key, value in row.items() if key not in ("team", "zoid", "pilot", "at")}
    at = (row["at"][0], row["at"][1]) if "at" in row else None
    return Pick(say(f"starter.{team}"), zoid, pilot, at=at, **rest)


def ready_encounter(rules: RuleSet | None = None) -> Encounter:
    picks = tuple(
        _pick(row, row["team"]) for row in built_in("starters/index.toml")["ready_battle"]
    )
    return Encounter(
        say("starter.battle"), picks, rules or default_rules(), board=shipped_map("ford")
    )


def _character(library: Library, row: dict[str, Any], number: int) -> Pick:
    pick, rules = _pick(row, "blue"), library.rules.current()
    names = {"name": say(f"ready.pilot_{number}"), "player": say("ready.player", number=number)}
    pilot = replace(own_copy(pick.pilot), id=new_id(), name=names["name"], player=names["player"])
    zoid = replace(own_copy(pick.zoid), id=new_id(), pilot=pilot.name, pilot_id=pilot.id)
    pilot = with_starting_money(pilot, rules)
    for sheet in (pilot, zoid):
        library.sheets.save(sheet)
    return replace(pick, zoid=zoid, pilot=pilot)


@cache
def stand_in_players() -> list[dict[str, str]]:
    """What the ready campaign's sheets have for their players' names, each in every language."""
    numbers = range(1, len(built_in("starters/index.toml")["ready_party"]) + 1)
    wording = translations("ready.player").items()
    return [{code: text.format(number=n) for code, text in wording} for n in numbers]


def has_a_stand_in_player(sheet: Sheet) -> bool:
    return any(getattr(sheet, "player", "") in own.values() for own in stand_in_players())


def fill_with_the_ready_campaign(library: Library) -> None:
    """Its characters are copies, so that they keep their damage and their pay."""
    data, rules = built_in("starters/index.toml"), library.rules.current()
    with library.database.writing():
        party = [_character(library, row, n) for n, row in enumerate(data["ready_party"], 1)]
        for number, own in enumerate(data["ready_campaign"], 1):
            name, *texts = (
                say(f"ready.{key}_{number}") for key in ("name", "objective", "aloud", "notes")
            )
            briefing = Briefing(texts[0], texts[1], texts[2], own["money"], own["experience"])
            foes = (replace(_pick(row, "red"), bot=True) for row in own["foes"])
            board = shipped_map(own["map"])
            add_encounter(
                library, Encounter(name, (*party, *foes), rules, board=board, briefing=briefing)
            )
        if not library.settings.get(NAME):
            library.settings.set(NAME, say("ready.campaign"))

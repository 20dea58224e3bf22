"""What a GM would do between battles: end one, pay for it, and start the next."""

from dataclasses import replace
from typing import Any

from sheets.battles.lineup import AnyPick, Pick, player_of, players_side
from sheets.campaign.encounter import (
    encounter_from,
    start_battle,
    stored_encounters,
    unplayed,
)
from sheets.campaign.party import fitness, party, party_picks
from sheets.campaign.ready import fill_with_the_ready_campaign
from sheets.forms import Asker
from sheets.games import stints
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.ending import ask_ending
from sheets.play.phones.seats import teams_with_players
from sheets.play.upkeep import ask_upkeep, carry_out
from sheets.problems import UserError
from sheets.store.battle_store import Header
from sheets.store.documents import Document
from sheets.wording import fold


def offer_the_ready_campaign(library: Library) -> bool:
    """Only where nothing has been made yet. Returns whether it did."""
    with library.database.writing():
        if is_new := not (library.sheets.search(limit=1) or stored_encounters(library)):
            fill_with_the_ready_campaign(library)
    return is_new


def opening_battle(library: Library, name: str | None) -> Header | None:
    """The battle of this name, else the encounter of this name, begun. With none, the last."""
    headers = library.battles.headers()
    if name and not any(name == own.id or fold(name) == fold(own.name) for own in headers):
        for document in (own for own in unplayed(library) if fold(own.name) == fold(name)):
            return begin_encounter(library, document, set())
    if name or headers:
        return library.find_battle(name)
    if not (offer_the_ready_campaign(library) or unplayed(library) or party(library)):
        raise UserError("nothing_to_serve")
    return None


def end_and_pay(play: Controller[Any]) -> None:
    """As the ending's form suggests, for the players alone. Only the winners get money."""
    usual, teams = ask_ending(Asker(), play), teams_with_players(play)
    team_of = {s.brought.id: s.unit.team for s in stints(play.battle) if s.unit.team in teams}
    awards = {
        key: row if team_of[key] == usual.winner else replace(row, money=0)
        for key, row in usual.awards.items()
        if key in team_of
    }
    awards = {key: row for key, row in awards.items() if row.money or row.experience}
    written = [key for key in usual.write_back if key in team_of]
    play.end(GM, written, awards, [key for key in usual.keeping if key in written], usual.winner)


def _crew(pick: AnyPick) -> tuple[Sheet, ...]:
    return (pick.zoid, pick.pilot) if isinstance(pick, Pick) else (pick.trooper,)


def _is_fit(pick: AnyPick) -> bool:
    return not {"out", "dead"} & set(map(fitness, _crew(pick)))


def begin_encounter(library: Library, document: Document, on_phones: set[str]) -> Header:
    """`on_phones` has the ids of the sheets whose players have seen to their own upkeep.

    The rest get the upkeep's usual answers. A character who is missing from the encounter joins
    it, and a wreck sits it out.
    """
    with library.database.writing():
        if document.id not in {own.id for own in unplayed(library)}:
            raise UserError("battle_changed")
        picks = encounter_from(library, document.data).picks
        unattended = [p.sheet for p in picks if player_of(p) and p.sheet.id not in on_phones]
        carry_out(library, ask_upkeep(Asker(), library, unattended))
        encounter = encounter_from(library, document.data)
        fit = [pick for pick in encounter.picks if _is_fit(pick) or not player_of(pick)]
        ours = next((pick.team for pick in picks if player_of(pick)), "")
        here = {_crew(pick)[-1].id for pick in fit}
        for pick in filter(_is_fit, party_picks(library, encounter.system, ours)):
            if (person := _crew(pick)[-1].id) not in here and (person in on_phones or not ours):
                fit.append(pick)
        if not any(pick.team in ([ours] if ours else players_side(fit)) for pick in fit):
            raise UserError("nobody_is_fit")
        return start_battle(library, replace(encounter, picks=tuple(fit)), document.id)

"""The table's guests in one battle: whose each unit is, and who the battle is waiting for."""

from dataclasses import asdict, replace
from typing import Any

from rules.zoids.state import Battle, Phase
from rules.zoids.turn.agenda import still_to_act, up_next
from sheets.battles.narration import explain_all
from sheets.battles.session import Seat
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.infinity.order_form import STEPS
from sheets.play.open_battle import Change
from sheets.play.phones.company import Company
from sheets.play.phones.guests import OpenOrder
from sheets.play.phones.offers import Offers
from sheets.play.phones.seats import is_a_character, seat_keys, teams_with_players
from sheets.store.settings import PHONE_BATTLE
from sheets.wording import say

MOVE, ARO, SECOND = STEPS


def moment_of(seen: Any, unit_id: str) -> str:
    """It changes when a form that was opened for this unit no longer fits."""
    if (unit := seen.units.get(unit_id)) is None:
        return "gone"
    if not isinstance(seen, Battle):
        return repr((seen.turn, seen.active_team, unit.active))
    spent = unit.turn.move_over, unit.turn.done, unit.turn.attacks_spent, unit.turn.shots_spent
    return repr((seen.turn, seen.phase.value, unit.acting.active, unit.at, *spent))


class Seating:
    def __init__(self, table: Company, play: Controller[Any]) -> None:
        self.table, self.play, self.offers = table, play, Offers(play)
        stored = play.library.settings.get(PHONE_BATTLE + play.header.id, {})
        is_current = stored.get("order") and stored.get("head") == play.header.head
        self.order = OpenOrder(**stored["order"]) if is_current else None
        self.finished_in: dict[str, int] = stored.get("finished_in", {})
        """In Infinity with no GM: the last turn in which each trooper said that it was done."""
        self._prepared: list[str] = stored.get("prepared", [])
        """The units that have been given their player's dice."""
        self.keys = {unit: f"{play.header.id}/{unit}" for unit in play.stored_state.units}
        self.close = play.subscribe(self._battle_changed)
        self.assign_units()
        self._close_stale_forms()

    def save(self) -> None:
        stored = {
            "order": self.order and asdict(self.order),
            "finished_in": self.finished_in,
            "prepared": self._prepared,
            "head": self.play.header.head,
        }
        self.play.library.settings.set(PHONE_BATTLE + self.play.header.id, stored)

    def assign_units(self) -> None:
        keys = seat_keys(self.play, self.play.stored_state)
        taken = {key for guest in self.table.guests.values() for key in guest.seats}
        # A unit that changes sides keeps its player. A character's seat follows the character.
        renamed = {
            old: keys[unit]
            for unit, old in self.keys.items()
            if unit in keys and not is_a_character(old) and keys[unit] not in taken
        }
        self.keys = keys
        for guest in self.table.guests.values():
            guest.seats = [renamed.get(key, key) for key in guest.seats]
            guest.wanted = guest.wanted and renamed.get(guest.wanted, guest.wanted)
            guest.units = [unit for unit, key in keys.items() if key in guest.seats]

    def hand_over_units(self) -> None:
        """Take the guests' units from the bot, and give each new one its player's dice."""
        play, asked = self.play, dict[str, Seat]()
        played = {unit: g for g in self.table.guests.values() for unit in g.units}
        played = {unit: guest for unit, guest in played.items() if not guest.is_covered}
        if play.stand_ins & played.keys():
            play.stand_in_for(GM, play.stand_ins - played.keys())
        for unit, guest in played.items():
            if unit not in self._prepared or (play.seat(unit).bot and not self.table.has_gm):
                seat = replace(play.seat(unit), typed=True, skips_sure_checks=True)
                seat = Seat(**guest.dice) if guest.dice else seat
                asked[unit] = replace(seat, reactions=tuple(seat.reactions), bot=False)
        if asked and not play.amendment:
            play.set_seats(GM, asked)
        if (prepared := [u for u in self.keys if self.holder(u)]) != self._prepared:
            self._prepared = prepared
            self.save()

    def _close_stale_forms(self) -> None:
        for guest in self.table.guests.values():
            if (draft := guest.draft) and draft.moment:
                seen = self.play.seen_by(guest.actor)
                # With its target gone, the form would fall back on another without a word.
                has_target = draft.entered.get("target") in (None, *(u.id for u in seen.present))
                if draft.moment != moment_of(seen, draft.unit) or not has_target:
                    guest.draft = None

    def _battle_changed(self, change: Change) -> None:
        self.assign_units()
        self.offers.battle_changed()
        for guest in self.table.guests.values():
            guest.in_front = None
        self._close_stale_forms()
        order, begun = self.order, [*change.finished, self.play.half_done]
        if order and (change.jumped or any(a and a.do in ("order", "end-turn") for a in begun)):
            self.order = None
        self.table.announce()

    def drop_refused_action(self) -> None:
        """For one that the rules stopped part of the way in. Its player is told why."""
        play = self.play
        assert play.objection
        if holder := self.holder(play.objection.unit):
            seen = play.seen_by(self.table.guests[holder].actor)
            hidden = play.battle.units.keys() - seen.units.keys()
            told = [r for r in play.objection.reasons if hidden.isdisjoint(r.facts.values())]
            self.table.notify(holder, lambda: say("phone.dropped", cause=explain_all(seen, told)))
        if play.waiting:
            play.cancel(GM)
        else:
            play.settle(GM, override=False)

    # Who plays what

    def holder(self, unit_id: str | None) -> str | None:
        return self.table.holder(self.keys.get(unit_id or ""))

    def player(self, unit_id: str | None) -> str | None:
        """Its holder, unless the table has gone on without them."""
        holder = self.holder(unit_id)
        return None if holder is None or self.table.guests[holder].is_covered else holder

    def open_units(self) -> list[Any]:
        """The units that a phone may ask for. Of wrecks, only a character's seat has a future."""
        teams = teams_with_players(self.play)
        ours = (u for u in self.play.seen.present if u.team in teams and u.id in self.keys)
        return [unit for unit in ours if unit.active or is_a_character(self.keys[unit.id])]

    # Who is awaited

    def still_to_react(self) -> list[str]:
        """The guests whose offer of a reaction is open."""
        table = self.table
        here = (
            (secret, self.offers.to(guest.actor))
            for secret, guest in table.guests.items()
            if guest.units and not (guest.is_covered or table.is_away(secret))
        )
        return [secret for secret, offer in here if offer and offer.seconds_left]

    def awaited_units(self) -> list[str]:
        play, seen = self.play, self.play.seen
        if play.waiting:
            return [play.answerer] if play.answerer else []
        if not isinstance(seen, Battle):
            if self.order:
                return self.yet_to_declare() or [self.order.unit] * (self.order.form == SECOND)
            return [unit.id for unit in self.yet_to_give_an_order(seen)]
        if seen.phase is Phase.PIVOT:
            return [unit.id for unit in seen.in_action if still_to_act(seen, unit)]
        up = None if seen.phase is Phase.INITIATIVE else up_next(seen)
        return [up.id] if up else []

    # An Infinity order

    def yet_to_give_an_order(self, battle: Any) -> list[Any]:
        side = (unit for unit in battle.present if unit.active and unit.team == battle.active_team)
        return [unit for unit in side if self.finished_in.get(unit.id) != battle.turn]

    def open_order(self, step: str, unit_id: str, entered: dict[str, Any]) -> None:
        same = self.order if self.order and self.order.entered is entered else None
        self.order = OpenOrder(step, unit_id, entered, declared=same.declared if same else [])
        self.table.changed()

    def close_order(self) -> None:
        if self.order:
            self.order = None
            self.table.changed()

    def yet_to_declare(self) -> list[str]:
        """The seated troopers whose AROs the open order is waiting for."""
        order, battle = self.order, self.play.battle
        if order is None or order.form != ARO or order.unit not in self.play.seen.units:
            return []
        team = battle.units[order.unit].team
        enemies = (unit.id for unit in battle.present if unit.active and unit.team != team)
        return [unit for unit in enemies if self.player(unit) and unit not in order.declared]

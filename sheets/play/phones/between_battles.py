"""A phone between battles: its character's sheets, the last recap, and getting ready."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rules.zoids.zoid import Zoid
from sheets.audience import shared
from sheets.battles.public import account_of
from sheets.campaign.campaigns import name_of
from sheets.campaign.encounter import Encounter, encounter_from
from sheets.campaign.party import fitness
from sheets.exports.pages import Options, Page, page_of
from sheets.exports.recap import Recap, recap_of
from sheets.games import sheets_brought
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.play.access import CommandRefusedError
from sheets.play.live.seating import ME, Situation, battle_of
from sheets.play.phones.garage import Garage
from sheets.play.phones.in_battle import PhoneInBattle
from sheets.play.phones.names import foreign_names
from sheets.play.phones.panel import Button, PhonePanel, PhoneView
from sheets.play.phones.phone import Commands, Phone, Posted
from sheets.play.phones.seats import Character
from sheets.play.phones.table import Table
from sheets.play.view import PartView
from sheets.play.zoids.unit_view import part_views
from sheets.record.blocks import Record
from sheets.record.sheet import record_of
from sheets.wording import language, say


@dataclass(frozen=True)
class SheetPanel:
    record: Record
    state: str
    picture: str
    parts: Sequence[PartView]


@dataclass(frozen=True)
class Coming:
    """What players may know of the next encounter."""

    name: str
    objective: str
    read_aloud: str


@dataclass(frozen=True)
class BetweenPage(PhoneView):
    is_seated: bool
    character: str
    characters: Sequence[str]
    sheets: Sequence[SheetPanel]
    downloads: Sequence[str]
    recap: Recap | None
    coming: Coming | None


@lru_cache(maxsize=2)
def _recap(library: Library, battle_id: str, _revision: int, _language: str) -> Recap:
    header = library.battles.header(battle_id)
    return recap_of(account_of(library.battles, header, with_secrets=False))


class PhoneBetweenBattles(Phone):
    @cached_property
    def _own(self) -> dict[str, Character]:
        """The guest's characters, with the selected one first."""
        everyone, guest = self.table.characters(), self.guest
        keys = sorted(guest.seats, key=lambda key: key != guest.in_front)
        return {key: everyone[key] for key in keys if key in everyone}

    @property
    def _character(self) -> Character | None:
        return next(iter(self._own.values()), None)

    @property
    def _garage(self) -> Garage:
        if self._character is None:
            raise CommandRefusedError("no_seat")
        return Garage(self.table, self.secret, self._character)

    @cached_property
    def _coming(self) -> tuple[str, Encounter] | None:
        document = self.table.next_encounter()
        return (
            (document.id, encounter_from(self.table.library, document.data)) if document else None
        )

    @property
    def _last_battle(self) -> PhoneInBattle | None:
        table = self.table
        return PhoneInBattle(table, table.seating, self.secret) if table.seating else None

    @property
    def is_seated(self) -> bool:
        return bool(self.guest.seats)

    def situation(self) -> object:
        coming = self._coming and self._coming[0]
        return [shared(own.sheets) for own in self._own.values()], coming

    def ways_past(self, secret: str, tag: str) -> list[Button]:
        name = self.table.guests[secret].name
        return [Button(say("phone.start_without", name=name), f"go_without:{tag}")]

    def _readiness(self) -> tuple[str, list[Button]]:
        if self._coming is None:
            return say("phone.between" if self.table.has_gm else "phone.no_more"), []
        if self.guest.ready_for == self._coming[0]:
            return say("phone.is_ready"), [Button(say("phone.not_ready"), "ready:no")]
        states = {fitness(sheet) for own in self._own.values() for sheet in own.sheets}
        note = "sits_out" if states & {"out", "dead"} else "as_it_is" if "worn" in states else ""
        ready = Button(say("phone.ready"), "ready:", note and say(f"phone.{note}"), likely=not note)
        return say("phone.get_ready"), [ready]

    def _panel(self) -> PhonePanel:
        if not self.is_seated:
            return PhonePanel()
        heading, buttons = self._readiness()
        is_due = any(button.command == "ready:" for button in buttons)
        idle = PhonePanel(heading, is_due, buttons)
        return self._garage.panel(idle) if self._character else idle

    def _sheet_panel(self, sheet: Sheet) -> SheetPanel:
        library = self.table.library
        page, rules = page_of(library, sheet), library.rules.current()
        unit = battle_of(rules, [sheet], Situation()).units[ME]
        parts = part_views(unit) if isinstance(sheet, Zoid) else ()
        record = record_of(sheet, page.pilot, rules, page.size)
        state = "" if fitness(sheet) == "ready" else say(f"fitness.{fitness(sheet)}")
        return SheetPanel(record, state, getattr(sheet, "picture", ""), parts)

    def _downloads(self) -> list[str]:
        """A unit that is no character has only the battle to take its damage from."""
        own = [(c.zoids or [c.person])[0].name for c in self._own.values()]
        if (seating := self.table.seating) and (last := self._last_battle):
            known = (u for u in last.own_units() if seating.keys.get(u.id) not in self._own)
            own += [unit.name for unit in known]
        return own

    def page(self) -> BetweenPage:
        library, own = self.table.library, self._character
        last = next((header for header in library.battles.headers() if header.ended), None)
        recap = _recap(library, last.id, last.revision, language()) if last else None
        coming = None
        if self._coming:
            name, told = self._coming[1].name, self._coming[1].briefing
            coming = Coming(name, told.objective, told.read_aloud)
        sheets = [sheet for each in self.table.characters().values() for sheet in each.sheets]
        if seating := self.table.seating:
            sheets += (s for unit in seating.play.seen.units.values() for s in sheets_brought(unit))
        labels = [name_of(library), *(vars(coming).values() if coming else ())]
        labels += [last.name] if last else []
        labels += (unit.team for unit in seating.play.seen.units.values()) if seating else ()
        texts = (text for sheet in sheets for text in _texts_on(shared(sheet)))
        names = foreign_names(
            sheets, labels, [*texts, *(g.name for g in self.table.guests.values())]
        )
        return BetweenPage(
            **vars(self.view(name_of(library), self._panel, names)),
            is_seated=self.is_seated,
            character=own.name if own else "",
            characters=sorted(each.name for each in self._own.values()),
            sheets=[self._sheet_panel(sheet) for sheet in own.sheets[::-1]] if own else [],
            downloads=self._downloads(),
            recap=recap,
            coming=coming,
        )

    def sheet(self, name: str) -> tuple[Page, Options]:
        library = self.table.library
        for sheet in (sheet for own in self._own.values() for sheet in own.sheets):
            if sheet.name == name:
                options = Options(library.rules.current(), remember=library.exchanges.remember)
                return page_of(library, sheet, with_pilot=True), options
        if last := self._last_battle:
            return last.sheet(name)
        raise CommandRefusedError("no_seat")

    def _key_of(self, name: str) -> str:
        return next((key for key, own in self._own.items() if own.name == name), "")

    def commands(self, about: str, posted: Posted) -> Commands:
        return {
            "open": lambda: self._garage.open(about),
            "cancel": lambda: self._garage.cancel(),
            "edit": lambda: self._garage.edit(posted),
            "confirm": lambda: self._garage.confirm(posted),
            "undo": lambda: self._garage.undo(),
            "ready": lambda: self._get_ready(is_ready=not about),
            "turn_to": lambda: self._turn_to(about),
            "leave": lambda: self.leave(self._key_of(about)),
        }

    def _turn_to(self, name: str) -> None:
        self.guest.draft, self.guest.in_front = None, self._key_of(name)

    def _get_ready(self, *, is_ready: bool) -> None:
        self.guest.ready_for = self._coming[0] if is_ready and self._coming else ""
        self.table.changed()


def _texts_on(sheet: Sheet) -> list[str]:
    return [sheet.notes, *getattr(sheet, "profile", {}).values()]


def phone_at(table: Table, secret: str) -> Phone:
    fight = table.fight
    return PhoneInBattle(table, fight, secret) if fight else PhoneBetweenBattles(table, secret)

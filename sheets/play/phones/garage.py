"""Upkeep and the workshop on a phone, through the forms that the terminal uses."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rules.zoids.zoid import Weapon, Zoid
from sheets.campaign.workshop import forms, refit
from sheets.campaign.workshop.bench import Bench, Deal
from sheets.campaign.workshop.catalogue import (
    CatalogueItem,
    Fitting,
    catalogue,
    costs_of,
    effect_of,
)
from sheets.forms import Asker, Item
from sheets.play.access import CommandRefusedError
from sheets.play.live.view import battle_notice
from sheets.play.phones.guests import OpenForm
from sheets.play.phones.panel import Button, FormView, PhonePanel, Remark
from sheets.play.phones.phone import Posted, posted_changes
from sheets.play.phones.seats import Character
from sheets.play.phones.table import Table
from sheets.play.upkeep import Upkeep, ask_upkeep, carry_out
from sheets.wording import listing, say

UPKEEP, WORKSHOP, SHOP = "upkeep", "workshop", "shop"
_DEALS = {
    "raise_rating": forms.raise_form,
    "level_up": forms.level_form,
    "own_item": forms.own_form,
}
DealForm = Callable[[Asker, Bench], Deal]


class _Proposal(NamedTuple):
    title: str
    done: str
    remarks: list[Remark]
    do: Callable[[], Callable[[], object]]
    """Carries it out, and gives what undoes it."""


def _key_of(item: CatalogueItem) -> str:
    return item.key or item.piece.name


def _piece_form(ask: Asker, bench: Bench, piece: Fitting) -> Deal:
    ways = {
        "mount" if refit.is_put_away(piece) else "stow": forms.stow_form,
        "sell": forms.sell_form,
    }
    way = ask.pick("deal", [Item(key, say(f"phone.{key}")) for key in ways])
    return forms.for_piece(ask, bench, piece, ways[way])


class Garage:
    def __init__(self, table: Table, secret: str, character: Character) -> None:
        self._table, self._library, self._character = table, table.library, character
        self._guest, self._undoing = table.guests[secret], table.undoing.setdefault(secret, [])

    @property
    def _draft(self) -> OpenForm | None:
        """One that was left open in the last battle does not count."""
        if (draft := self._guest.draft) is None:
            return None
        about = (self._character.person,) if draft.form == UPKEEP else self._character.zoids
        return draft if draft.unit in {sheet.id for sheet in about} else None

    def _ask_upkeep(self, ask: Asker) -> Upkeep:
        return ask_upkeep(ask, self._library, self._character.zoids or [self._character.person])

    def _deal_form(self, name: str, bench: Bench) -> tuple[str, DealForm] | None:
        """The title and the form of this name, unless what it is about has gone."""
        kind, _, key = name.partition(":")
        if kind in _DEALS:
            return say(f"about.{kind}"), _DEALS[kind]
        for item in catalogue(self._library) if kind == "buy" else ():
            if _key_of(item) == key:
                title = say("workshop.buy_title", name=item.piece.name)
                return title, partial(forms.buy_form, item=item)
        for piece in _pieces(bench.zoid) if kind == "piece" else ():
            if piece.id == key:
                return piece.name, partial(_piece_form, piece=piece)
        return None

    def _upkeep(self, ask: Asker) -> _Proposal | None:
        def do() -> Callable[[], object]:
            return partial(carry_out, self._library, carry_out(self._library, upkeep))

        upkeep, title = self._ask_upkeep(ask), say("phone.upkeep")
        remarks = [listing(filter(None, (field.items[field.index].note for field in ask.fields)))]
        remarks += (f"{field.label}: {field.hint}" for field in ask.fields if field.hint)
        return _Proposal(title, title, [*map(Remark, remarks)], do) if ask.fields else None

    def _deal(self, ask: Asker, draft: OpenForm) -> _Proposal | None:
        def do() -> Callable[[], object]:
            bench.accept(deal)
            return bench.history.undo

        bench = Bench(self._library, draft.unit)
        if (found := self._deal_form(draft.form, bench)) is None:
            return None
        preview = bench.preview(deal := found[1](ask, bench))
        remarks = [Remark(listing(preview.budgets)), *map(Remark, preview.numbers)]
        return _Proposal(
            found[0], deal.done, [*remarks, *(Remark(w, "warning") for w in preview.warnings)], do
        )

    def _form(self, draft: OpenForm) -> tuple[FormView, _Proposal] | None:
        ask = Asker(draft.entered)
        if (
            proposal := self._upkeep(ask) if draft.form == UPKEEP else self._deal(ask, draft)
        ) is None:
            return None
        if battle_notice(self._library, draft.unit):
            ask.remarks.append(say("phone.in_battle"))
        remarks = [*proposal.remarks, *map(Remark, ask.remarks)]
        remarks += [Remark(ask.refusal, "refusal")] if ask.refusal else []
        fields = {field.key: field for field in ask.fields}
        return FormView(proposal.title, fields, remarks, say("phone.confirm")), proposal

    def _workshop(self, zoid_id: str) -> dict[str, list[Button]]:
        bench = Bench(self._library, zoid_id)
        totals = listing(bench.preview(Deal(bench.zoid, bench.pilot, "")).budgets)
        deals = (Button(say(f"about.{name}"), f"open:{name}") for name in _DEALS)
        owned = (
            Button(
                p.name,
                f"open:piece:{p.id}",
                say("workshop.stowed") * refit.is_put_away(p),
                effect_of(p),
            )
            for p in _pieces(bench.zoid)
        )
        shop = Button(say("workshop.catalogue"), f"open:{SHOP}", about=totals)
        return {bench.zoid.name: [shop, *deals], say("workshop.owned"): list(owned)}

    def _shop(self) -> dict[str, list[Button]]:
        groups: dict[str, list[Button]] = {}
        for item in catalogue(self._library):
            piece, command = item.piece, f"open:buy:{_key_of(item)}"
            group = say("field.weapons" if isinstance(piece, Weapon) else "field.modifications")
            button = Button(piece.name, command, costs_of(item), effect_of(piece))
            groups.setdefault(group, []).append(button)
        return groups

    def panel(self, idle: PhonePanel) -> PhonePanel:
        draft, zoids = self._draft, self._character.zoids
        if draft and draft.form in (WORKSHOP, SHOP):
            return PhonePanel(
                menu=self._shop() if draft.form == SHOP else self._workshop(draft.unit)
            )
        if draft and (form := self._form(draft)):
            return PhonePanel(form=form[0])
        self._ask_upkeep(ask := Asker())
        buttons = [Button(say("phone.upkeep"), f"open:{UPKEEP}", likely=True)] if ask.fields else []
        buttons += (
            Button(say("workshop.title"), f"open:{WORKSHOP}:{n}", zoid.name if zoids[1:] else "")
            for n, zoid in enumerate(zoids)
        )
        undo = [Button(say("phone.undo"), "undo", title) for title, _ in self._undoing[-1:]]
        return replace(idle, buttons=[*buttons, *idle.buttons, *undo])

    def open(self, name: str) -> None:
        zoids = {f"{WORKSHOP}:{n}": zoid.id for n, zoid in enumerate(self._character.zoids)}
        if name == UPKEEP:
            draft = OpenForm(name, self._character.person.id)
        elif name in zoids:
            draft = OpenForm(WORKSHOP, zoids[name])
        elif self._draft and self._draft.form != UPKEEP:
            draft = OpenForm(name, self._draft.unit)
        else:
            raise CommandRefusedError("question_closed")
        if draft.form not in (WORKSHOP, SHOP) and not self._form(draft):
            raise CommandRefusedError("question_closed")
        self._guest.draft, was_ready, self._guest.ready_for = draft, self._guest.ready_for, ""
        if was_ready:
            self._table.changed()

    def cancel(self) -> None:
        """One step back."""
        draft = self._draft
        if draft is None or draft.form in (UPKEEP, WORKSHOP):
            self._guest.draft = None
        else:
            self._guest.draft = OpenForm(SHOP if draft.form[:4] == "buy:" else WORKSHOP, draft.unit)

    def edit(self, posted: Posted) -> OpenForm:
        if not ((draft := self._draft) and (form := self._form(draft))):
            raise CommandRefusedError("question_closed")
        draft.entered |= posted_changes(form[0], posted)
        return draft

    def confirm(self, posted: Posted) -> None:
        if (form := self._form(self.edit(posted))) is None:
            raise CommandRefusedError("question_closed")
        if form[0].fault:
            raise CommandRefusedError("against_the_rules", cause=form[0].fault)
        self._undoing.append((form[1].done, form[1].do()))
        self._guest.draft = None
        self._table.changed()

    def undo(self) -> None:
        if not self._undoing:
            raise CommandRefusedError("nothing_to_undo")
        self._undoing[-1][1]()
        self._undoing.pop()
        self._table.announce()


def _pieces(zoid: Zoid) -> list[Fitting]:
    """A level's bonus can be neither sold nor stowed."""
    return [own for own in refit.pieces(zoid) if not getattr(own, "level", 0)]

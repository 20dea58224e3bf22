"""After a battle: repairs, pilots' recovery and salvage, as one form and one step of undo."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rules.zoids.gm.joining import zoid_as_it_stands
from rules.zoids.state import Battle, Status, Unit
from rules.zoids.zoid import Condition, Zoid
from sheets.campaign.changes import with_own_copies, write_changes
from sheets.campaign.ledger import with_starting_money
from sheets.campaign.party import fitness
from sheets.campaign.repairs import paid_for_repair, repair_price, repairs
from sheets.files.starters import is_starter, own_copy
from sheets.forms import Asker, Item
from sheets.ids import derived_id
from sheets.kinds import Sheet, is_damaged
from sheets.library import Library
from sheets.play.live.notes import forget_situation
from sheets.problems import UserError
from sheets.store.versions import Cause
from sheets.text import money_text
from sheets.wording import listing, say


@dataclass
class Upkeep:
    old: dict[str, Sheet] = field(default_factory=dict)
    new: dict[str, Sheet] = field(default_factory=dict)
    """Both by the old sheet's id."""
    kept: list[Zoid] = field(default_factory=list)
    dropped: list[Zoid] = field(default_factory=list)

    def current(self, sheet: Any) -> Any:
        self.old.setdefault(sheet.id, sheet)
        return self.new.setdefault(sheet.id, sheet)


def salvage_in(library: Library, battle_id: str, battle: Any, players: set[str]) -> list[Zoid]:
    """The enemy's zoids that were wrecked or taken, and have not been kept already."""

    def is_left(unit: Unit) -> bool:
        is_taken = unit.captured or unit.surrendered or unit.status is Status.OUT
        return is_taken and unit.team not in players

    units = filter(is_left, battle.present) if isinstance(battle, Battle) else ()
    zoids = (
        replace(
            own_copy(zoid_as_it_stands(unit)), id=derived_id(battle_id, unit.id), name=unit.name
        )
        for unit in sorted(units, key=lambda unit: not unit.captured)
    )
    return [replace(zoid, pilot="", pilot_id="") for zoid in zoids if not library.get(zoid.id)]


def _ask_repair(ask: Asker, library: Library, upkeep: Upkeep, zoid: Zoid, *, by_part: bool) -> None:
    rules, pilot = library.rules.current(), library.usual_pilot(zoid)
    offers = repairs(zoid, rules)
    what, _, mended = offers[0]
    if by_part and len(offers) > 2:
        parts = [Item(number, name, state) for number, (name, state, _) in enumerate(offers)]
        what, _, mended = offers[ask.pick("what", parts)]
    assert isinstance(mended, Zoid)
    price = repair_price(rules, zoid, mended)
    payer = pilot and price and with_starting_money(upkeep.current(pilot), rules)
    ways = [Item("free", say("upkeep.free")), Item("", say("upkeep.leave"))]
    usual = "" if price and zoid.pilot_id else "free"
    if payer:
        left = say("upkeep.leaves", name=payer.name, money=money_text(payer.money - price))
        ways.insert(0, Item("pay", say("upkeep.pay", price=money_text(price)), left))
        usual = "pay" if payer.money >= price else ""
    way = ask.pick(f"repair#{zoid.id}", ways, usual, say("upkeep.repair", name=zoid.name))
    ask.fields[-1].hint = listing(f"{name} {state}" for name, state, _ in offers[1:])
    if way:
        upkeep.current(zoid)
        upkeep.new[zoid.id] = mended
    if payer and way == "pay":
        upkeep.new[payer.id] = paid_for_repair(payer, zoid, mended, what, price)


def ask_upkeep(
    ask: Asker, library: Library, sheets: Sequence[Sheet], salvage: Sequence[Zoid] = ()
) -> Upkeep:
    """Each zoid brings its pilot along. With nothing to do, it has no fields."""
    upkeep, seen = Upkeep(), set()
    for sheet in sheets:
        pilot = library.usual_pilot(sheet) if isinstance(sheet, Zoid) else None
        for own in (
            own for own in (sheet, pilot) if own and is_damaged(own) and own.id not in seen
        ):
            seen.add(own.id)
            if isinstance(own, Zoid):
                _ask_repair(ask, library, upkeep, own, by_part=len(sheets) == 1)
                continue
            is_dead = fitness(own) == "dead"
            label = say("upkeep.revive" if is_dead else "upkeep.recover", name=own.name)
            if ask.yes(f"recover#{own.id}", not is_dead, label):
                blank: Any = type(own.condition)()
                upkeep.new[own.id] = replace(upkeep.current(own), condition=blank)
            ask.fields[-1].hint = listing(f"{what} {state}" for what, state, _ in repairs(own)[1:])
    for zoid in salvage:
        if ask.yes(f"salvage#{zoid.id}", False, say("upkeep.salvage", name=zoid.name)):
            upkeep.kept.append(zoid)
        price = repair_price(library.rules.current(), zoid, replace(zoid, condition=Condition()))
        ask.fields[-1].hint = say("upkeep.salvage_is", price=money_text(price)) if price else ""
    return upkeep


def carry_out(library: Library, upkeep: Upkeep) -> Upkeep:
    """Gives what undoes it."""
    old = list(upkeep.old.values())
    new = _with_own_pilots(old, [upkeep.new[sheet.id] for sheet in old])
    with library.database.writing():
        for before in (sheet for sheet in old if isinstance(sheet, Zoid)):
            # The price was that of the damage that was shown.
            if (now := library.get(before.id)) and now.condition != before.condition:
                raise UserError("sheet_overtaken", name=before.name)
        write_changes(library, old, new, Cause.REPAIRED)
        for sheet in (sheet for sheet in new if not is_damaged(sheet)):
            forget_situation(library, sheet.id)
        for zoid in (zoid for zoid in upkeep.kept if not library.get(zoid.id)):
            library.sheets.save(zoid)
        for zoid in upkeep.dropped:
            library.sheets.delete(zoid.id)
    copies = {before.id: after.id for before, after in zip(old, new, strict=True)}
    back = {
        copies[sheet.id]: _relinked(replace(sheet, id=copies[sheet.id]), copies) for sheet in old
    }
    return Upkeep({sheet.id: sheet for sheet in new}, back, upkeep.dropped, upkeep.kept)


def _relinked(sheet: Sheet, ids: dict[str, str]) -> Sheet:
    if isinstance(sheet, Zoid) and sheet.pilot_id in ids:
        return replace(sheet, pilot_id=ids[sheet.pilot_id])
    return sheet


def _with_own_pilots(old: Sequence[Sheet], new: Sequence[Sheet]) -> list[Sheet]:
    """A starter pilot who pays becomes a sheet of the user's own, and the zoids follow."""
    copied = [with_own_copies([before], [after])[0] for before, after in zip(old, new, strict=True)]
    ids = {
        before.id: after.id
        for before, after in zip(old, copied, strict=True)
        if is_starter(before.id)
    }
    return [_relinked(sheet, ids) for sheet in copied]

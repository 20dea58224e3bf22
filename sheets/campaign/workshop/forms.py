"""The workshop's forms. Each gives a deal, which is shown before it is accepted."""

from collections.abc import Callable
from dataclasses import replace

from rules.zoids.design.budgets import bonus_ratings, budgets, raising_cost
from rules.zoids.modification import (
    PART_NUMBERS,
    RANGE_PERCENT,
    WEAPON_CHANGES,
    Modification,
    ModificationKind,
)
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import RATINGS, Weapon, WeaponKind, Zoid
from sheets.campaign.ledger import MOST_MONEY, with_entry, with_starting_money
from sheets.campaign.workshop import refit
from sheets.campaign.workshop.bench import Bench, Deal
from sheets.campaign.workshop.catalogue import CatalogueItem, Fitting, as_catalogued
from sheets.files.modification_checks import read_modification
from sheets.files.reading import Reader
from sheets.forms import Asker, Item
from sheets.ids import derived_id, item_id, new_id
from sheets.library import listed_note
from sheets.problems import UserError
from sheets.record.growth import changes_text
from sheets.record.sheet import as_unit
from sheets.text import in_tenths, matches, money_text
from sheets.wording import listing, say

_MOST_ZOIDS = 30
_WIRE_GUIDED = "wire-guided-missile"
_FOR_A_GUN = ("recoilless-gun", _WIRE_GUIDED, "gun-vehicle")


def _paid(ask: Asker, bench: Bench, zoid: Zoid, title: str, money: int, about: str) -> Deal:
    """The deal, with a row in the pilot's ledger if any money changes hands."""
    pilot = bench.pilot
    if money and pilot is None and zoid.pilot_id:
        ask.refuse(say("workshop.pilot_missing", name=zoid.pilot))
    elif money and pilot is None:
        ask.remarks.append(say("workshop.nobody_pays"))
    elif money and pilot:
        label = say("workshop.open_with", money=money_text(bench.rules.starting_money))
        if not pilot.ledger and bench.rules.starting_money and ask.yes("open_ledger", True, label):
            pilot = with_starting_money(pilot, bench.rules)
        pilot = with_entry(pilot, title, money, about)
    return Deal(zoid, pilot, title)


def for_piece(
    ask: Asker, bench: Bench, piece: Fitting, form: Callable[[Asker, Bench, Fitting], Deal]
) -> Deal:
    """The form of the piece as it is now. Another window may have sold or moved it."""
    if isinstance(piece, Modification) and piece.level:
        raise UserError("bonus_stays")
    if now := refit.find(bench.zoid, piece):
        return form(ask, bench, now)
    ask.refuse(say("workshop.piece_gone", name=piece.name))
    return Deal(bench.zoid, bench.pilot, "")


def _ask_price(ask: Asker, price: int, key: str = "") -> int:
    return ask.number(f"price#{key}", min(price, MOST_MONEY), 0, MOST_MONEY)


def _ask_place(ask: Asker, zoid: Zoid, piece: Fitting, *, on_a_gun: bool = False) -> Fitting:
    """Which part or weapon of this zoid it goes on."""
    parts = [Item(part.name, part.name) for part in zoid.parts]
    if isinstance(piece, Weapon):
        usual = piece.part if zoid.find_part(piece.part) else zoid.body.name
        return replace(piece, part=ask.pick("part", parts, usual))
    part = weapon = ""
    if any(key in PART_NUMBERS for key in piece.changes):
        # What was priced for one part never covers them all.
        every = [] if piece.part else [Item("", say("workshop.every_part"))]
        usual = piece.part if not piece.part or zoid.find_part(piece.part) else zoid.body.name
        part = ask.pick("part", [*every, *parts], usual)
    if on_a_gun or piece.weapon or any(key in WEAPON_CHANGES for key in piece.changes):
        for_guns = on_a_gun or not {"range", RANGE_PERCENT, "min_range", "ammo"}.isdisjoint(
            piece.changes
        )
        own = [w.name for w in zoid.weapons if not for_guns or w.kind is WeaponKind.RANGED]
        if not own:
            ask.refuse(
                say(
                    "workshop.needs_a_gun" if for_guns else "workshop.needs_a_weapon",
                    name=zoid.name,
                )
            )
            return replace(piece, changes={}, part="", weapon="")
        weapon = ask.pick("weapon", [Item(name, name) for name in own], piece.weapon)
    return replace(piece, part=part, weapon=weapon)


def _bought(ask: Asker, bench: Bench, piece: Fitting) -> Deal:
    zoid, title = (
        refit.added(bench.zoid, piece, bought := new_id()),
        say("ledger.bought", name=piece.name),
    )
    return _paid(ask, bench, zoid, title, -piece.price, bought)


def buy_form(ask: Asker, bench: Bench, item: CatalogueItem) -> Deal:
    piece = _ask_place(ask, bench.zoid, item.piece, on_a_gun=item.key in _FOR_A_GUN)
    if isinstance(piece, Modification):
        weapon = as_unit(bench.zoid, None, bench.rules).zoid.find_weapon(piece.weapon)
        if item.key == _WIRE_GUIDED and (weapon := weapon or bench.zoid.find_weapon(piece.weapon)):
            piece = replace(piece, price=piece.price * (weapon.ammo or 1))
        piece = replace(
            piece,
            points=ask.number("budget_points", piece.points, -999, label=say("workshop.points")),
        )
    if piece.notes:
        ask.remarks.append(piece.notes)
    return _bought(ask, bench, replace(piece, price=_ask_price(ask, piece.price)))


def raise_form(ask: Asker, bench: Bench) -> Deal:
    """Raise a rating. The book prices the total rise, so a further step costs the difference."""
    zoid, unit = bench.zoid, as_unit(bench.zoid, None, bench.rules)
    items = [Item(name, say(f"field.{name}"), str(getattr(unit.zoid, name))) for name in RATINGS]
    rating, by = ask.pick("rating", items), ask.number("raise_by", 1, 1, 99)
    bought = (
        m for m in zoid.modifications if not m.level and m.kind is ModificationKind.MODIFICATION
    )
    so_far = max(0, sum(int(own.changes.get(rating, 0)) for own in bought))
    whole, spent = raising_cost(bench.rules, so_far + by), raising_cost(bench.rules, so_far)
    priced = whole is not None and spent is not None
    usual, label = (whole or 0) - (spent or 0) if priced else 0, say("workshop.points")
    points = ask.number(
        f"budget_points#{rating}{by}", usual, -999, required=not priced, label=label
    )
    if not priced:
        ask.remarks.append(say("workshop.unpriced_rise"))
    changes, price = {rating: by}, _ask_price(ask, 0)
    own = Modification(changes_text(changes), changes=changes, points=points, price=price)
    return _bought(ask, bench, own)


def own_form(ask: Asker, bench: Bench) -> Deal:
    """A modification or a piece of equipment that no catalogue has."""
    name, kind = ask.text("name"), ask.word("kind", "modification_kind", list(ModificationKind))
    reader, typed = Reader(), ask.text("changes", required=False)
    own = read_modification(reader, {"name": name or "-", "kind": kind, "changes": typed}, ())
    if reader.failed:
        ask.reject(reader.problems[0].message)
    placed = _ask_place(ask, bench.zoid, own)
    assert isinstance(placed, Modification)
    points, price = (
        ask.number("budget_points", 0, -999, label=say("workshop.points")),
        _ask_price(ask, 0),
    )
    weight = in_tenths(typed := ask.text("weight", "0", required=False) or "0")
    if weight is None or not 0 <= weight <= 999:
        ask.reject(say("problem.not_tenths", value=typed))
    return _bought(ask, bench, replace(placed, points=points, price=price, weight=weight or 0))


def sell_form(ask: Asker, bench: Bench, piece: Fitting) -> Deal:
    along = refit.fitted_to(bench.zoid, piece)
    sound = [own for own in (piece, *along) if not refit.is_destroyed(bench.zoid, own)]
    if piece not in sound:
        ask.remarks.append(say("workshop.worthless"))
    elif not piece.price:
        ask.remarks.append(say("workshop.no_price"))
    worth = sum(own.price for own in sound if piece in sound) * bench.rules.sale_percent // 100
    price = _ask_price(ask, worth)
    if along:
        ask.remarks.append(say("workshop.along", names=listing(m.name for m in along)))
    zoid = refit.removed(bench.zoid, piece)
    return _paid(
        ask, bench, zoid, say("ledger.sold", name=piece.name), price, item_id(zoid.id, piece.id)
    )


def stow_form(ask: Asker, bench: Bench, piece: Fitting) -> Deal:
    """Stow what is mounted, or mount what is stowed."""
    mounts = refit.is_put_away(piece)
    if isinstance(piece, Weapon):
        piece = replace(piece, stowed=not mounts)
        piece = _ask_place(ask, bench.zoid, piece) if mounts else piece
    else:
        piece = replace(piece, active=mounts)
    done = say("workshop.mounted" if mounts else "workshop.put_away", name=piece.name)
    return Deal(refit.replaced(bench.zoid, piece), bench.pilot, done)


def move_form(ask: Asker, bench: Bench, piece: Fitting) -> Deal:
    def others(query: str) -> list[Item[str]]:
        found = bench.library.sheets.search(query, Zoid.kind, _MOST_ZOIDS)
        own = (
            [Item(bench.zoid.id, bench.zoid.name)]
            if is_attached and matches(query, bench.zoid.name)
            else []
        )
        return [
            Item(row.id, row.name, listed_note(row)) for row in found if row.id != bench.zoid.id
        ] + own

    is_attached = bool(piece.part or getattr(piece, "weapon", ""))
    if not others(""):
        raise UserError("no_other_zoid")
    piece = as_catalogued(piece)
    onto = bench.library.get(ask.search("zoid", others) or "")
    if not isinstance(onto, Zoid):
        return Deal(bench.zoid, bench.pilot, "")
    placed, done = (
        _ask_place(ask, onto, piece),
        say("workshop.moved", name=piece.name, zoid=onto.name),
    )
    if onto.id == bench.zoid.id:
        return Deal(refit.replaced(bench.zoid, placed), bench.pilot, done)
    zoid, other = refit.moved(bench.zoid, onto, piece, placed)
    return Deal(zoid, bench.pilot, done, (onto, other))


def pilot_form(ask: Asker, bench: Bench) -> Deal:
    def pilots(query: str) -> list[Item[str]]:
        found = bench.library.sheets.search(query, Pilot.kind, _MOST_ZOIDS)
        return [Item(row.id, row.name, listed_note(row)) for row in found]

    if not pilots(""):
        raise UserError("no_pilots_yet")
    pilot = bench.library.get(ask.search("pilot", pilots) or "")
    if not isinstance(pilot, Pilot):
        return Deal(bench.zoid, bench.pilot, "")
    done = say("workshop.seated", pilot=pilot.name, name=bench.zoid.name)
    return Deal(replace(bench.zoid, pilot=pilot.name, pilot_id=pilot.id), bench.pilot, done)


def level_form(ask: Asker, bench: Bench) -> Deal:
    """Set level and experience. The default level rises only if no earned bonus is unclaimed."""
    now = budgets(bench.rules, bench.zoid, as_unit(bench.zoid, None).pilot)
    level = ask.number("level", bench.zoid.level + (now.bonuses >= now.bonuses_earned))
    experience = ask.number("experience", bench.zoid.experience, -MOST_MONEY, MOST_MONEY)
    ask.remarks.append(say("workshop.zoids_own_level"))
    zoid, step = (
        replace(bench.zoid, level=level, experience=experience),
        bench.rules.levels_per_bonus,
    )
    for earned in range(now.bonuses + 1, level // step + 1):
        if not (free := [rating for rating in RATINGS if rating not in bonus_ratings(zoid)]):
            break
        name = say("workshop.bonus", level=earned * step)
        rating = ask.pick(
            f"rating#{earned}", [Item(r, say(f"field.{r}")) for r in free], label=name
        )
        bonus = Modification(name, changes={rating: 1}, level=earned * step)
        zoid = refit.added(zoid, bonus, derived_id(zoid.id, bonus.level))
    return Deal(zoid, bench.pilot, say("workshop.levelled", name=zoid.name, level=level))

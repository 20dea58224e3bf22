"""The items to pick from: the book's, ours, the starters' weapons, and the group's own."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache
from importlib.resources import files
from typing import Any

import tomli_w

from rules.zoids.formulas import BOOKS_PRICES
from rules.zoids.modification import RANGE_PERCENT, Modification
from rules.zoids.ruleset import RuleSet
from rules.zoids.zoid import FRONT_ARCS, Weapon, Zoid
from sheets.files.limits import FORMAT, MAX_BYTES, MAX_LONG_LIST
from sheets.files.reading import Reader, squash
from sheets.files.sheet_reader import check_format, sheet_reader, value_under
from sheets.files.starters import starters
from sheets.files.writing import plain
from sheets.library import Library
from sheets.problems import InputError, UserError
from sheets.record.growth import effect_text
from sheets.record.sheet import range_text
from sheets.store.codec import adapter
from sheets.store.documents import Document
from sheets.text import money_text
from sheets.wording import has_wording, listing, say, translations

CATALOGUE, ITEM = "catalogue", "item"
"""The kind of the file, and of each stored document."""
Fitting = Weapon | Modification
_SIDE = re.compile("^(Left |Right |左|右)")
_LISTS: dict[str, Any] = {"weapons": Weapon, "modifications": Modification}


class CatalogueSource(StrEnum):
    GROUP = auto()
    BOOK = auto()
    OURS = auto()
    STARTER = auto()


@dataclass(frozen=True)
class CatalogueItem:
    piece: Fitting
    origin: CatalogueSource
    key: str = ""
    """The name of a built-in item, or the id of a stored one."""
    repriced: bool = False
    """Whether the item is from the book, but its points and price are ours or the group's."""


@cache
def _built_in() -> dict[str, Any]:
    return tomllib.loads(files("data").joinpath("catalogue.toml").read_text(encoding="utf-8"))


def _piece(kind: Any, key: str, values: Mapping[str, Any]) -> Fitting:
    worded = {"name": say(f"field.{key}"), "notes": say(f"item_notes.{key}")}
    piece: Fitting = adapter(kind).validate_python({**values, **worded})
    return piece


def _starters_weapons(rules: RuleSet) -> Iterator[Weapon]:
    """One of a left and right pair. Different weapons of one name say whose they are."""
    found: dict[str, dict[tuple[object, ...], tuple[Weapon, str]]] = {}
    for zoid in starters():
        for weapon in zoid.weapons if isinstance(zoid, Zoid) and not zoid.modifications else ():
            name = _SIDE.sub("", weapon.name)
            name = name[:1].upper() + name[1:]
            own = replace(unattached(weapon), name=name, price=weapon.power * rules.price_per_power)
            own = replace(own, arcs=FRONT_ARCS) if name != weapon.name else own
            found.setdefault(name, {}).setdefault((own.power, own.range), (own, zoid.name))
    for name, kinds in found.items():
        for weapon, whose in kinds.values():
            yield replace(weapon, name=f"{name} ({whose})") if len(kinds) > 1 else weapon


def unattached(piece: Any) -> Any:
    """The piece as a catalogue item: with no id, not attached to anything, and active."""
    if isinstance(piece, Weapon):
        return replace(piece, id="", part="", stowed=False)
    return replace(piece, id="", part="", weapon="", active=True, level=0)


def as_catalogued(piece: Fitting) -> Fitting:
    """Files of format 2 hold the book's changes of range as a number, right for one gun only."""
    for key, values in _built_in()["book"].items():
        changes, names = values.get("changes", {}), tuple(translations(f"field.{key}").values())
        if (
            isinstance(piece, Modification)
            and RANGE_PERCENT in changes
            and piece.name.startswith(names)
        ):
            others = {number: by for number, by in piece.changes.items() if number != "range"}
            ranges = {number: by for number, by in changes.items() if number.startswith("range")}
            return piece if RANGE_PERCENT in others else replace(piece, changes=others | ranges)
    return piece


def groups_items(library: Library) -> list[CatalogueItem]:
    def item(document: Document) -> CatalogueItem:
        ((key, data),) = document.data.items()
        return CatalogueItem(
            adapter(_LISTS[key]).validate_python(data), CatalogueSource.GROUP, document.id
        )

    return list(map(item, library.documents.of_kind(ITEM)))


def catalogue(library: Library) -> list[CatalogueItem]:
    rules, data = library.rules.current(), _built_in()
    items = groups_items(library)
    for key, values in data["book"].items():
        piece = _piece(Modification, key, {**values, **vars(rules.prices[key])})
        items.append(
            CatalogueItem(
                piece, CatalogueSource.BOOK, key, rules.prices[key] != BOOKS_PRICES.get(key)
            )
        )
    for name, kind in _LISTS.items():
        items += [
            CatalogueItem(_piece(kind, k, v), CatalogueSource.OURS, k)
            for k, v in data[name].items()
        ]
    items += [CatalogueItem(own, CatalogueSource.STARTER) for own in _starters_weapons(rules)]
    # The group may have kept a copy of one of the others.
    return list({_identity(item.piece): item for item in items}.values())


def effect_of(piece: Fitting) -> str:
    if isinstance(piece, Modification):
        return effect_text(piece)
    figures = [f"{say('field.power')} {piece.power}", f"{say('field.range')} {range_text(piece)}"]
    figures += [f"{say('field.ammo')} {piece.ammo}"] if piece.ammo is not None else []
    return ": ".join(filter(None, (piece.part, listing(figures))))


def costs_of(item: CatalogueItem) -> str:
    piece, points = item.piece, getattr(item.piece, "points", 0)
    costs = [money_text(piece.price), say("workshop.n_points", points=points) if points else ""]
    costs.append(f"{say('field.weight')} {piece.weight}" if piece.weight else "")
    origin = "origin.book_repriced" if item.repriced else f"origin.{item.origin}"
    return (f"[{say(origin)}] " if has_wording(origin) else "") + listing(filter(None, costs))


def _identity(piece: Fitting) -> str:
    return json.dumps(plain(piece), sort_keys=True)


def keep(library: Library, pieces: Sequence[Fitting]) -> int:
    """Save these to the group's catalogue. Returns how many it did not have already."""
    known, new = {_identity(item.piece) for item in groups_items(library)}, []
    for piece in map(unattached, pieces):
        if (identity := _identity(piece)) not in known:
            known.add(identity)
            key = "weapons" if isinstance(piece, Weapon) else "modifications"
            new.append(Document(ITEM, piece.name, {key: plain(piece)}))
    if len(known) > MAX_LONG_LIST or sum(map(len, known)) > MAX_BYTES // 2:
        raise UserError("catalogue_full", most=MAX_LONG_LIST, megabytes=MAX_BYTES // 2_000_000)
    library.documents.save_all(new)
    return len(new)


def catalogue_text(library: Library) -> str:
    """The group's own items. Everyone has the others."""
    pieces = [item.piece for item in groups_items(library)]
    lists = {key: [p for p in pieces if isinstance(p, kind)] for key, kind in _LISTS.items()}
    data = {"kind": CATALOGUE, "format": FORMAT, **plain(lists)}
    return tomli_w.dumps(data, multiline_strings=True)


def is_catalogue(data: Any) -> bool:
    return isinstance(data, Mapping) and squash(str(value_under(data, "kind"))) == CATALOGUE


def read_catalogue(data: Any, source: str) -> list[Fitting]:
    reader: Reader = sheet_reader()
    table = reader.keyed(("kind", "format", *_LISTS), data, ())
    check_format(reader, table.get("format"), ())
    lists = [
        reader.sequence(kind, table.get(key), (key,), MAX_LONG_LIST) for key, kind in _LISTS.items()
    ]
    if reader.failed:
        raise InputError(reader.problems, source)
    return [piece for pieces in lists for piece in pieces]

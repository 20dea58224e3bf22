"""Putting items on a zoid and taking them off. Each function gives a changed copy."""

from dataclasses import replace
from typing import Any

from rules.zoids.modification import Modification
from rules.zoids.zoid import Weapon, Zoid, fitted
from sheets.campaign.workshop.catalogue import Fitting
from sheets.files.limits import MAX_ITEMS, MAX_LINE
from sheets.ids import item_id, new_id
from sheets.problems import UserError
from sheets.text import unused


def _list_of(piece: Fitting) -> str:
    return "weapons" if isinstance(piece, Weapon) else "modifications"


def _with_list(zoid: Zoid, key: str, items: Any) -> Zoid:
    changes: dict[str, Any] = {key: tuple(items)}
    return replace(zoid, **changes)


def added(zoid: Zoid, piece: Fitting, wanted_id: str = "") -> Zoid:
    """It goes last in its list, with a name and an id that no other there has."""
    own = getattr(zoid, _list_of(piece))
    if len(own) >= MAX_ITEMS:
        raise UserError("too_many_rows", most=MAX_ITEMS)
    name = unused(piece.name[: MAX_LINE - 4].strip(), {other.name for other in own}, " ")
    is_free = wanted_id and all(other.id != wanted_id for other in own)
    piece = replace(piece, name=name, id=wanted_id if is_free else new_id())
    return _with_list(zoid, _list_of(piece), (*own, piece))


def find(zoid: Zoid, piece: Fitting) -> Fitting | None:
    return next((own for own in getattr(zoid, _list_of(piece)) if own.id == piece.id), None)


def pieces(zoid: Zoid) -> list[Fitting]:
    return [*zoid.weapons, *zoid.modifications]


def is_put_away(piece: Fitting) -> bool:
    return piece.stowed if isinstance(piece, Weapon) else not piece.active


def is_destroyed(zoid: Zoid, piece: Fitting) -> bool:
    wear = getattr(zoid.condition, _list_of(piece)).get(piece.id)
    return bool(wear and wear.destroyed)


def fitted_to(zoid: Zoid, piece: Fitting) -> list[Modification]:
    """The modifications attached to this weapon, which move with it."""
    return [m for m in zoid.modifications if isinstance(piece, Weapon) and m.weapon == piece.name]


def removed(zoid: Zoid, piece: Fitting) -> Zoid:
    for gone in (piece, *fitted_to(zoid, piece)):
        key = _list_of(gone)
        zoid = _with_list(zoid, key, (own for own in getattr(zoid, key) if own.id != gone.id))
    return replace(zoid, condition=fitted(zoid.condition, zoid))


def replaced(zoid: Zoid, piece: Fitting) -> Zoid:
    key = _list_of(piece)
    return _with_list(
        zoid, key, (piece if own.id == piece.id else own for own in getattr(zoid, key))
    )


def _received(source: Zoid, onto: Zoid, piece: Fitting) -> Zoid:
    """Add the piece to `onto`, keeping its spent rounds and destroyed state from `source`."""
    onto, key = added(onto, piece, item_id(source.id, piece.id)), _list_of(piece)
    if (wear := getattr(source.condition, key).get(piece.id)) is None:
        return onto
    worn: dict[str, Any] = {key: {**getattr(onto.condition, key), getattr(onto, key)[-1].id: wear}}
    return replace(onto, condition=replace(onto.condition, **worn))


def moved(source: Zoid, onto: Zoid, piece: Fitting, placed: Fitting) -> tuple[Zoid, Zoid]:
    """Move a piece between zoids. `placed` is the piece with its mount on `onto` filled in."""
    onto = _received(source, onto, placed)
    for own in fitted_to(source, piece):
        part = own.part if onto.find_part(own.part) else ""
        onto = _received(source, onto, replace(own, weapon=onto.weapons[-1].name, part=part))
    return removed(source, piece), onto

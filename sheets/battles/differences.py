"""What differs between two sheets, or two states of a battle, one line for each value."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.zoids.zoid import PartDamage, WeaponWear, Zoid
from sheets.audience import secrets_of, shared
from sheets.battles.narration import unit_name
from sheets.battles.result import unit_result
from sheets.files.reading import shown
from sheets.files.writing import plain
from sheets.kinds import Sheet
from sheets.text import unused
from sheets.wording import has_wording, say

_WORDED = ("status", "fate")
_PIECES = ("parts", "weapons", "modifications")
_UNITS = ("pinned_by", "gripped_by")


def battle_differences(old: Any, new: Any) -> list[str]:
    def summary(battle: Any, unit_id: str) -> dict[str, Any] | None:
        if unit_id not in battle.units:
            return None
        values = unit_result(battle.units[unit_id])
        values["fate"] = values.pop("pilot", None)
        values |= {key: say(f"{key}.{values[key]}") for key in _WORDED if values[key]}
        values |= {key: unit_name(battle, values[key]) for key in _UNITS if values.get(key)}
        return {**values.pop("parts", {}), **values.pop("stats", {}), **values}

    lines = list(_differences(old.turn, new.turn, (say("field.turn"),), {}))
    for unit_id, unit in {**old.units, **new.units}.items():
        lines += _differences(summary(old, unit_id), summary(new, unit_id), (unit.name,), {})
    return lines


def differences(old: Sheet, new: Sheet) -> list[str]:
    """One line for each value that differs. Changed secrets get one line, without the values."""
    secret = [say("secrets.changed")] if secrets_of(old) != secrets_of(new) else []
    old, new = shared(old), shared(new)
    names = {
        piece.id: piece.name
        for sheet in (new, old)
        for key in _PIECES
        for piece in getattr(sheet, key, ())
    }
    before, after = _comparable(old), _comparable(new)
    for key in ("parts", "weapons") if isinstance(old, Zoid) and isinstance(new, Zoid) else ():
        # A piece on only one sheet is reported as added or removed, without its damage.
        both = before["condition"][key].keys() & after["condition"][key].keys()
        for harm in (before["condition"], after["condition"]):
            harm[key] = {piece: damage for piece, damage in harm[key].items() if piece in both}
    lines = list(_differences(before, after, (), names))
    return (lines or ([say("imported.reordered")] if old != new else [])) + secret


def _comparable(sheet: Sheet) -> dict[str, Any]:
    """The sheet as plain data. Abilities and ledger rows have no ids, so are keyed by name."""
    data: dict[str, Any] = plain(sheet)
    for key, blank in (("parts", PartDamage()), ("weapons", WeaponWear())) * isinstance(
        sheet, Zoid
    ):
        unharmed = {piece["id"]: plain(blank) for piece in data[key]}
        data["condition"][key] = unharmed | data["condition"][key]
    for key, naming in (("abilities", ("name",)), ("ledger", ("date", "title"))):
        rows: dict[str, Any] = {}
        for row in data.get(key, ()):
            name = " ".join(filter(None, (row[word] for word in naming))) or "-"
            name += f" ({row['money']:+,})" if row.get("money") else ""
            rows[unused(name, rows, " #")] = {"name": name, **row}
        data[key] = rows
    return data


def _differences(
    old: Any, new: Any, labels: tuple[str, ...], names: Mapping[str, str]
) -> Iterator[str]:
    old, new = _keyed(old), _keyed(new)
    if old == new or (old in (None, {}, []) and new in (None, {}, [])):
        return
    if not isinstance(old, Mapping) and not isinstance(new, Mapping):
        yield f"{' / '.join(labels)}: {_value(old)} -> {_value(new)}"
        return
    whole_piece = isinstance(old or new, Mapping) and "name" in (old or new) and not (old and new)
    if whole_piece:
        change = say("imported.piece_added" if new else "imported.piece_removed")
        yield f"{' / '.join(labels)}: {change}"
        return
    if not all(isinstance(side or {}, Mapping) for side in (old, new)):
        yield f"{' / '.join(labels)}: {_value(old)} -> {_value(new)}"
        return
    of_pieces = labels[-1:] in [(say(f"field.{key}"),) for key in _PIECES]
    for key in {**(old or {}), **(new or {})}:
        label = say(f"field.{key}") if has_wording(f"field.{key}") else key
        if labels[-1:] == (say("field.profile"),) and has_wording(f"profile_heading.{key}"):
            label = say(f"profile_heading.{key}")
        label = names.get(key, label) if of_pieces else label
        yield from _differences((old or {}).get(key), (new or {}).get(key), (*labels, label), names)


def _keyed(value: Any) -> Any:
    """Parts and weapons by id, so that one more of them does not shift all the others."""
    pieces = isinstance(value, list) and all(isinstance(v, dict) and "id" in v for v in value)
    return {str(piece["id"]): piece for piece in value} if pieces and value else value


def _value(value: Any) -> str:
    if isinstance(value, bool):
        return say("word.yes" if value else "word.no")
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    return "-" if value in (None, "") else shown(value)

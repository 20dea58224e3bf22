"""What differs between two copies of a sheet, in words. Of a secret they say only that it does."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.zoids.pilot import Fate, Pilot
from sheets.audience import says_secret, secrets_of, shared
from sheets.cells import ITEM_TABLES, TABLES, Cells, cells_of
from sheets.files.reading import shown
from sheets.ids import derived_id
from sheets.kinds import Sheet
from sheets.merging import ABSENT, Conflict, Path
from sheets.wording import has_wording, listing, say

_MOST_NAMED = 4


def changed_values(old: Any, new: Any, path: Path = ()) -> Iterator[tuple[Path, Any, Any]]:
    """A row that only one of them has is one value."""
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in {**old, **new}:
            yield from changed_values(old.get(key, ABSENT), new.get(key, ABSENT), (*path, key))
    elif old != new:
        yield path, old, new


def field_label(key: str) -> str:
    return say(f"field.{key}") if has_wording(f"field.{key}") else key


def value_text(value: Any) -> str:
    if isinstance(value, bool):
        return say("word.yes" if value else "word.no")
    if isinstance(value, Mapping):
        value = [f"{field_label(key)} {value_text(item)}" for key, item in value.items()]
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    if value in (None, "", ABSENT):
        return "-"
    return f"{value:,}" if isinstance(value, int) else shown(value)


def _amounts(money: int, experience: int) -> list[str]:
    figures = {"pay" if money > 0 else "spent": money, "experience": experience}
    return [say(f"change.{key}", amount=f"{n:+,}") for key, n in figures.items() if n]


def _row_name(row: Cells) -> str:
    return row.get("name") or " ".join(filter(None, (row["date"], row["title"]))) or "-"


class _Words:
    """Names the places and the values in some copies of one sheet."""

    def __init__(self, *sheets: Sheet) -> None:
        self._sheets, self.cells = sheets, [cells_of(sheet) for sheet in sheets]

    def row(self, table: str, key: str) -> str:
        rows = (cells[table][key] for cells in self.cells if key in cells[table])
        return next(map(_row_name, rows), key)

    def place(self, path: Path) -> list[str]:
        if path[0] == "condition":
            path = path[1]
            of_a_piece = [self.row(*path[:2])] if len(path) == 3 else map(field_label, path[:-1])
            return [*of_a_piece, field_label(path[-1])]
        labels = list(map(field_label, path))
        if path[0] in TABLES and path[1:]:
            labels[1] = self.row(*path[:2])
        if path[0] == "profile" and path[1:] and has_wording(f"profile_heading.{path[1]}"):
            labels[1] = say(f"profile_heading.{path[1]}")
        return labels

    def value(self, path: Path, value: Any) -> str:
        if path == ("picture",):
            return f"{say('field.picture')} #{derived_id(value)[:4]}" if value else "-"
        if path == ("pilot",):
            pairs = zip(self._sheets, self.cells, strict=True)
            return next(getattr(s, "pilot", "") for s, own in pairs if own["pilot"] == value) or "-"
        if path == ("condition", ("fate",)):
            return say(f"fate.{Fate.ABOARD if value is ABSENT else value}")
        if path[0] == "condition" and value is ABSENT:
            return value_text(False if path[1][-1] in ("wrecked", "destroyed", "dead") else 0)
        if path[0] in ITEM_TABLES and path[2:] in (("part",), ("weapon",)) and value:
            return self.row(f"{path[2]}s", value)
        return value_text(value)

    def changes(self) -> Iterator[tuple[Path, Any, Any]]:
        """From the first copy to the second. A piece that comes or goes takes its wear along."""
        for path, old, new in changed_values(self.cells[0], self.cells[1]):
            piece = path[1] if path[0] == "condition" and len(path[1]) == 3 else None
            if not piece or all(piece[1] in cells[piece[0]] for cells in self.cells):
                yield path, old, new


def _is_a_row(path: Path) -> bool:
    return len(path) == 2 and path[0] in TABLES


def _secret(old: Sheet, new: Sheet) -> list[str]:
    return [say("secrets.changed")] if secrets_of(old) != secrets_of(new) else []


def differences(old: Sheet, new: Sheet) -> list[str]:
    """One line for each value that differs."""
    words, lines = _Words(shared(old), shared(new)), []
    for path, before, after in words.changes():
        place = " / ".join(words.place(path))
        if path[0] == "condition" and path[1][0] == "losses":
            change = (0 if before is ABSENT else before) - (0 if after is ABSENT else after)
            lines.append(say("change.core_damage", name=field_label(path[1][1]), by=f"{change:+}"))
        elif _is_a_row(path):
            row = before if after is ABSENT else after
            if path[0] == "ledger" and (amounts := _amounts(row["money"], row["experience"])):
                place += f" ({listing(amounts)})"
            lines.append(f"{place}: {say('change.removed' if after is ABSENT else 'change.added')}")
        else:
            lines.append(f"{place}: {words.value(path, before)} -> {words.value(path, after)}")
    if not lines and shared(old) != shared(new):
        lines.append(say("imported.reordered"))
    return lines + _secret(old, new)


def _wear_phrases(words: _Words, changes: Sequence[tuple[Path, Any, Any]]) -> Iterator[str]:
    parts: dict[str, set[str]] = {"damaged": set(), "repaired": set()}
    for (_, path), old, new in changes:
        is_worse = path != ("fate",) and (0 if new is ABSENT else new) > (
            0 if old is ABSENT else old
        )
        if path[0] == "parts":
            parts["damaged" if is_worse else "repaired"].add(path[1])
            if path[2] == "wrecked" and is_worse:
                yield say("worse.wrecked", name=words.row(*path[:2]))
        elif path == ("fate",):
            yield words.value(("condition", path), new)
        else:
            what = "losses" if path[0] == "losses" else path[-1]
            name = words.row(*path[:2]) if len(path) == 3 else field_label(path[-1])
            yield say(f"{'worse' if is_worse else 'better'}.{what}", name=name)
    yield from (say(f"change.{how}", count=len(own)) for how, own in parts.items() if own)


def summary(old: Sheet, new: Sheet) -> list[str]:
    """The changes in a player's words, such as "damage to 3 parts" and "ECCM added"."""
    words = _Words(shared(old), shared(new))
    changes, rows, fields = list(words.changes()), dict[str, list[str]](), []
    wear = list(_wear_phrases(words, [c for c in changes if c[0][0] == "condition"]))[::-1]
    for path, before, after in changes:
        if path[0] in TABLES and path[0] != "ledger":
            how = "added" if before is ABSENT else "removed" if after is ABSENT else "changed"
            rows.setdefault(how if _is_a_row(path) else "changed", []).append(words.row(*path[:2]))
        elif path[0] not in ("condition", "ledger"):
            is_brief = path[0] in ("name", "pilot") or isinstance(after, int)
            values = {"old": words.value(path, before), "new": words.value(path, after)}
            fields.append(
                say(f"change.{'to' if is_brief else 'text'}", name=words.place(path)[-1], **values)
            )
    pieces = [
        say(f"change.names_{how}", names=_few(list(dict.fromkeys(names))))
        for how, names in rows.items()
    ]
    found = [*wear, *_ledger_phrases(old, new), *pieces, *fields, *_secret(old, new)]
    return list(dict.fromkeys(found)) or ([say("change.order")] if old != new else [])


def _few(names: Sequence[str]) -> str:
    more = [say("change.more", count=len(names) - _MOST_NAMED)] if names[_MOST_NAMED:] else []
    return listing([*names[:_MOST_NAMED], *more])


def _ledger_phrases(old: Sheet, new: Sheet) -> list[str]:
    if not (isinstance(old, Pilot) and isinstance(new, Pilot)) or old.ledger == new.ledger:
        return []
    before = {row.id: row.money for row in old.ledger}
    paid = sum(row.money for row in new.ledger if row.id not in before and row.money < 0)
    rest = new.money - old.money - paid
    gains = (
        _amounts(rest, 0) if rest > 0 else [say("change.money", amount=f"{rest:+,}")][: bool(rest)]
    )
    found = [*gains, *_amounts(paid, new.experience - old.experience)]
    return found or [say("change.text", name=say("field.ledger"))]


def sentence(phrases: Sequence[str]) -> str:
    text = listing(phrase.rstrip(".。") for phrase in phrases)
    return text[:1].upper() + text[1:]


def conflict_words(conflict: Conflict) -> tuple[str, str, str]:
    """Where it is, my value and theirs."""
    path, (base, mine, theirs) = conflict.path, conflict.copies
    words = _Words(mine, theirs, *filter(None, [base]))
    place = f"{mine.name}: {' / '.join(words.place(path))}"
    if path[0] == "secret_notes" or (path[0] in ("extra", "profile") and says_secret(path[1])):
        return place, say("secrets.changed"), say("secrets.changed")

    def text(value: Any) -> str:
        if not _is_a_row(path):
            return words.value(path, value)
        if value is ABSENT:
            return say("change.gone" if base else "change.not_there")
        was = words.cells[-1][path[0]].get(path[1], value)
        edits = changed_values(was, value, path)
        told = (f"{words.place(at)[-1]} {words.value(at, new)}" for at, _, new in edits)
        return listing(told) or say("change.there")

    return place, text(conflict.mine), text(conflict.theirs)


def conflict_lines(conflicts: Sequence[Conflict]) -> str:
    told = map(conflict_words, conflicts[:200])
    return "\n".join(f"  {say('merge.conflict', place=at, mine=a, theirs=b)}" for at, a, b in told)

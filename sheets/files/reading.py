"""Turns untyped data from a file, a script or an editor into the dataclasses of `rules`.

It tolerates spelling variants, collects every problem, and still returns a value built from the
valid fields, so that an editor can show its derived numbers while one field is wrong.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass
from datetime import date, time
from difflib import get_close_matches
from enum import StrEnum
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from rules.bounds import Bounds, Encoded, Prose
from rules.zoids.pilot import LedgerEntry
from sheets.audience import says_secret
from sheets.files.limits import MAX_ITEMS, MAX_LINE, MAX_LONG_LIST, MAX_PROSE
from sheets.files.pictures import checked_picture
from sheets.problems import Place, Problem
from sheets.text import (
    clean_line,
    clean_prose,
    grouped_number,
    in_tenths,
    means_nothing,
    whole_number,
)
from sheets.wording import fold, listing, translations

MAX_PROBLEMS = 1_000
INVALID: Any = object()
"""Marks a value that could not be read. Its problem has already been recorded."""

_LEAST_GROUPED = 99_999
_SEPARATORS = re.compile("[,;、,;/\n]")
_SPACING = re.compile(r"[\s_-]")
_MOST_SUGGESTED = 50
_TRUTH = {"true": True, "yes": True, "1": True, "はい": True}
_TRUTH |= {"false": False, "no": False, "0": False, "いいえ": False}

Special = Callable[["Reader", Any, Place], Any]


@lru_cache(maxsize=4096)
def squash(word: str) -> str:
    """Normalise a key or a known word for comparison, cutting off overlong input."""
    return _SPACING.sub("", fold(word[: 2 * MAX_LINE]))


@cache
def spellings(table: str, names: tuple[str, ...]) -> dict[str, str]:
    """A lookup from each normalised spelling, in either language, to its name."""
    found = {}
    for name in names:
        earlier = translations(f"once_called.{table}_{name}")
        for word in (*earlier.values(), *translations(f"{table}.{name}").values()):
            found[squash(word)] = name
    return found | {squash(name): name for name in names}


def wording_table(enum: type[StrEnum]) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", enum.__name__).lower()


@cache
def _words_of(enum: type[StrEnum]) -> tuple[str, tuple[str, ...]]:
    return wording_table(enum), tuple(member.value for member in enum)


def hints_of(cls: type) -> dict[str, Any]:
    return _hints_of(cls)


@cache
def _hints_of(cls: type) -> dict[str, Any]:
    hints = get_type_hints(cls, include_extras=True)
    return {field.name: hints[field.name] for field in fields(cls)}


@cache
def _fields_of(cls: type) -> list[tuple[str, Any, bool, bool]]:
    """Each field's name and type, whether it is required, and whether it is a list."""
    required = {f.name for f in fields(cls) if f.default is MISSING is f.default_factory}
    return [
        (n, hint, n in required, get_origin(hint) is tuple) for n, hint in hints_of(cls).items()
    ]


def most_rows(row_type: object) -> int:
    return MAX_LONG_LIST if row_type is LedgerEntry else MAX_ITEMS


def shown(raw: object) -> str:
    text = clean_line(str(raw)[:MAX_PROSE])
    return text if len(text) <= 40 else text[:39] + "…"


def is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and not raw.strip())


class Reader:
    def __init__(
        self, special: Mapping[type, Special] | None = None, *, blank_is_default: bool = True
    ) -> None:
        self.problems: list[Problem] = []
        self._special = special or {}
        self._unknowns = 0
        self._blank_is_default = blank_is_default

    @property
    def failed(self) -> bool:
        return any(not problem.warning for problem in self.problems)

    def in_turn(self, items: Iterable[Any]) -> Iterator[tuple[int, Any]]:
        """Like `enumerate`, but stops once there are too many errors."""
        for numbered in enumerate(items):
            if len(self.problems) > MAX_PROBLEMS and not self.problems[-1].warning:
                return
            yield numbered

    def fail(self, place: Place, code: str, **facts: object) -> Any:
        self.problems.append(Problem(place, code, facts))
        return INVALID

    def warn(self, place: Place, code: str, **facts: object) -> None:
        self.problems.append(Problem(place, code, facts, warning=True))

    def unknown(self, place: Place, code: str, word: str, known: Mapping[str, str]) -> Any:
        """Record an unknown key or value, suggesting the nearest known one."""
        self._unknowns += 1
        # Comparing is slow, and a message shows only the first few problems.
        rivals = list(known) if self._unknowns <= _MOST_SUGGESTED else []
        if code == "unknown_key" and says_secret(word):
            rivals = [rival for rival in rivals if says_secret(rival)]
            if rivals:
                return self.fail(place, f"{code}_near", value=shown(word), nearest=known[rivals[0]])
        if rivals and (nearest := get_close_matches(squash(word)[:60], rivals, 1, 0.5)):
            return self.fail(place, f"{code}_near", value=shown(word), nearest=known[nearest[0]])
        choices = listing(dict.fromkeys(known.values()))
        return self.fail(place, code, value=shown(word), choices=choices)

    def read(self, hint: Any, raw: Any, place: Place = ()) -> Any:
        if hint is str:
            return self.text(raw, place)
        if (origin := get_origin(hint)) is Annotated:
            if isinstance(mark := hint.__metadata__[0], Prose):
                return self.text(raw, place, clean_prose, MAX_PROSE)
            if isinstance(mark, Encoded):
                picture = checked_picture(raw) if isinstance(raw, str) and raw else None
                return picture or ("" if is_blank(raw) else self.fail(place, "not_a_picture"))
            return self.number(raw, place, mark)
        arguments = get_args(hint)
        if origin in (Union, UnionType):
            return self._either(arguments, raw, place)
        if origin is tuple:
            return self.sequence(arguments[0], raw, place, most_rows(arguments[0]))
        if origin is Mapping:
            return self._mapping(arguments[1], raw, place)
        if hint in self._special:
            return self._special[hint](self, raw, place)
        if hint is Any:
            return self._anything(raw, place)
        if hint is bool:
            return self._truth(raw, place)
        if hint is int:
            return self.number(raw, place, Bounds(-(2**63), 2**63 - 1))
        if issubclass(hint, StrEnum):
            word = self.one_of(*_words_of(hint), raw, place)
            return word if word is INVALID else hint(word)
        return self.record(hint, raw, place)

    def number(self, raw: Any, place: Place, bounds: Bounds) -> Any:
        value = raw
        if bounds.tenths and not is_blank(raw):
            if (value := in_tenths(raw)) is None:
                return self.fail(place, "not_tenths", value=shown(raw))
        elif isinstance(raw, str):
            value = grouped_number(raw) if bounds.high > _LEAST_GROUPED else whole_number(raw)
        elif isinstance(raw, float) and raw.is_integer():
            value = int(raw)
        if value is None and is_blank(raw):
            return self.fail(place, "required")
        if not isinstance(value, (int, float) if bounds.tenths else int) or isinstance(value, bool):
            return self.fail(place, "not_a_number", value=shown(raw))
        if not bounds.low <= value <= bounds.high:
            return self.fail(place, "out_of_range", low=bounds.low, high=bounds.high)
        if bounds.usual and not bounds.usual[0] <= value <= bounds.usual[1]:
            self.warn(place, "unusual", low=bounds.usual[0], high=bounds.usual[1])
        return value

    def text(
        self, raw: Any, place: Place, clean: Callable[[str], str] = clean_line, most: int = MAX_LINE
    ) -> Any:
        if isinstance(raw, bool) or not isinstance(raw, (str, int, float, date)):
            return self.fail(place, "not_text")
        text = clean(str(raw))
        return text if len(text) <= most else self.fail(place, "too_long", most=most)

    def one_of(self, table: str, names: Iterable[str], raw: Any, place: Place) -> Any:
        known = spellings(table, tuple(names))
        if is_blank(raw):
            return self.fail(place, "required")
        return known.get(squash(str(raw))) or self.unknown(place, "unknown_value", str(raw), known)

    def keyed(self, names: Iterable[str], raw: Any, place: Place) -> Any:
        """Read a table, correcting the spelling of its keys to that in `names`."""
        if not isinstance(raw, Mapping):
            return self.fail(place, "not_a_table")
        known = spellings("field", tuple(names))
        table: dict[str, Any] = {}
        if len(raw) > MAX_ITEMS:
            self.fail(place, "too_many", most=MAX_ITEMS)
            return table
        for key, value in raw.items():
            name = known.get(squash(str(key)))
            if name is None:
                self.unknown(place, "unknown_key", str(key), known)
            elif name in table:
                self.fail(place, "repeated_key", value=name)
            else:
                table[name] = value
        return table

    def record(self, cls: type, raw: Any, place: Place) -> Any:
        table = self.keyed(hints_of(cls), raw, place)
        if table is INVALID:
            return INVALID
        values, is_whole = {}, True
        for name, hint, required, is_list in _fields_of(cls):
            given = table.get(name)
            if given is None and not required:
                continue
            # A blank list is an empty one, which need not be the default.
            if is_blank(given) and (required or (self._blank_is_default and not is_list)):
                value = self.fail((*place, name), "required") if required else INVALID
            else:
                value = self.read(hint, given, (*place, name))
                if required and value == "":
                    self.fail((*place, name), "required")
            if value is INVALID and required:
                value = _stand_in(hint)
                is_whole &= value is not INVALID
            if value is not INVALID:
                values[name] = value
        return cls(**values) if is_whole else INVALID

    def _either(self, choices: tuple[Any, ...], raw: Any, place: Place) -> Any:
        kinds = [choice for choice in choices if choice is not NoneType]
        if NoneType in choices and (
            is_blank(raw) or (str not in kinds and isinstance(raw, str) and means_nothing(raw))
        ):
            return None
        if isinstance(raw, list | tuple) and (
            lists := [k for k in kinds if get_origin(k) is tuple]
        ):
            return self.read(lists[0], raw, place)
        wordy = str in kinds and isinstance(raw, str) and whole_number(raw) is None
        return self.read(str if wordy else kinds[0], raw, place)

    def sequence(self, item_hint: Any, raw: Any, place: Place, most: int) -> Any:
        simple = not is_dataclass(item_hint)
        if isinstance(raw, str) and simple:
            raw = [item for item in _split(item_hint, raw) if item.strip()]
        elif isinstance(raw, int) and simple:
            raw = [raw]
        elif is_blank(raw):
            raw = []
        if not isinstance(raw, list | tuple):
            return self.fail(place, "not_a_list")
        if len(raw) > most:
            return self.fail(place, "too_many", most=most)
        items = [self.read(item_hint, item, (*place, index)) for index, item in self.in_turn(raw)]
        return tuple(item for item in items if item is not INVALID and item != "")

    def _mapping(self, value_hint: Any, raw: Any, place: Place) -> Any:
        if not isinstance(raw, Mapping):
            return self.fail(place, "not_a_table")
        if len(raw) > MAX_ITEMS:
            return self.fail(place, "too_many", most=MAX_ITEMS)
        table = {}
        for _, (raw_key, raw_value) in self.in_turn(raw.items()):
            key = self.text(raw_key, place)
            if key is INVALID or raw_value is None:
                continue
            if not key:
                self.fail(place, "blank_key")
            elif key in table:
                self.fail(place, "repeated_key", value=key)
            elif (value := self.read(value_hint, raw_value, (*place, key))) is not INVALID:
                table[key] = value
        return table

    def _anything(self, raw: Any, place: Place) -> Any:
        """Read free-form data: anything that both TOML and JSON can hold."""
        if isinstance(raw, Mapping):
            return self._mapping(Any, raw, place)
        if isinstance(raw, list | tuple):
            items = [self._anything(item, (*place, index)) for index, item in self.in_turn(raw)]
            return [item for item in items if item is not INVALID]
        if isinstance(raw, date | time):
            return raw.isoformat()
        if isinstance(raw, str):
            return self.text(raw, place, clean_prose, MAX_PROSE)
        if raw is None or (isinstance(raw, float) and not math.isfinite(raw)):
            return self.fail(place, "not_storable", value=shown(raw))
        return raw if isinstance(raw, bool | float) else self.read(int, raw, place)

    def _truth(self, raw: Any, place: Place) -> Any:
        truth = _TRUTH.get(fold(str(raw)))
        return self.fail(place, "not_yes_or_no", value=shown(raw)) if truth is None else truth


def _split(item_hint: Any, text: str) -> list[str]:
    """Split text into items: free text by line, and numbers or known words by separator."""
    if item_hint is str:
        return text.splitlines()
    if get_origin(item_hint) is Annotated:
        return _SEPARATORS.sub(" ", text).split()
    return _SEPARATORS.split(text)


def _stand_in(hint: Any) -> Any:
    if hint is str:
        return ""
    if isinstance(hint, type) and issubclass(hint, StrEnum):
        return list(hint)[-1]
    return INVALID

"""Every word that users see, in English and Japanese, from `data/wording/`."""

import locale
import os
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

LANGUAGES = ("en", "ja")

_chosen = "en"
_override: ContextVar[str | None] = ContextVar("language", default=None)


class _Counting(Formatter):
    """`{hexes:hex/hexes}` gives "1 hex" or "3 hexes"."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if "/" not in format_spec:
            return format(value, format_spec)
        one, many = format_spec.split("/")
        return f"{value} {one if value == 1 else many}"


_FORMATTER = _Counting()


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """All the wording: each `table.key` with its text in each language."""
    return {
        f"{table}.{key}": texts
        for file in files("data").joinpath("wording").iterdir()
        for table, entries in tomllib.loads(file.read_text(encoding="utf-8")).items()
        for key, texts in entries.items()
    }


def translations(key: str) -> dict[str, str]:
    """The text of `table.key` in each language; nothing if there is no such key."""
    return catalogue().get(key, {})


def language() -> str:
    return _override.get() or _chosen


def set_language(code: str) -> None:
    global _chosen
    _chosen = code


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Use another language for a moment, as an export may."""
    token = _override.set(code or language())
    try:
        yield
    finally:
        _override.reset(token)


def locale_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "ja" if name.lower().startswith("ja") else "en"


def say(key: str, /, **values: object) -> str:
    if not (texts := translations(key)):
        raise KeyError(key)
    return _FORMATTER.vformat(texts[language()], (), values)


def has_wording(key: str) -> bool:
    return bool(translations(key))


def listing(items: Iterable[object]) -> str:
    return say("word.comma").join(map(str, items))


def fold(text: str) -> str:
    """Normalise a name for searching and comparing, ignoring width, case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())

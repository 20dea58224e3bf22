"""From a file on disk to plain data, whatever encoding it was saved in."""

import codecs
import json
import logging
import re
import tomllib
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from sheets.files.limits import LONG_TEXT, MAX_BYTES, check_marks
from sheets.files.reading import spellings, squash
from sheets.problems import UserError, os_cause
from sheets.text import narrow

MAX_DEPTH = 16
ENCODINGS = ("iso-2022-jp", "utf-8", "cp932", "windows-1252")
"""Tried in this order. Guessing by statistics goes wrong on short Japanese files."""

_HOLDERS = (dict, list)
_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"
_FENCED = re.compile(r"```\w*\n(.*)```", re.DOTALL)
_ODD_SPACES = "\u00a0\u3000"
_STRING_OR_ODD_SPACE = re.compile(
    r"""("{3}(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|'{3}.*?(?:'{3,5}|\Z)"""
    r"""|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#[^\n]*)"""
    f"|[{_ODD_SPACES}]",
    re.DOTALL,
)
_DOTTY_LINE = re.compile(rf"^(?:[^.\n]*+\.){{{MAX_DEPTH}}}", re.MULTILINE)
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_DEPTH}}}")


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise UserError("is_a_folder", file=path)
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise UserError("no_such_file", file=path) from None
    except (OSError, ValueError) as error:
        raise UserError("unreadable", file=path, cause=os_cause(error)) from None
    if len(content) > MAX_BYTES:
        raise UserError("too_large", file=path, megabytes=MAX_BYTES // 1_000_000)
    return content


def decoded(content: bytes, source: str, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    from bs4.dammit import UnicodeDammit

    if content in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "", "utf-8"
    if encoding:
        try:
            used = _codec_called(encoding)
            text = content.decode(used)
        except (LookupError, ValueError):
            raise UserError("not_in_encoding", file=source, name=encoding) from None
    else:
        logging.getLogger("bs4.dammit").disabled = True  # Its log would repeat our error.
        # Python's ISO-2022-JP would accept any bytes that follow a colour code.
        read = UnicodeDammit(content, user_encodings=ENCODINGS[not content.isascii() :])
        if read.contains_replacement_characters:
            raise UserError("bad_encoding", file=source)
        text, used = read.unicode_markup or "", read.original_encoding or ""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text, "utf-8" if text.isascii() and not encoding else used


def _codec_called(name: str) -> str:
    """People say Shift_JIS and mean Windows' form of it, which also has ① and 髙."""
    is_shift_jis = re.fullmatch(r"x?(shift|s|シフト)jis|windows31j", squash(name))
    return "cp932" if is_shift_jis else name.strip().lower()


def decode(content: bytes, source: str) -> str:
    return decoded(content, source)[0]


def _unpasted(text: str) -> str:
    """Remove what a chat or an IME adds: a code fence, and odd spaces outside the strings."""
    if fenced := _FENCED.fullmatch(text.strip()):
        text = "\n" + fenced[1]
    if not any(space in text for space in _ODD_SPACES):
        return text
    return _STRING_OR_ODD_SPACE.sub(lambda found: found[1] or " ", text)


def _has_deep_key(text: str) -> bool:
    """Whether a dotted key is too long for tomllib, whose cost grows with its square."""
    return bool(_DOTTY_LINE.search(text) and _DEEP_KEY.search(_STRING_OR_ODD_SPACE.sub("s", text)))


def _names_a_kind(text: str) -> bool:
    """Whether the text may contain a `kind` or `system` key, possibly JSON-escaped."""
    words = "|".join([*spellings("field", ("kind", "system")), r"\\u[0-9a-f]{4}"])
    return bool(re.search(rf"""(?:{words})["'\s]*[=:]""", narrow(text).casefold()))


def parse(text: str, source: str) -> Any:
    """Parse TOML or JSON, told apart by the content because file names are often wrong."""
    text = _unpasted(text.lstrip("\ufeff"))
    opening = "".join(text[:200].split())
    is_json = opening.startswith(("{", "[{", "//", "/*")) or opening == "[]"
    if not opening:
        raise UserError("empty_file", file=source)
    if len(text) > LONG_TEXT and not _names_a_kind(text):
        raise UserError("not_ours", file=source)
    if not is_json and _has_deep_key(text):
        raise UserError("too_deep", file=source)

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, value in pairs:
            if key in table:
                raise UserError("repeated_key", file=source, key=key)
            table[key] = value
        return table

    try:
        data = (
            json.loads(text, object_pairs_hook=without_repeats) if is_json else tomllib.loads(text)
        )
        printed = repr(data)  # TOML allows a hexadecimal number too long for Python to print.
    except RecursionError:
        raise UserError("too_deep", file=source) from None
    except ValueError as error:
        syntax = "JSON" if is_json else "TOML"
        raise UserError("bad_syntax", file=source, syntax=syntax, cause=error) from None
    if _deeper_than(data, MAX_DEPTH):
        raise UserError("too_deep", file=source)
    check_marks(printed, source)
    return data


def _deeper_than(data: Any, levels: int) -> bool:
    holders = [data] if isinstance(data, _HOLDERS) else []
    for _ in range(levels):
        inside = chain.from_iterable(h.values() if isinstance(h, dict) else h for h in holders)
        holders = [value for value in inside if isinstance(value, _HOLDERS)]
    return bool(holders)


def load(path: Path) -> Any:
    return load_as(path)[0]


def load_as(path: Path, encoding: str | None = None) -> tuple[Any, str]:
    """The file's data, and the encoding of its text, which is blank for a workbook."""
    content, source = read_bytes(path), str(path)
    if content.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise UserError("not_a_workbook", file=source)
    if content.startswith(_ZIP):
        from sheets.files.spreadsheet.workbook import workbook_rows

        return _tabulated(workbook_rows(content, source), source), ""
    text, used = decoded(content, source, encoding)
    try:
        return _data_in(text, source, path.suffix.lower()), used
    except UserError as error:
        if error.code not in ("bad_syntax", "no_header", "not_ours", "open_quote"):
            raise
        if "\0" in text or used == encoding == "utf-16":
            raise UserError("maybe_utf_16", cause=error) from None
        if used.startswith("utf"):
            raise
        raise UserError("maybe_misread", cause=error, name=used) from None


def _data_in(text: str, source: str, suffix: str) -> Any:
    try:
        return parse(text, source)
    except UserError as error:
        if error.code not in ("bad_syntax", "too_deep", "not_ours") or suffix in (".toml", ".json"):
            raise
        not_toml_or_json = error
    from sheets.files.spreadsheet.delimited import csv_rows, has_header

    check_marks(text, source)
    if suffix not in (".csv", ".tsv", ".xlsx") and not has_header(text, source):
        raise not_toml_or_json
    return _tabulated([csv_rows(text, source)], source)


def _tabulated(worksheets: Any, source: str) -> Any:
    from sheets.files.spreadsheet.gathering import gather

    data = gather(worksheets, source)
    if _deeper_than(data, MAX_DEPTH + 1):
        raise UserError("too_deep", file=source)
    return data


EXTENSIONS = (".toml", ".json", ".csv", ".tsv", ".xlsx")


def files_under(paths: Sequence[Path]) -> Iterator[Path]:
    """The paths, with each folder replaced by the importable files directly in it."""
    for path in paths:
        try:
            inside = sorted(path.iterdir()) if path.is_dir() else None
        except OSError as error:
            raise UserError("unreadable", file=path, cause=os_cause(error)) from None
        if inside is None:
            yield path
        elif found := [
            f for f in inside if f.suffix.lower() in EXTENSIONS and f.name[0] not in ".~"
        ]:
            yield from found
        else:
            raise UserError("empty_folder", file=path)

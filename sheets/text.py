"""Users' text, made safe to store and show, and numbers as people type them."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache

# Colour codes, control characters, direction overrides, lone surrogates, and what XML forbids.
_UNSAFE = re.compile(
    "\x1b\\[[0-9;]*m|"
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LINE_BREAK = re.compile("\r\n|[\r\u2028\u2029]")
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,18})(?:[.,]0{1,2})?", re.ASCII)
# Shift_JIS has its yen sign where ASCII has the backslash.
_CURRENCY = re.compile(r"[¥$€£\\円]|ゴールド|(?<![a-z])(gp?|gold|cr|yen|jpy)(?![a-z])", re.I)
_SIGNED = re.compile(r"([-▲△(]|\+?)([^-()]+)([-)]?)")
# 30.000 could be thirty or thirty thousand, so dots must be followed by a decimal comma.
_GROUPED = re.compile(r"(\d{1,3}(?:[,' ]\d{3})+)(?:\.00?)?|(\d{1,3}(?:\.\d{3})+),00?", re.ASCII)
_MYRIADS = re.compile(r"(\d{1,6})(?:\.(\d{1,4})万|万(\d{0,4}))", re.ASCII)
_TENTHS = re.compile(r"([+-]?(?:\d{1,18}|(?=\.)))(?:[.,](\d)0?)?", re.ASCII)
_ENTRIES = re.compile("[,;、\uff0c\uff1b\n]")
_NAMED_NUMBER = re.compile(
    r"(.*?[^\s:\uff1a=(\uff08\[])"
    r"(?:[\s:\uff1a=(\uff08\[]+(?:Lv?\.?)?|(?=[+\uff0b\d])|(?<![a-zA-Z])(?=[-\u2212\uff0d]))"
    r"(?<![-\d.])([-+\u2212\uff0b\uff0d]?\d+(?:\.\d)?)\s?[)\uff09\]]?"
)
_NOTHING = re.compile(
    "[-\u2010-\u2015\u2500\u2501]{1,3}|none|nothing|nil|n[/.]a|(特に)?(なし|ナシ|無し?)"
)
_HAND_NUMBERED = re.compile(r"[A-Za-z]{0,2}[-.#]?\d{1,4}")
# After kana, ー lengthens a vowel. Anywhere else it is the minus key under an IME.
_MINUS_SIGN = re.compile("[−‐–]|(?<![ぁ-ヺ])ー")
# Only Latin accents: the marks that turn ハ into バ make another word.
_ACCENTS = re.compile("[\u0300-\u036f]")
_SAME_LETTERS = str.maketrans("øłđı", "oldi") | {
    n + 0x60: n for n in range(ord("ぁ"), ord("ゖ") + 1)
}
_NUMBER = re.compile("0*([0-9]+)")


def clean_prose(text: str) -> str:
    if text.isprintable():
        return text.strip()
    return _UNSAFE.sub("", _LINE_BREAK.sub("\n", text)).replace("\t", " ").strip()


def clean_line(text: str) -> str:
    return clean_prose(text).replace("\n", " ")


def narrow(text: str) -> str:
    """Convert full-width letters, digits and signs to ASCII."""
    return text if text.isascii() else _MINUS_SIGN.sub("-", unicodedata.normalize("NFKC", text))


def means_nothing(text: str) -> bool:
    """Whether the text is a dash or a word that people type to mean an empty cell."""
    return len(text) < 12 and bool(_NOTHING.fullmatch(narrow(text).strip(" ().。¥$").casefold()))


def is_hand_numbered(given_id: str) -> bool:
    """Whether it is an id like 1 or P-02, which another file may reuse for a different sheet."""
    return bool(_HAND_NUMBERED.fullmatch(narrow(given_id[:20])))


@lru_cache(maxsize=1024)  # A spreadsheet has the same few numbers over and over.
def whole_number(text: str) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(narrow(text).strip())
    return int(match[1]) if match else None


def slug(name: str, fallback: str) -> str:
    """Letters and digits of any script, joined by hyphens: fit for an id or a file name."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())
    return "-".join(words)[:48].strip("-") or fallback


def unused(wanted: str, taken: Container[str], separator: str = "-") -> str:
    candidate, number = wanted, 1
    while candidate in taken:
        number += 1
        candidate = f"{wanted}{separator}{number}"
    return candidate


def search_key(text: str) -> str:
    """Text as a search compares it: whatever its width, case, accents and kind of kana."""
    if text.isascii():
        return " ".join(text.lower().split())
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return " ".join(unicodedata.normalize("NFC", bare).translate(_SAME_LETTERS).split())


def matches(query: str, text: str) -> bool:
    key = search_key(text)
    return all(word in key for word in search_key(query).split())


def begins_with(query: str, text: str) -> bool:
    return search_key(text).startswith(search_key(query))


def sort_key(name: str) -> str:
    """Orders "Unit 2" before "Unit 10", by putting each number's length in front of it."""
    return _NUMBER.sub(lambda digits: f"{len(digits[1]):03}{digits[1]}", search_key(name))


def grouped_number(text: str) -> int | None:
    """Parse an integer, also in money formats: ¥30,000, (9,000), ▲9,000円 or 3万."""
    signed = _SIGNED.fullmatch(_CURRENCY.sub("", narrow(text[:60])).strip())
    if signed is None or (signed[3] and signed[1] + signed[3] not in ("()", "-")):
        return None
    digits, sign = signed[2].strip(), -1 if signed[3] or signed[1] not in ("", "+") else 1
    if grouped := _GROUPED.fullmatch(digits):
        digits = re.sub(r"\D", "", grouped[1] or grouped[2])
    elif myriads := _MYRIADS.fullmatch(digits.replace(",", "")):
        rest = myriads[2].ljust(4, "0") if myriads[2] else myriads[3].rjust(4, "0")
        digits = myriads[1] + rest
    number = whole_number(digits) if digits[:1].isdigit() else None
    return None if number is None else sign * number


def in_tenths(raw: object) -> int | float | None:
    """A number with at most one decimal. A whole one is an int."""
    match = _TENTHS.fullmatch(narrow(str(raw)).strip())
    if match is None or isinstance(raw, bool):
        return None
    return float(f"{match[1]}.{match[2]}") if int(match[2] or 0) else int(f"{match[1]}0") // 10


def named_numbers(text: str) -> dict[str, str]:
    """Parse "Tracking 8, Sensors: +1" into numbers by name. A name with no number gets 1."""
    entries = [" ".join(entry.split()) for entry in _ENTRIES.split(text) if entry.strip()]
    found = (_NAMED_NUMBER.fullmatch(entry[:250]) or (entry, entry, "1") for entry in entries)
    return {match[1]: match[2] for match in found}


def money_text(amount: int) -> str:
    return f"{amount:,}"

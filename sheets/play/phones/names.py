"""The starters' names in each phone's language. A battle stores them in the GM's."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from html import escape

from rules.infinity.trooper import Trooper
from rules.zoids.zoid import Zoid
from sheets.campaign.ready import has_a_stand_in_player, stand_in_players
from sheets.files.built_in import built_in
from sheets.files.starters import find_starter, is_starter
from sheets.kinds import Sheet
from sheets.wording import catalogue, language

_OUR_TEXTS = ("ready.", "starter.", "ledger.starting_money")


@cache
def _dictionary(code: str) -> dict[str, str]:
    """From the other language into this one."""
    pairs = list(built_in("japanese-names.toml").items())
    pairs += [(own["en"], own["ja"]) for k, own in catalogue().items() if k.startswith(_OUR_TEXTS)]
    pairs += [(own["en"], own["ja"]) for own in stand_in_players()]
    return dict(pairs if code == "ja" else (pair[::-1] for pair in reversed(pairs)))


@lru_cache(maxsize=256)
def _is_a_starters(name: str) -> bool:
    return isinstance(find_starter(name), Zoid | Trooper)


def _names_on(sheet: Sheet) -> Iterator[tuple[str, bool]]:
    """Each with whether it may be ours. The rest are the user's, and stay as they were typed."""
    is_ours = is_starter(sheet.id) or _is_a_starters(sheet.name)
    is_ready_made = has_a_stand_in_player(sheet)
    yield sheet.name, is_ours or is_ready_made
    yield getattr(sheet, "player", ""), is_ready_made
    yield from ((row.title, True) for row in getattr(sheet, "ledger", ()))
    yield from ((part.name, True) for part in getattr(sheet, "parts", ()))
    yield from ((weapon.name, is_ours) for weapon in getattr(sheet, "weapons", ()))


def foreign_names(
    sheets: Iterable[Sheet], labels: Iterable[str], users_texts: Iterable[str]
) -> dict[str, str]:
    """What to write for each name. `labels` are translated only where they are ours, whole."""
    words = _dictionary(language())
    named = [*(pair for sheet in sheets for pair in _names_on(sheet)), *((t, True) for t in labels)]
    found = {name: words[name] for name, is_ours in named if is_ours and name in words}
    if not found:
        return {}
    found |= {name: name for name, is_ours in named if not (is_ours and name in words)}
    return {text: text for text in users_texts if text and text not in found} | found


@lru_cache(maxsize=16)
def _pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    return re.compile(f"(?:{'|'.join(map(re.escape, longest_first))})(?![a-z]|[^<>]*>)")


def in_own_language(html: str, names: Mapping[str, str]) -> str:
    """Replace the names in the text. Those in tags stay, since the commands go by them."""

    def escaped(text: str) -> str:
        return escape(text).replace("&#x27;", "&#39;").replace("&quot;", "&#34;")

    written = {escaped(name): escaped(own) for name, own in names.items()}
    return _pattern(tuple(written)).sub(lambda name: written[name[0]], html) if names else html

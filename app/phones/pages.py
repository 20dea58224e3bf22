"""A phone's page as HTML."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from markupsafe import Markup

from app.phones.map_drawing import drawing
from sheets.battles.anatomy import spine_order
from sheets.battles.dice import percent
from sheets.exports.html import fill
from sheets.play.phones.in_battle import BattlePage
from sheets.play.phones.names import in_own_language
from sheets.play.phones.panel import PhoneView
from sheets.play.phones.phone import FIELD
from sheets.play.view import Outcome, PartView, UnitView
from sheets.wording import LANGUAGES, language, say

_MOST_LATELY = 1024
_LATELY: dict[tuple[str, int, str], tuple[object, Markup]] = {}
"""HTML by object id. Each entry holds its object, so that the id cannot be reused."""


def _columns(parts: Sequence[PartView]) -> list[list[PartView]]:
    left, spine, right = ([p for p in parts if p.column == column] for column in range(3))
    return [left, sorted(spine, key=lambda part: spine_order(part.kind)), right]


def _digest(*values: object) -> str:
    return blake2b(repr(values).encode(), digest_size=6).hexdigest()


@lru_cache(maxsize=512)
def _filled(name: str, shown: UnitView | Outcome, _language: str) -> Markup:
    """Cached, since most of a page is the same from one push to the next."""
    return Markup(fill(f"phone/{name}.html", {"it": shown, "say": say, "columns": _columns}))


def _piece(name: str, shown: UnitView | Outcome) -> Markup:
    """`_filled`, cached by identity: phones share these objects, and that lookup is faster."""
    if (key := (name, id(shown), language())) not in _LATELY:
        if len(_LATELY) >= _MOST_LATELY:
            _LATELY.clear()
        _LATELY[key] = shown, _filled(name, shown, language())
    return _LATELY[key][1]


def _battle_values(page: BattlePage) -> dict[str, Any]:
    view, question = page.view, page.view.question
    mine = question if question and question.id else None
    latest = [outcome.rolls for outcome in view.outcomes[:2]]
    return {
        "body": "phone/battle.html",
        "question": mine,
        # The browser's key for half-entered dice. It survives a restart of the app.
        "asking": mine and _digest(view.turn, mine.title, mine.made, latest),
        "map": drawing(page),
        "percent": percent,
        "piece": _piece,
        "pieces": lambda name, several: Markup().join(_piece(name, one) for one in several),
    }


def _values(page: PhoneView, base: str) -> dict[str, Any]:
    return {
        **vars(page),
        "base": base,
        "language": language(),
        "FIELD": FIELD,
        "say": say,
        "columns": _columns,
        "body": "phone/between.html",
        **(_battle_values(page) if isinstance(page, BattlePage) else {}),
    }


def live_part(page: PhoneView, base: str) -> str:
    values = _values(page, base)
    return in_own_language(fill(values["body"], values), page.names)


def whole_page(page: PhoneView, base: str, notice: str = "") -> str:
    values = {
        "base": base,
        "live": Markup(live_part(page, base)),
        "notice": in_own_language(notice, page.names),
        "language": language(),
        "other": next(code for code in LANGUAGES if code != language()),
        "say": say,
    }
    return fill("phone/page.html", values)

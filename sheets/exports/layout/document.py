"""Assembling the sheets of one PDF or HTML export into the data for its template."""

from collections.abc import Sequence
from typing import Any

from rules.infinity.trooper import Trooper
from rules.zoids.zoid import Zoid
from sheets.exports.layout.cards import pilot_leaf, trooper_leaf
from sheets.exports.layout.model import Leaf, plain
from sheets.exports.layout.reference import reference_leaf
from sheets.exports.layout.zoid import zoid_leaf
from sheets.exports.pages import Options, Page
from sheets.record.growth import is_in_a_campaign
from sheets.wording import language, listing

_NAMES_IN_TITLE = 4


def leaves_of(pages: Sequence[Page], options: Options) -> list[Leaf]:
    aboard = [page.pilot for page in pages if page.with_pilot and isinstance(page.sheet, Zoid)]
    leaves = []
    for page in pages:
        sheet = page.sheet
        if isinstance(sheet, Zoid):
            # A pilot with campaign records gets its own page; any other fits on the zoid's.
            paged = (
                page.pilot
                if page.with_pilot and page.pilot and is_in_a_campaign(page.pilot)
                else None
            )
            on_it = page.with_pilot and not paged
            leaves.append(zoid_leaf(options.rules, sheet, page.pilot, with_pilot=on_it))
            own = [pilot_leaf(paged, options.rules, sheet.size)] if paged else []
            leaves += [leaf for leaf in own if leaf not in leaves]
        elif isinstance(sheet, Trooper):
            leaves.append(trooper_leaf(sheet))
        elif sheet not in aboard:
            leaves.append(pilot_leaf(sheet, options.rules, page.size))
    only_troopers = bool(pages) and all(isinstance(page.sheet, Trooper) for page in pages)
    if options.reference and not only_troopers:
        leaves.append(reference_leaf(options.rules))
    return leaves


def document(pages: Sequence[Page], options: Options) -> dict[str, Any]:
    """The data that a template is given."""
    leaves = leaves_of(pages, options)
    return {
        "title": listing(leaf.title for leaf in leaves[:_NAMES_IN_TITLE]),
        "language": language(),
        "paper": options.paper.value,
        "leaves": plain(leaves),
    }

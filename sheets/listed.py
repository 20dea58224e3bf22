"""What a list of sheets says beside each name."""

from sheets.starters import is_starter
from sheets.store.sheet_store import Listed
from sheets.wording import listing, say


def listed_note(row: Listed) -> str:
    if is_starter(row.id):
        return say("ui.starter")
    return listing(filter(None, [row.person, say(f"damaged.{row.kind}") * row.damaged]))

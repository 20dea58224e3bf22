"""Telling a player that a sheet is also in a battle that has not ended."""

from sheets.library import Library
from sheets.starters import is_starter
from sheets.wording import listing, say


def battle_notice(library: Library, *sheet_ids: str) -> str:
    own = {key for key in sheet_ids if key and not is_starter(key)}
    headers = library.battles.headers() if own else []
    names = [header.name for header in headers if not header.ended and own & {*header.sheets}]
    return say("live.in_battle", names=listing(names)) if names else ""

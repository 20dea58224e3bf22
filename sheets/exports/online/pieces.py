"""Turning the exported sheets into pieces for an online table."""

from collections.abc import Sequence

from rules.infinity.trooper import Trooper
from rules.zoids.zoid import Zoid
from sheets.exports.online.piece import Piece
from sheets.exports.online.troopers import trooper_piece
from sheets.exports.online.zoids import pilot_piece, zoid_piece
from sheets.exports.pages import Options, Page
from sheets.text import clean_line, unused


def _piece_of(page: Page, options: Options) -> Piece:
    if isinstance(page.sheet, Trooper):
        return trooper_piece(page.sheet)
    if isinstance(page.sheet, Zoid):
        piece = zoid_piece(page.sheet, page.pilot, options.rules, with_pilot=page.with_pilot)
    else:
        piece = pilot_piece(page.sheet)
    piece.picture = page.sheet.picture or (page.pilot.picture if page.pilot else "")
    return piece


def pieces_of(pages: Sequence[Page], options: Options) -> list[Piece]:
    """One piece per sheet, with a zoid and its pilot as one. Names are made unique for chat."""
    aboard = [page.pilot for page in pages if page.with_pilot]
    pieces = [_piece_of(page, options) for page in pages if page.sheet not in aboard]
    names: set[str] = set()
    for piece in pieces:
        piece.name = unused(clean_line(piece.name), names, " ")
        names.add(piece.name)
    return pieces

"""Palettes and tables as plain text, for any tool that rolls with BCDice."""

from collections.abc import Iterator, Sequence

from sheets.exports.online.piece import Piece, inert
from sheets.exports.online.pieces import pieces_of
from sheets.exports.pages import Options, Page
from sheets.record.blocks import Grid


def _table(table: Grid) -> str:
    rows = (f"{row[0]}:{inert(row[1])}" for row in table.rows)
    # The brackets keep a title from being read as a command.
    return "\n".join([f"[{inert(table.title)}]", table.columns[0], *rows])


def _paragraphs(piece: Piece) -> Iterator[str]:
    palette = piece.palette
    used = (value for value in piece.values if f"{{{value.label}}}" in palette)
    variables = (f"//{value.label}={value.now}" for value in used)
    yield "\n".join([f"■ {inert(piece.name)}", palette, *variables])
    yield from map(_table, piece.tables)


def render(pages: Sequence[Page], options: Options) -> str:
    pieces = pieces_of(pages, options)
    return "\n\n".join(text for piece in pieces for text in _paragraphs(piece)) + "\n"

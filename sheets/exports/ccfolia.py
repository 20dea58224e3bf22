"""Pieces for CCFOLIA's Clipboard API. It takes one at a time, so each is a line of JSON."""

import json
from collections.abc import Sequence

from sheets.exports.online.piece import Piece
from sheets.exports.online.pieces import pieces_of
from sheets.exports.pages import Options, Page


def _character(piece: Piece) -> str:
    gauges = [value for value in piece.values if value.most is not None]
    others = [value for value in piece.values if value.most is None]
    data = {
        "name": piece.name,
        "memo": piece.memo,
        "initiative": piece.initiative,
        "status": [{"label": v.label, "value": v.now, "max": v.most} for v in gauges],
        "params": [{"label": v.label, "value": str(v.now)} for v in others],
        "commands": piece.palette,
    }
    return json.dumps({"kind": "character", "data": data}, ensure_ascii=False)


def render(pages: Sequence[Page], options: Options) -> str:
    return "".join(f"{_character(piece)}\n" for piece in pieces_of(pages, options))

"""Pieces for Udonarium: a zip, of which it loads every XML file."""

from collections.abc import Sequence
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sheets.exports.online.piece import Piece
from sheets.exports.online.pieces import pieces_of
from sheets.exports.pages import Options, Page


def _data(parent: Element, name: str, text: object = None, **attributes: str) -> Element:
    element = SubElement(parent, "data", {**attributes, "name": name})
    element.text = None if text is None else str(text)
    return element


def _add_details(detail: Element, piece: Piece) -> None:
    groups = {name: _data(detail, name) for name in dict.fromkeys(v.group for v in piece.values)}
    for value in piece.values:
        group = groups[value.group]
        if value.most:
            gauge = {"type": "numberResource", "currentValue": str(value.now)}
            _data(group, value.label, value.most, **gauge)
        else:
            _data(group, value.label, value.now)
    _data(_data(detail, piece.memo_group), piece.memo_label, piece.memo, type="note")


def _character(piece: Piece) -> bytes:
    root = Element("character", {"location.name": "table"})
    character = _data(root, "character")
    _data(_data(character, "image"), "imageIdentifier", type="image")
    common = _data(character, "common")
    _data(common, "name", piece.name)
    _data(common, "size", piece.size)
    _add_details(_data(character, "detail"), piece)
    SubElement(root, "chat-palette", dicebot="DiceBot").text = piece.palette
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'.encode()


def render(pages: Sequence[Page], options: Options) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for place, piece in enumerate(pieces_of(pages, options)):
            # A fixed date and creating system make equal sheets give equal bytes.
            entry = ZipInfo(f"data_{place + 1}.xml" if place else "data.xml")
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, _character(piece), ZIP_DEFLATED)
    return content.getvalue()

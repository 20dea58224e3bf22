"""Pieces for Udonarium: a zip, of which it loads every XML file."""

from collections.abc import Sequence
from hashlib import sha256
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sheets.exports.online.piece import Piece
from sheets.exports.online.pieces import pieces_of
from sheets.exports.pages import Options, Page
from sheets.files.pictures import as_png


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


def _character(piece: Piece, image: str | None) -> bytes:
    root = Element("character", {"location.name": "table"})
    character = _data(root, "character")
    _data(_data(character, "image"), "imageIdentifier", image, type="image")
    common = _data(character, "common")
    _data(common, "name", piece.name)
    _data(common, "size", piece.size)
    _add_details(_data(character, "detail"), piece)
    SubElement(root, "chat-palette", dicebot="DiceBot").text = piece.palette
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'.encode()


def render(pages: Sequence[Page], options: Options) -> bytes:
    content, files = BytesIO(), dict[str, bytes]()
    for place, piece in enumerate(pieces_of(pages, options)):
        image = None
        if piece.picture:
            # Udonarium knows a picture by the SHA-256 of its file.
            image = sha256(png := as_png(piece.picture)).hexdigest()
            files[f"{image}.png"] = png
        files[f"data_{place + 1}.xml" if place else "data.xml"] = _character(piece, image)
    with ZipFile(content, "w") as archive:
        for name, file in files.items():
            # A fixed date and creating system make equal sheets give equal bytes.
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, file, ZIP_DEFLATED)
    return content.getvalue()

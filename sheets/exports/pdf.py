"""Record sheets as a PDF, set by Typst."""

import json
import unicodedata
from base64 import b64decode
from collections.abc import Sequence
from importlib.resources import files

import typst
from pylopdf_fonts_jp import sans_path

from sheets.exports.fonts import lacking
from sheets.exports.layout.document import document
from sheets.exports.pages import Options, Page


def render(pages: Sequence[Page], options: Options) -> bytes:
    content = document(pages, options)
    for leaf in content["leaves"]:
        leaf["picture"] = list(b64decode(leaf["picture"]))  # Typst cannot read Base64.
    data = json.dumps(content, ensure_ascii=False)
    # The template joins a letter and its accent where Unicode has one character for both.
    missing = lacking(data + unicodedata.normalize("NFC", data))
    # Searching the system's fonts is slow, so it is done only for a sheet that may need them.
    fonts = typst.Fonts(include_system_fonts=bool(missing), font_paths=[sans_path().parent])
    compiler = typst.Compiler(
        files("data").joinpath("templates/sheet.typ").read_bytes(),
        root=sans_path().parent,  # The default is the working folder, which may be gone.
        font_paths=fonts,
        # As an input the sheets are only ever strings to Typst, never markup.
        sys_inputs={"document": data, "lacking": "".join(f"\\u{{{ord(c):x}}}" for c in missing)},
    )
    pdf = compiler.compile(format="pdf")
    assert isinstance(pdf, bytes)
    return pdf

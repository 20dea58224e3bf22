"""Record sheets as a PDF, set by Typst."""

import json
from collections.abc import Sequence
from importlib.resources import files

import typst
from pylopdf_fonts_jp import sans_path

from sheets.exports.layout.document import document
from sheets.exports.pages import Options, Page


def _beyond_japanese(text: str) -> bool:
    """Whether the text needs a system font, as Korean or an emoji does."""
    try:
        text.encode("euc_jis_2004")
    except UnicodeEncodeError:
        return True
    return False


def render(pages: Sequence[Page], options: Options) -> bytes:
    data = json.dumps(document(pages, options), ensure_ascii=False)
    fonts = typst.Fonts(
        include_system_fonts=_beyond_japanese(data), font_paths=[sans_path().parent]
    )
    compiler = typst.Compiler(
        files("data").joinpath("templates/sheet.typ").read_bytes(),
        font_paths=fonts,
        # As an input the sheets are only ever strings to Typst, never markup.
        sys_inputs={"document": data},
    )
    content = compiler.compile(format="pdf")
    assert isinstance(content, bytes)
    return content

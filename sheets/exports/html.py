"""Record sheets as one self-contained HTML file, without JavaScript."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined

from sheets.exports.layout.document import document
from sheets.exports.pages import Options, Page


@cache
def _templates() -> Environment:
    folder = files("data").joinpath("templates")
    return Environment(
        loader=FunctionLoader(lambda name: folder.joinpath(name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def fill(template: str, values: Mapping[str, Any]) -> str:
    return _templates().get_template(template).render(values)


def render(pages: Sequence[Page], options: Options) -> str:
    return fill("sheet.html", document(pages, options))

"""The formats that sheets are exported in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module

from sheets.exports.markdown import to_markdown
from sheets.exports.pages import Options, Page, records_of, sheets_of
from sheets.exports.terminal import to_text
from sheets.files.writing import to_json, to_toml
from sheets.text import slug

Render = Callable[[Sequence[Page], Options], str | bytes]


@dataclass(frozen=True)
class Format:
    extension: str
    render: Render
    binary: bool = False
    tool: str = ""
    """Goes into the file's name, where the extension does not say what the file is for."""

    @property
    def ending(self) -> str:
        return f"{self.tool}.{self.extension}" if self.tool else self.extension

    def content(self, pages: Sequence[Page], options: Options | None = None) -> bytes:
        rendered = self.render(pages, options or Options())
        return rendered.encode() if isinstance(rendered, str) else rendered


def _by_need(module: str) -> Render:
    """The module's `render`, imported on first use because its libraries are slow to load."""

    def render(pages: Sequence[Page], options: Options) -> str | bytes:
        found: Render = import_module(f"sheets.exports.{module}").render
        return found(pages, options)

    return render


def file_name(name: str, extension: str) -> str:
    return f"{slug(name, 'zoidsheet')}.{extension}"


FORMATS = {
    "toml": Format("toml", lambda pages, _: to_toml(sheets_of(pages))),
    "pdf": Format("pdf", _by_need("pdf"), binary=True),
    "html": Format("html", _by_need("html")),
    "ccfolia": Format("json", _by_need("ccfolia"), tool="ccfolia"),
    "udonarium": Format("zip", _by_need("udonarium"), binary=True, tool="udonarium"),
    "bcdice": Format("txt", _by_need("bcdice"), tool="bcdice"),
    "xlsx": Format("xlsx", _by_need("xlsx"), binary=True),
    "csv": Format("csv", _by_need("csv")),
    "json": Format("json", lambda pages, _: to_json(sheets_of(pages))),
    "md": Format("md", lambda pages, own: to_markdown(records_of(pages, own.rules))),
    "text": Format("txt", lambda pages, own: to_text(records_of(pages, own.rules))),
}

"""The formats that sheets are exported in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module

from sheets.audience import secrets_of, shared
from sheets.exports.markdown import to_markdown
from sheets.exports.pages import Options, Page, data_of, records_of, sheets_of
from sheets.exports.terminal import to_text
from sheets.files.limits import MAX_BYTES, MAX_SHEETS
from sheets.files.writing import to_json, to_toml
from sheets.problems import UserError
from sheets.text import slug
from sheets.wording import say

Render = Callable[[Sequence[Page], Options], str | bytes]


@dataclass(frozen=True)
class Format:
    extension: str
    render: Render
    binary: bool = False
    tool: str = ""
    """Goes into the file's name, where the extension does not say what the file is for."""

    is_data: bool = False
    """Whether it can be imported again. No other format ever holds a secret."""

    @property
    def ending(self) -> str:
        return f"{self.tool}.{self.extension}" if self.tool else self.extension

    def _held(self, pages: Sequence[Page]) -> list[Page]:
        return [page.going_home if self.is_data and page.going_home else page for page in pages]

    def content(self, pages: Sequence[Page], options: Options | None = None) -> bytes:
        options, pages = options or Options(), self._held(pages)
        if not (options.with_secrets and self.is_data):
            pages = list(map(shared, pages))
        rendered = self.render(pages, options)
        content = rendered.encode() if isinstance(rendered, str) else rendered
        if self.is_data and (len(content) > MAX_BYTES or len(sheets_of(pages)) > MAX_SHEETS):
            raise UserError("export_too_large")
        return content

    def caveats(self, pages: Sequence[Page], options: Options) -> list[str]:
        if not any(map(secrets_of, sheets_of(self._held(pages)))):
            return []
        if not self.is_data:
            return ["not_in_this_format"]
        return ["with_secret_notes" if options.with_secrets else "secret_notes"]


@dataclass(frozen=True)
class Export:
    """Something in one format, ready to be made once the options are chosen."""

    ending: str
    content: Callable[[Options], bytes]
    caveats: Callable[[Options], Sequence[str]] = lambda _: ()
    """Notices about the secrets included or omitted, as keys in the wording table `secrets`."""

    def notice(self, options: Options, how_to_add: str) -> str:
        lines = (say(f"secrets.{key}", how=how_to_add) for key in self.caveats(options))
        return say("word.space").join(lines)


def sheet_exports(pages_for: Callable[[Options], Sequence[Page]]) -> dict[str, Export]:
    def export(form: Format) -> Export:
        return Export(
            form.ending,
            lambda options: form.content(pages_for(options), options),
            lambda options: form.caveats(pages_for(options), options),
        )

    return {key: export(form) for key, form in FORMATS.items()}


def _by_need(module: str) -> Render:
    """The module's `render`, imported on first use because its libraries are slow to load."""

    def render(pages: Sequence[Page], options: Options) -> str | bytes:
        found: Render = import_module(f"sheets.exports.{module}").render
        return found(pages, options)

    return render


def file_name(name: str, extension: str) -> str:
    return f"{slug(name, 'zoidsheet')}.{extension}"


FORMATS = {
    "toml": Format("toml", lambda pages, own: to_toml(*data_of(pages, own)), is_data=True),
    "pdf": Format("pdf", _by_need("pdf"), binary=True),
    "html": Format("html", _by_need("html")),
    "ccfolia": Format("json", _by_need("ccfolia"), tool="ccfolia"),
    "udonarium": Format("zip", _by_need("udonarium"), binary=True, tool="udonarium"),
    "bcdice": Format("txt", _by_need("bcdice"), tool="bcdice"),
    "xlsx": Format("xlsx", _by_need("xlsx"), binary=True, is_data=True),
    "csv": Format("csv", _by_need("csv"), is_data=True),
    "json": Format("json", lambda pages, own: to_json(*data_of(pages, own)), is_data=True),
    "md": Format("md", lambda pages, own: to_markdown(records_of(pages, own.rules))),
    "text": Format("txt", lambda pages, own: to_text(records_of(pages, own.rules))),
    "card": Format("txt", _by_need("card"), tool="card"),
}

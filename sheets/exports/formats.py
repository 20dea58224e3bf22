"""The formats that sheets and battles are exported in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rules.zoids.joining import pilot_as_it_stands, zoid_as_it_stands
from rules.zoids.pilot import Pilot
from rules.zoids.state import Unit
from sheets.exports.markdown import to_markdown
from sheets.exports.record import Record, record_of
from sheets.exports.terminal import to_text
from sheets.files.writing import to_json, to_toml
from sheets.kinds import Sheet
from sheets.starters import is_starter
from sheets.text import slug


@dataclass(frozen=True)
class Page:
    """A sheet to export. A zoid's targets are worked out with its pilot, exported or not."""

    sheet: Sheet
    pilot: Pilot | None = None
    with_pilot: bool = False


@dataclass(frozen=True)
class Format:
    extension: str
    render: Callable[[Sequence[Page]], str | bytes]

    def content(self, pages: Sequence[Page]) -> bytes:
        rendered = self.render(pages)
        return rendered.encode() if isinstance(rendered, str) else rendered


def sheets_of(pages: Sequence[Page]) -> list[Sheet]:
    sheets: list[Sheet] = []
    for page in pages:
        for sheet in (page.sheet, page.pilot if page.with_pilot else None):
            if sheet is not None and sheet not in sheets:
                sheets.append(sheet)
    return sheets


def records_of(pages: Sequence[Page]) -> list[Record]:
    pilots = {id(page.sheet): page.pilot for page in pages}
    return [record_of(sheet, pilots.get(id(sheet))) for sheet in sheets_of(pages)]


def unit_page(unit: Unit, units: Sequence[Unit], *, with_pilot: bool = True) -> Page:
    """A unit as it stands. One of several copies is a sheet of its own, not the original again."""
    zoid, pilot = zoid_as_it_stands(unit), pilot_as_it_stands(unit)
    if is_starter(zoid.id) or sum(other.zoid.id == zoid.id for other in units) > 1:
        zoid = replace(zoid, id="", name=unit.name)
    if is_starter(pilot.id) or sum(other.pilot.id == pilot.id for other in units) > 1:
        pilot = replace(pilot, id="")
    return Page(replace(zoid, pilot=pilot.name, pilot_id=pilot.id), pilot, with_pilot)


def file_name(name: str, extension: str) -> str:
    return f"{slug(name, 'zoidsheet')}.{extension}"


FORMATS = {
    "toml": Format("toml", lambda pages: to_toml(sheets_of(pages))),
    "json": Format("json", lambda pages: to_json(sheets_of(pages))),
    "md": Format("md", lambda pages: to_markdown(records_of(pages))),
    "text": Format("txt", lambda pages: to_text(records_of(pages))),
}

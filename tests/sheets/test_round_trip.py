from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheets.exports.formats import FORMATS
from sheets.exports.pages import Page
from sheets.files.decoding import decode, parse
from sheets.files.sheet_reader import read_sheet_file, read_sheets
from sheets.kinds import KINDS
from sheets.wording import LANGUAGES, speaking
from tests.sheets import strategies
from tests.sheets.formats import QUICK_FORMATS


@pytest.mark.parametrize("name", ["toml", "json"])
@given(st.lists(strategies.sheets, min_size=1, max_size=2, unique_by=lambda sheet: sheet.id))
def test_any_sheets_survive_a_file(name, sheets):
    content = FORMATS[name].content([Page(sheet) for sheet in sheets])
    assert read_sheets(parse(decode(content, name), name))[0] == sheets


@pytest.mark.parametrize("name", ["csv", "xlsx"])
@settings(max_examples=20)
@given(
    st.lists(strategies.sheets, min_size=1, max_size=2, unique_by=lambda sheet: sheet.id),
    st.sampled_from(LANGUAGES),
)
def test_any_sheets_survive_a_spreadsheet_which_groups_them_by_kind(name, sheets, code):
    path = Path(f"stable.{name}")
    with speaking(code):
        path.write_bytes(FORMATS[name].content([Page(sheet) for sheet in sheets]))
    assert read_sheet_file(path)[0] == sorted(sheets, key=lambda s: list(KINDS).index(s.kind))


@given(sheet=strategies.sheets)
def test_any_sheet_survives_the_store(library, sheet):
    library.sheets.save(sheet)
    stored = library.get(sheet.id)
    library.sheets.delete(sheet.id)
    assert stored == sheet


@given(strategies.sheets)
def test_any_sheet_exports_in_every_quick_format(sheet):
    assert all(form.content([Page(sheet)]) for form in QUICK_FORMATS.values())

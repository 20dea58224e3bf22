from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.zoids.pilot import LedgerEntry, Pilot
from rules.zoids.zoid import Part, PartKind, Weapon, Zoid
from sheets.campaign.workshop.catalogue import catalogue_text, keep, read_catalogue
from sheets.exports.formats import FORMATS
from sheets.exports.pages import Options, Page
from sheets.files.decoding import decode, parse
from sheets.files.sheet_reader import read_sheet_file, read_sheets
from sheets.kinds import KINDS
from sheets.problems import UserError
from sheets.wording import LANGUAGES, speaking
from tests.sheets import strategies
from tests.sheets.formats import QUICK_FORMATS


@pytest.mark.parametrize("name", ["toml", "json"])
@given(st.lists(strategies.sheets, min_size=1, max_size=2, unique_by=lambda sheet: sheet.id))
def test_any_sheets_survive_a_file(name, sheets):
    content = FORMATS[name].content([Page(sheet) for sheet in sheets], Options(with_secrets=True))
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
        path.write_bytes(
            FORMATS[name].content([Page(sheet) for sheet in sheets], Options(with_secrets=True))
        )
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


@pytest.mark.parametrize("name", ["csv", "xlsx"])
@pytest.mark.parametrize("text", ["0", "-", "none", "なし"])
def test_a_note_that_looks_like_a_blank_survives_whatever_the_ids(name, text):
    gun = Weapon("M61", id="m61", part="Body", notes=text)
    zoid = Zoid(
        "Fox", "1", parts=(Part("Body", PartKind.BODY, id="b1"),), weapons=(gun,), notes=text
    )
    (path := Path(f"fox.{name}")).write_bytes(FORMATS[name].content([Page(zoid)]))
    assert read_sheet_file(path)[0] == [zoid]


@pytest.mark.parametrize("name", ["toml", "json", "csv"])
def test_ten_years_of_ledger_survive(name):
    rows = tuple(LedgerEntry(title=f"Week {n // 5}", money=n) for n in range(5 * 520))
    pilot = Pilot("Mina", "0123456789ab", ledger=rows)
    (path := Path(f"mina.{name}")).write_bytes(FORMATS[name].content([Page(pilot)]))
    assert read_sheet_file(path)[0] == [pilot]


def test_a_large_catalogue_survives(library):
    keep(library, guns := [Weapon(f"Gun {number}") for number in range(600)])
    assert set(read_catalogue(parse(catalogue_text(library), ""), "")) == set(guns)


@pytest.mark.parametrize(
    ("pilot", "message"),
    [
        (Pilot("Mina", ledger=(LedgerEntry(),) * 20_001), "20000 rows"),
        (Pilot("Mina", gear=("Rope",) * 501), "500 rows"),
        (Pilot("Mina", ledger=(LedgerEntry(notes="x" * 20_000),) * 300), "5 MB"),
    ],
)
def test_what_could_not_be_read_again_is_not_stored(library, pilot, message):
    with pytest.raises(UserError, match=message):
        library.sheets.save(pilot)
    assert library.sheets.search() == []

import io
import re

import pytest
from openpyxl import load_workbook
from rich.cells import cell_len

from sheets.exports.formats import FORMATS
from sheets.exports.pages import Page
from sheets.wording import speaking
from tests.sheets.awkward import AWKWARD, MINA, PAGE
from tests.sheets.golden import assert_golden


def export(name, *, with_pilot=False):
    return FORMATS[name].content([Page(AWKWARD, MINA, with_pilot)]).decode()


@pytest.mark.parametrize("name", ["toml", "json", "md", "text", "csv"])
def test_the_awkward_sheet_is_written_as_ever(name):
    assert_golden(f"awkward.{FORMATS[name].extension}", FORMATS[name].content([PAGE]))


def test_the_awkward_workbook_is_written_as_ever_and_has_no_formula():
    book = load_workbook(io.BytesIO(FORMATS["xlsx"].content([PAGE])))
    cells = [cell for sheet in book for row in sheet for cell in row if cell.value is not None]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    lines = (f"{cell.parent.title}!{cell.coordinate} {cell.value!r}\n" for cell in cells)
    assert_golden("awkward.xlsx.txt", "".join(lines))


@pytest.mark.parametrize("name", ["md", "text"])
def test_damage_shows_beside_the_design(name):
    text = export(name)
    for shown in ("0/8", "14/18", "0/7", "Wrecked", "7/12", "5/6", "UNUSABLE", "DESTROYED"):
        assert shown in text


@pytest.mark.parametrize("name", ["md", "text"])
def test_targets_use_the_pilot_whose_sheet_comes_only_if_asked_for(name):
    assert "8 = (8+9)/2" in export(name)
    assert "Strength" not in export(name)
    assert re.search("(?s)Strength.*5/8", export(name, with_pilot=True))


@pytest.mark.parametrize("name", ["md", "text"])
def test_japanese_uses_the_books_words(name):
    with speaking("ja"):
        text = export(name)
    assert all(word in text for word in ("防護点", "中枢耐久力", "運動性", "大破"))
    assert "Armor" not in text


def test_markdown_leaves_no_markup_in_the_users_text():
    lines = [line.rstrip() for line in export("md").splitlines()]
    assert lines[0] == r"# \[/\] \*Liger\* &lt;b&gt; ゼロ"
    assert lines[-4:] == [r"\# not a heading", r"\- not a list", r"1\. nor this", r"\[link\](x)"]


def test_markdown_tables_keep_their_shape():
    tables = [block for block in export("md").split("\n\n") if block.startswith("|")]
    assert len(tables) == 6
    for table in tables:
        assert len({len(re.findall(r"(?<!\\)\|", row)) for row in table.splitlines()}) == 1


def test_text_shows_names_as_they_are_and_fits_its_width():
    text = export("text")
    assert text.startswith("[/] *Liger* <b> ゼロ\n")
    assert "[bold]Tail" in text
    assert "\x1b" not in text
    assert text.count("長") == 60
    assert max(map(cell_len, text.splitlines())) <= 100


def test_text_columns_line_up_with_wide_characters():
    text = export("text")
    body, tail = (re.search(rf"(?m)^.*(?= {armor} )", text)[0] for armor in ("0/8", "0/5"))
    assert cell_len(body) == cell_len(tail)

import re

import pytest
from rich.cells import cell_len

from rules.zoids.pilot import Pilot, PilotCondition
from sheets.exports.formats import FORMATS
from sheets.exports.pages import Page
from sheets.files.sheet_reader import read_sheets
from sheets.wording import speaking

(AWKWARD,), _ = read_sheets(
    {
        "kind": "zoid",
        "name": "[/] *Liger* <b> ゼロ",
        "attack": 8,
        "mobility": 6,
        "notes": "# not a heading\n- not a list\n1. nor this\n[link](x)",
        "extra": {"paint|job": "red\nwhite", "kills": [1, 2]},
        "parts": [
            {"name": "胴体|改", "kind": "body", "armor": 8, "core": 18},
            {"name": "[bold]Tail", "kind": "tail", "armor": 5, "core": 7},
        ],
        "weapons": [
            {"name": "Gun_1", "range": 9, "ammo": 12, "accuracy": 1},
            {"name": "Blade", "part": "[bold]Tail"},
            {"name": "長" * 60},
        ],
        "condition": {
            "parts": {
                "胴体|改": {"armor_lost": 8, "core_lost": 4},
                "[bold]Tail": {"wrecked": True},
            },
            "weapons": {"Gun_1": {"rounds_spent": 5}, "長" * 60: {"destroyed": True}},
            "losses": {"mobility": 1},
        },
    }
)
MINA = Pilot("Mina", piloting=9, spirit=8, condition=PilotCondition(spirit_spent=3))


def export(name, *, with_pilot=False):
    return FORMATS[name].content([Page(AWKWARD, MINA, with_pilot)]).decode()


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

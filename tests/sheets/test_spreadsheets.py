import csv
import io
import re
from dataclasses import replace
from datetime import date
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from rules.zoids.pilot import Pilot
from rules.zoids.zoid import FRONT_ARCS, PartDamage
from sheets.exports.formats import FORMATS
from sheets.exports.pages import Page
from sheets.files.sheet_reader import read_sheet_file
from sheets.problems import UserError
from sheets.wording import speaking
from tests.sheets.awkward import AWKWARD, HOSTILE
from tests.sheets.samples import CASES, sample

BARE = "Name,Piloting,Dodge\nMina,9,8\nバン,10,6\n"
PILOTS = [Pilot("Mina", piloting=9, dodge=8), Pilot("バン", piloting=10, dodge=6)]
STABLE = "Zoid,Mobility\nCat,5\n\nZoid,Part,Armor\nCat,Body,4\n"


def read(content, name="stable.csv"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_sheet_file(Path(name))


def refusal(content, name="stable.csv"):
    with pytest.raises(UserError) as caught:
        read(content, name)
    assert str(caught.value).startswith(name)
    return str(caught.value)


def workbook(**worksheets):
    book, file = Workbook(), io.BytesIO()
    for title, rows in worksheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def edited(content, old, new):
    """The workbook, with a change to its XML."""
    file = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as before, ZipFile(file, "w", ZIP_DEFLATED) as after:
        for name in before.namelist():
            after.writestr(name, re.sub(old, new, before.read(name)))
    return file.getvalue()


def exported(form, sheets):
    return FORMATS[form].content([Page(sheet) for sheet in sheets])


SAVED_AS = {
    "plain": str,
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "Shift_JIS": lambda text: text.encode("cp932"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "blank lines around": lambda text: f"\n\n{text}\n\n",
    "fenced": lambda text: f"```\n{text}```\n",
}
TYPED_AS = {
    "semicolons": BARE.replace(",", ";"),
    "tabs": BARE.replace(",", "\t"),
    "separator line": "sep=;\n" + BARE.replace(",", ";"),
    "titles": "Pilot\nOur group, spring\n,,\n" + BARE,
    "empty rows": BARE.replace("\n", "\n,,\n\n"),
    "comments": BARE + "# checked\n",
    "case and spaces": ' NAME , piloting ,DODGE\n "Mina" , 9 ,8\nバン\u3000,10,6',
    "full width": BARE.replace("10", "\uff11\uff10"),
    "Japanese": BARE.replace("Name,Piloting,Dodge", "名前,操縦/ゾイド,回避/ゾイド"),
    "number formats": BARE.replace("9", "9.00").replace("10", "1.0E+01"),
    "row numbers": "No.,Dodge,Pilot,Piloting\n1,8,Mina,9\n2,6,バン,10",
    "a margin": ",Name,Piloting,Dodge,\n,Mina,9,8,\n,バン,10,6,",
    "a kind column": "Kind,Name,Piloting,Dodge\npilot,Mina,9,8\nパイロット,バン,10,6",
    "two titled tables": "Name,Piloting,Dodge\nMina,9,8\n\nReds\nName,Dodge,Piloting\nバン,6,10",
}


@pytest.mark.parametrize("variant", TYPED_AS)
def test_a_bare_table_as_people_type_it(variant):
    sheets, warnings = read(TYPED_AS[variant])
    has_asides = variant in ("separator line", "titles", "comments", "two titled tables")
    assert (sheets, bool(warnings)) == (PILOTS, has_asides)


@pytest.mark.parametrize("form", ["toml", "json", "csv"])
@pytest.mark.parametrize("variant", SAVED_AS)
def test_files_as_people_save_them(form, variant):
    sheets = [sample("wolf"), sample("ace"), trooper()]
    text = exported(form, sheets).decode("utf-8-sig").replace("\r\n", "\n")
    assert read(SAVED_AS[variant](text), f"stable.{form}")[0] == sheets


def trooper():
    return read_sheet_file(CASES.parents[1] / "data" / "starters" / "heavy-guard.toml")[0][0]


def test_a_workbook_with_a_title_a_page_of_notes_and_a_false_size():
    rows = [["Our pilots"], [], ["名前", "Piloting", "Dodge"], ["Mina", 9.0, "8"], ["バン", 10, 6]]
    content = workbook(Notes=[["Bring dice"]], Crew=rows)
    content = edited(content, rb'<dimension ref="[^"]*"', b'<dimension ref="A1"')
    sheets, warnings = read(content, "stable.xlsx")
    assert (sheets, [warning.facts["value"] for warning in warnings]) == (
        PILOTS,
        ["Notes", "Our pilots"],
    )


def test_a_formula_counts_by_its_saved_result():
    content = workbook(Crew=[["Name", "Dodge"], ["Mina", "=4+5"]])
    assert 'worksheet "Crew", row 2, column B: This formula' in refusal(content, "a.xlsx")
    saved = edited(content, rb"</f><v ?(/>|></v>)", b"</f><v>9</v>")
    assert read(saved, "a.xlsx")[0] == [Pilot("Mina", dodge=9)]


def test_a_hand_made_zoid_needs_no_ids_and_no_repeating():
    weapons = "Zoid,Weapon,Arcs,Range\ncat,Claw,,-\n,Gun,none,9"
    (cat,), _ = read(f"Zoid,Size\nCat,大型\nZoid,Part,Core lost\nCat,Body,3\n,Head\n{weapons}")
    assert (cat.size, [part.kind for part in cat.parts]) == ("large", ["body", "head"])
    assert cat.condition.parts == {"body": PartDamage(core_lost=3)}
    assert [(w.kind, w.arcs) for w in cat.weapons] == [("melee", FRONT_ARCS), ("ranged", ())]


def test_skills_may_share_a_cell():
    (mina,), _ = read('Name,Other skills,Skill: Diving\nMina,"Tracking 8, First aid: 9",6')
    assert mina.skills == {"Tracking": 8, "First aid": 9, "Diving": 6}


def test_an_own_column_is_kept_and_totals_are_left_out_each_with_a_warning():
    sheets, warnings = read("Name,Dodge,Kills\nMina,9,2\nTotal,9,2")
    assert sheets == [Pilot("Mina", dodge=9, extra={"Kills": 2})]
    assert [str(warning).split(":")[0] for warning in warnings] == ["row 1, column C", "row 3"]


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_namesakes_keep_their_own_parts(form):
    cat, wolf = sample("cat"), sample("wolf")
    names = [(cat, "A", ""), (wolf, "A", ""), (AWKWARD, "A #2", ""), (wolf, "a", "x")]
    zoids = [replace(zoid, name=name, id=id) for zoid, name, id in names]
    assert read(exported(form, zoids), f"stable.{form}")[0] == zoids


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_text_that_looks_like_something_else_survives(form):
    texts = (*HOSTILE, "-2", "'=1", "4-4", "007", "true", "_x0041_", "Name", "Total", '"9"', "[1]")
    own = {"blank": "", "whole": 2.0, "long": 2**62, "truth": True, "a: b": {"c": [0.1]}}
    pilots = [Pilot(text, id=text, notes=text, extra={text: text, **own}) for text in texts]
    again, _ = read(exported(form, pilots), f"stable.{form}")
    assert again == pilots
    assert {key: type(again[0].extra[key]) for key in own} == {k: type(v) for k, v in own.items()}


def test_no_cell_of_a_csv_file_is_a_formula_or_a_date():
    pilots = [Pilot(text) for text in ("=SUM(1)", "+1", "-x", "@x", "\uff1d1", "4-4")]
    _, *rows = csv.reader(io.StringIO(exported("csv", pilots).decode()))
    assert [row[0] for row in rows] == [f"'{pilot.name}" for pilot in pilots]


def test_a_workbook_refuses_to_cut_text_short():
    with pytest.raises(UserError, match="32767"):
        exported("xlsx", [Pilot("Mina", gear=("x" * 200,) * 200)])


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (BARE.replace("6", "x"), 'row 3, column C (Dodge): "x" is not a whole number'),
        (BARE.replace("Mina", ""), "row 2, column A (Name): Required"),
        (BARE.replace("Dodge", "Dodg"), 'row 1, column C: Unknown column "Dodg". Did you mean'),
        (BARE.replace("Dodge", "piloting"), 'row 1, column C: "piloting" is given twice'),
        (BARE.replace("Name", "Who"), "row 1: This header has no column of names"),
        (BARE.replace("Mina", '"Mina'), "row 2: A quotation mark"),
        (BARE.replace("9,8", "9,8,7"), 'row 2, column D: "7" has no heading'),
        ("Name,Mina\nBan,9", 'row 1, column B: Unknown column "Mina"'),
        ("1,2\n3,4", "no header row"),
        ("Name,Dodge", "no sheet"),
        (STABLE + "Dog,Head,4", 'row 6, column A (Zoid): No zoid in this file is called "Dog"'),
        (STABLE + "Cat,Head,-4", "row 6, column C (Armor): Must be from 0"),
        (STABLE.replace("Cat,5", "Cat,5\nCat,6"), 'Several sheets are called "Cat"'),
        (STABLE.replace("Body", "Head"), "row 2: A zoid needs a part"),
        ("Name,Extra: x\nMina," + "[" * 40 + "]" * 40, "too deeply"),
        ("Name,Dodge\n" + "Mina,9\n" * 10_001, "More than 10000"),
        ("Name,Dodge\n" * 1_002, "1000 tables"),
        ("Name,Dodge\n" + "," * 2_000 + "x", "2000 columns"),
        pytest.param(BARE * 800_000, "20 MB", id="too large"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_table_names_the_place_and_the_cause(content, named):
    assert named in refusal(content)


def test_a_bad_cell_names_its_worksheet_in_either_language():
    content = workbook(Army=[["Trooper", "MOV"], ["Guard", date(2026, 4, 4)]])
    assert 'worksheet "Army", row 2, column B (MOV): The spread' in refusal(content, "a.xlsx")
    with speaking("ja"):
        assert "シート「Army」、2行目、B列" in refusal(content, "a.xlsx")


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda book: book[:-99], "not a workbook"),
        (lambda book: b"\xd0\xcf\x11\xe0" + book, "no password"),
        (lambda book: edited(book, b"</sheetData>", b" " * 51_000_000), "unpacks to more than"),
        (lambda book: edited(book, b"<worksheet", ENTITY + b"<worksheet"), "not a workbook"),
    ],
    ids=["cut short", "xls", "huge", "entities"],
)
def test_a_workbook_that_cannot_be_read(spoil, named):
    assert named in refusal(spoil(workbook(Crew=[["Name"], ["Mina"]])), "a.xlsx")


ENTITY = b'<!DOCTYPE worksheet [<!ENTITY a "aaaa">]>'


def test_the_documented_tables_import():
    page = (CASES.parents[1] / "docs" / "spreadsheets.md").read_text(encoding="utf-8")
    results = [read(table) for table in re.findall(r"(?s)```csv\n(.*?)```", page)]
    assert [([sheet.name for sheet in sheets], warnings) for sheets, warnings in results] == [
        (["Mina", "Ban"], []),
        (["Sand Wolf"], []),
    ]

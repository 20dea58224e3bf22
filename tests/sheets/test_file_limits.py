"""Files that once took minutes or gigabytes to refuse. Each test is the smallest of its kind."""

import io
import json
from pathlib import Path

import pytest
import tomli_w
from openpyxl import Workbook

from sheets.files.decoding import MAX_DEPTH
from sheets.files.limits import LONG_TEXT, MAX_ITEMS, MAX_MARKS
from sheets.files.reading import MAX_PROBLEMS
from sheets.files.sheet_reader import read_sheet_file
from sheets.files.writing import to_toml
from sheets.problems import UserError
from sheets.scripts import reader as script_reader
from sheets.scripts.odds import script_odds
from sheets.scripts.player import play
from tests.sheets.samples import sample

PILOT = 'kind = "pilot"\nname = "Mina"\n'
DOTS = "a." * 40_000 + "a"


def read(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_sheet_file(Path(name))[0]


def refusal(name, content):
    with pytest.raises(UserError) as raised:
        read(name, content)
    return raised.value


def workbook(*rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def script(**more):
    Path("cat.toml").write_text(to_toml([sample("cat"), sample("ace")]), encoding="utf-8")
    units = [{"id": n, "team": n, "zoid": "cat.toml", "pilot": "cat.toml"} for n in "abc"]
    return script_reader.read_script({"system": "zoids", "unit": units, **more}, Path("s"), None)


@pytest.mark.parametrize(
    "line", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"], ids=["key", "table", "inline"]
)
@pytest.mark.parametrize("key", [DOTS, '"a" . ' * 9_000 + "'b'"], ids=["bare", "quoted"])
def test_an_endless_dotted_key_is_refused_unparsed(line, key, monkeypatch):
    monkeypatch.delattr("tomllib.loads")
    assert refusal("deep.toml", PILOT + line.format(key)).code == "too_deep"


def test_dots_in_text_are_no_key():
    dots = "a." * 2 * MAX_DEPTH
    assert read("a.toml", f'{PILOT}notes = "{dots}" # {dots}')[0].notes == dots
    assert read("a.csv", f"Pilot,Notes\nMina,{dots}")[0].notes == dots


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\uff9e\u0301"])
def test_a_heap_of_combining_marks_is_refused_in_every_format(marks):
    heap = "a" + marks * MAX_MARKS
    files = {
        "a.toml": f'kind = "{heap}"',
        "a.json": json.dumps({heap: 1}),
        "a.csv": f"Pilot,Dodge\nMina,{heap}",
        "a.xlsx": workbook(["Pilot", "Dodge"], ["Mina", heap]),
    }
    assert {refusal(*file).code for file in files.items()} == {"too_many_marks"}


def test_text_with_many_accented_letters_is_read():
    notes = "e\u0301ｶﾞ" * MAX_MARKS
    assert read("a.toml", f'{PILOT}notes = "{notes}"')[0].notes == notes


def test_a_flood_of_unknown_keys_is_one_problem():
    keys = {f"k{number}": 1 for number in range(MAX_ITEMS)}
    error = refusal("a.json", json.dumps({"kind": "pilot", "name": "Mina", **keys}))
    assert f"More than {MAX_ITEMS} entries" in str(error) and "k1" not in str(error)
    assert "More than" in str(refusal("a.json", json.dumps({"sheets": [], **keys})))
    with pytest.raises(UserError, match="More than"):
        list(play(script(step=[{"do": "end-turn", **keys}])))


def test_reading_stops_after_a_flood_of_problems():
    broken = {"kind": "zoid", "name": "Heap", "parts": [{}] * MAX_ITEMS}
    error = refusal("a.json", json.dumps([broken] * 10))
    assert MAX_PROBLEMS <= len(error.problems) < 2 * MAX_PROBLEMS


def test_a_flood_of_warnings_loses_no_sheet():
    pilots = [{"kind": "pilot", "name": "Mina", "dodge": 30, "search": 30}] * MAX_PROBLEMS
    Path("a.json").write_text(json.dumps(pilots))
    sheets, warnings = read_sheet_file(Path("a.json"))
    assert (len(sheets), len(warnings)) == (MAX_PROBLEMS, 2 * MAX_PROBLEMS)


@pytest.mark.parametrize("piece", ['""', '"",', "\n", "ﷺ"])
def test_a_csv_of_one_repeated_piece_has_no_header(piece):
    assert refusal("a.csv", "x" + "," + piece * 20_000).code == "no_header"


def test_a_script_reads_a_file_once_for_each_kind_of_sheet(monkeypatch):
    opened = []

    def counted(path, own_kinds):
        opened.append(path.name)
        return read_sheet_file(path, own_kinds)

    monkeypatch.setattr(script_reader, "read_sheet_file", counted)
    assert len(script().setup.units) == 3
    assert opened == ["cat.toml"] * 2


def test_odds_that_fall_too_many_ways_are_refused(monkeypatch):
    # It takes a zoid with hundreds of legs to reach the real limit.
    monkeypatch.setattr("rules.folding._MOST_WAYS", 1)
    with pytest.raises(UserError, match=r"Step 1.*too many ways"):
        script_odds(script(step=[{"do": "melee", "unit": "a", "target": "b"}]))


@pytest.mark.parametrize(
    ("name", "line", "code"),
    [("a.toml", "key{} = 1\n", "not_ours"), ("a.csv", "once,upon,{}\n", "no_header")],
)
def test_long_nonsense_is_refused_before_it_is_read_to_its_end(name, line, code):
    # Whatever read as far as the last line would complain of its quote instead.
    assert refusal(name, "".join(map(line.format, range(30_000))) + '"').code == code


@pytest.mark.parametrize("key", ["kind", "Kind", "種類", "ＫＩＮＤ"])
@pytest.mark.parametrize("as_json", [False, True])
def test_a_long_file_is_ours_however_it_spells_its_kind(key, as_json):
    pilots = [{key: "pilot", "name": f"P{n}", "notes": "x" * 5000} for n in range(50)]
    text = json.dumps(pilots) if as_json else tomli_w.dumps({"sheets": pilots})
    assert len(text) > LONG_TEXT and len(read("long", text)) == 50


@pytest.mark.parametrize("notes", ["\x1b[31mred\x1b[0m", "re\0d", "re\0d "])
def test_a_stray_control_character_does_not_change_the_encoding(notes):
    mina, ban = read("p.csv", f"Name,Dodge,Notes\nMina,8,{notes}\nバン,6,\n")
    assert (mina.notes, ban.name) == ("red", "バン")

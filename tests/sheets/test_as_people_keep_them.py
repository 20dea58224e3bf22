"""Spreadsheets laid out as people keep them: every filled cell is either used or reported."""

from dataclasses import replace
from pathlib import Path

import pytest
from openpyxl import Workbook

from sheets.files.decoding import decode
from sheets.files.spreadsheet.cells import guarded, unguarded
from sheets.importing import Decision, store_arrivals
from sheets.inbox import look_at
from sheets.problems import UserError
from sheets.scripts.player import play
from sheets.scripts.reader import read_script_file
from tests.rules.arena import Arena

FAULTS = Path(__file__).parent.parent / "faults"
FOX = "Zoid,Mobility\nFox,6\n\nZoid,Part\nFox,Body\n\n"


@pytest.fixture
def read(library, tmp_path):
    def read(given, encoding=None):
        """A file of `tests/faults`, or else CSV text. Gives its sheets and its warnings."""
        path = given if isinstance(given, Path) else FAULTS / given
        if "\n" in str(given):
            (path := tmp_path / "given.csv").write_text(given, encoding="utf-8")
        delivery = look_at(library, path, encoding)
        return [arrival.sheet for arrival in delivery.arrivals], "\n".join(delivery.warnings)

    return read


def names(pieces):
    return [piece.name for piece in pieces]


def test_a_merged_cell_reaches_every_row_under_it(read, tmp_path):
    (zoid,), warnings = read("merged-cells.xlsx")
    assert ([(part.armor, part.core) for part in zoid.parts[2:]], warnings) == ([(4, 8)] * 2, "")
    book = Workbook()
    for row in (
        ["Name", "Player", "Piloting", "Dodge"],
        ["Mina", "Aki", 9],
        [],
        ["Ban", None, 6, 5],
    ):
        book.active.append(row)
    for cells in ("A2:A3", "B2:B4", "C2:D3"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "pilots.xlsx")
    pilots, _ = read(tmp_path / "pilots.xlsx")
    assert [(p.player, p.piloting, p.dodge) for p in pilots] == [("Aki", 9, 9), ("Aki", 6, 5)]


def test_group_labels_are_reported_and_are_no_weapons(read):
    (zoid,), warnings = read("group-labels.csv")
    assert names(zoid.weapons) == ["Fang", "Rifle"]
    assert "row 8" in warnings and "Ranged weapons" in warnings


@pytest.mark.parametrize(
    "aside",
    [
        "Reserves,,",
        "※ 数値は仮,,",
        ",,as of May",
        "Total,15,",
        "小計,15,",
        "Average:,7.5,",
        "Team total,15,",
    ],
)
@pytest.mark.parametrize("place", range(1, 4))
def test_an_aside_anywhere_in_a_table_is_reported(read, aside, place):
    lines = ["Name,Piloting,Notes", "Mina,9,", "Ban,6,"]
    pilots, warnings = read("\n".join([*lines[:place], aside, *lines[place:]]))
    assert names(pilots) == ["Mina", "Ban"] and f"row {place + 1}" in warnings


def test_a_bare_name_is_kept_where_something_shows_that_it_is_one(read):
    (fox, boar), warnings = read(
        "Zoid,Mobility\nFox,6\nBoar,\n\nZoid,Part,Armor\nFox,,\n,Body,8\n,Tail,\nBoar,Body,\n"
    )
    assert (names(fox.parts), names(boar.parts), warnings) == (["Body", "Tail"], ["Body"], "")


def test_titles_worksheets_and_tables_that_are_not_read_are_named(read):
    assert names(read("unknown-worksheet.xlsx")[0][0].weapons) == ["Rifle"]
    (zoid,), warnings = read(f"Our stable\n{FOX}Unit,Kit,Hurt,Reach\nFox,Rifle,4,9\n")
    assert names(zoid.parts) == ["Body"]
    assert '"Our stable"' in warnings and '"Unit" to row 9' in warnings


def test_a_missed_header_is_named_beside_what_it_leaves_missing(read):
    with pytest.raises(UserError, match=r'row 4: From "Section" to row 5 is left out'):
        read("Zoid,Mobility\nFox,6\n\nSection,HP,DEF\nBody,14,8\n")


def test_a_file_that_is_not_unicode_says_how_it_was_read(read):
    assert "Shift_JIS" in read("western.csv")[1]
    pilots, warnings = read("western.csv", "windows-1252")
    assert names(pilots) == ["Renée", "Andrés", "O\u2019Neil"] and "windows-1252" in warnings
    for wrong in ("ascii", "no-such"):
        with pytest.raises(UserError, match=f"cannot be read as {wrong}"):
            read("western.csv", wrong)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932"]
)
@pytest.mark.parametrize("text", ["名前,操縦\n一　郎,9\n", "Name\nﾐﾅ①\n"])
def test_short_japanese_text_is_never_guessed_wrongly(text, encoding):
    assert decode(text.encode(encoding), "") == text


def test_0_for_none(read):
    (zoid,), warnings = read("zero-for-none.csv")
    fang, rifle = zoid.weapons
    assert (fang.kind, fang.range, fang.ammo, rifle.ammo, warnings) == ("melee", None, None, 6, "")
    assert "needs no ammunition" in read(f"{FOX}Weapon,Range,Ammo,Tags\nLaser,9,0,0\n")[1]


@pytest.mark.parametrize("nothing", ["-", "—", "―", "ー", "--", "none", "N/A", "なし", "無し"])
def test_one_list_of_words_for_nothing_holds_in_every_column(read, nothing):
    header = "Name,Piloting,Player,Skills,Gear,Skill: Tracking,Paint\n"
    assert read(f"{header}Mina{f',{nothing}' * 6}\n")[0] == read("Name\nMina\n")[0]


def test_dashes_in_a_weapons_row(read):
    assert read("dashes.csv")[0][0].weapons[0].kind == "melee"


@pytest.mark.parametrize(
    "cell",
    [
        "A (8), B(9)",
        "A8、B\uff19",
        "A 8 B 9",
        "A:8 / B:9",
        "A\uff088\uff09・B[9]",
        "A Lv8; B=9",
        "A 8\nB 9",
        *("A8B9", "《A》8《B》9", "A - 8 & B Lv. 9", "・A【8】\n・B⑨", "8 A, 9 B", "A 8. and B 9."),
    ],
)
def test_skills_in_one_cell(read, cell):
    assert read(f'Name,Skills\nMina,"{cell}"\n')[0][0].skills == {"A": 8, "B": 9}


def test_a_skill_keeps_its_slash_and_one_without_a_number_is_reported(read):
    (mina,), warnings = read('Name,Skills\nMina,"操縦/車 12, Cooking"\n')
    assert mina.skills == {"操縦/車": 12, "Cooking": 1} and "column B (Skills)" in warnings
    assert read("skills-in-one-cell.csv")[0][1].skills == {"追跡": 8, "料理": 9}


def test_a_hand_numbered_id_never_overwrites_someone_else(library):
    for name in ("row-numbers-1.csv", "row-numbers-2.csv", "row-numbers-2.csv"):
        found = look_at(library, FAULTS / name).arrivals
        store_arrivals(library.sheets, [replace(a, decision=Decision.REPLACE) for a in found])
    assert sorted(names(library.sheets.search(""))) == ["Ban", "Karl", "Mina"]
    mina = library.find("Mina")
    renamed = replace(found[0], sheet=replace(mina, name="Minako"), decision=Decision.REPLACE)
    assert "Mina with Minako" in replace(renamed, known=library.sheets.get(mina.id)).report()


def test_forms_and_tables_on_their_side(read):
    (mina,), _ = read("form.csv")
    assert (mina.name, mina.player, mina.piloting, mina.search) == ("Mina", "Aki", 9, 5)
    for text in (
        "Name,Mina,Ban\nPiloting,9,6\nDodge,8,5\n",
        "Pilots\n\n名前:,Mina\nPiloting,9\n\nDodge,8\n\nName,Ban\nDodge,5\nPiloting,6\n",
    ):
        assert [(p.name, p.piloting, p.dodge) for p in read(text)[0]] == [
            ("Mina", 9, 8),
            ("Ban", 6, 5),
        ]
    with pytest.raises(UserError, match="row 2, column C"):
        read("Name,Mina,Ban\nPiloting,9,six\n")


def test_a_tab_or_a_block_for_each_zoid(read):
    assert [(z.name, z.body.armor) for z in read("a-tab-for-each.xlsx")[0]] == [
        ("Dune Fox", 5),
        ("Rock Boar", 9),
    ]
    blocks = (
        f"Zoid,{name}\nMobility,6\n\nPart,Armor\nBody,{n}\n\n" for n, name in enumerate("AB", 1)
    )
    assert [(z.name, z.body.armor) for z in read("".join(blocks))[0]] == [("A", 1), ("B", 2)]


def test_tables_side_by_side(read):
    text = "Zoid,Mobility,,Part,Armor,,Weapon,Power\nFox,6,,Head,5,,Fang,7\n,,,Body,8,,,\n"
    (zoid,), warnings = read(text)
    assert (names(zoid.parts), names(zoid.weapons), warnings) == (["Head", "Body"], ["Fang"], "")


@pytest.mark.parametrize(
    "text", [".50", "(1)", "$5", "Mar 1", "1 March 2020", "10:30 AM", "4月1日", "5円", "1 1/2"]
)
def test_text_that_a_spreadsheet_would_convert_is_guarded(text):
    assert (guarded(text), unguarded(guarded(text))) == (f"'{text}", text)


@pytest.mark.parametrize("text", ["6, 1, 2", "Unit 2", "May", "A1", "50mm cannon"])
def test_other_text_is_not(text):
    assert guarded(text) == text


def test_a_dead_pilot_stays_dead(library):
    battle = read_script_file(FAULTS / "dead-pilot.toml", library.find).setup
    assert [unit.fate for unit in battle.units.values()] == ["dead", "dead"]
    dead = {"name": "Ban", "condition": {"fate": "dead"}}
    for do in ("change-pilot", "refresh"):
        assert Arena().then(do, "cat", pilot=dead)["cat"].fate == "dead"


def test_namesakes_are_told_apart_however_they_enter(library):
    (played,) = play(read_script_file(FAULTS / "namesakes.toml", library.find))
    assert names(played.done.state.units.values()) == ["Molga 1", "Molga 2"]
    twin = {"id": "twin", "team": "red", "zoid": "cat.toml", "pilot": "ace.toml"}
    arena = Arena().then("join", units=[twin]).then("set", "wolf", name="Test Cat")
    assert names(arena.state.units.values()) == ["Test Cat", "Test Cat 3", "Test Cat 2"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_is_empty_in_any_encoding(encoding):
    assert decode("".encode(encoding), "") == ""


def test_everyday_headings_and_names_of_parts(read):
    (mina, fox), warnings = read(
        "パイロット名,操縦,技能\nミナ,9,回避8\n\n機体名,運動性\nFox,6\n\n部位名,装甲\n胴体,8\n右前脚,4\n\n"
        "武器名,命中,射程,弾数\n牙,±0,格闘,∞\n"
    )
    assert (mina.piloting, mina.dodge, mina.skills, warnings) == (9, 8, {}, "")
    assert (fox.parts[1].kind, fox.parts[1].side, fox.weapons[0].kind) == ("leg", "right", "melee")
    with pytest.raises(UserError, match='row 6: What kind of part is "Fin"'):
        read("Zoid,Mobility\nFox,6\n\nPart,Armor\nBody,8\nFin,3\n")


def test_guesses_about_other_tabs_are_reported(read, tmp_path):
    book = Workbook()
    for title, rows in {
        "Fox": [["Part", "Armor"], ["Body", 8]],
        "Shop": [["Weapon", "Power"], ["Cannon", 9]],
        "Places": [["Name", "Notes"], ["Wind Colony", "Home"]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "tabs.xlsx")
    sheets, warnings = read(tmp_path / "tabs.xlsx")
    assert names(sheets) == ["Fox"]
    assert all(words in warnings for words in ("a zoid called Fox", "given to Fox", '"Places"'))


def test_forms_with_captions_and_names_along_the_top(read):
    form = (
        "Name:,Mina,Player:,Aki\n\nAttributes,,Skills,\nStrength,8,Piloting,9\nAgility,6,Dodge,5\n"
    )
    assert [(p.name, p.strength, p.dodge) for p in read(form)[0]] == [("Mina", 8, 5)]
    for corner in ("", "Stat"):
        pilots, _ = read(f"{corner},Mina,Ban\nPiloting,9,6\nDodge,8,5\n")
        assert [(p.name, p.dodge) for p in pilots] == [("Mina", 8), ("Ban", 5)]


def test_a_renumbered_list_adds_nobody_twice(library, tmp_path):
    for rows in ("1,Mina,9\n2,Ban,8", "1,Karl,6\n2,Mina,9\n3,Ban,8"):
        (path := tmp_path / "list.csv").write_text(f"ID,Name,Piloting\n{rows}")
        store_arrivals(library.sheets, look_at(library, path).arrivals)
    assert sorted(names(library.sheets.search(""))) == ["Ban", "Karl", "Mina"]


def test_whole_zoids_side_by_side_and_a_table_with_a_spacer(read):
    zoids, _ = read(
        "Zoid,A,,Zoid,B\nMobility,6,,Mobility,3\n\nPart,Armor,,Part,Armor\nBody,1,,Body,2\n"
    )
    assert [(z.name, z.mobility, z.body.armor) for z in zoids] == [("A", 6, 1), ("B", 3, 2)]
    (zoid,), _ = read("Name,Mobility,,Pilot,Notes\nFox,6,,Mina,fast\n\nPart,Armor\nBody,8\n")
    assert (zoid.pilot, zoid.notes) == ("Mina", "fast")


def test_seven_bit_japanese_is_read_with_a_notice(read, tmp_path):
    (path := tmp_path / "mail.csv").write_bytes("Name,Piloting\nミナ,9\n".encode("iso-2022-jp"))
    pilots, warnings = read(path)
    assert names(pilots) == ["ミナ"] and "iso-2022-jp" in warnings

"""Spreadsheets laid out as people keep them: every filled cell is either used or reported."""

from dataclasses import replace
from pathlib import Path

import pytest
from openpyxl import Workbook

from sheets.audience import shared
from sheets.campaign.importing import Arrival, Decision, store_arrivals
from sheets.campaign.inbox import look_at
from sheets.files.decoding import decode
from sheets.files.sheet_reader import read_sheets
from sheets.files.spreadsheet.cells import guarded, unguarded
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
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
        store_arrivals(library, found, Decision.REPLACE)
    assert sorted(names(library.sheets.search(""))) == ["Ban", "Karl", "Mina"]
    mina = library.find("Mina")
    renamed = [Arrival(replace(mina, name="Minako"), known=library.sheets.get(mina.id))]
    assert "Mina with Minako" in store_arrivals(library, renamed, Decision.REPLACE)[0]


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
        store_arrivals(library, look_at(library, path).arrivals, Decision.SKIP)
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


RIKA = "Name,Dodge\nRika,8\n\n"
LEDGER = RIKA + "Pilot,Title,Money\nRika,Start,30000\n,Cannon,-9000\n"


@pytest.mark.parametrize(
    "given",
    [
        *("ledger-total.csv", "income-expense.csv", "money-on-the-pilot.csv", "yen.csv"),
        *(f"{LEDGER}{row}\n" for row in (",合計,21000", "Total,,21000", ",,21000", "Rika,,21000")),
        *(f"{LEDGER}{row}\n" for row in (",Balance,21000", ",残高,21000", ",Rika total,21000")),
        f"{LEDGER},Total,99\n",
        f"{LEDGER}\n,Total,21000\n",
        RIKA + "Title,Money\nTotal,21000\nStart,30000\nCannon,-9000\n",
        RIKA + "Title,Money\nA,20000\nB,10000\nSubtotal,30000\nC,-9000\nApril total,-9000\n",
        RIKA + "Title,Money\nBalance,30000\nTotal overhaul,-9000\n",
        RIKA + "Title,Money\nA,3500\nB,7000\nC,10500\n",
        RIKA + "Date,Money\n2026-01-01,10500\n2026-01-02,10500\n",
        RIKA + "Date,Description,Amount\n2026-03-01,Start,30000\n2026-03-05,Cannon,-9000\n",
        RIKA + "Session,Description,Amount (G)\n1,Start,30000\n2,Cannon,-9000\n",
        RIKA + "日付,摘要,収入,支出,残高\n3/1,初,30000,,30000\n3/5,砲,,9000,21000\n,計,30000,9000,",
        RIKA + "Title,Income,Expense\nStart,30000,\nCannon,,-9000\nBalance,21000,\n",
        RIKA + "Title,Amount,Balance\nStart,,30000\nCannon,-9000,21000\n",
        RIKA + "Title,Income,Expense,Money\nStart,30000,,30000\nCannon,,9000,21000\n",
        RIKA + "Title,Type,Amount\nStart,Income,30000\nCannon,Expense,9000\n",
        '名前,回避,所持金,経験点\nリカ,8,"21,000円",12\n',
        "Name,Dodge,Money\nRika,8,21000\n\nTitle,Money\nStart,30000\nCannon,-9000\n",
    ],
)
def test_a_ledger_comes_to_the_same_money_however_it_is_kept(read, given):
    (rika,), _ = read(given)
    assert (rika.money, rika.extra) == (21_000, {})


@pytest.mark.parametrize(
    "text",
    [
        "-¥9,000",
        "¥-9,000",
        "(9,000)",
        "($9,000.00)",
        "▲9,000",
        "△９，０００円",
        "9,000-",
        "-9 000 G",
        "-0.9万",
        "-9.000,00 €",
        "-\\9,000",
    ],
)
def test_money_as_spreadsheets_format_it(read, text):
    assert read(f'{RIKA}Title,Money\nCannon,"{text}"\n')[0][0].money == -9000


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (f"{RIKA}Title,Money\nCannon,9.000\n", "row 5"),
        (f"{RIKA}Pilot,Title,Zenny\nRika,Start,30000\n", 'Is "Zenny" money'),
        ("Name,Dodge,Money\nRika,8,5\n\nTitle,Money\nStart,30000\n", "add up to 30,000"),
        (f"{RIKA}Title,Money,Balance\nA,30000,30000\nB,9000,21000\n", "add up to 39,000"),
    ],
)
def test_money_that_could_mean_two_things_is_refused(read, given, message):
    with pytest.raises(UserError, match=message):
        read(given)


def test_sums_on_the_pilot_open_the_ledger_and_a_total_is_named(read):
    assert [(row.money, row.experience) for row in read("money-on-the-pilot.csv")[0][0].ledger] == [
        (21_000, 12)
    ]
    assert '"Total, 21000" is left out' in read("ledger-total.csv")[1]
    assert read("japanese-date.xlsx")[0][0].ledger[0].date == "2026-04-01"


@pytest.mark.parametrize("label", ["Total", "計", "", "Points total"])
def test_no_table_counts_its_total(read, label):
    (rika,), _ = read(f"{RIKA}Ability,Cost\nTotal recall,5\nLuck,10\n{label},15\n")
    assert names(rika.abilities) == ["Total recall", "Luck"]
    (fox,), _ = read(f"{FOX}Modification,Points\nSights,1\nPlate,2\n{label},3\n")
    assert names(fox.modifications) == ["Sights", "Plate"]
    (fox,), _ = read(f"{FOX}Weapon,Weight\nFang,1.5\nGun,2\n{label},3.5\n")
    assert names(fox.weapons) == ["Fang", "Gun"]


def test_a_row_of_dashes_is_no_row_of_the_ledger(read):
    assert len(read(f"{LEDGER}-,-,-\n")[0][0].ledger) == 2


def test_a_list_of_gear_is_no_ledger(read):
    (rika,), warnings = read(f"{RIKA}Item,Price\nRope,200\n")
    assert rika.ledger == () and "left out" in warnings


@pytest.mark.parametrize(
    "heading", ["Private notes", "Secret", "Notes (GM only)", "秘匿事項", "秘密メモ"]
)
def test_a_heading_that_says_secret_is_never_public(read, heading):
    (rika, fox), _ = read(
        f"Name,Dodge,{heading}\nRika,8,a spy\n\nZoid,Size,{heading}\nFox,small,stolen\n"
    )
    assert (rika.secret_notes, rika.notes, rika.extra) == ("a spy", "", {})
    assert (fox.extra, fox.notes, shared(fox).extra) == ({heading: "stolen"}, "", {})
    with pytest.raises(UserError, match='"secret_notes"'):
        read_sheets({"kind": "pilot", "name": "Rika", heading: "a spy"})


def test_a_zoid_in_one_row(read):
    (fox, hog), warnings = read("one-row-for-a-zoid.csv")
    assert (fox.top_speed, hog.size, hog.body_plan, fox.weapons) == (11, "large", "four-legs", ())
    assert "four legs" in warnings and "Zoid, Part, Armor, Core" in warnings
    (hawk,), _ = read(
        "Name,Traits,Armor,Core,Head core,Weapon 1,Power 1,"
        "Weapon 2,Power 2,Range 2,Weapon 3,Power 3\n"
        "Hawk,flying,4,12,7,Beak,6,Gun,3,9,-,0\n"
    )
    assert {(p.kind == "head", p.armor, p.core) for p in hawk.parts} == {
        (True, 4, 7),
        (False, 4, 12),
    }
    assert [(w.name, w.power, w.range) for w in hawk.weapons] == [("Beak", 6, None), ("Gun", 3, 9)]
    assert hawk.body_plan == "flyer"
    with pytest.raises(UserError, match=r"row 2, column D \(Power 1\)"):
        read("Name,Size,Weapon 1,Power 1\nFox,small,Fang,strong\n")


@pytest.mark.parametrize("name", ["Shift_JIS", "shift-jis", "SJIS", "cp932", "Windows-31J"])
def test_the_names_that_people_give_an_encoding(read, name):
    assert names(read("shift-jis.csv", name)[0]) == ["ケン①"]


@pytest.mark.parametrize("order", ["le", "be"])
def test_utf_16_needs_its_mark_or_its_name(read, tmp_path, order):
    (path := tmp_path / "wide.csv").write_bytes(
        "\ufeff名前,回避\nケン,8\n".encode(f"utf-16-{order}")
    )
    assert names(read(path, "utf-16")[0]) == names(read(path)[0]) == ["ケン"]
    path.write_bytes("Name,Dodge\nKen,8\n".encode(f"utf-16-{order}"))
    with pytest.raises(UserError, match="--encoding utf-16-le"):
        read(path)
    assert names(read(path, f"UTF-16{order.upper()}")[0]) == ["Ken"]

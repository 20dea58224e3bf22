import json
import re
import unicodedata
from dataclasses import replace
from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest

from sheets.exports.formats import FORMATS
from sheets.exports.online import zoids
from sheets.exports.online.piece import inert
from sheets.exports.pages import Options, Page
from sheets.files.starters import find_starter
from sheets.record.blocks import Grid
from sheets.wording import LANGUAGES, speaking
from tests.sheets.awkward import AWKWARD, MINA, PAGE
from tests.sheets.golden import assert_golden
from tests.sheets.online import NAMES, READERS, TRICKY_TROOPER, TRICKY_ZOID, loaded

every_format = pytest.mark.parametrize("name", READERS)
COMMAND = re.compile(r"[-+*/()<>=0-9BCDF]+")


def ccfolia(page):
    return json.loads(FORMATS["ccfolia"].content([page]))


def archive(*pages):
    return ZipFile(BytesIO(FORMATS["udonarium"].content(pages)))


def command(piece, label, **changes):
    (line,) = (line for line in piece.lines if line.partition(" ")[2].startswith(label))
    return piece.expand(line, changes).split()[0]


@every_format
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_awkward_sheet_is_written_as_ever(name, language):
    with speaking(language):
        zipped = name == "udonarium"
        content = archive(PAGE).read("data.xml") if zipped else FORMATS[name].content([PAGE])
    assert_golden(
        f"awkward.{name}.{language}.{'xml' if zipped else FORMATS[name].extension}", content
    )


def test_one_sheet_is_the_object_that_ccfolia_takes():
    piece = ccfolia(PAGE)
    assert set(piece) == {"kind", "data"} and piece["kind"] == "character"
    types = {"name": str, "memo": str, "commands": str, "initiative": int}
    data = piece["data"]
    assert {key: type(v) for key, v in data.items()} == types | {"status": list, "params": list}
    assert {tuple(map(type, param.values())) for param in data["params"]} == {(str, str)}
    assert {tuple(map(type, gauge.values())) for gauge in data["status"]} == {(str, int, int)}


def test_gauges_carry_the_damage():
    expected = {
        "胴体_改_armor": (0, 8),
        "胴体_改_core": (14, 18),
        "bold_Tail_armor": (0, 5),
        "bold_Tail_core": (0, 7),
        "Gun_1_ammo": (7, 12),
        "Spirit": (5, 8),
    }
    statuses = {s["label"]: (s["value"], s["max"]) for s in ccfolia(PAGE)["data"]["status"]}
    leaves = fromstring(archive(PAGE).read("data.xml")).findall(".//data[@type='numberResource']")
    resources = {e.get("name"): (int(e.get("currentValue")), int(e.text)) for e in leaves}
    assert expected.items() <= statuses.items()
    assert expected.items() <= resources.items()


def test_the_board_shows_head_and_body_wherever_the_sheet_lists_them():
    liger = find_starter("starter-shield-liger")
    statuses = ccfolia(Page(replace(liger, parts=liger.parts[::-1])))["data"]["status"]
    shown = {status["label"] for status in statuses[:8]}
    assert {"Head_armor", "Head_core", "Body_armor", "Body_core", "Spirit", "Mod"} <= shown


def test_udonarium_gets_its_tree_and_the_same_bytes_at_any_time():
    (entry,) = archive(PAGE).infolist()
    assert (entry.filename, entry.date_time) == ("data.xml", (1980, 1, 1, 0, 0, 0))
    root = fromstring(archive(PAGE).read(entry))
    character, palette = root
    assert (root.tag, palette.tag, palette.get("dicebot")) == (
        "character",
        "chat-palette",
        "DiceBot",
    )
    assert [child.get("name") for child in character] == ["image", "common", "detail"]
    assert character.findtext("data/data[@name='name']") == AWKWARD.name


@every_format
def test_a_changed_value_follows_into_the_roll(name):
    (piece,) = loaded(name, [PAGE])
    assert command(piece, "Dodge") == "2D6<=7+0+0"
    assert command(piece, "Dodge", Dodge_target=6, Speed=3, Mod=-3) == "2D6<=6+3+-3"
    # Piloting is 9, and mobility 6, less 1 of core damage.
    assert command(piece, "Knockdown", Damage=4) == "2D6<=14-0-4+0"


@every_format
def test_the_palette_starts_with_the_common_rolls_and_spends_spirit_and_rounds(name):
    (piece,) = loaded(name, [PAGE])
    assert piece.lines[:4] == [
        "◆ Every turn (on any check, 2 succeeds and 12 fails)",
        "2D6<={Initiative}+{Mod} Initiative",
        "2D6<={Dodge_target}+{Speed}+{Mod} Dodge",
        ":Spirit-1",
    ]
    shot = piece.lines.index("2D6<={Shot_target}+1-{Speed}+{Still}+{Mod} Gun_1 (power 5)")
    assert piece.lines[shot + 1] == ":Gun_1_ammo-1"


def test_a_flyer_shoots_and_dodges_at_one_more_in_the_air():
    (piece,) = loaded("ccfolia", [Page(find_starter("Pteras"))])
    # Evasion is 11 and shooting 5, with a pilot of 7s; the gun's accuracy is +1.
    assert command(piece, "Dodge", In_air=1) == "2D6<=9+0+1+0"
    assert command(piece, "Vulcan", In_air=1, Speed=2, Still=0) == "2D6<=6+1-2+0+1+0"


def test_only_the_zoids_own_tables_are_listed_and_each_says_whose_it_is():
    rules = Options().rules
    house = replace(rules, location={**rules.location, "7": ("tail",)})
    (piece,) = loaded("bcdice", [PAGE], Options(house))
    assert [table.splitlines()[0] for table in piece.tables] == [
        "[Hit location (house rule)]",
        "[Critical (zoidsheet's ruling)]",
        "[Core damage: body (zoidsheet's ruling)]",
        "[Core damage: tail (zoidsheet's ruling)]",
    ]


@every_format
def test_the_pilots_own_sheet_comes_only_if_asked_for(name):
    alone, crewed = (loaded(name, [Page(AWKWARD, MINA, asked)])[0] for asked in (False, True))
    assert command(alone, "Stand up") == "2D6<=9+0"
    assert "Charm" not in dict(alone.values)
    assert command(crewed, "Pilot: Charm") == "2D6<=7+0"


@every_format
def test_several_sheets_are_a_piece_each_and_a_pilot_stays_aboard(name):
    trooper = find_starter("starter-duelist")
    pages = [Page(PAGE.pilot), PAGE, Page(MINA), Page(trooper), Page(trooper)]
    names = [piece.name for piece in loaded(name, pages)]
    assert names == [AWKWARD.name, "Mina", "Duelist", "Duelist 2"]


def test_a_troopers_palette_has_bursts_skills_and_saves():
    (piece,) = loaded("ccfolia", [Page(find_starter("starter-duelist"))])
    assert command(piece, "Pistol (Damage") == "2B20<=11+0"
    assert command(piece, "Pistol (ARO") == "1B20<=11+0"
    assert command(piece, "Sword (Martial Arts L3") == "1B20<=23+3+0"
    assert command(piece, "Save with ARM", Damage=13) == "1B20>13-1-0"
    assert command(piece, "Save against Viral", Damage=13) == "2B20>13-0-0"


def test_no_name_reaches_a_file_name():
    assert archive(Page(TRICKY_ZOID.pilot), PAGE).namelist() == ["data.xml", "data_2.xml"]


@every_format
@pytest.mark.parametrize("language", LANGUAGES)
def test_users_text_does_nothing(name, language):
    with speaking(language):
        pieces = loaded(name, [TRICKY_ZOID, TRICKY_TROOPER])
    assert [len(piece.lines) > len(NAMES) for piece in pieces] == [True, True]
    for piece in pieces:
        variables = [unicodedata.normalize("NFKC", label).casefold() for label, _ in piece.values]
        assert len(set(variables)) == len(variables)
        assert not re.search(r"\W", "".join(variables))
        spending = [line for line in piece.lines if line.startswith(":")]
        assert all(re.fullmatch(r":\w+-1", line) for line in spending)
        rolls = [line for line in piece.lines if line[0] not in ":◆"]
        commands, labels = zip(*(line.split(" ", 1) for line in rolls), strict=True)
        assert all(COMMAND.fullmatch(piece.expand(text)) for text in commands)
        assert len(set(labels)) == len(labels)
        assert not re.search(r"[{}｛｝\\\0]|\s[:@&]", " ".join(labels))
        assert "\n" not in piece.name


def test_a_table_lists_every_total():
    location = loaded("bcdice", [PAGE])[0].tables[0].splitlines()
    # With no head and no legs, all but a critical and the tail strike the body.
    bodies = [f"{total}:body" for total in range(3, 11)]
    assert location[1:] == ["2D6", "2:critical", *bodies, "11:tail", "12:body"]


def test_a_rule_set_without_core_damage_has_no_such_tables():
    options = Options(replace(Options().rules, core_damage_table=False))
    assert "Core damage" in FORMATS["bcdice"].content([PAGE]).decode()
    assert "Core damage" not in FORMATS["bcdice"].content([PAGE], options).decode()


def test_a_tables_own_words_do_nothing(monkeypatch):
    rows = [(str(face), "{Mod}\n\n7:x\\n") for face in range(1, 7)]
    monkeypatch.setattr(zoids, "location_tables", lambda *_: [Grid("2D6\nx", ("1D6", ""), rows)])
    (piece,) = loaded("bcdice", [PAGE])
    assert piece.tables[0].splitlines()[:3] == [
        "[2D6 x (zoidsheet's ruling)]",
        "1D6",
        "1:(Mod) 7:x＼n",
    ]
    assert "1D6 2D6 x (zoidsheet's ruling): 1-6 (Mod) 7:x＼n" in piece.lines


@pytest.mark.parametrize("name", ["s:HP-9", "T:HP-9", "t&buff", "st:HP-9", "ｔ：HP-9", ":s:HP-9"])
def test_no_name_is_one_of_lilys_commands(name):
    words = unicodedata.normalize("NFKC", inert(f"{name} Fang {name}")).lower().split()
    assert len(words) == 3 and not any(re.match("s?t?[:&]", word) for word in words)

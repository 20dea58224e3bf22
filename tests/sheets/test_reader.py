from pathlib import Path

import pytest

from sheets.files.sheet_reader import read_sheet_file, read_sheets
from sheets.problems import InputError, UserError
from sheets.wording import speaking
from tests.sheets.samples import sample, sample_path

BODY = {"name": "Body", "kind": "body"}
WOLF = sample_path("wolf").read_text(encoding="utf-8")


def zoid(**keys):
    return {"kind": "zoid", "name": "Z", "parts": [BODY], **keys}


def read(data):
    (sheet,), _ = read_sheets(data)
    return sheet


def refusal(data):
    with pytest.raises(InputError) as caught:
        read_sheets(data)
    return caught.value


def problems(data):
    return {(problem.place, problem.code) for problem in refusal(data).problems}


def read_content(content):
    Path("sheet.toml").write_bytes(content)
    return read_sheet_file(Path("sheet.toml"))[0][0]


def test_a_file_gives_its_values():
    cat = sample("cat")
    cannon = cat.find_weapon("Cannon")
    assert (cat.name, cat.size, cat.mobility, cat.body.core) == ("Test Cat", "large", 6, 18)
    assert (cannon.range, cannon.min_range, cannon.ammo, cannon.tags) == (15, 3, 6, ("solid",))


def test_a_pilot_needs_only_a_kind_and_a_name():
    pilot = read({"kind": "pilot", "name": "P"})
    assert (pilot.strength, pilot.spirit_left, pilot.piloting, pilot.gear) == (7, 7, 7, ())


def test_what_a_zoid_leaves_out_takes_the_documented_default():
    sheet = read(zoid(weapons=[{"name": "Claw"}]))
    claw = sheet.weapons[0]
    assert (sheet.size, sheet.mobility, sheet.attack, sheet.attacks) == ("medium", 4, 7, 2)
    assert (sheet.body.armor, sheet.body.core, sheet.body.side) == (6, 10, None)
    assert (claw.kind, claw.part, claw.power, claw.arcs) == ("melee", "Body", 5, (6, 1, 2))


def test_kinds_and_names_that_are_plain_to_see_may_be_left_out():
    parts = [{"name": "Body"}, {"kind": "leg", "side": "left"}]
    sheet = read(zoid(parts=parts, weapons=[{"name": "Gun", "range": 9}]))
    assert [(part.name, part.kind) for part in sheet.parts] == [
        ("Body", "body"),
        ("Left leg", "leg"),
    ]
    assert sheet.weapons[0].kind == "ranged"


def test_every_problem_is_reported_at_once():
    data = zoid(
        name=" ",
        mobilty=3,
        size="big",
        attack="high",
        parts=[BODY, {"name": "Leg", "armor": -1}, BODY],
        weapons=[{"name": "Claw", "part": "Wing", "arcs": [1, 7]}],
    )
    assert problems(data) == {
        (("name",), "required"),
        ((), "unknown_key_near"),
        (("size",), "unknown_value"),
        (("attack",), "not_a_number"),
        (("parts", 1, "armor"), "out_of_range"),
        (("parts", 2, "name"), "repeated"),
        (("weapons", 0, "part"), "unknown_part"),
        (("weapons", 0, "arcs", 1), "out_of_range"),
    }


def test_an_unreadable_entry_does_not_renumber_those_after_it():
    text = str(refusal(zoid(parts=[3, BODY, BODY], weapons=[7, {"name": "W", "part": "X"}])))
    assert "parts[3].name" in text
    assert "weapons[2].part" in text


@pytest.mark.parametrize(
    ("keys", "nearest"),
    [
        ({"mobilty": 3}, "mobility"),
        ({"size": "larg"}, "large"),
        ({"parts": [{**BODY, "armour": 3}]}, "armor"),
        ({"weapons": [{"name": "W", "tags": ["misile"]}]}, "missile"),
        ({"weapons": [{"name": "W", "part": "Bdy"}]}, "Body"),
    ],
)
def test_a_misspelling_gets_the_nearest_word(keys, nearest):
    error = refusal(zoid(**keys))
    assert f'Did you mean "{nearest}"?' in str(error)
    with speaking("ja"):
        assert f"「{nearest}」ではありませんか" in str(error)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        ({"name": "P"}, "required"),
        (zoid(parts=[{"name": "Head"}]), "no_body"),
        (zoid(attack=7.5), "not_a_number"),
        (zoid(attack=True), "not_a_number"),
        (zoid(name="x" * 201), "too_long"),
        (zoid(format=99), "newer_format"),
        (zoid(extra={"odds": float("nan")}), "not_storable"),
        (zoid(condition={"parts": {"Wing": {"wrecked": True}}}), "unknown_key"),
        ([], "no_sheets"),
    ],
)
def test_what_is_impossible_is_refused(data, code):
    assert [found for _, found in problems(data)] == [code]


def test_what_is_unusual_only_warns():
    (sheet,), warnings = read_sheets(zoid(mobility=40, traits=["flying"]))
    assert sheet.mobility == 40
    assert [(w.place, w.warning) for w in warnings] == [(("mobility",), True), (("traits",), True)]


def test_japanese_words_and_full_width_digits_are_understood():
    sheet = read({"種類": "ゾイド", "名前": "Z", "運動性": "６", "parts": [{"名前": "胴体"}]})
    assert (sheet.mobility, sheet.body.name) == (6, "胴体")


def test_names_keep_their_brackets_and_lose_control_characters():
    assert read(zoid(name="\x1b[32m[/]\x1b\x07 A\nB")).name == "[/] A B"


def test_a_condition_may_name_a_part_by_name():
    sheet = read(zoid(condition={"parts": {"Body": {"armor_lost": 2}}}))
    assert sheet.condition.parts[sheet.body.id].armor_lost == 2


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(WOLF.encode("utf-8-sig"), id="bom"),
        pytest.param(WOLF.encode("utf-16"), id="utf-16"),
        pytest.param(WOLF.replace("\n", "\r\n").encode("cp932"), id="shift_jis"),
        pytest.param(f"```toml\n{WOLF}```\n".encode(), id="code fence"),
        pytest.param(WOLF.replace(" = ", "\u00a0=\u3000").encode(), id="odd spaces"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    assert read_content(content) == sample("wolf")


def test_odd_spaces_inside_text_are_kept():
    text = "# it's\nkind\u3000= 'pilot'\nname = \"a\\\"\u3000b\"\nnotes = '''c'\n\u3000d'''"
    pilot = read_content(text.encode())
    assert (pilot.name, pilot.notes) == ('a"\u3000b', "c'\n\u3000d")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "is empty"),
        (b'kind = "pilot"\nname = = 3\n', "line 2"),
        (b'{"kind": "pilot",}', "not valid JSON"),
        (b'// mine\n{"kind": "pilot"}', "not valid JSON"),
        (b'{"name": "a", "name": "b"}', "given twice"),
        (b"\x81\x20\xff", "UTF-8"),
        pytest.param(b"a = " + b"[" * 5000 + b"]" * 5000, "too deeply", id="deep"),
        pytest.param(b"name = 0x" + b"f" * 5000, "not valid TOML", id="long number"),
    ],
)
def test_a_broken_file_is_named_with_its_cause(content, cause):
    with pytest.raises(UserError, match=f"sheet.toml.*{cause}"):
        read_content(content)

import tomllib
from importlib.resources import files

import pytest

from rules.zoids.zoid import BODY_PLANS
from sheets.campaign.ready import ready_encounter
from sheets.files import starters
from sheets.files.rule_sets import default_rules
from sheets.files.sheet_reader import read_sheets
from sheets.files.writing import plain
from sheets.wording import LANGUAGES, set_language, speaking

ZOIDS = [
    *("Shield Liger", "Command Wolf", "Saber Tiger", "Red Horn", "Iron Kong", "Gojulas"),
    *("Godos", "Pteras", "Redler", "Molga", "Stealth Viper", "Death Saurer"),
]


def test_there_are_twelve_stock_zoids_a_tuned_one_five_pilots_and_six_troopers():
    assert [sheet.name for sheet in starters.starters() if sheet.kind == "zoid"] == [
        *ZOIDS,
        "Hayate",
    ]
    assert sum(sheet.kind == "pilot" for sheet in starters.starters()) == 5
    assert sum(sheet.kind == "trooper" for sheet in starters.starters()) == 6


def test_every_file_is_offered_and_loads_without_warnings():
    found = files("data").joinpath("starters").iterdir()
    sheet_files = [file for file in found if file.name != "index.toml"]
    assert len(sheet_files) == len(starters.starters())
    for file in sheet_files:
        assert read_sheets(tomllib.loads(file.read_text(encoding="utf-8")))[1] == [], file.name


@pytest.mark.parametrize("code", LANGUAGES)
def test_starters_and_body_plans_are_valid_in_each_language(code):
    set_language(code)
    for sheet in (
        *starters.starters(),
        *(starters.body_plan(p, default_rules()) for p in BODY_PLANS),
    ):
        assert read_sheets(plain(sheet)) == ([sheet], [])


@pytest.mark.parametrize(("code", "label"), [("en", "zoidsheet's own"), ("ja", "zoidsheet独自")])
def test_their_numbers_are_labelled_as_ours(code, label):
    set_language(code)
    assert all(label in sheet.notes for sheet in starters.starters())


def test_the_names_are_translated_and_the_ids_are_not():
    with speaking("ja"):
        japanese = starters.starters()
    assert [sheet.id for sheet in japanese] == [sheet.id for sheet in starters.starters()]
    assert not any(sheet.name.isascii() for sheet in japanese)


@pytest.mark.parametrize("key", ["shield liger", "シールドライガー", "starter-shield-liger"])
def test_either_name_or_the_id_finds_a_starter(key):
    assert starters.find_starter(key).id == "starter-shield-liger"


def test_the_ready_battle_has_two_teams():
    assert {pick.team for pick in ready_encounter().picks} == {"Blue", "Red"}

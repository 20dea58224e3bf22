"""A group's own tables. The cat's claw does 7 to the shark, whose parts have armor 6, core 10."""

import tomllib
from copy import deepcopy
from pathlib import Path

import pytest

from sheets.files.rule_sets import read_rule_set, rules_text
from sheets.files.sheet_reader import read_sheets
from sheets.problems import InputError
from sheets.record.rule_tables import location_tables
from tests.rules.arena import Arena
from tests.sheets.deep_sea import RULES, SHARK

DEEP_SEA = read_rule_set(RULES, Path("sea.toml"))
(ZOID,), _ = read_sheets(SHARK, own_kinds=DEEP_SEA.kinds)


def sea():
    shark = {"parts": ZOID.parts, "plan": ZOID.plan, "weapons": ()}
    return Arena("pup", rules=vars(DEEP_SEA), wolf=shark)


def test_an_own_kind_is_struck_by_name_and_counts_as_a_leg():
    arena = sea()
    played = arena.claw(cat_attack=10, from_arc=3, wolf_location=5)
    assert arena.part("wolf", "Right fin") == (6, 9)
    assert played.needs("wolf.knockdown") == 7 + 2 + 5 - 7
    assert arena["wolf"].stat("top_speed") == 12 - 3 and played.says("table_says")
    assert sea().claw(aim="Left fin").needs("cat.attack") == 10 - 1


def test_the_critical_number_is_the_groups_and_a_part_is_named_outright():
    arena = sea()
    arena.claw(cat_attack=10, wolf_location=7, wolf_critical=2)
    assert arena.part("wolf", "Head") == "wrecked"
    arena = sea()
    arena.claw(aim="Body", cat_attack=8, wolf_aim=7)
    assert arena.part("wolf", "Body") == "wrecked"


def test_a_row_of_words_leaves_the_hit_to_the_gm():
    arena = sea()
    assert arena.claw(cat_attack=10, wolf_location=8).says("table_says")
    assert arena["wolf"].condition.parts == {}


@pytest.mark.parametrize(("target", "struck"), [("wolf", "body"), ("pup", "tail")])
def test_the_most_particular_table_is_used(target, struck):
    arena = sea()
    arena.claw(target=target, cat_attack=10, from_arc=4)
    assert list(arena[target].condition.parts) == [struck]


def test_a_set_survives_its_file_and_prints_its_tables():
    assert read_rule_set(tomllib.loads(rules_text(DEEP_SEA)), Path("other.toml")) == DEEP_SEA
    tables = {grid.title: dict(grid.rows) for grid in location_tables(DEEP_SEA, ZOID)}
    assert list(tables) == ["Hit location", "Hit location (from the rear)", "Critical"]
    assert (tables["Hit location"]["2"], tables["Critical"]["2"]) == ("fin", "Head")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda raw: raw["variants"][0]["location"].pop("9"), "variants[1].location.9: This row"),
        (lambda raw: raw["location"].update({"3": ["finn"]}), 'Did you mean "fin"'),
        (lambda raw: raw["kinds"].update({"Leg": "arm"}), "kinds.Leg"),
        (lambda raw: raw["variants"][1].pop("plan"), "used twice"),
        (lambda raw: raw["core_damage"]["fin"].update({"2": {"jump": "far"}}), "whole number"),
    ],
)
def test_an_incomplete_or_wrong_set_names_the_place(change, message):
    raw = deepcopy(RULES)
    change(raw)
    with pytest.raises(InputError) as error:
        read_rule_set(raw, Path("sea.toml"))
    assert message in str(error.value)

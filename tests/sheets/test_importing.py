from dataclasses import replace

import pytest

from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Condition, PartDamage
from sheets.campaign.importing import Decision, arrivals, store_arrivals
from sheets.campaign.inbox import look_at
from sheets.files.starters import find_starter
from sheets.problems import UserError
from tests.sheets.samples import CASES, sample


def bring(library, *sheets, decision=None):
    found = arrivals(library, sheets)
    store_arrivals(library, found, decision or Decision.SKIP)
    return ["added" if a.is_new else "differs" if a.changed else "unchanged" for a in found]


def everything(library):
    return [library.get(listed.id) for listed in library.sheets.search()]


def dodges(library):
    return sorted(pilot.dodge for pilot in everything(library))


def test_the_same_file_twice_is_stored_once(library):
    assert bring(library, sample("cat")) == ["added"]
    assert bring(library, sample("cat")) == ["unchanged"]
    assert len(everything(library)) == 1


@pytest.mark.parametrize(
    ("decision", "left"),
    [(None, [7]), (Decision.SKIP, [7]), (Decision.REPLACE, [9]), (Decision.KEEP_BOTH, [7, 9])],
)
@pytest.mark.parametrize("sheet_id", ["", "abc"])
def test_a_changed_sheet_goes_by_the_decision(library, sheet_id, decision, left):
    bring(library, Pilot("Mina", sheet_id))
    bring(library, Pilot("Mina", sheet_id, dodge=9), decision=decision)
    assert dodges(library) == left


def test_the_changes_are_listed_value_by_value(library):
    cat = sample("cat")
    bring(library, cat)
    head = replace(cat.parts[0], armor=9)
    changed = replace(cat, mobility=7, parts=(head, *cat.parts[1:]), weapons=cat.weapons[:-1])
    assert arrivals(library, [changed])[0].differences() == [
        "Mobility: 6 -> 7",
        "Parts / Head / Armor: 8 -> 9",
        "Weapons / Cannon: removed",
    ]


def test_a_new_design_without_ids_keeps_the_stored_id_and_damage(library):
    damage = Condition({"head": PartDamage(armor_lost=3)})
    library.sheets.save(replace(sample("cat"), id="mine", condition=damage))
    bring(library, replace(sample("cat"), mobility=7), decision=Decision.REPLACE)
    (cat,) = everything(library)
    assert (cat.id, cat.mobility, cat.condition) == ("mine", 7, damage)


def test_an_id_finds_a_renamed_sheet(library):
    bring(library, Pilot("Mina", "a"))
    bring(library, Pilot("Captain Mina", "a"), decision=Decision.REPLACE)
    assert [pilot.name for pilot in everything(library)] == ["Captain Mina"]


def test_namesakes_with_their_own_ids_or_kinds_are_different_sheets(library):
    bring(library, Pilot("Test Cat", "a"))
    assert bring(library, Pilot("Test Cat", "b"), sample("cat")) == ["added", "added"]
    with pytest.raises(UserError, match=r"(?s)Several.* a .* b "):
        library.find("Test Cat", "pilot")


def test_namesakes_in_one_file_are_both_stored_and_both_known_again(library):
    twins = Pilot("Mina", dodge=5), Pilot("Mina", dodge=9)
    assert bring(library, *twins) == ["added", "added"]
    assert bring(library, *twins) == ["unchanged", "unchanged"]


@pytest.mark.parametrize("order", [(9, 7), (7, 9)])
def test_a_namesake_never_replaces_a_sheet_that_the_file_also_holds(library, order):
    bring(library, Pilot("Mina", dodge=7))
    bring(library, *(Pilot("Mina", dodge=dodge) for dodge in order), decision=Decision.REPLACE)
    assert dodges(library) == [7, 9]


def test_two_sheets_with_one_id_are_refused_together(library):
    with pytest.raises(UserError, match="id a"):
        bring(library, Pilot("Mina", "a"), Pilot("Bit", "a"))
    assert everything(library) == []


def test_a_kept_copy_of_a_zoid_goes_with_the_kept_copy_of_its_pilot(library):
    cat = replace(sample("cat"), id="cat", pilot="Mina", pilot_id="mina")
    bring(library, cat, Pilot("Mina", "mina"))
    newer = replace(cat, name="New Cat"), Pilot("Mina", "mina", dodge=9)
    bring(library, *newer, decision=Decision.KEEP_BOTH)
    assert library.usual_pilot(library.find("Test Cat")).dodge == 7
    assert library.usual_pilot(library.find("New Cat")).dodge == 9


def test_an_exported_starter_comes_back_as_a_sheet_of_ones_own(library):
    bring(library, find_starter("Godos"))
    assert not library.find("Godos").id.startswith("starter-")


def test_the_same_script_twice_is_one_battle(library):
    script = CASES / "melee" / "crush-a-leg.toml"
    assert "Added" in look_at(library, script).stored().reports[0]
    assert "stored already" in look_at(library, script).stored().reports[0]
    assert [header.name for header in library.battles.headers()] == ["crush-a-leg"]

"""The words that a GM reads after a battle, and on the screens of the group's rules."""

from dataclasses import replace

from rules.zoids.gm.joining import zoid_as_it_stands
from sheets.differences import summary
from sheets.exports.layout.reference import reference_leaf
from sheets.files.rule_sets import rules_from
from tests.app.driver import running
from tests.rules.arena import Arena
from tests.sheets.samples import sample


def test_damage_and_its_repair_are_told_part_by_part():
    arena = Arena()
    whole = zoid_as_it_stands(arena["cat"])
    arena.do("set_part", "cat", part="tail", wrecked=True)
    worn = zoid_as_it_stands(arena["cat"])
    assert summary(whole, worn) == ["damage to 1 part", "Tail wrecked"]
    assert summary(worn, whole) == ["1 part repaired"]
    arena.do("set", "cat", stats={"acceleration": 6})
    assert summary(worn, zoid_as_it_stands(arena["cat"])) == ["Acceleration damaged"]


def test_the_reference_page_has_a_groups_own_kind_of_part():
    rules = rules_from({"kinds": {"fin": "leg"}, "aim": {"fin": -2}})
    assert "'fin'" in repr(reference_leaf(rules).sections[-1])


async def test_the_rules_screens_name_what_they_remove_and_what_is_missing(library):
    async with running(library) as user:
        await user.burst("5", "c", "t", "tab", "tab", "right", "enter", "X")
        assert 'Remove the whole table "Hit location (from the front)"' in user.text
        await user.burst("escape", "c", "enter", ":tail", "enter", "escape")
        assert "Enter fills this row in." in user.text
        await user.burst("escape", "U")
        assert '"Our rules" has 10 empty rows.' in user.text


async def test_the_bin_says_what_came_back(library):
    cat = library.sheets.save(replace(sample("cat"), name="Tom")).sheet
    async with running(library) as user:
        await user.burst("X", "right", "enter", "B", "enter", "enter")
        assert "Restored: Tom." in user.text
    assert library.get(cat.id) == cat

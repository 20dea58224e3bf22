from dataclasses import replace

import pytest

from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Condition, PartDamage
from sheets.battles.lineup import Pick
from sheets.campaign.encounter import Encounter, start_battle
from sheets.campaign.ledger import with_starting_money
from sheets.files.rule_sets import default_rules, rules_from
from sheets.files.starters import find_starter, own_copy
from sheets.record.sheet import as_unit
from sheets.store.sheet_store import Stored
from sheets.store.versions import Cause
from tests.app.driver import LARGE, running


@pytest.fixture
def wolf(library):
    mina = with_starting_money(Pilot("Rin", player="Aki"), default_rules())
    mina = library.sheets.save(mina).sheet
    zoid = replace(own_copy(find_starter("Command Wolf")), pilot=mina.name, pilot_id=mina.id)
    return library.sheets.save(zoid).sheet


def now(library, zoid):
    return as_unit(library.get(zoid.id), None).zoid


def money(library, zoid):
    return library.get(zoid.pilot_id).money


async def test_raising_a_rating_shows_what_it_does_first_and_costs_3_then_4_more(library, wolf):
    async with running(library) as user:
        await user.burst("w", "t")
        assert "Points 0/17 → 3/17" in user.text
        assert "Shot target 7 → 8" in user.text
        assert library.get(wolf.id) == wolf
        await user.burst("enter", "t", "enter")
        assert "7/17" in user.text
        assert "Shooting 8 → 10" in user.text
        await user.burst("t", "enter")
        assert "Points: Required." in user.text
        await user.burst("escape", "escape", "enter", "down", "down")
        assert "[Shooting 10: stock 8, Shooting rating +1" in user.text
    assert library.get(wolf.id).shooting == 8


async def test_buying_selling_and_undoing_write_the_ledger(library, wolf):
    async with running(library) as user:
        await user.burst("w", "b", ":cannon 9,000", "enter")
        assert "Weight 6/15 → 12/15 Money 30,000 → 21,000" in user.text
        await user.burst("enter", "b", ":cannon 9,000", "enter")
        assert "3 over the weight" in user.text
        await user.burst("enter", "enter", "enter")
        assert [weapon.name for weapon in now(library, wolf).weapons][2:] == ["Cannon"]
        await user.burst("X", "enter")
        assert money(library, wolf) == 30_000 - 2 * 9000 + 4500
        await user.burst(*"uuuu")
        assert (library.get(wolf.id), money(library, wolf)) == (wolf, 30_000)


async def test_the_books_items_take_their_numbers_from_the_gun(library, wolf):
    async with running(library) as user:
        await user.burst("w", "b", ":recoil", "enter", "enter")
    beam = now(library, wolf).find_weapon("Twin beam")
    assert (beam.power, beam.range, money(library, wolf)) == (5 - 3, 12 // 2, 25_000)


async def test_a_weapon_moves_to_another_zoid_with_what_is_on_it(library, wolf):
    molga = library.sheets.save(own_copy(find_starter("Molga"))).sheet
    async with running(library) as user:
        await user.burst("w", "b", ":long barrel", "enter", "enter", "up", "m", "enter")
    assert [weapon.name for weapon in now(library, wolf).weapons] == ["Fangs"]
    assert not library.get(wolf.id).modifications
    assert now(library, molga).weapons[-1].range == 12 + 4


async def test_an_even_level_gives_a_rating_that_no_other_has(library, wolf):
    async with running(library) as user:
        await user.burst("w", "G", "4", "enter")
    zoid = library.get(wolf.id)
    assert [(m.level, dict(m.changes), m.points) for m in zoid.modifications] == [
        (2, {"shooting_rating": 1}, 0),
        (4, {"melee_rating": 1}, 0),
    ]


async def test_a_repair_is_priced_by_the_rule_set_and_paid_for(library, wolf):
    library.rules.given = rules_from({"repair_armor": 100, "repair_core": 300})
    library.sheets.save(replace(wolf, condition=Condition({"head": PartDamage(8, 2)})), 1)
    async with running(library) as user:
        await user.burst("R", "enter", "enter")
    assert (library.get(wolf.id), money(library, wolf)) == (wolf, 30_000 - 800 - 600)


async def test_changing_a_starter_makes_copies_of_it_and_of_its_pilot(library):
    async with running(library) as user:
        await user.burst("/", ":hayate", "enter", "w", "b", ":eccm", "enter", "enter", "u", "r")
    zoid = library.find("Hayate")
    assert (zoid.modifications[-1].name, money(library, zoid)) == ("ECCM", 25_000 - 5000)
    assert find_starter("Mina").money == 25_000


async def test_the_end_of_a_battle_pays_and_its_undo_takes_that_back(library, wolf):
    enemy = Pick("B", find_starter("Hayate"), find_starter("Ace"))
    start_battle(library, Encounter("Ford", (Pick("A", wolf, library.get(wolf.pilot_id)), enemy)))
    async with running(library, LARGE) as user:
        await user.burst("f", "down", "h", "g", "4", "tab", "2", "enter")
        assert "Armor plate destroyed" in user.text
        await user.burst("E", "tab", "3", "tab", ":4000", "enter")
        row = library.get(wolf.pilot_id).ledger[-1]
        assert (row.title, row.experience, row.money) == ("Ford", 3, 4000)
        await user.press("u")
    assert money(library, wolf) == 30_000


async def test_the_ledger_has_a_running_balance_and_the_budget_what_is_left(library, wolf):
    async with running(library, LARGE) as user:
        await user.burst("enter", "L", "a", "tab", ":Rent", *["tab"] * 3, ":-1,200", "escape")
        assert "-1,200 28,800" in user.text
        await user.burst("pageup", "pageup", ":19", "pageup", "a")
        await user.burst(":Modification", "enter", "enter", "2", "enter", ":15", "escape")
        await user.burst("shift+tab", ":40")
        assert "Points left: 25 of 40" in user.text
        await user.burst("ctrl+s", "p")
        assert "Money 28,800" in user.text
    assert library.get(wolf.pilot_id).profile == {"sex": "19"}


async def test_an_edited_stock_rating_offers_the_formulas_values(library, wolf):
    async with running(library) as user:
        await user.press("e")
        await user.click("Shooting rating")
        await user.type("7")
        assert "Ctrl+T takes the formulas' values: Shooting 8→10" in user.text
        await user.burst("ctrl+t", "ctrl+s")
    assert library.get(wolf.id) == replace(wolf, shooting_rating=7, shooting=10)


async def test_a_zoid_built_from_nothing_is_offered_the_formulas_own_values(library):
    async with running(library) as user:
        await user.burst("n", ":serp", "enter", ":Asp")
        await user.click("Armor rating")
        await user.burst("6", "ctrl+t", "ctrl+s")
    asp = library.find("Asp")
    assert {part.armor for part in asp.parts} == {6 * 3 // 2 + 4}
    assert asp.sensor_range == 3 * asp.sensors


async def test_a_modification_of_a_part_that_is_gone_is_named(library):
    library.sheets.save(own_copy(find_starter("Hayate")))
    async with running(library, LARGE) as user:
        await user.burst("e", "pagedown", "X", "pagedown", "pagedown", "end")
        assert 'The part that "Armor plate" was on is gone.' in user.text


async def test_the_rules_editor_has_the_formulas_and_says_whose_they_are(library):
    async with running(library, LARGE) as user:
        await user.burst("5", "c", *["pagedown"] * 11, "down")
        assert "Shooting rating + Sensors x1/2 + Reaction x1/3 the book's" in user.text
        await user.burst("enter", ":1/0", "enter")
        assert '"1/0" is not a weight' in user.text
        await user.burst("home", "2", "ctrl+k", "enter")
        assert "Shooting rating x2 + Sensors x1/2 + Reaction x1/3 yours" in user.text


async def test_a_pilot_is_chosen_in_the_workshop(library):
    library.sheets.save_all([Stored(Pilot("Mio", id="mio"), 0)], Cause.IMPORTED)
    async with running(library) as user:
        await user.burst("/", ":Command Wolf", "enter", "w", "P", "enter")
        assert (
            library.get(user.screen.bench.zoid.id).pilot_id == user.screen.bench.pilot.id == "mio"
        )


async def test_a_draft_of_the_ledger_is_merged_with_a_purchase_made_since(library, wolf):
    async with running(library, LARGE) as user:
        await user.burst(
            "w", "L", "a", "tab", ":Gift", "tab", "tab", "tab", ":100", "escape", "escape"
        )
        await user.burst("b", ":eccm", "enter", "enter", "L")
        assert "Bought: ECCM" in user.text and "Gift" in user.text
        await user.press("ctrl+s")
    assert money(library, wolf) == 30_000 + 100 - 5000

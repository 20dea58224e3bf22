"""From the home screen to a character's card."""

from dataclasses import replace

import pytest
from PIL import Image

from app.sheet.screen import SheetScreen
from rules.zoids.pilot import Ability, Belonging, Pilot
from sheets.campaign.workshop.catalogue import catalogue
from sheets.files.rule_sets import default_rules
from sheets.files.starters import find_starter, own_copy
from sheets.wording import speaking
from tests.app.driver import running
from tests.sheets.play import dice


def own(library, kind):
    (row,) = library.sheets.search(kind=kind)
    return library.get(row.id)


@pytest.fixture
def liger(library):
    pilot = Pilot("Rin", "rin", "Al", abilities=(Ability("Hawk eye", notes="Sees far."),))
    library.sheets.save(pilot)
    zoid = replace(own_copy(find_starter("Shield Liger")), pilot="Rin", pilot_id="rin")
    return library.sheets.save(zoid).sheet


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_a_character_from_starters_takes_under_40_keys_besides_its_names(library, language):
    async with running(library, language=language, tab="home") as user:
        await user.press("enter", "down", "down", "enter")
        await user.type("Rena")
        await user.press("tab")
        await user.type("Al")
        await user.press("ctrl+s", "down", "enter")
        await user.type("Zero")
        await user.press("ctrl+s", "b", "E", "C", "M", "enter", "enter", "t", "enter", "ctrl+s")
        assert isinstance(user.screen, SheetScreen) and user.keys < 40
        await user.press("y")
        assert "Zero" in user.app.clipboard and "25,000" in user.app.clipboard
    pilot, zoid = own(library, "pilot"), own(library, "zoid")
    assert (pilot.name, pilot.player, pilot.points, pilot.money) == ("Rena", "Al", 50, 25_000)
    assert (zoid.name, zoid.pilot_id, len(zoid.modifications)) == ("Zero", pilot.id, 2)


async def test_a_skill_is_entered_once_and_the_points_left_are_on_every_page(library):
    async with running(library, tab="home") as user:
        await user.burst("enter", "enter", ":Rena", "tab", "tab", "8", "pagedown", "a")
        await user.burst(":ゾイド改造", "tab", "9", "tab", "2", "tab", ":10")
        for _ in range(7):
            assert "Points left: 35 of 50" in user.text
            await user.press("pagedown")
        await user.burst("ctrl+s", "enter", "ctrl+s")
        assert "19 = 7 Intellect +10 base +2" in user.text
    pilot = own(library, "pilot")
    assert (pilot.skills, pilot.abilities) == ({"ゾイド改造": 9}, (Ability("ゾイド改造", 2, 10),))


async def test_the_zoids_size_counts_in_the_one_total(library, liger):
    library.rules.given = replace(default_rules(), points_large=15)
    stored = library.sheets.get("rin")
    changed = replace(stored.sheet, strength=8, points=50, abilities=(Ability("Cook", cost=3),))
    library.sheets.save(changed, stored.revision)
    async with running(library) as user:
        await user.press("enter", "p")
        assert "23 of 50 points" in user.text
        await user.press("e")
        assert "Points left: 27 of 50" in user.text and "Total 23" in user.text


async def test_a_new_zoid_follows_the_formulas_until_a_value_is_typed_over(library):
    def go_to(*place):
        user.screen.cursor.go_to(place)

    async with running(library) as user:
        await user.burst("n", ":four legs", "enter", ":Cub")
        zoid = user.screen.editing.sheet
        assert (zoid.evasion, zoid.attacks, zoid.top_speed, zoid.body.armor) == (7, 3, 10, 10)
        for place, keys in (
            (("top_speed",), [":12"]),
            (("parts", 0, "armor"), ["3"]),
            (("mobility",), ["6"]),
            (("armor_rating",), ["6"]),
            (("size",), ["right"]),
        ):
            go_to(*place)
            await user.burst(*keys)
        go_to("mobility")
        await user.burst("8", "ctrl+s")
    zoid = own(library, "zoid")
    assert (zoid.evasion, zoid.jump, zoid.top_speed) == (8 * 3 // 2 + 1, 4, 12)
    assert [(part.armor, part.core) for part in zoid.parts[:2]] == [(3, 15), (13, 20)]


async def test_a_profiles_answers_are_typed_one_after_another(library, liger):
    async with running(library) as user:
        await user.burst(
            "enter", "p", "e", "pagedown", "pagedown", ":cat", "enter", ":19", "ctrl+s"
        )
    assert library.get("rin").profile == {"sex": "cat", "age": "19"}


async def test_gear_is_paid_for_once_and_stored_lines_stay(library, liger):
    stored = library.sheets.get("rin")
    library.sheets.save(replace(stored.sheet, gear=("Rope",)), stored.revision)
    async with running(library) as user:
        await user.burst("w", "g", "a", ":Pistol", "tab", ":1,200", "tab", ":0.5", "ctrl+s")
        await user.burst("g", "home", "enter", "tab", "tab", "tab", "ctrl+s", "g", "ctrl+s")
    pilot = library.get("rin")
    assert (pilot.gear, pilot.belongings) == (("Rope",), (Belonging("Pistol", 1200, 0.5),))
    assert [row.money for row in pilot.ledger] == [30_000, -1200]


async def test_the_small_sheet_has_what_a_turn_needs_and_counts_attacks(library, liger):
    async with running(library, random=dice("66 66")) as user:
        await user.press("enter")
        for words in (
            "Attacks 3/3 Shots 1/1",
            "Accel. 7",
            "Top speed 13",
            "Sensors 12",
            "Hawk eye",
        ):
            assert words in user.text
        assert "Initiative 7" in user.text and "now +1 still" in user.text
        await user.press("enter", "enter")
        assert "Attacks 2/3" in user.text and "rolled 12. Failure." in user.text
        await user.press("enter", "enter")
        assert "has been used this turn" in user.text and user.screen.prompt
        await user.press("escape", "N")
        assert "Attacks 3/3" in user.text and "used" not in user.text


async def test_a_second_shrug_is_warned_of(library, liger):
    hit = "d", "3", "enter", "s"
    async with running(library, random=dice("34 34")) as user:
        await user.burst("enter", *hit)
        assert "one hit a battle" not in user.text
        await user.burst("2", "N", *hit)
        assert "one hit a battle" in user.text


async def test_undo_outlives_leaving_the_sheet_or_the_workshop(library, liger):
    async with running(library) as user:
        await user.burst("enter", "X", "escape")
        assert library.get(liger.id) != liger
        await user.burst("enter", "u", "escape", "w", "X", "enter", "escape")
        assert len(library.get(liger.id).weapons) == len(liger.weapons) - 1
        await user.burst("w", "u")
    assert library.get(liger.id) == liger


async def test_a_key_means_one_thing_on_the_roster_the_sheet_and_the_workshop(library, liger):
    meanings = {}
    async with running(library) as user:
        for keys in ([], ["enter"], ["w"]):
            await user.press(*keys)
            for command in user.screen.own_commands:
                for key in command.keys.split(","):
                    meanings.setdefault(key, set()).add(command.name)
    removing = {"delete", "wreck", "sell"}
    assert {key: names for key, names in meanings.items() if len(names) > 1} == {
        "enter": {"open_sheet", "use", "stow"},
        "X": removing,
        "delete": removing,
    }


async def test_a_portrait_is_chosen_shown_and_removed(library, liger):
    Image.new("RGB", (900, 900), "red").save("face.png")
    async with running(library, (140, 42)) as user:
        await user.burst("enter", "I", "down", "enter", ":face", "enter")
        assert library.get("rin").picture and "▀" * 16 in user.text
        await user.burst("I", ":remove", "enter")
        assert not library.get("rin").picture and "▀" not in user.text


async def test_the_ledgers_money_shows_in_the_preview(library):
    library.sheets.save(own_copy(find_starter("Mina")))
    async with running(library) as user:
        await user.burst("tab", "end")
        assert "Ambush at the ford +6 +8,000" in user.text


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_catalogue_lists_each_item_once(library, language):
    with speaking(language):
        names = [item.piece.name for item in catalogue(library)]
    assert sorted(names) == sorted(set(names))

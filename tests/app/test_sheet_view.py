from dataclasses import replace

import pytest

from app.ui.spots import ARROWS, neighbour
from rules.zoids.gm.corrections import SetPart
from rules.zoids.zoid import Part, PartKind, Side, Weapon
from sheets.battles.lineup import Pick
from sheets.battles.session import Session
from sheets.campaign.encounter import Encounter, start_battle
from sheets.files.writing import to_toml
from sheets.record.sheet import as_unit
from tests.app.driver import LARGE, SMALL, running, shows
from tests.sheets.play import dice
from tests.sheets.samples import sample


@pytest.fixture
def cat(library):
    ace = library.sheets.save(sample("ace")).sheet
    return library.sheets.save(replace(sample("cat"), pilot=ace.name, pilot_id=ace.id)).sheet


def head(library, cat):
    unit = as_unit(library.get(cat.id), None)
    return unit.armor(cat.parts[0]), unit.core(cat.parts[0])


def rounds(library, cat):
    return as_unit(library.get(cat.id), None).ammo(cat.find_weapon("Cannon"))


async def test_a_round_is_fired_in_two_keys_and_read_out(library, cat):
    async with running(library, LARGE, random=dice("23")) as user:
        await user.burst("enter", *["down"] * 4)
        await user.burst("enter", "enter")
        assert "Cannon: needs 9, rolled 5. Success, margin 4." in user.text
        assert rounds(library, cat) == 5
        await user.press("u")
        assert rounds(library, cat) == 6


async def test_marking_by_keys_a_number_and_clicks(library, cat):
    async with running(library) as user:
        await user.press("enter")
        await user.click("8/8   12/12")
        await user.burst("-", "-", "+", "right", ":10", "enter")
        assert head(library, cat) == (7, 10)
        await user.click("10/12")
        assert head(library, cat) == (7, 9)
        await user.click("□ □ □")
        assert head(library, cat) == (7, 10)
        await user.click("■")
        assert library.get(cat.pilot_id).spirit_left == 0
        await user.burst(":99", "enter")
        assert "from 0 to 8" in user.text
        await user.burst("escape", "u", "u", "r")
        assert (head(library, cat), library.get(cat.pilot_id).spirit_left) == ((7, 10), 8)


async def test_a_hit_on_the_part_under_the_cursor_with_real_dice(library, cat):
    async with running(library) as user:
        await user.burst("enter", "k", "shift+tab", "d", ":11", "enter")
        assert "12 core -3 damage = 9" in user.text
        await user.burst(":13", "enter")
        assert '"13"' in user.text
        await user.burst("ctrl+u", ":3 4", "enter", "1", "enter")
        assert "Test Cat is hit for 11:" in user.text
    assert head(library, cat) == (0, 9)


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_the_arrows_reach_every_spot_of_a_huge_zoid(library, size):
    legs = [Part(f"Leg {n}", PartKind.LEG, list(Side)[n % 2], id=f"leg{n}") for n in range(63)]
    guns = [Weapon(f"Gun {n}", part="Body", id=f"gun{n}") for n in range(45)]
    cat = sample("cat")
    library.sheets.save(replace(cat, parts=(*cat.parts, *legs), weapons=(*cat.weapons, *guns)))
    async with running(library, size) as user:
        await user.press("enter")
        places, reached = user.screen._arranged.places, [user.screen.cursor]
        for key in reached:
            reached += {neighbour(places, key, arrow) for arrow in ARROWS} - {None, *reached}
        assert set(reached) == set(user.screen.live.view.spots)
        await user.burst(*["down"] * 49)
        assert ">Gun 44" in user.text


async def test_a_sheet_and_its_running_battle_both_say_so(library, cat):
    picks = Pick("A", cat, library.get(cat.pilot_id)), Pick("B", sample("wolf"), sample("rookie"))
    header = start_battle(library, Encounter("Ford", picks))
    Session(library.battles, header.id).start(SetPart(unit="test-cat", part="Head", armor=1))
    async with running(library, LARGE) as user:
        assert "Also in Ford" in user.text
        await user.burst("enter", "shift+tab", "-")
        assert "Also in Ford" in user.text
        await user.burst("escape", "f")
        assert "Test Cat: marked on the sheet" in user.text
        await user.burst("E", "enter")
    assert head(library, cat) == (7, 12)


async def test_only_the_damage_is_taken_from_the_gms_file(library, cat, tmp_path):
    worn = as_unit(cat, None)
    worn = worn.with_damage(cat.parts[0], replace(worn.damage(cat.parts[0]), armor_lost=3))
    (path := tmp_path / "back.toml").write_text(to_toml([replace(cat, condition=worn.condition)]))
    library.sheets.save(replace(cat, name="Tom", attack=9), 1)
    async with running(library) as user:
        await user.burst("i", f":{path}", "enter")
        await shows(user, "Tom: Damage to 1 part.")
        await user.press("enter")
        await shows(user, "In the file: Test Cat")
        await user.press("enter")
        await shows(user, "Merged the zoid Tom")
    assert library.get(cat.id) == replace(cat, name="Tom", attack=9, condition=worn.condition)

"""The workshop's deals: from two windows, with a pilot who is away, and what they cost."""

from dataclasses import replace

import pytest

from rules.zoids.modification import Modification
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Condition, Weapon, WeaponKind, WeaponWear
from sheets.campaign.workshop import forms
from sheets.campaign.workshop.bench import Bench
from sheets.forms import Asker
from sheets.play.upkeep import ask_upkeep, carry_out
from sheets.problems import UserError
from sheets.record.sheet import as_unit
from tests.sheets.computers import START, end

GUNS = tuple(Weapon(f"Gun {n}", WeaponKind.RANGED, "Body", range=n, id=f"g{n}") for n in (20, 8))


def ranges(computer, key):
    return [weapon.range for weapon in as_unit(computer[key], None).zoid.weapons]


@pytest.mark.parametrize("first", [forms.sell_form, forms.move_form])
@pytest.mark.parametrize("second", [forms.sell_form, forms.move_form])
def test_two_windows_cannot_both_part_with_one_weapon(home, first, second):
    home.buy("blade")
    bench = Bench(home.library, "cat")
    blade = bench.zoid.weapons[-1]
    stale = second(Asker(), bench, blade)
    home.with_piece(first, "Blade")
    if first is second:
        bench.accept(stale)
    else:
        with pytest.raises(UserError):
            bench.accept(stale)
    forms.for_piece(ask := Asker(), bench, blade, second)
    assert "no longer on this zoid" in ask.refusal
    sold = first is forms.sell_form
    assert (home.money, home.owns("wolf").count("Blade")) == (START - 6000 + 3000 * sold, not sold)


def test_a_repair_is_not_paid_for_in_two_windows(home):
    end(home.fight(), 0)
    stale = ask_upkeep(Asker(), home.library, [home["cat"]])
    home.repair(800)
    with pytest.raises(UserError):
        carry_out(home.library, stale)
    assert home.money == START - 800


def test_choosing_a_pilot_changes_the_one_link_and_undoes(home):
    home.library.sheets.save(Pilot("Ban", "ban"))
    bench = home.deal(forms.pilot_form, pilot="Ban")
    assert (home["cat"].pilot, home["cat"].pilot_id) == ("Ban", "ban")
    bench.history.undo()
    assert (home["cat"].pilot, home["cat"].pilot_id) == ("Mina", "mina")


@pytest.mark.parametrize("link", ["mina", ""])
def test_a_namesake_never_pays_for_a_pilot_in_the_bin(home, link):
    home.edit("cat", pilot_id=link)
    home.library.sheets.delete("mina")
    home.library.sheets.save(replace(home["mina"], id="other"))
    home.buy("eccm")
    assert (home["other"].money, "ECCM" in home.owns()) == (START, False)


@pytest.mark.parametrize("is_from_format_2", [False, True])
def test_a_recoilless_gun_halves_the_range_of_whichever_gun_it_is_on(home, is_from_format_2):
    home.edit("cat", weapons=GUNS[:1])
    home.edit("wolf", weapons=GUNS[1:])
    if is_from_format_2:
        old = Modification("Recoilless gun", changes={"range": -10}, weapon="Gun 20", id="r")
        home.edit("cat", modifications=(old,))
    else:
        home.buy("recoilless-gun")
    assert ranges(home, "cat") == [10]
    bench = Bench(home.library, "cat")
    deal = forms.move_form(Asker(), bench, bench.zoid.modifications[0])
    assert "試験用ウルフ: Gun 8 Range 8 → 4" in bench.preview(deal).numbers
    bench.accept(deal)
    assert ranges(home, "cat") + ranges(home, "wolf") == [20, 4]


def test_a_wire_guided_missile_has_range_10_on_any_gun(home):
    home.edit("cat", weapons=GUNS)
    home.buy("wire-guided-missile")
    assert ranges(home, "cat") == [10, 8]
    home.with_piece(forms.move_form, "Wire-guided missile", zoid="Test Cat", weapon="Gun 8")
    assert ranges(home, "cat") == [20, 10]


def test_a_destroyed_item_sells_for_nothing_and_says_so(home):
    blade = home.buy("blade").zoid.weapons[-1]
    home.edit("cat", condition=Condition(weapons={blade.id: WeaponWear(destroyed=True)}))
    deal = forms.sell_form(ask := Asker(), Bench(home.library, "cat"), blade)
    assert deal.pilot.money == START - 6000 and "sells for nothing" in ask.remarks[0]


def test_an_armor_plate_covers_one_part_wherever_it_goes(home):
    home.buy("armor-plate", part="")
    home.with_piece(forms.move_form, "Armor plate", part="")
    assert [own.part for own in home["wolf"].modifications] == ["Body"]


@pytest.mark.parametrize("form", [forms.sell_form, forms.stow_form, forms.move_form])
def test_a_levels_bonus_stays_on(home, form):
    bonus = home.deal(forms.level_form, level="2").zoid.modifications[0]
    with pytest.raises(UserError, match="part of the zoid"):
        home.with_piece(form, bonus.name)

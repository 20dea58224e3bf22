"""Modified zoids. The wolf's ratings are 4, but mobility 5, armor rating 3 and sensors 5."""

from dataclasses import replace

import pytest

from rules.engine import Done, Refused, resolve
from rules.forecast import coming_checks
from rules.questions import Recorded
from rules.terms import Changed
from rules.zoids.attack.shooting import Shoot
from rules.zoids.design.budgets import budgets
from rules.zoids.design.tuning import tuned
from rules.zoids.formulas import DEFAULT_FORMULAS
from rules.zoids.gm.corrections import SetEquipment, SetRules
from rules.zoids.gm.joining import Entrant, begin_battle, zoid_as_it_stands
from rules.zoids.modification import Modification
from rules.zoids.pilot import Ability, Pilot
from rules.zoids.speed import bearable_change
from sheets.battles.narration import working
from sheets.files.rule_sets import default_rules, rules_from
from tests.sheets.samples import sample


def wolf(*modifications, **stock):
    own = tuple(replace(m, id=m.name.lower()) for m in modifications)
    return replace(sample("wolf"), modifications=own, **stock)


def change(name="Kit", part="", weapon="", **changes):
    return Modification(name, changes=changes, part=part, weapon=weapon)


def numbers(zoid):
    return tuned(zoid, DEFAULT_FORMULAS)[0]


def duel(zoid, rules=None):
    sides = ("wolf", zoid), ("cat", sample("cat"))
    entrants = (Entrant(id=key, team=key, zoid=own, pilot=sample("rookie")) for key, own in sides)
    return begin_battle(rules or default_rules(), entrants)


def after(battle, action):
    done = resolve(battle, action, Recorded(()))
    assert isinstance(done, Done)
    return done.state


def test_all_changes_are_added_up_before_a_formula_rounds_once():
    # 4 + 5/2 + 4/3 is 7 5/6. Alone, either change makes 8; together they make 8 2/3.
    assert numbers(wolf(change(sensors=1))).shooting == 8
    assert numbers(wolf(change(sensors=1), change("B", reaction=1))).shooting == 8


def test_direct_changes_come_after_and_nothing_goes_below_0():
    zoid = numbers(wolf(change(mobility=2, evasion=-1, attack=-20)))
    assert (zoid.evasion, zoid.attack, zoid.top_speed) == (7 + 3 - 1, 0, 12 + 2)


def test_a_stock_0_moves_only_by_a_direct_change():
    assert numbers(wolf(change(mobility=3), jump=0)).jump == 0
    assert numbers(wolf(change(mobility=3, jump=1), jump=0)).jump == 1


def test_a_weapons_numbers_change_and_its_accuracy_may_be_negative():
    zoid = numbers(wolf(change(weapon="Gun", accuracy=-3, range=-4, weight=-0.5)))
    gun = zoid.find_weapon("Gun")
    assert (gun.accuracy, gun.range, gun.weight) == (-2, 5, 3.5)
    assert zoid.find_weapon("Fang") == sample("wolf").find_weapon("Fang")


def test_a_groups_formula_replaces_the_whole_one():
    rules = rules_from({"formulas": {"shooting": {"reaction": 2}}})
    unit = duel(wolf(change(shooting_rating=3, reaction=1, melee_rating=1)), rules).units["wolf"]
    assert (unit.stat("shooting"), unit.stat("melee_power")) == (7 + 2, 8 + 1)


def test_a_rolls_terms_name_the_stock_value_and_the_modification():
    battle = duel(
        wolf(change("Sights", shooting_rating=2), change("Scope", weapon="Gun", accuracy=1))
    )
    attack, _ = coming_checks(battle, Shoot(unit="wolf", target="cat", weapon="Gun", distance=5))
    assert attack.terms[0].changed == (Changed("shooting", 7, 9, ("Sights",)),)
    assert working(attack.terms).endswith(
        "[Shooting 9: stock 7, Sights] [Accuracy 2: stock 1, Scope]"
    )


def test_a_stowed_weapon_is_neither_used_nor_weighed():
    stock = wolf(replace(change(weapon="Gun", power=1), weight=1.5, points=2))
    fang, gun = stock.weapons
    stowed = replace(stock, weapons=(fang, replace(gun, stowed=True)))
    carried = [budgets(default_rules(), zoid, Pilot("")) for zoid in (stock, stowed)]
    assert [(own.weight, own.points) for own in carried] == [(2 + 4 + 1.5, 2), (2, 2)]
    refused = resolve(duel(stowed), Shoot(unit="wolf", target="cat", weapon="Gun"), Recorded(()))
    assert isinstance(refused, Refused) and not refused.invalid


@pytest.mark.parametrize(
    "skill", [{"abilities": (Ability("改造", 3),)}, {"skills": {"Modification": 3}}]
)
def test_the_budgets(skill):
    own = budgets(default_rules(), wolf(change(load=1), level=2), Pilot("", intellect=8, **skill))
    assert (own.most_points, own.capacity, own.bonuses_earned) == (8 + 10 + 3 + 2, 5 * 5, 1)


def test_a_shock_absorber_lets_the_pilot_bear_2_more():
    plain, cushioned = (duel(z).units["wolf"] for z in (wolf(), wolf(change(g_tolerance=2))))
    assert bearable_change(cushioned) == bearable_change(plain) + 2


def test_a_unit_keeps_the_formulas_that_it_joined_with():
    battle = duel(wolf(change(mobility=2)))
    battle = after(battle, SetRules(rules=rules_from({"formulas": {"top_speed": {"mobility": 9}}})))
    speeds = [battle.units["wolf"].stat("top_speed")]
    for active in (False, True):
        battle = after(battle, SetEquipment(unit="wolf", equipment="Kit", active=active))
        speeds.append(battle.units["wolf"].stat("top_speed"))
    assert speeds == [14, 12, 14]


def test_only_destroyed_equipment_goes_home_changed():
    stock = wolf(change(top_speed=3), change("Plate", armor=2))
    battle = after(duel(stock), SetEquipment(unit="wolf", equipment="Kit", active=False))
    battle = after(battle, SetEquipment(unit="wolf", equipment="Plate", destroyed=True))
    home = zoid_as_it_stands(battle.units["wolf"])
    assert replace(home, condition=stock.condition) == stock
    assert (numbers(home).top_speed, numbers(home).body.armor) == (15, 6)

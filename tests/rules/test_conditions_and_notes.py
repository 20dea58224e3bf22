"""Conditions, notes, changing pilots and refreshing a unit."""

from dataclasses import replace

from rules.engine import resolve
from rules.questions import Recorded
from rules.zoids.gm.crew import Refresh
from rules.zoids.pilot import Fate
from tests.rules.arena import Arena


def test_a_condition_modifies_every_check_for_its_turns():
    arena = Arena().then("condition", "cat", text="smoke", turns=2, modifier=-2)
    assert arena.claw().needs("cat.attack") == 10 - 2
    assert arena.next_turn().bite(wolf_attack=5).needs("cat.dodge") == 8 - 2
    assert arena.next_turn().claw().needs("cat.attack") == 10


def test_a_condition_on_one_roll_leaves_the_others():
    arena = Arena().then("condition", "wolf", text="brittle", modifier=2, roll="damage")
    played = arena.claw(cat_attack=10)
    assert (played.needs("wolf.dodge"), played.hits("wolf")) == (7, [7 + 2])


def test_a_condition_with_no_duration_lasts_until_it_is_ended():
    arena = Arena().then("condition", "cat", text="stuck").next_turn().next_turn()
    assert arena.why("end-condition", "cat", text="other") == ["unknown_condition"]
    assert arena.then("end-condition", "cat", text="stuck")["cat"].effects == ()


def test_a_note_changes_nothing():
    arena = Arena()
    before = arena.state
    assert arena.do("note", text="[/]").says("note") and arena.state == before


def test_an_ejected_pilot_takes_over_another_zoid_with_the_spirit_left():
    arena = Arena().then("set", "cat", spirit_left=3).wreck("cat", "Body")
    arena.do("change-pilot", "wolf", target="cat")
    wolf, cat = arena["wolf"], arena["cat"]
    assert (wolf.pilot.piloting, wolf.spirit, wolf.fate) == (9, 3, Fate.ABOARD)
    assert (cat.spirit, cat.fate) == (7, Fate.EJECTED)


def test_a_dead_pilot_changes_nothing_and_a_change_needs_somebody():
    arena = Arena().then("set", "cat", fate="dead")
    assert arena.why("change-pilot", "wolf", target="cat") == ["pilot_dead"]
    assert arena.why("change-pilot", "wolf") == ["target_or_pilot"]


def test_a_refreshed_unit_keeps_its_damage_through_a_renaming():
    arena = Arena().then("damage", "wolf", amount=8, part="Body").wreck("wolf", "Tail")
    wolf = arena["wolf"].zoid
    parts = tuple(
        replace(part, name="Hull", armor=9, core=20) if part is wolf.body else part
        for part in wolf.parts
        if part.name != "Tail"
    )
    refresh = Refresh(unit="wolf", zoid=replace(wolf, parts=parts))
    arena.state = resolve(arena.state, refresh, Recorded(())).state
    assert arena.part("wolf", "Hull") == (9 - 6, 20 - 2)
    assert list(arena["wolf"].condition.parts) == ["body"]

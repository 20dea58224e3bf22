"""A sheet in play. The cat's and the ace's numbers are in `tests/cases/sheets`."""

from dataclasses import replace

import pytest

from rules.zoids.pilot import Fate, PilotCondition
from sheets.forms import Asker
from sheets.play.live.forms import FORMS
from sheets.play.live.marks import marking, new_turn, wrecking
from sheets.play.live.sheet import LiveSheet
from sheets.problems import UserError
from sheets.store.soundness import ConflictError, StoreError
from tests.sheets.play import dice
from tests.sheets.samples import sample


@pytest.fixture
def cat(library):
    ace = library.sheets.save(sample("ace")).sheet
    return library.sheets.save(replace(sample("cat"), pilot=ace.name, pilot_id=ace.id)).sheet


def in_play(library, sheet, faces=""):
    return LiveSheet(library, sheet.id, dice(faces))


def key_of(live, label):
    return next(key for key, spot in live.view.spots.items() if spot.label == label)


def mark(live, label, value):
    live.apply(marking(live, key_of(live, label), value))


def form(live, what, **entered):
    """`what` is the label of a spot, or the name of a form that has none."""
    kind, _, which = (what if what in FORMS else key_of(live, what)).partition(":")
    own = {"hexes": "hexes#sheet", "range": "range#sheet", "modifier": "modifier#number"}
    ask = Asker({own.get(key, key): value for key, value in entered.items()})
    return FORMS[kind](ask, live, which), ask


def roll(live, what, **entered):
    live.apply(form(live, what, **entered)[0])


def last_result(live, language="en"):
    return " ".join(s.text for line in live.notes.rolls[0][language].lines for s in line)


def targets(live):
    return [int(spot.value) for spot in live.view.targets.spots]


def test_marks_are_stored_at_once_and_undo_and_redo_too(library, cat):
    live = in_play(library, cat)
    for label, value in (("Head: armor", 5), ("Head: core", 11), ("Cannon", 2), ("Spirit", 6)):
        mark(live, label, value)
    live.apply(wrecking(live, key_of(live, "Tail: core")))

    def stored():
        spots = in_play(library, cat).view.spots
        return [spots[key].now for key in ("armor:0", "core:0", "weapon:4", "spirit:", "core:6")]

    assert stored() == [5, 11, 2, 6, 0]
    assert live.undo() and live.undo()
    assert stored() == [5, 11, 2, 8, 8]
    while live.undo():
        pass
    assert library.get(cat.id) == cat
    assert live.redo()
    assert stored() == [5, 12, 6, 8, 8]
    assert [version.sheet for version in library.versions.of(cat.id)] == [cat]


def test_the_situation_counts_in_the_targets_and_is_kept(library, cat):
    live = in_play(library, cat)
    assert targets(live) == [8 + 1, 8 + 1, 8, 13, 9 + 4 + 6]
    mark(live, "Hexes", 7)
    assert targets(live) == [8 - 2, 8 - 2, 8 + 2, 13, 19 - 2]
    mark(live, "Down", 1)
    mark(live, "Hold", 2)
    assert targets(in_play(library, cat))[:3] == [6 - 2 - 1, 6 - 2 - 1, 10 - 3 - 1]
    assert library.get(cat.id) == cat


def test_a_shot_counts_hexes_range_and_a_modifier_and_spends_its_round(library, cat):
    live = in_play(library, cat, "23 66")
    # (8+9)/2, -1 for 3 hexes, +1 near, -1 inside the minimum of 3, +2.
    roll(live, "Cannon", hexes="3", range="2", modifier="2")
    assert (
        last_result(live)
        == "Cannon: needs 9, rolled 5. Success, margin 4. Damage 12 before the dodge."
    )
    assert "目標値9、出目5で成功(成功度4)" in last_result(in_play(library, cat), "ja")
    live.apply(new_turn(live))
    roll(
        live, "Cannon", hexes="3", range="14", with_spirit="1"
    )  # -1 speed, -1 far, -2 beyond sensors, +1.
    assert last_result(live).endswith("Cannon: needs 5, rolled 12. Failure.")
    assert [live.view.spots[key].now for key in ("weapon:4", "spirit:")] == [4, 7]
    live.undo()
    assert (len(live.notes.rolls), live.view.spots["weapon:4"].now) == (1, 5)


def test_a_refused_roll_gives_its_reason_and_can_be_made_anyway(library, cat):
    live = in_play(library, cat)
    mark(live, "Cannon", 0)
    change, ask = form(live, "Cannon")
    assert "Cannon" in ask.fields[-1].error
    with pytest.raises(UserError, match="Cannon"):
        live.apply(change)
    roll(live, "Cannon", anyway=True)
    assert last_result(live).startswith("Cannon: needs")


def test_a_weapon_that_points_only_backward_can_be_rolled(library, cat):
    live = in_play(library, cat, "33")
    roll(live, "Tail blade")
    assert last_result(live).startswith("Tail blade: needs 9, rolled 6.")


@pytest.mark.parametrize(
    ("what", "entered", "result"),
    [
        (
            "Dodge",
            {"from_behind": True, "leap": "2"},
            "Dodge: needs 7, rolled 7. Success, margin 0.",
        ),
        ("Struggle", {}, "Struggle: needs 13, rolled 7. Margin 6."),
        ("Gunnery", {"modifier": "-3"}, "Gunnery check: needs 6, rolled 7. Failure."),
        ("check", {"against": "strength"}, "Strength check: needs 8, rolled 7. Success, margin 1."),
    ],
)
def test_the_other_rolls(library, cat, what, entered, result):
    live = in_play(library, cat, "34")
    roll(live, what, **entered)
    assert last_result(live) == result


def test_a_hit_with_real_dice_goes_through_armor_core_and_knockdown(library, cat):
    live = in_play(library, cat)
    roll(live, "hit", amount="11", dice=True)
    asked = []
    # A leg, the first; core 12-3 passed; mobility -1; knockdown 19-11 failed.
    for total in (6, 1, 9, 6, 9):
        assert library.get(cat.id) == cat
        asked.append(live.waiting.name)
        live.give(total)
    assert asked == ["location", "pick", "core", "core_damage", "knockdown"]
    now = {spot.label: spot.value for spot in in_play(library, cat).view.spots.values()}
    assert [now[f"Left foreleg: {what}"] for what in ("armor", "core")] == ["0/8", "9/12"]
    assert (now["Mobility"], now["Down"]) == ("-1", "DOWN")


def test_a_critical_to_the_head_kills_and_no_mark_revives(library, cat):
    live = in_play(library, cat)
    roll(live, "hit", amount="9", part="Head", critical=True)
    mark(live, "Cannon", 1)
    mark(live, "Head: core", 5)
    assert library.get(cat.pilot_id).condition.fate is Fate.DEAD


def test_spirit_buys_a_failed_roll_again_for_one_round(library, cat):
    live = in_play(library, cat, "66 22")
    roll(live, "Cannon")
    live.use_spirit("reroll_attack")
    assert "rolled 4. Success" in last_result(live)
    assert [live.view.spots[key].now for key in ("weapon:4", "spirit:")] == [5, 7]
    assert len(live.notes.rolls) == 1


def test_marking_a_starter_makes_a_copy_and_rolling_does_not(library):
    live = in_play(library, library.find("Molga"))
    roll(live, "Dodge")
    assert library.sheets.search() == []
    mark(live, "Head: armor", 1)
    assert [(row.id, row.damaged) for row in library.sheets.search()] == [(live.sheet.id, True)]
    assert live.sheet.notes == ""


def test_spending_a_starter_pilots_spirit_seats_a_copy(library):
    ace = library.find("Ace")
    zoid = library.sheets.save(replace(sample("cat"), pilot=ace.name, pilot_id=ace.id)).sheet
    mark(in_play(library, zoid), "Spirit", 3)
    assert library.usual_pilot(library.get(zoid.id)).spirit_left == 3


def test_marks_made_elsewhere_are_never_overwritten_and_edits_are_kept(library, cat):
    live, other = in_play(library, cat), in_play(library, cat)
    mark(live, "Cannon", 5)
    with pytest.raises(ConflictError):
        mark(other, "Cannon", 1)
    mark(other, "Head: armor", 1)
    with pytest.raises(ConflictError):
        live.undo()
    stored = library.sheets.get(cat.id)
    library.sheets.save(replace(stored.sheet, name="Tom"), stored.revision)
    other.undo()
    assert (library.get(cat.id).name, other.view.spots["weapon:4"].now) == ("Tom", 5)


def test_a_mark_that_cannot_be_stored_is_not_shown(library, cat):
    live = in_play(library, cat)
    library.database.damage = StoreError("disk_full", file="x")
    with pytest.raises(StoreError):
        mark(live, "Spirit", 1)
    assert live.view.spots["spirit:"].now == 8
    assert library.get(cat.pilot_id).condition == PilotCondition()


def test_a_trooper_rolls_its_burst_and_its_saves(library):
    live = in_play(library, library.find("Duelist"))
    roll(live, "Pistol", dice=True, modifier="3")
    live.give(14)
    live.give(15)
    assert (
        last_result(live)
        == "Pistol: needs 14, rolled 14. A CRITICAL. Pistol: needs 14, rolled 15. Failure."
    )
    roll(live, "hit", damage="13", ammunition="DA")
    live.give(13)  # Over 13 less ARM 1.
    live.give(12)
    assert library.get(live.sheet.id).condition.wounds_lost == 1


def test_spirit_hardens_or_shrugs_off_the_hit_just_taken(library, cat):
    live = in_play(library, cat)
    roll(live, "hit", amount="6", part="Tail")
    live.use_spirit("harden")
    live.use_spirit("harden")
    tail = live.battle.units["self"].zoid.find_part("Tail")
    assert (live.battle.units["self"].armor(tail), live.view.spots["spirit:"].now) == (8 - 2, 6)
    live.use_spirit("shrug_off")
    assert (live.battle.units["self"].armor(tail), live.view.spots["spirit:"].now) == (8, 5)

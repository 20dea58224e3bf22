"""What the GM and the players see, and how results read."""

import json
import re
from dataclasses import asdict, replace
from random import Random

import pytest

from rules.zoids.attack.shooting import Shoot
from rules.zoids.gm.corrections import SetPart, SetUnit, SetWeapon
from rules.zoids.gm.free_check import FreeCheck
from rules.zoids.gm.quick_damage import QuickDamage
from rules.zoids.melee import Melee
from rules.zoids.melee.ram import Ram
from rules.zoids.turn.steps import Pass
from sheets.battles.lineup import Pick
from sheets.campaign.encounter import Encounter, start_battle
from sheets.play.access import GM, SPECTATOR, player
from sheets.play.controller import Controller
from sheets.wording import LANGUAGES, set_language
from tests.rules.arena import CLAW, Arena, gripped, mapped, read_action
from tests.rules.infinity.skirmish import Skirmish
from tests.sheets.play import TYPED, controlling, give, said
from tests.sheets.random_play import random_moves, random_setup
from tests.sheets.samples import sample

BITE = Melee(unit="cat", target="wolf", weapon="Fang")
PLAYERS = (SPECTATOR, player("cat"))


def players_views(play):
    return [play.view_for(actor) for actor in PLAYERS]


@pytest.mark.parametrize("arena", [lambda: mapped(), gripped, Skirmish])
@pytest.mark.parametrize("actor", [GM, SPECTATOR])
def test_a_view_is_plain_data(library, arena, actor):
    view = controlling(library, arena()).view_for(actor)
    assert json.loads(json.dumps(asdict(view)))["name"] == "Duel"


def test_changing_a_hidden_unit_changes_nothing_for_the_players(library):
    arena = mapped("pup", pup=(5, 8, 4)).then("set", "pup", hidden=True)
    play = controlling(library, arena.then("phase", phase="movement"), "22 1", pup=TYPED)
    play.submit(GM, [SetUnit(unit="cat", spirit_left=0)])
    play.submit(GM, [QuickDamage(unit="cat", amount=1, part="Tail")])
    before = players_views(play)
    assert before[0].reach and before[0].outcomes
    play.submit(GM, [QuickDamage(unit="pup", amount=9, part="Body", reason="a mine")])
    assert play.waiting and players_views(play) == before
    give(play, 4, 2)
    for action in (
        FreeCheck(units=("pup",), reason="lurking"),
        SetUnit(unit="pup", name="Wolf 2", team="lurkers", down=True),
        SetPart(unit="pup", part="Head", wrecked=True),
        *[SetUnit(unit="pup", speed=3)] * 85,
    ):
        play.submit(GM, [action])
        if play.waiting:
            give(play, 7)
    assert players_views(play) == before


def test_changing_an_enemys_numbers_within_a_wear_word_changes_nothing_for_the_players(library):
    play = controlling(library, Arena().then("set-part", "wolf", part="Body", armor=0, core=13))
    before = players_views(play)
    play.submit(GM, [SetPart(unit="wolf", part="Body", core=1)])
    play.submit(GM, [SetWeapon(unit="wolf", weapon="Gun", ammo=1)])
    play.submit(GM, [SetUnit(unit="wolf", spirit_left=1, attacks_left=1, stats={"evasion": 2})])
    assert players_views(play) == before
    play.submit(GM, [SetPart(unit="wolf", part="Tail", armor=1)])
    assert players_views(play) != before


def test_two_hits_of_different_sizes_look_the_same_to_the_players(library):
    def seen(amount):
        play = controlling(library, faces="22 1")
        play.submit(GM, [QuickDamage(unit="wolf", amount=amount, part="Body")])
        return players_views(play)

    assert seen(7) == seen(12)


@pytest.mark.parametrize("seed", range(6))
def test_every_step_of_a_random_battle_can_be_seen_and_hides_what_it_should(library, seed):
    random = Random(seed)
    set_language(LANGUAGES[seed % 2])
    setup = random_setup(random, mapped=seed > 3)
    moves = list(random_moves(random, setup, 60))
    header = library.battles.create("Fray", setup, played=[(m.action, m.done) for m in moves])
    play = Controller(library, header.id)
    for move in reversed(moves):
        hidden = {key for key, unit in move.done.state.units.items() if unit.hidden}
        view = play.view_for(SPECTATOR)
        assert not any(f"'{key}'" in repr(view) for key in hidden)
        assert all(u.health is None for u in view.units if u.team not in play.players_teams)
        assert len(play.view_for(GM).units) == len(move.done.state.present)
        play.undo(GM)


def test_hiding_one_of_several_copies_leaves_no_gap(library):
    wolves = Pick("red", replace(sample("wolf"), name="Wolf"), sample("rookie"), 3)
    picks = Pick("blue", sample("cat"), sample("ace")), wolves
    play = Controller(library, start_battle(library, Encounter("Night", picks)).id)

    def seen():
        return [(unit.label, unit.name) for unit in play.view_for(SPECTATOR).units[1:]]

    play.submit(GM, [SetUnit(unit="wolf-1", hidden=True)])
    assert seen() == [("R1", "Wolf 1"), ("R2", "Wolf 2")]
    assert play.view_for(GM).unit("wolf-3").notices == ("The players see it as Wolf 2.",)
    play.submit(GM, [SetUnit(unit="wolf-2", hidden=True)])
    assert seen() == [("R1", "Wolf")]


def test_the_players_see_the_awaited_roll_but_not_an_enemys_target(library):
    play = controlling(library, cat=TYPED, wolf=TYPED)
    play.submit(GM, [BITE])
    question = play.view_for(SPECTATOR).question
    assert (question.title, question.dice, question.needs) == ("Cat: attack", "2D6", 9)
    give(play, 5)
    question = play.view_for(SPECTATOR).question
    assert (question.title, question.needs, question.working) == ("Wolf: dodge", None, "")


def test_a_hidden_attacker_is_something_that_fires(library):
    play = controlling(library, Arena().then("set", "wolf", hidden=True), "66")
    play.submit(GM, [Shoot(unit="wolf", target="cat", weapon="Gun")])
    assert said(play, SPECTATOR) == ["Something fires at Cat. MISS."]


def test_an_ended_battle_has_nothing_due(library):
    play = controlling(library, gripped())
    assert play.view_for(GM).standing.due
    play.end(GM)
    standing = play.view_for(GM).standing
    assert (standing.due, standing.up_next) == ((), None)


def test_a_hit_reads_aloud_with_the_parts_new_numbers(library):
    # Power 9 and a margin of 4 on the right foreleg, which is 6 over 10; then a fall.
    play = controlling(library, faces="23 45 33 2 11 1 66")
    play.submit(GM, [BITE])
    play.submit(GM, [SetPart(unit="wolf", part="Right foreleg", core=10)])
    assert said(play) == ["Wolf's Right foreleg, by hand: Core is now 10."]
    _, hit = play.view_for(GM).outcomes
    assert [" ".join(s.text for s in line) for line in hit.lines] == [
        "Cat attacks Wolf with Fang. HIT!",
        "Wolf is hit for 13: Right foreleg armor 0/6, core 3/10; goes DOWN.",
    ]
    assert hit.rolls.startswith(
        "Cat: attack 5 (needs 9 or less). Wolf: dodge 9 (needs 7 or less), hit location 6"
    )
    play.submit(GM, [Pass(unit="cat")])
    assert said(play) == ["Cat does no more."]


def test_a_ram_is_three_lines_that_each_name_a_unit(library):
    # Each hex deals a quarter of the cat's core of 18; the cat, a size larger, takes half.
    play = controlling(library, Arena().move("cat", 2), "11 66 34 34 34 34 22 1 22")
    play.submit(GM, [Ram(unit="cat", target="wolf")])
    assert said(play) == [
        "Cat rams Wolf. HIT!",
        "Wolf is hit for 8: Body armor 0/6, core 12/14; stays up.",
        "Cat is hit for 4: Body armor 4/8, core 18/18.",
    ]


def test_a_free_check_is_its_own_result(library):
    play = controlling(library, faces="34 34 123")
    play.submit(GM, [FreeCheck(units=("cat", "wolf"), value="strength", modifier=-1, reason="mud")])
    assert said(play) == [
        "A check for mud. Cat's Strength check succeeds, 7 against 7, by 0. "
        "Wolf's Strength check fails, 7 against 6."
    ]
    play.submit(GM, [FreeCheck(units=("cat",), count=3, modifier=2)])
    assert said(play) == ["Cat rolls 3D6+2: 8."]


def test_the_gm_is_told_of_an_edited_sheet_but_not_of_their_own_changes(library):
    arena = Arena(cat={"id": "zoid", "pilot": {"id": "pilot"}})
    stored = library.sheets.save(arena["cat"].zoid)
    library.sheets.save(arena["cat"].pilot)
    play = controlling(library, arena)
    play.submit(GM, [SetUnit(unit="cat", stats={"piloting": 3})])
    assert not play.refresh() and play.view_for(GM).unit("cat").notices == ()
    library.sheets.save(replace(stored.sheet, attack=12), stored.revision)
    assert play.refresh()
    assert re.match("Test Cat: edited since", *play.view_for(GM).unit("cat").notices)


def test_a_dodge_that_passes_and_loses_shows_both_margins(library):
    play = controlling(library, Arena().then("phase", phase="attack"), "23 33 34 11 11")
    play.submit(GM, [read_action({"do": "melee", "unit": "cat", **CLAW})])
    rolls = play.view_for(GM).outcomes[0].rolls
    assert "attack 5 (needs 10, margin 5)" in rolls and "dodge 6 (needs 7, margin 1)" in rolls


def test_the_gm_is_reminded_of_a_unit_that_has_struck_from_hiding(library):
    play = controlling(library, Arena().then("set", "wolf", hidden=True), "66")
    play.submit(
        GM, [read_action({"do": "melee", "unit": "wolf", "target": "cat", "weapon": "Fang"})]
    )
    assert "Wolf has struck from hiding" in play.view_for(GM).standing.due[-1]
    assert not play.view_for(SPECTATOR).standing.due


def test_once_the_fallen_have_struck_only_the_turns_end_is_left(library):
    arena = Arena("kit").then("set-part", "wolf", part="Body", armor=0, core=1)
    play = controlling(library, arena.then("phase", phase="attack"), "23 66 34 66")
    play.submit(GM, [read_action({"do": "melee", "unit": "cat", **CLAW})])
    assert not play.battle.units["wolf"].active and play.players_yet_to_attack() == ["cat", "kit"]
    play.submit(GM, [read_action({"do": "pass", "unit": "wolf"})])
    assert play.suggested_step("cat").label == "end turn" and not play.players_yet_to_attack()


def test_a_revealed_unit_takes_no_others_label(library):
    play = controlling(library, Arena("pup").then("set", "wolf", hidden=True))
    for _ in range(2):
        assert [play.view_for(who).unit("pup").label for who in (GM, SPECTATOR)] == ["R1", "R1"]
        assert play.view_for(GM).unit("wolf").label == "R2"
        play.submit(GM, [play.game.hiding("wolf", False)])

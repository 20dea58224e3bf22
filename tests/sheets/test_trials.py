"""Trials of an encounter, and the starters in the bot's hands."""

from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

import pytest
from pytest import approx

from benchmarks.battles import ENEMIES, PLAYERS, battle_of, duel, starter_names
from rules.engine import resolve
from rules.questions import Recorded
from sheets.battles.trials.playing import TrialResult, on_a_map, outcome_of, outcomes, steps
from sheets.battles.trials.report import rate, summary
from sheets.battles.trials.verdict import verdict_line
from sheets.files.maps import SHIPPED
from sheets.problems import UserError
from sheets.scripts.reader import read_script_file


def played(battle, count, seed=1, **keys):
    return list(outcomes(battle, count, seed, **{"jobs": 0, **keys}))


def test_a_seed_gives_the_same_battles_on_any_number_of_cores():
    battle = duel("Godos", "Molga")
    assert played(battle, 6) == played(battle, 6, jobs=2) != played(battle, 6, seed=2)


def test_a_duel_of_equals_usually_lasts_3_to_10_turns():
    turns = [outcome.turns for name in starter_names() for outcome in played(duel(name, name), 2)]
    assert sum(3 <= length <= 10 for length in turns) > 0.6 * len(turns)
    assert 3 <= median(turns) <= 10


def test_a_molga_does_not_beat_a_gojulas():
    winners = [outcome.winner for outcome in played(duel("Molga", "Gojulas"), 20)]
    assert winners.count("Red") >= 18


@pytest.mark.parametrize("seed", range(12))
def test_any_line_up_on_any_map_comes_to_an_end_with_no_rule_overridden(seed):
    random = Random(seed)
    blue, red = (random.choices(starter_names(), k=random.randint(1, 3)) for _ in "ab")
    battle = on_a_map(battle_of(blue, red, random.choice((None, *SHIPPED))))
    battle = replace(battle, rules=replace(battle.rules, declare_attacks=seed % 3 == 0))
    actions = list(steps(battle, random))
    assert not any(action.force for action, _ in actions)
    assert outcome_of(battle, actions).winner is not None


def test_a_trials_quick_table_plays_the_battle_that_would_be_stored():
    battle = on_a_map(battle_of(PLAYERS[:2], ENEMIES[:2]))
    for action, done in steps(battle, Random(1)):
        stored = resolve(battle, action, Recorded(done.answers))
        assert stored.state == done.state
        battle = stored.state


def test_a_large_battle_ends_and_one_cut_short_is_undecided():
    battle = battle_of(PLAYERS, ENEMIES, "ruins")
    (outcome,) = played(battle, 1)
    losers = {unit.id for unit in battle.present if unit.team != outcome.winner}
    assert losers <= {*outcome.out, *outcome.left}
    assert [(o.winner, o.turns) for o in played(battle, 1, most_turns=1)] == [(None, 1)]


def test_one_team_is_no_trial():
    battle = duel("Godos", "Molga")
    allies = {key: replace(unit, team="Blue") for key, unit in battle.units.items()}
    with pytest.raises(UserError, match="two teams"):
        played(replace(battle, units=allies), 1)


def test_margins_are_wilsons():
    # Its 95% interval for 50 of 100 is 0.4038 to 0.5962, and for 0 of 100 it ends at 0.0370.
    assert rate(50, 100) == approx({"rate": 0.5, "margin": 0.0962}, abs=1e-4)
    assert rate(0, 100) == approx({"rate": 0, "margin": 0.0370}, abs=1e-4)


def test_the_report_counts_wins_deaths_and_lengths():
    lost = TrialResult("Red", 3, dead=("godos",), out=("godos",))
    found = summary(duel("Godos", "Molga"), [lost, lost, lost, TrialResult(None, 40, (), ())], 7)
    assert (found["wins"]["Red"]["rate"], found["undecided"]["rate"]) == (0.75, 0.25)
    assert found["units"]["godos"]["pilot_dies"]["rate"] == 0.75
    assert found["turns"] == {"3": 3, "40": 1}


WON = TrialResult("Blue", 3, (), ("molga",))
LOST = TrialResult("Red", 3, (), ("godos",), repairs={"godos": 6000})
WON_DEARLY, OPEN = TrialResult("Blue", 3, ("godos",), ()), TrialResult(None, 40, (), ())
EASY = (
    "Easy for Blue: it wins 90% of the time, and loses 0.1 of its 1 zoids."
    " Repairs cost about 600, and a pilot dies in 0%."
)


@pytest.mark.parametrize(
    ("battles", "players", "line"),
    [
        ([WON] * 90 + [LOST] * 10, [], EASY),
        ([WON] * 90 + [LOST] * 10, ["Red"], "Deadly for Red: it wins 10%"),
        ([WON] * 70 + [LOST] * 30, [], "Fair for Blue: it wins 70%"),
        ([WON, LOST] * 50, [], "Hard for Blue: it wins 50%"),
        ([WON] * 75 + [WON_DEARLY] * 25, [], "Deadly for Blue: it wins 100%"),
        ([WON, OPEN] * 100, [], "No verdict for Blue: too many battles were undecided"),
        ([WON] * 4 + [LOST], [], "No verdict for Blue yet"),
        ([WON] * 24 + [LOST] * 6, [], "No verdict for Blue yet"),
        ([WON] * 30, [], "Easy for Blue"),
    ],
    ids=range(9),
)
def test_a_line_says_how_hard_the_fight_is_once_chance_cannot_change_it(battles, players, line):
    found = summary(duel("Godos", "Molga"), battles, 1, players)
    assert verdict_line(found["verdict"]).startswith(line)


def test_the_verdict_is_for_the_team_that_has_a_player():
    battle = duel("Godos", "Molga")
    molga = battle.units["molga"]
    molga = replace(molga, pilot=replace(molga.pilot, player="Ren"))
    found = summary(replace(battle, units={**battle.units, "molga": molga}), [LOST] * 100, 1)
    assert verdict_line(found["verdict"]).startswith("Easy for Red")


def test_a_fight_that_nobody_could_fight_has_no_verdict(library):
    wall = Path(__file__).parents[1] / "faults" / "wall.toml"
    battle = read_script_file(wall, library.find).setup
    assert summary(battle, played(battle, 4), 1)["verdict"]["difficulty"] is None

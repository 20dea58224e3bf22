"""The bot's speed and strength, and the balance of the starters when it plays them."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import median

from app.tuning import for_playing
from benchmarks.baseline_bot import against_the_baseline
from benchmarks.battles import ENEMIES, PLAYERS, battle_of, duel, starter_names
from benchmarks.files import typically
from benchmarks.scratch import scratch
from benchmarks.timing import Figure, milliseconds
from rules.engine import Action
from rules.zoids.bot.play import next_action
from rules.zoids.state import Battle
from sheets.battles.trials.playing import MOST_TURNS, on_a_map, outcomes, steps
from sheets.files.maps import SHIPPED

DUELS = 200
_SIMULATED, _MIRRORED = 500, 100
_UNIT = '[[unit]]\nid = "{0}"\nteam = "{0}"\nzoid = "{1}"\npilot = "Veteran"\n'


def _seconds_for(pair: tuple[str, str]) -> float:
    script = scratch("duel.toml")
    script.write_text('system = "zoids"\n' + "".join(map(_UNIT.format, "ab", pair)))
    return typically("simulate", script, "--battles", _SIMULATED, runs=3) / 1000


def speed() -> Iterator[Figure]:
    stock = [name for name in starter_names() if name != "Hayate"]
    cases = {
        "a Shield Liger and a Saber Tiger": [("Shield Liger", "Saber Tiger")],
        "six pairs, which are the twelve stock starters": list(
            zip(stock[::2], stock[1::2], strict=True)
        ),
    }
    for name, pairs in cases.items():
        figure = f"{_SIMULATED * len(pairs) / sum(map(_seconds_for, pairs)):.0f} a second"
        yield f"`simulate`, {_SIMULATED} duels of {name}", figure
    battle = battle_of(PLAYERS, ENEMIES, "ford")
    seconds = milliseconds(lambda: list(outcomes(battle, 100, 1))) / 1000
    yield "100 battles of four against six", f"{seconds:.1f} s"


def decisions() -> Iterator[Figure]:
    for_playing()  # Otherwise the slowest is a collection that the app never makes.
    times = []

    def timed(battle: Battle) -> Action[Battle]:
        chosen = []
        times.append(milliseconds(lambda: chosen.append(next_action(battle))))
        return chosen[0]

    for name in SHIPPED:
        battle = battle_of((*PLAYERS, "Godos", "Stealth Viper"), ENEMIES, name)
        for seed in range(3):
            list(steps(battle, Random(seed), MOST_TURNS, lambda now: [timed(now)]))
    figure = f"median {median(times):.1f} ms, the slowest {max(times):.0f} ms"
    yield f"{len(times):,} decisions among twelve units, on each map", figure


def _mirror_duels(name: str) -> tuple[int, int, int]:
    """Won, lost and undecided against the baseline, which takes each side in turn."""
    battle, won, lost, undecided = on_a_map(duel(name, name)), 0, 0, 0
    for number in range(_MIRRORED):
        team = battle.present[number % 2].team
        winner = against_the_baseline(battle, team, Random(f"{name}:{number}")).winner
        won += winner == team
        lost += winner not in (team, "", None)
        undecided += winner is None
    return won, lost, undecided


def strength() -> Iterator[Figure]:
    with ProcessPoolExecutor() as pool:
        results = dict(zip(starter_names(), pool.map(_mirror_duels, starter_names()), strict=True))
    won, lost, undecided = map(sum, zip(*results.values(), strict=True))
    count, worst = _MIRRORED * len(results), min(results, key=results.__getitem__)
    figure = f"wins {won / count:.0%}, loses {lost / count:.0%}, {undecided} undecided"
    yield f"{count:,} mirror duels against the baseline", figure
    yield f"Its worst starter, {worst}", f"wins {results[worst][0] / _MIRRORED:.0%}"


def starters() -> Iterator[Figure]:
    for name in starter_names():
        played = list(outcomes(duel(name, name), DUELS, 1))
        turns = [outcome.turns for outcome in played]
        usual = sum(3 <= length <= 10 for length in turns) / DUELS
        undecided = sum(outcome.winner is None for outcome in played)
        figure = f"median {median(turns):g} turns, {usual:.0%} within 3 to 10"
        yield f"{name} against itself", f"{figure}, {undecided} undecided"
    wins = sum(outcome.winner == "Blue" for outcome in outcomes(duel("Molga", "Gojulas"), DUELS, 1))
    yield "Molga against Gojulas", f"wins {wins} of {DUELS}"

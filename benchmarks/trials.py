"""The bot's speed and strength, and the balance of the starters when it plays them."""

from collections.abc import Iterator
from random import Random
from statistics import median

from benchmarks.battles import ENEMIES, PLAYERS, battle_of, duel, starter_names
from benchmarks.random_player import against_the_bot
from benchmarks.timing import Figure, milliseconds
from rules.zoids.state import Battle
from sheets.trials.playing import on_a_map, outcomes, play_out

DUELS = 200


def _seconds(battle: Battle, count: int) -> str:
    return f"{milliseconds(lambda: list(outcomes(battle, count, 1, jobs=2))) / 1000:.1f} s"


def speed() -> Iterator[Figure]:
    yield "500 duels on two cores", _seconds(duel("Shield Liger", "Saber Tiger"), 500)
    yield "100 battles of four against six", _seconds(battle_of(PLAYERS, ENEMIES, "ford"), 100)


def bot_wins(name: str, count: int) -> int:
    """The bot's wins in `count` mirror duels against the random player, alternating sides."""
    battle, wins = on_a_map(duel(name, name)), 0
    for number in range(count):
        bot, random = battle.present[number % 2], Random(number)
        wins += play_out(battle, random, player=against_the_bot(bot.id, random)).winner == bot.team
    return wins


def strength() -> Iterator[Figure]:
    wins = {name: bot_wins(name, 50) / 50 for name in starter_names()}
    worst = min(wins, key=wins.__getitem__)
    figure = f"{sum(wins.values()) / len(wins):.0%}; least, {worst}: {wins[worst]:.0%}"
    yield "The bot's wins against a random player, 50 mirror duels of each starter", figure


def starters() -> Iterator[Figure]:
    for name in starter_names():
        turns = [outcome.turns for outcome in outcomes(duel(name, name), DUELS, 1)]
        usual = sum(3 <= length <= 10 for length in turns) / DUELS
        yield (
            f"{name} against itself",
            f"median {median(turns):g} turns, {usual:.0%} within 3 to 10",
        )
    wins = sum(outcome.winner == "Blue" for outcome in outcomes(duel("Molga", "Gojulas"), DUELS, 1))
    yield "Molga against Gojulas", f"wins {wins} of {DUELS}"

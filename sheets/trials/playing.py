"""Simulating battles with the bot, one at a time or in parallel."""

import os
import signal
import sys
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import redirect_stderr
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from random import Random

from rules.engine import Action, Done, resolve
from rules.questions import Answer, Choice, Question
from rules.zoids.agenda import last_team_standing
from rules.zoids.board import CLEAR, Board
from rules.zoids.bot.play import next_action, react
from rules.zoids.pilot import Fate
from rules.zoids.placing import SetMap
from rules.zoids.state import Battle, Phase
from sheets.battles.dice import throw
from sheets.problems import UserError
from sheets.trials import MOST_TURNS

OPEN_GROUND = Board((CLEAR * 24,) * 16)
_BATTLES_AT_A_TIME = 4
_MOST_WORKERS_ON_WINDOWS = 61


@dataclass(frozen=True)
class Outcome:
    winner: str | None
    """The winning team: "" if nobody is left, and None if the turn limit came first."""
    turns: int
    dead: tuple[str, ...]
    out: tuple[str, ...]


def on_a_map(battle: Battle) -> Battle:
    if len({unit.team for unit in battle.in_action}) < 2:
        raise UserError("needs_two_teams")
    if battle.board:
        return battle
    placed = resolve(battle, SetMap(map=OPEN_GROUND), lambda question: None)
    assert isinstance(placed, Done)
    return placed.state


def play_out(
    battle: Battle,
    random: Random,
    most_turns: int = MOST_TURNS,
    player: Callable[[Battle], Action[Battle]] = next_action,
) -> Outcome:
    def source(question: Question) -> Answer:
        return react(question) if isinstance(question, Choice) else throw(question, random)

    start, winner = battle, None
    while winner is None and battle.turn - start.turn < most_turns:
        action = player(battle)
        outcome = resolve(battle, action, source)
        assert isinstance(outcome, Done), (action, outcome)
        battle = outcome.state
        winner = last_team_standing(battle) if battle.phase is Phase.INITIATIVE else None
    units = [battle.units[unit.id] for unit in start.in_action]
    dead = tuple(unit.id for unit in units if unit.fate is Fate.DEAD)
    return Outcome(
        winner, battle.turn - start.turn, dead, tuple(u.id for u in units if not u.active)
    )


def _numbered(battle: Battle, seed: int, most_turns: int, number: int) -> Outcome:
    # Each battle has its own dice, so it does not matter which core plays it.
    return play_out(battle, Random(f"{seed}:{number}"), most_turns)


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def worker_count(count: int, jobs: int | None) -> int:
    most = _MOST_WORKERS_ON_WINDOWS if sys.platform == "win32" else count
    return min(count, most, jobs or cores())


def _block_interrupts() -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def outcomes(
    battle: Battle, count: int, seed: int, most_turns: int = MOST_TURNS, jobs: int | None = None
) -> Generator[Outcome, None, None]:
    """Yield each battle's outcome in order. Closing it cancels the rest; `jobs=0` uses no pool."""
    play = partial(_numbered, on_a_map(battle), seed, most_turns)
    if jobs == 0:
        yield from map(play, range(count))
        return
    # Forking would copy the app's threads and its open database. And a spawned process needs
    # the real stderr, which a running Textual app has replaced.
    with redirect_stderr(sys.__stderr__):
        pool = ProcessPoolExecutor(
            worker_count(count, jobs), get_context("spawn"), _leave_interrupts_to_the_parent
        )
    chunk = max(1, min(_BATTLES_AT_A_TIME, count // 100))
    try:
        # Ctrl+C cannot stop a thread halfway through starting a worker. And the workers inherit
        # its blocked signal, which covers them while they import.
        with ThreadPoolExecutor(1, initializer=_block_interrupts) as starter:
            started = starter.submit(lambda: pool.map(play, range(count), chunksize=chunk))
            played = started.result()
        yield from played
    finally:
        pool.shutdown(cancel_futures=True)

"""Simulating battles with the bot, one at a time or in parallel."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, redirect_stderr
from dataclasses import dataclass, field, replace
from functools import partial
from multiprocessing import get_context
from random import Random

from rules.engine import Action, Done, Unrecorded, resolve
from rules.questions import Answer, Choice, Question
from rules.zoids.attack.engagement import Engagement
from rules.zoids.bot.play import proposals, react
from rules.zoids.design.budgets import repair_bill
from rules.zoids.map.board import CLEAR, Board
from rules.zoids.movement.placing import SetMap
from rules.zoids.pilot import Fate
from rules.zoids.state import Battle, Phase, Status
from rules.zoids.turn.agenda import last_team_standing
from sheets.battles.dice import throw
from sheets.problems import UserError

USUAL_BATTLES, MOST_BATTLES, MOST_TURNS = 200, 100_000, 40
OPEN_GROUND = Board((CLEAR * 24,) * 16)
_BATTLES_AT_A_TIME = 4
_MOST_WORKERS_ON_WINDOWS = 61
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


@dataclass(frozen=True)
class TrialResult:
    winner: str | None
    """The winning team: "" if nobody is left, and None if the turn limit came first
    or no attack was ever made."""
    turns: int
    dead: tuple[str, ...]
    out: tuple[str, ...]
    left: tuple[str, ...] = ()
    """The units that fled or withdrew."""
    repairs: Mapping[str, int] = field(default_factory=dict)
    """By unit, what this battle added to its repair bill."""


def on_a_map(battle: Battle) -> Battle:
    if len({unit.team for unit in (*battle.in_action, *battle.reserves)}) < 2:
        raise UserError("needs_two_teams")
    if battle.board:
        return battle
    placed = resolve(battle, SetMap(map=OPEN_GROUND), lambda question: None)
    assert isinstance(placed, Done)
    return placed.state


def _in_the_open(battle: Battle) -> Battle:
    """A trial has no GM to reveal a hidden unit, which nobody could then attack."""
    units = {key: replace(unit, hidden=False) for key, unit in battle.units.items()}
    reserves = tuple(replace(unit, hidden=False) for unit in battle.reserves)
    return replace(battle, units=units, reserves=reserves)


def steps(
    battle: Battle,
    random: Random,
    most_turns: int = MOST_TURNS,
    propose: Callable[[Battle], Iterable[Action[Battle]]] = proposals,
    choose: Callable[[Choice], Answer] = react,
) -> Iterator[tuple[Action[Battle], Done[Battle]]]:
    """Play the battle to its end or its last turn, each time by the first legal proposal."""

    def source(question: Question) -> Answer:
        return choose(question) if isinstance(question, Choice) else throw(question, random)

    last_turn = battle.turn + most_turns
    while battle.turn < last_turn:
        for action in propose(battle):
            if isinstance(done := resolve(battle, action, source, Unrecorded), Done):
                break
        assert isinstance(done, Done), (action, done)
        yield action, done
        battle = done.state
        if battle.phase is Phase.INITIATIVE and last_team_standing(battle) is not None:
            return


def outcome_of(start: Battle, played: Iterable[tuple[Action[Battle], Done[Battle]]]) -> TrialResult:
    battle, fought = start, False
    for action, done in played:
        battle, fought = done.state, fought or isinstance(action, Engagement)
    began = [unit for unit in (*start.in_action, *start.reserves) if unit.id in battle.units]
    units, bill = [battle.units[unit.id] for unit in began], partial(repair_bill, start.rules)
    return TrialResult(
        last_team_standing(battle) if fought else None,
        battle.turn - start.turn,
        dead=tuple(unit.id for unit in units if unit.fate is Fate.DEAD),
        out=tuple(unit.id for unit in units if unit.status is Status.OUT),
        left=tuple(unit.id for unit in units if unit.status is Status.WITHDRAWN),
        repairs={unit.id: bill(battle.units[unit.id]) - bill(unit) for unit in began},
    )


def _numbered(battle: Battle, seed: int, most_turns: int, number: int) -> TrialResult:
    # Each battle has its own dice, so it does not matter which core plays it.
    return outcome_of(battle, steps(battle, Random(f"{seed}:{number}"), most_turns))


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def worker_count(count: int, jobs: int | None) -> int:
    most = _MOST_WORKERS_ON_WINDOWS if sys.platform == "win32" else count
    return min(count, most, jobs or cores())


@contextmanager
def _stops_blocked() -> Iterator[None]:
    """Block SIGINT and SIGHUP, so that processes started inside the block inherit that.

    Otherwise each would print a traceback. The parent handles both signals and stops them.
    """
    if sys.platform == "win32":
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


_workers_trial: list[Callable[[int], TrialResult]] = []


def _begin_work(play: Callable[[int], TrialResult]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The bot caches results per sheet object, so each worker reuses one copy of the battle.
    _workers_trial.append(play)
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _work(number: int) -> TrialResult:
    return _workers_trial[0](number)


def outcomes(
    battle: Battle, count: int, seed: int, most_turns: int = MOST_TURNS, jobs: int | None = None
) -> Generator[TrialResult, None, None]:
    """Yield each battle's outcome in order. Closing it cancels the rest; `jobs=0` uses no pool."""
    play = partial(_numbered, _in_the_open(on_a_map(battle)), seed, most_turns)
    if jobs == 0:
        yield from map(play, range(count))
        return
    # Forking would copy the app's threads and its open database. And a spawned process needs
    # the real stderr, which a running Textual app has replaced.
    with redirect_stderr(sys.__stderr__), _stops_blocked():
        workers = worker_count(count, jobs)
        pool = ProcessPoolExecutor(workers, get_context("spawn"), _begin_work, (play,))

    def start() -> Iterator[TrialResult]:
        with _stops_blocked():
            chunk = max(1, min(_BATTLES_AT_A_TIME, count // 100))
            return pool.map(_work, range(count), chunksize=chunk)

    try:
        # Ctrl+C cannot stop a thread halfway through starting a worker.
        with ThreadPoolExecutor(1) as starter:
            played = starter.submit(start).result()
        yield from played
    finally:
        pool.shutdown(cancel_futures=True)

"""Start-up time, key latency and memory of the real app in a 150x40 terminal."""

import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import mean, median, quantiles
from time import perf_counter, sleep

from app.home.sheets import MOST_FOUND
from app.phones.link import LOOPBACK
from benchmarks import plain_screen
from benchmarks.databases import copy_of, with_a_huge_zoid, with_a_long_battle, with_sheets
from benchmarks.scratch import scratch
from benchmarks.table import eight_phones, flood, with_eight_seats
from benchmarks.terminal import Terminal
from benchmarks.timing import Figure, milliseconds
from sheets.library import Library

ZOIDSHEET = str(Path(sys.executable).with_name("zoidsheet"))
_STARTS, _PAUSES = 7, (0.5, 1, 3)
_PREVIEW, _PANE = "Encounters", "Space"
A_ROUND = (*("enter", "up", "down", "enter") * 4, "u", "r")
"""Enter opens the next move or attack, the arrows move in it, and Enter does it."""
_ROUNDS = 14
_LOADED = 3
"""Seconds in which the background loading ends. `first_use` times the keys that come sooner."""


def _app(database: Path) -> "closing[Terminal]":
    settings = {"ZOIDSHEET_DB": str(database), "ZOIDSHEET_LANG": "en", "ZOIDSHEET_HOST": LOOPBACK}
    return closing(Terminal([ZOIDSHEET], settings))


def _start(database: Path, shown: str = _PREVIEW) -> float:
    with _app(database) as app:
        return app.wait_for(shown)


def _harlequin(command: str) -> float:
    with closing(Terminal([command], {"HOME": str(scratch(""))})) as app:
        return app.wait_for("Query Editor")


def start() -> Iterator[Figure]:
    """Start-up times. The cases alternate to share any load, and a warm-up round is dropped."""
    databases = {
        "5,000 sheets": with_sheets(5000),
        "50,000 sheets": with_sheets(50_000),
        "a battle of 2,000 actions": with_a_long_battle(2000),
        "a battle of 20,000 actions": with_a_long_battle(20_000),
    }
    harlequin, times = shutil.which("harlequin"), dict[str, list[float]]()
    for number in range(_STARTS + 1):
        taken = {"a new database": _start(scratch(f"new-{number}.db"))}
        taken |= {name: _start(path) for name, path in databases.items()}
        taken |= {"the first frame": _start(with_sheets(5000), "Opening")}
        taken |= {"Harlequin": _harlequin(harlequin)} if harlequin else {}
        for name, time in taken.items():
            times.setdefault(name, []).append(time)
    medians = {name: median(taken[1:]) for name, taken in times.items()}
    theirs = medians.pop("Harlequin", None)
    yield "Harlequin's start", f"{theirs:.0f} ms" if theirs else "not on the PATH"
    for name, time in medians.items():
        share = f", {time / theirs:.2f} of Harlequin's" if theirs else ""
        yield f"Start, {name}", f"{time:.0f} ms{share}"


def first_use() -> Iterator[Figure]:
    """What the start leaves for later must have loaded by the time that a hand reaches a key."""
    database = with_a_long_battle(2000)

    def opening(key: str, shown: str, pause: float) -> float:
        with _app(copy_of(database)) as app:
            app.wait_for(_PREVIEW)
            app.send("2")
            sleep(pause)
            return app.wait_for(shown, app.send(key))

    for what, key, shown in (("edit", "e", "Ctrl.S"), ("battle", "f", _PANE)):
        times = [[opening(key, shown, pause) for pause in _PAUSES] for _ in range(5)]
        figures = ", ".join(f"{median(column):.0f}" for column in zip(*times, strict=True))
        yield (
            f"The first {what}, {', '.join(map(str, _PAUSES))} s after the home screen",
            f"{figures} ms",
        )


def _presses(app: Terminal, keys: Sequence[str]) -> list[float]:
    times = []
    for key in keys:
        times.append(app.press(key))
        app.rest(0.1)
    return [time for time in times if time]


def spread(times: Sequence[float]) -> str:
    return f"median {median(times):.0f} ms, 95% under {quantiles(times, n=20)[-1]:.0f} ms"


def battle() -> Iterator[Figure]:
    for actions in (2000, 20_000):
        resumes = []
        for _ in range(5):
            with _app(with_a_long_battle(actions)) as app:
                app.wait_for(_PREVIEW)
                app.rest(_LOADED)
                resumes.append(app.wait_for(_PANE, app.send("f")))
        with _app(database := copy_of(with_a_long_battle(actions))) as app:
            app.wait_for(_PREVIEW)
            app.send("f")
            app.wait_for(_PANE)
            app.rest(1)
            times, memory = _presses(app, A_ROUND * _ROUNDS), app.peak_megabytes
        with closing(Library(database)) as library:
            added = library.battles.entries(library.find_battle(None), 1)[0].number - actions
        assert added > _ROUNDS, "The keys did not play the battle on."
        yield f"Resuming, {actions:,} actions", f"{median(resumes):.0f} ms"
        yield f"{len(times)} keys with {added} actions, {actions:,} behind them", spread(times)
        yield f"Peak memory, {actions:,} actions", f"{memory:.0f} MB"


@contextmanager
def in_battle(database: Path) -> Iterator[Terminal]:
    with _app(database) as app:
        app.wait_for(_PREVIEW)
        app.send("f")
        app.wait_for(_PANE)
        app.rest(1)
        yield app


def _beside_a_redraw(app: Terminal, case: str) -> Figure:
    """The two take turns, to meet the same load."""
    yardstick = [sys.executable, "-m", plain_screen.__name__]
    with closing(Terminal(yardstick, {"TEXTUAL_FPS": "240"})) as plain:
        plain.wait_for(plain_screen.READY)
        ours, redraws = list[float](), list[float]()
        for key in A_ROUND * 5:
            ours += _presses(app, [key])
            redraws += _presses(plain, ["x"])
    redraw = median(redraws)
    shares = f"median {median(ours) / redraw:.2f}, 95% under "
    shares += f"{quantiles(ours, n=20)[-1] / redraw:.2f}"
    return f"A key{case}, as a share of a plain redraw of {redraw:.0f} ms", shares


def keys() -> Iterator[Figure]:
    """Key times as shares of a plain redraw. Each case starts from the same battle."""
    with in_battle(copy_of(with_a_long_battle(2000))) as app:
        yield _beside_a_redraw(app, "")
    with in_battle(database := with_eight_seats()) as app:
        eight_phones(app, database)
        yield _beside_a_redraw(app, " with eight phones")
    with (
        in_battle(database := with_eight_seats()) as app,
        flood(eight_phones(app, database)[0].link) as sent,
    ):
        began = perf_counter()
        what, shares = _beside_a_redraw(app, " with eight phones and a flood")
        yield what, f"{shares}, at {sent.value / (perf_counter() - began):.0f} requests a second"


def search() -> Iterator[Figure]:
    words = ("liger", "wolf", "molga", "ace", "liger 40", "nothing")
    typed = [word[:n] for word in words for n in range(1, len(word) + 1)] * 5
    with closing(Library(with_sheets(5000))) as few, closing(Library(with_sheets(50_000))) as many:
        pairs = [
            [milliseconds(partial(one.search, query, limit=MOST_FOUND)) for one in (few, many)]
            for query in typed
        ]
    among_few, among_many = map(mean, zip(*pairs, strict=True))
    figure = f"{among_many:.1f} ms, {among_many / among_few:.2f} times one among 5,000"
    yield "A search among 50,000 sheets, on average", figure
    keys = [key for word in words[:4] for key in (*word, *["backspace"] * len(word))] * 2
    for count in (5000, 50_000):
        with _app(with_sheets(count)) as app:
            app.wait_for(_PREVIEW)
            app.send("/")
            app.rest(0.3)
            sleep(1)
            yield (
                f"A key in the search, to the new list drawn, {count:,} sheets",
                spread(_presses(app, keys)),
            )


def editor() -> Iterator[Figure]:
    openings, keys = {"e": list[float](), "enter": list[float]()}, list[float]()
    for _ in range(5):
        for key, shown in (("e", "Ctrl.S"), ("enter", "Rolls")):
            with _app(copy_of(with_a_huge_zoid())) as app:
                app.wait_for(_PREVIEW)
                app.rest(_LOADED)
                openings[key].append(app.wait_for(shown, app.send(key)))
                keys += _presses(app, list("typing")) if key == "e" else []
    yield "70 parts and 50 weapons: opening the editor", f"{median(openings['e']):.0f} ms"
    yield "70 parts and 50 weapons: opening the sheet", f"{median(openings['enter']):.0f} ms"
    yield "70 parts and 50 weapons: a key in the editor, with its draft stored", spread(keys)


def pdf() -> Iterator[Figure]:
    command = [ZOIDSHEET, "export", "Shield Liger", "-f", "pdf", "--with-pilot", "--force"]
    command += ["-o", str(scratch("sheet.pdf")), "--db", str(with_sheets(5000))]

    def run() -> None:
        subprocess.run(command, check=True, capture_output=True)

    yield (
        "One sheet to PDF, the whole command",
        f"{median(milliseconds(run) for _ in range(7)):.0f} ms",
    )

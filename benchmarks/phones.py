"""How long an action takes to reach eight phones, with the real app in a terminal as the GM."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from time import perf_counter

from benchmarks.screens import A_ROUND, in_battle, spread
from benchmarks.table import Listener, eight_phones, with_eight_seats
from benchmarks.terminal import Terminal
from benchmarks.timing import Figure

_ACTIONS, _MOST_STEPS, _QUIET = 40, 400, 0.2
_WISHES = (
    'value="(answer:0?)"',
    'value="(confirm)" class="likely">',
    'value="(cancel)"',
    r'value="(open:\w+)" class="likely"',
    'value="(finish)"',
)
"""What a player taps, by preference."""


def _to_all(app: Terminal, phones: Sequence[Listener], act: Callable[[], object]) -> list[float]:
    """Milliseconds until the last phone has it. Nothing if it was not for all, as a form is not."""
    before, start = [len(phone.arrivals) for phone in phones], perf_counter()
    act()
    app.rest(_QUIET)
    news = [phone.arrivals[count:] for phone, count in zip(phones, before, strict=True)]
    return [1000 * (max(times[-1] for times in news) - start)] if all(news) else []


def _next_tap(phones: Sequence[Listener], gave_up: bool) -> tuple[Listener, str] | None:
    if reacting := [phone for phone in phones if 'value="let_pass"' in phone.html]:
        return reacting[0], "let_pass"
    due = [phone for phone in phones if '<header class="due">' in phone.html][:1]
    wishes = _WISHES[-1:] if gave_up else _WISHES
    found = ((phone, re.search(wish, phone.html)) for phone in due for wish in wishes)
    return next(((phone, match[1]) for phone, match in found if match), None)


def reach() -> Iterator[Figure]:
    keys, taps = list[float](), list[float]()
    with in_battle(database := with_eight_seats()) as app:
        phones = eight_phones(app, database)
        for key in A_ROUND * 7:
            keys += _to_all(app, phones, partial(app.send, key))
    yield f"From the GM's key to all eight phones, {len(keys)} actions", spread(keys)

    with in_battle(database := with_eight_seats(real_dice=True)) as app:
        phones, command = eight_phones(app, database), ""
        for _ in range(_MOST_STEPS):
            if len(taps) == _ACTIONS:
                break
            if tap := _next_tap(phones, gave_up=command == "cancel"):
                phone, command = tap
                taps += _to_all(app, phones, partial(phone.tap, command))
            else:
                _to_all(app, phones, partial(app.send, "enter"))
    yield f"From a phone's tap to all eight phones, {len(taps)} actions", spread(taps)

"""How far a long job has come, for whichever front end is watching."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Watcher = Callable[[str, int, int], None]
"""A progress callback: (stage, done, total). The stage is a key under `progress` in the wording."""

_TOLD_EVERY = 100
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def counted(stage: str, items: Collection[Item]) -> Iterator[Item]:
    return counted_to(len(items), stage, items)


def counted_to(total: int, stage: str, items: Iterable[Item]) -> Iterator[Item]:
    """Yield the items, reporting progress at intervals. A short job reports nothing."""
    watcher = _watcher.get()
    for done, item in enumerate(items, 1):
        if watcher and done % _TOLD_EVERY == 0:
            watcher(stage, done, max(done, total))
        yield item

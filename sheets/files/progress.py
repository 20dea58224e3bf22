"""How far a long job has come, for whichever front end is watching."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Watcher = Callable[[str, int, int], None]
"""Is told a stage, which is a key under `progress` in the wording, the count done and the total."""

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
    """The items, telling the watcher as they go. A few are over before anyone could look."""
    watcher = _watcher.get()
    for done, item in enumerate(items, 1):
        if watcher and done % _TOLD_EVERY == 0:
            watcher(stage, done, max(done, total))
        yield item

"""Undo and redo, for anything that is edited in memory."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):
    def __init__(self, restore: Callable[[T], T]) -> None:
        """`restore` applies a recorded step, and returns the step that reverses it."""
        self._restore = restore
        self.done: list[T] = []
        self._undone: list[T] = []

    def record(self, step: T) -> None:
        self.done.append(step)
        self._undone = []

    def clear(self) -> None:
        self.done, self._undone = [], []

    def undo(self) -> T | None:
        return self._move(self.done, self._undone)

    def redo(self) -> T | None:
        return self._move(self._undone, self.done)

    def _move(self, source: list[T], other: list[T]) -> T | None:
        if not source:
            return None
        other.append(self._restore(source[-1]))  # If that fails, the step stays where it was.
        return source.pop()

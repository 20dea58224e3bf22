"""A list of callbacks to notify of changes."""

from collections.abc import Callable
from contextvars import Context, copy_context
from typing import Generic, TypeVar

T = TypeVar("T")


class Listeners(Generic[T]):
    """Each runs in its subscriber's context, so that a phone's language never reaches the GM."""

    def __init__(self) -> None:
        self._contexts: dict[Callable[[T], object], Context] = {}

    def add(self, listener: Callable[[T], object]) -> Callable[[], object]:
        """Add a listener. Returns a function that removes it."""
        self._contexts[listener] = copy_context()
        return lambda: self._contexts.pop(listener, None)

    def tell(self, news: T) -> None:
        for listener, context in list(self._contexts.items()):
            context.copy().run(listener, news)

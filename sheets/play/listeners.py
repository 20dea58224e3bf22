"""Those who are told of each change."""

from collections.abc import Callable
from contextvars import Context, copy_context
from typing import Generic, TypeVar

T = TypeVar("T")


class Listeners(Generic[T]):
    """Each is called in its own context, so that a phone's language never reaches the GM."""

    def __init__(self) -> None:
        self._contexts: dict[Callable[[T], object], Context] = {}

    def add(self, listener: Callable[[T], object]) -> Callable[[], object]:
        """Gives the way to stop it."""
        self._contexts[listener] = copy_context()
        return lambda: self._contexts.pop(listener, None)

    def tell(self, news: T) -> None:
        for listener, context in list(self._contexts.items()):
            context.copy().run(listener, news)

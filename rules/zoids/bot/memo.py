"""A cache for frozen values that cannot be hashed, such as sheets and rule sets."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
_MOST_KEPT = 512


def by_identity(work: F) -> F:
    """Keep the results for arguments that are the very same objects."""
    kept: dict[tuple[int, ...], tuple[Any, object]] = {}

    @wraps(work)
    def cached(*values: object) -> Any:
        key = (*map(id, values),)
        if (known := kept.get(key)) is None:
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            # Holding the values keeps their ids from being used again.
            known = kept[key] = work(*values), values
        return known[0]

    return cast(F, cached)

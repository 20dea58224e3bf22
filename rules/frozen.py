"""Quick copies of frozen dataclasses, and caches that are no part of their value.

Odds and trials make millions of copies. `replace` skips `__init__`, so it is only for plain
frozen dataclasses.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

__all__ = ["Remembering", "replace"]

T = TypeVar("T")
_new, _set = object.__new__, object.__setattr__

if TYPE_CHECKING:
    from dataclasses import replace
else:

    class _FieldNames(dict):
        def __missing__(self, kind: type) -> tuple[str, ...]:
            return self.setdefault(kind, tuple(field.name for field in fields(kind)))

    _field_names = _FieldNames()

    def replace(value: Any, /, **changes: Any) -> Any:
        kind = type(value)
        values, names = value.__dict__ | changes, _field_names[kind]
        if len(values) != len(names):
            if not changes.keys() <= set(names):
                raise TypeError(f"{kind.__name__} lacks a field among {list(changes)}")
            values = {name: values[name] for name in names}
        copy = _new(kind)
        _set(copy, "__dict__", values)
        return copy


class Remembering:
    """Gives a frozen dataclass one slot, `_memo`, to cache a value computed from its fields.

    Unlike a `cached_property`, it is not in `vars()`, and is neither copied nor pickled.
    """

    __slots__ = ("_memo",)
    if TYPE_CHECKING:

        @property
        def _memo(self) -> Any:
            """Raises `AttributeError` until `_remember` has filled it."""

    def _remember(self, worked_out: T) -> T:
        _set(self, "_memo", worked_out)
        return worked_out

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)


F = TypeVar("F", bound=Callable[..., Any])
_MOST_KEPT = 512


def by_identity(work: F) -> F:
    """Cache the function's results by the identity of its arguments."""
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

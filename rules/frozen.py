"""`dataclasses.replace`, several times quicker. Odds and trials call it millions of times.

It copies the fields and skips `__init__`, so it is only for plain frozen dataclasses.
"""

from typing import TYPE_CHECKING, Any

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:
    from functools import cache, cached_property

    @cache
    def _cached_names(kind: type) -> tuple[str, ...]:
        return tuple(name for name in dir(kind) if isinstance(getattr(kind, name), cached_property))

    def replace(value: Any, /, **changes: Any) -> Any:
        kind = type(value)
        if not changes.keys() <= kind.__dataclass_fields__.keys():
            raise TypeError(f"{kind.__name__} lacks a field among {list(changes)}")
        copy = object.__new__(kind)
        fields = copy.__dict__
        fields.update(value.__dict__, **changes)
        for name in _cached_names(kind):
            fields.pop(name, None)
        return copy

"""Pydantic's converter for a type, made when it is first needed."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pydantic import TypeAdapter


def _new_adapter(hint: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(hint)


adapter: "Callable[[Any], TypeAdapter[Any]]" = cache(_new_adapter)

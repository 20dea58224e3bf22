"""The files in `data/` that hold sheets."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def built_in(path: str) -> dict[str, Any]:
    return tomllib.loads(files("data").joinpath(path).read_text(encoding="utf-8"))


def parts_of_plan(plan: str, language: str) -> list[dict[str, Any]]:
    names = built_in("japanese-names.toml") if language == "ja" else {}
    parts = built_in(f"body_plans/{plan}.toml")["parts"]
    return [{**part, "name": names.get(part["name"], part["name"])} for part in parts]

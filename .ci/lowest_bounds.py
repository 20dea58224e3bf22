"""Prints each dependency in pyproject.toml pinned to its lower bound, as requirements for pip."""

import tomllib
from pathlib import Path

project = Path(__file__).resolve().parent.parent / "pyproject.toml"
for dependency in tomllib.loads(project.read_text(encoding="utf-8"))["project"]["dependencies"]:
    print(dependency.replace(">=", "=="))

"""Paths as people type them, or drop them on a terminal."""

import os.path
from pathlib import Path


def typed_path(text: str) -> Path:
    # Path.expanduser raises for a user who does not exist.
    return Path(os.path.expanduser(text.strip().strip("'\"")))  # noqa: PTH111


def is_folder(path: Path) -> bool:
    # Path.is_dir raises for a name that is too long.
    return os.path.isdir(path)  # noqa: PTH112

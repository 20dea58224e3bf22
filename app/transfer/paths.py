"""Paths as people type them, or drop them on a terminal."""

import os.path
import re
from pathlib import Path
from urllib.request import url2pathname


def typed_path(text: str) -> Path:
    if (address := text.strip().strip("'\"")).startswith("file://"):
        return Path(url2pathname(address.removeprefix("file://localhost").removeprefix("file://")))
    # Path.expanduser raises for a user who does not exist.
    text = os.path.expanduser(text.strip().strip("'\""))  # noqa: PTH111
    # A terminal escapes the spaces and brackets of a dropped file's name.
    return Path(text if os.sep == "\\" else re.sub(r"\\(\W)", r"\1", text))


def names_folder(text: str) -> bool:
    """Whether the text names a folder: one that exists, or a new one by its last character."""
    return text.strip().strip("'\"").endswith(("/", os.sep)) or is_folder(typed_path(text))


def working_folder() -> Path | None:
    """None if it has been deleted."""
    try:
        return Path.cwd()
    except OSError:
        return None


def folder_text(folder: Path) -> str:
    """The folder's path, relative to the current folder if it is inside it."""
    if (here := working_folder()) is None:
        return folder.as_posix().rstrip("/") + "/"
    folder = folder.resolve()
    shortest = folder.relative_to(here) if folder.is_relative_to(here) else folder
    return shortest.as_posix().rstrip("/") + "/"


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113


def is_folder(path: Path) -> bool:
    # Path.is_dir raises for a name that is too long.
    return os.path.isdir(path)  # noqa: PTH112

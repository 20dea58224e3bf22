"""Writing files atomically, and overwriting only when asked to."""

import os.path
from collections.abc import Mapping
from pathlib import Path
from uuid import uuid4

from sheets.files.decoding import os_cause
from sheets.problems import UserError


class FileInTheWayError(UserError):
    def __init__(self, *paths: Path) -> None:
        super().__init__("file_exists", file=", ".join(map(str, paths)))


def save_file(path: Path, content: bytes, *, overwrite: bool = False) -> None:
    try:
        if path.is_dir():
            raise UserError("is_a_folder", file=path)
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # A pipe or a device cannot be replaced, and holds no work.
            return
        if path.exists() and not overwrite:
            raise FileInTheWayError(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch = path.with_name(f".{uuid4().hex}.part")
        try:
            scratch.write_bytes(content)
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise UserError("unwritable", file=path, cause=os_cause(error)) from None


def save_files(contents: Mapping[Path, bytes], *, overwrite: bool = False) -> None:
    """Save several files. Without `overwrite`, none is written if any already exists."""
    # Path.is_file raises for a name that is too long.
    in_the_way = [path for path in contents if os.path.isfile(path)]  # noqa: PTH113
    if in_the_way and not overwrite:
        raise FileInTheWayError(*in_the_way)
    for path, content in contents.items():
        save_file(path, content, overwrite=overwrite)

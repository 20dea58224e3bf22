"""Writing files atomically, and overwriting only when asked to."""

import os
import re
import shutil
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from sheets.problems import UserError, os_cause

_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[1-9¹²³])(?= *(\.|$))", re.IGNORECASE)
_DATABASE_ENDINGS = ("", "-wal", "-shm", "-journal")
_ABANDONED_SECONDS = 600
_guarded: list[str] = []


class FileInTheWayError(UserError):
    def __init__(self, *paths: Path) -> None:
        super().__init__("file_exists", file=", ".join(map(str, paths)))


def portable_name(name: str) -> str:
    """A file name that Windows does not take for a device, as it does `con.pdf`."""
    return f"{device[0]}_{name[device.end() :]}" if (device := _DEVICE.match(name)) else name


@contextmanager
def guarding(database: Path) -> Iterator[None]:
    """Within the block, nothing can be saved over this database, whatever it is called."""
    _guarded.append(real := os.path.realpath(database))
    try:
        yield
    finally:
        _guarded.remove(real)


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:  # The files beside a database exist only while it is open.
        return os.path.realpath(one).casefold() == os.path.realpath(other).casefold()


def _check_allowed(path: Path) -> None:
    if sys.platform == "win32" and _DEVICE.match(path.name):
        raise UserError("device_name", file=path)
    parts = [Path(database + ending) for database in _guarded for ending in _DATABASE_ENDINGS]
    if any(_same_file(path, part) for part in parts):
        raise UserError("is_the_database", file=path)
    if path.is_dir():
        raise UserError("is_a_folder", file=path)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise UserError("unwritable", file=path, cause=os_cause(error)) from None


def sweep_scratch_files(folder: Path) -> None:
    """Delete temporary files left by a killed process. Recent ones may still be in use."""
    for scratch in folder.glob(f".{'[0-9a-f]' * 32}.part*"):
        with suppress(OSError):
            if time.time() - scratch.stat().st_mtime > _ABANDONED_SECONDS:
                scratch.unlink()


@contextmanager
def replacing(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Yield an empty temporary file, which replaces `path` once it is written and synced."""
    _check_allowed(path)
    target = Path(os.path.realpath(path))
    with suppress(FileNotFoundError):
        path.stat()  # Unlike `exists`, this reports a loop of links.
        if not path.is_file():
            raise UserError("not_a_plain_file", file=path)
        if not overwrite:
            raise FileInTheWayError(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    sweep_scratch_files(target.parent)
    scratch = target.with_name(f".{uuid4().hex}.part")
    # The file that it replaces may be private.
    scratch.touch(0o600 if target.exists() else 0o666)
    try:
        yield scratch
        with scratch.open("r+b") as file:
            os.fsync(file.fileno())
        with suppress(OSError):  # The file is new, or its disk has no modes.
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def save_file(path: Path, content: bytes, *, overwrite: bool = False) -> None:
    with _naming(path):
        _check_allowed(path)
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # A pipe or a device cannot be replaced, and holds no work.
            return
        with replacing(path, overwrite=overwrite) as scratch:
            scratch.write_bytes(content)


def save_files(contents: Mapping[Path, bytes], *, overwrite: bool = False) -> None:
    """Save several files. Without `overwrite`, none is written if any already exists."""
    for path in contents:
        with _naming(path):
            _check_allowed(path)
    in_the_way = [path for path in contents if path.is_file()]
    if in_the_way and not overwrite:
        raise FileInTheWayError(*in_the_way)
    for path, content in contents.items():
        save_file(path, content, overwrite=overwrite)

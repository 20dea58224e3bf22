"""Reading a database where nothing may be written."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


def is_write_protected(path: Path) -> bool:
    real = Path(os.path.realpath(path))
    return os.access(real, os.R_OK) and not all(os.access(p, os.W_OK) for p in (real, real.parent))


@contextmanager
def readable(path: Path) -> Iterator[Path]:
    """The database itself, or a temporary copy if it is write-protected.

    Even to read, SQLite makes two files beside a database, unless a running app has made them.
    """
    real = os.path.realpath(path)
    if not is_write_protected(path) or not Path(real).is_file() or _is_shared(real):
        yield path
        return
    with TemporaryDirectory() as folder:
        copy = Path(folder) / path.name
        shutil.copyfile(real, copy)
        if Path(f"{real}-wal").exists():
            shutil.copyfile(f"{real}-wal", f"{copy}-wal")
        yield copy


def _is_shared(database: str) -> bool:
    # A copy could be torn by the other program's writes.
    return all(Path(f"{database}{ending}").exists() for ending in ("-wal", "-shm"))

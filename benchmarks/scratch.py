"""A folder that lasts for one run."""

from pathlib import Path
from tempfile import TemporaryDirectory

_FOLDER = TemporaryDirectory(prefix="zoidsheet-benchmarks-")


def scratch(name: str) -> Path:
    return Path(_FOLDER.name) / name

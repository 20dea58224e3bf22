"""The released version beside this one, so that a ratio is taken in one run."""

import os
import subprocess
import sys
import tarfile
from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path
from statistics import median

from benchmarks.scratch import scratch

RELEASE = "083a66f9e7b4194a9d6119c69e309c32cee18085"
CHECKOUT = Path(__file__).resolve().parent.parent
COMMAND = ("-c", "from app.cli import main; main()")


@cache
def released() -> Path:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(scratch("release"), filter="data")
    return scratch("release")


def python(version: Path, *arguments: object) -> "subprocess.CompletedProcess[str]":
    """Run Python on the packages in this folder. `*COMMAND` first runs `zoidsheet`."""
    settings = {"PYTHONPATH": str(version), "ZOIDSHEET_LANG": "en", "ZOIDSHEET_BACKUPS": "0"}
    settings["ZOIDSHEET_DB"] = str(scratch(f"of-{version.name}.db"))
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=version,
        env=os.environ | settings,
        capture_output=True,
        encoding="utf-8",
    )


def then_and_now(measure: Callable[[Path], float], rounds: int = 3) -> tuple[float, float]:
    """The medians of each version. They take turns, after a run that compiles each."""
    versions = released(), CHECKOUT
    for version in versions:
        python(version, "-m", "compileall", "-q", "app", "sheets", "rules")
    then, now = zip(*([measure(v) for v in versions] for _ in range(rounds)), strict=True)
    return median(then), median(now)

"""Whole commands on large files."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.scratch import scratch
from benchmarks.timing import Figure, milliseconds
from sheets.files.starters import find_starter
from sheets.library import Library

_ROWS, _NONSENSE_BYTES = 4000, 5_000_000
_numbers = count()


def _run(*arguments: object, status: int = 0) -> float:
    settings = {"ZOIDSHEET_LANG": "en", "ZOIDSHEET_DB": str(scratch("commands.db"))}
    command = [sys.executable, "-m", "app", *map(str, arguments)]

    def run() -> None:
        ended = subprocess.run(command, env=os.environ | settings, capture_output=True)
        assert ended.returncode == status, ended.stderr

    return milliseconds(run)


def typically(*arguments: object, status: int = 0, runs: int = 5) -> float:
    return median(_run(*arguments, status=status) for _ in range(runs))


def _written(name: str, content: str | bytes) -> Path:
    scratch(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return scratch(name)


def _import_into_a_new_database(path: Path) -> float:
    database = scratch(f"import-{next(_numbers)}.db")
    _run("list", "--db", database)
    return _run("import", path, "--db", database)


def importing() -> Iterator[Figure]:
    pilots = "Name,Player,Strength,Spirit,Piloting,Dodge,Notes\n" + "".join(
        f"Pilot {n},Player {n % 7},{6 + n % 4},8,{7 + n % 3},8,From the north\n"
        for n in range(_ROWS)
    )
    path = _written("pilots.csv", pilots)
    time = median(_import_into_a_new_database(path) for _ in range(3))
    yield f"Importing {_ROWS:,} rows", f"{time:.0f} ms"


def _script(zoids: list[str], **more: object) -> str:
    units = [
        {"id": f"u{n}", "team": "ab"[n % 2], "zoid": zoid, "pilot": "Veteran"}
        for n, zoid in enumerate(zoids)
    ]
    return json.dumps({"system": "zoids", "unit": units, **more})


def scripts() -> Iterator[Figure]:
    molga, names = find_starter("Molga"), [f"Molga {n}" for n in range(100)]
    assert molga
    with closing(Library(database := scratch("hundred.db"))) as library:
        for name in names:
            library.sheets.save(replace(molga, id="", name=name))
    stored = _written("stored.json", _script(names))
    starters = _written("starters.json", _script(["Molga"] * 100))
    ratios = [
        _run("play", stored, "--db", database)
        / _run("play", starters, "--db", scratch("absent.db"))
        for _ in range(7)
    ]
    yield "A script with 100 stored sheets, over one with no database", f"{median(ratios):.2f}"
    field = {"rows": ["." * 100] * 100}
    crowd = _written("crowd.json", _script(["Molga"] * 500, map=field))
    yield "A script with 500 units on a map of 100x100", f"{typically('play', crowd):.0f} ms"


def _repeated(piece: Callable[[int], str], start: str = "", end: str = "") -> str:
    text = "".join(map(piece, range(_NONSENSE_BYTES // len(piece(0).encode()))))
    whole = text.encode()[: _NONSENSE_BYTES - 100].decode(errors="ignore")
    return start + whole[: whole.rfind("\n") + 1] + end


def nonsense() -> Iterator[Figure]:
    random = Random(1)
    words = ["".join(random.choices("abcdefghijklmnopqrstuvwxyz", k=7)) for _ in range(9000)]

    def line(separator: str, number: int) -> str:
        return separator.join(random.choices(words, k=8)) + "\n"

    files = {
        "random.toml": random.randbytes(_NONSENSE_BYTES),
        "random.csv": random.randbytes(_NONSENSE_BYTES),
        "prose.txt": _repeated(partial(line, " ")),
        "words.csv": _repeated(partial(line, ",")),
        "japanese.csv": _repeated(
            lambda n: "むかしむかし、あるところに、ゾイドがいました。" * 2 + "\n"
        ),
        "commas.csv": _repeated(lambda n: "," * 99 + "\n"),
        "bad-rows.csv": _repeated(lambda n: f"P{n},a lot,{line(' ', n)}", "Name,Strength,Notes\n"),
        "keys.toml": _repeated(lambda n: f"key{n} = {n}\n"),
        "tables.toml": _repeated(lambda n: f"[[sheets]]\nword = {n}\n"),
        "numbers.json": _repeated(lambda n: f'{{"a": [{n}]}},\n', "[", "0]"),
    }
    _run("list")
    for name, content in files.items():
        time = typically("import", _written(name, content), status=1)
        yield f"Refusing 5 MB of nonsense, `{name}`", f"{time:.0f} ms"

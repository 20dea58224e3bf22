"""The project's own checks fail when they should, tried on tiny stand-ins for its packages."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parent.parent
breakages = runpy.run_path(str(CHECKOUT / ".ci/check_api.py"))["breakages"]


def write_packages(root, modules):
    for package in ("app", "rules", "data", "sheets", "sheets/play", "sheets/phones"):
        (root / package).mkdir(parents=True)
        (root / package / "__init__.py").touch()
    for name, source in modules.items():
        (root / f"{name}.py").write_text(source)
    return root


def lint_imports(root, modules):
    write_packages(root, modules)
    (root / "tests").mkdir()
    for name in ("pyproject.toml", "tests/__init__.py", "tests/import_circles.py"):
        shutil.copy(CHECKOUT / name, root / name)
    command = "from importlinter.cli import lint_imports_command as run; run(['--no-cache'])"
    return subprocess.run(
        [sys.executable, "-c", command],
        cwd=root,
        env={**os.environ, "PYTHONUTF8": "1", "COLUMNS": "200"},
        capture_output=True,
        encoding="utf-8",
    )


def test_a_circle_through_a_function_and_a_type_only_import_is_found(tmp_path):
    modules = {
        "sheets/a": "import sheets.b",
        "sheets/b": "def load():\n    import sheets.c",
        "sheets/c": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import sheets.a",
    }
    linted = lint_imports(tmp_path, modules)
    assert linted.returncode == 1
    assert "sheets.c -> sheets.a (l.3)" in linted.stdout


def test_packages_may_use_each_other_without_a_circle_of_modules(tmp_path):
    modules = {"sheets/a": "import sheets.play.b", "sheets/play/b": "import sheets.c"}
    assert lint_imports(tmp_path, {**modules, "sheets/c": ""}).returncode == 0


def test_the_controller_may_not_reach_a_front_end_library(tmp_path):
    linted = lint_imports(tmp_path, {"sheets/play/a": "import sheets.b", "sheets/b": "import rich"})
    assert linted.returncode == 1
    assert "sheets.play is not allowed to import rich" in linted.stdout


ROW = "from dataclasses import dataclass\n@dataclass\nclass {}:\n    {}\n"
APP = "from textual.app import App\nclass ZoidsheetApp(App):\n    def __init__(self, {}): ...\n"
MOVED = "from sheets.other import load"
RELEASE = {
    "rules/dice": "SIDES = 6\ndef roll(count): ...",
    "sheets/files": "def load(path): ...",
    "sheets/grid": ROW.format("Row", "number: int"),
    "app/cli": "def main(): ...\ndef helper(): ...",
    "app/shell": APP.format("library") + "    def helper(self): ...",
}


def broken_by(root, changes):
    old = write_packages(root / "old", RELEASE)
    new = write_packages(root / "new", RELEASE | changes)
    return {line.split(":")[0] for line in breakages(old, new)}


@pytest.mark.parametrize(
    ("changes", "broken"),
    [
        ({"rules/dice": "def roll(count): ..."}, "rules.dice.SIDES"),
        ({"sheets/files": "def load(file): ..."}, "sheets.files.load(path)"),
        ({"sheets/files": "def load(path, mode): ..."}, "sheets.files.load(mode)"),
        ({"sheets/files": MOVED}, "sheets.files.load"),
        ({"sheets/files": MOVED, "sheets/other": "def load(file): ..."}, "sheets.other.load(path)"),
        ({"sheets/grid": ROW.format("New", "at: int") + "Row = New"}, "sheets.grid.Row.number"),
        ({"app/cli": "def run(): ..."}, "app.cli.main"),
        ({"app/shell": APP.format("store")}, "app.shell.ZoidsheetApp.__init__(library)"),
        ({"app/shell": APP.format("library").replace("(App)", "")}, "app.shell.ZoidsheetApp"),
    ],
)
def test_a_break_of_the_released_api_is_found(tmp_path, changes, broken):
    assert broken in broken_by(tmp_path, changes)


@pytest.mark.parametrize(
    "changes",
    [
        {"rules/dice": "SIDES = 20\ndef roll(count, bonus=0): ..."},
        {"sheets/files": MOVED, "sheets/other": "def load(path): ..."},
        {"sheets/grid": ROW.format("Row", "number: int\n    note: str = ''")},
        {"sheets/grid": ROW.format("New", "number: int") + "Row = New"},
        {"app/cli": "def main(): ...", "app/shell": APP.format("library, theme=None")},
    ],
)
def test_a_compatible_change_passes(tmp_path, changes):
    assert broken_by(tmp_path, changes) == set()

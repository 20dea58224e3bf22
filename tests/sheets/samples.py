"""The sample files in `tests/cases/`."""

from pathlib import Path

from sheets.files.sheet_reader import read_sheet_file

CASES = Path(__file__).parents[1] / "cases"


def sample_path(name):
    return CASES / "sheets" / f"{name}.toml"


def sample(name):
    (sheet,), _ = read_sheet_file(sample_path(name))
    return sheet

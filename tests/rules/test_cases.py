"""The worked cases: each script says what it expects on lines that start with `#>`."""

import json
import re
from functools import reduce

import pytest

from sheets.scripts.odds import script_odds
from sheets.scripts.player import StepError, play
from sheets.scripts.reader import read_script_file
from sheets.scripts.result import result
from tests.rules.arena import CASES, no_stored_sheets

FOLDERS = [
    folder
    for folder in sorted(CASES.iterdir())
    if folder.is_dir() and folder.name != "sheets" and not folder.name.endswith("-odds")
]
SCRIPTS = [script for folder in FOLDERS for script in sorted(folder.rglob("*.toml"))]


def outcome_of(path):
    script = read_script_file(path, no_stored_sheets)
    try:
        played = list(play(script))
    except StepError as error:
        return {"error": {"kind": error.kind, "step": error.step, "message": str(error)}}
    battle = played[-1].done.state if played else script.setup
    return json.loads(json.dumps(result(battle, played)))


def check(line, outcome):
    error = outcome.get("error")
    if refusal := re.fullmatch(r"refused at step (\d+)", line):
        assert error, line
        assert (error["kind"], error["step"]) == ("refused", int(refusal[1])), error
        return
    assert not error
    if roll := re.fullmatch(r"step (\d+) (\w+)\.(\w+) needs (.+)", line):
        key, wanted = (int(roll[1]), roll[2], roll[3]), json.loads(roll[4])
        got = [r["target"] for r in outcome["rolls"] if (r["step"], r["unit"], r["name"]) == key]
        assert got == (wanted if isinstance(wanted, list) else [wanted]), line
    else:
        path, _, wanted = line.partition(" = ")
        assert reduce(dict.get, path.split("."), outcome["units"]) == json.loads(wanted), line


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_worked_case_plays_as_it_says(path):
    lines = re.findall(r"^#> (.+?)\s*$", path.read_text(encoding="utf-8"), re.MULTILINE)
    assert lines, "it expects nothing"
    outcome = outcome_of(path)
    for line in lines:
        check(line, outcome)


@pytest.mark.parametrize("path", sorted(CASES.glob("*-odds/*.toml")), ids=lambda path: path.stem)
def test_a_worked_case_has_the_odds_that_it_says(path):
    lines = re.findall(r"^#> odds (\S+) = (\S+)", path.read_text(encoding="utf-8"), re.MULTILINE)
    assert lines, "it expects nothing"
    _, odds = script_odds(read_script_file(path, no_stored_sheets))
    for place, wanted in lines:
        found = reduce(dict.get, place.split("."), odds["units"])
        assert found == pytest.approx(float(wanted), abs=1e-6), place


def test_the_worked_cases_are_found():
    assert {"melee", "turn", "infinity"} <= {script.parent.name for script in SCRIPTS}

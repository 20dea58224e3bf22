"""Runs the command in this process."""

import json
from pathlib import Path

from typer.testing import CliRunner

from app.cli.program import cli
from tests.sheets.samples import CASES, sample_path

CAT, WOLF, ACE = (sample_path(name) for name in ("cat", "wolf", "ace"))


HIT = CASES / "melee" / "hit-through-armor.toml"


def run(*arguments, status=0):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def data(*arguments, status=0):
    return json.loads(run(*arguments, status=status).stdout)


def names():
    return [row["name"] for row in data("list", "--json")]


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name

"""Every format, in either language, for each thing that can be exported."""

import io
import shutil
from html import unescape
from pathlib import Path
from zipfile import ZipFile

import pytest

from sheets.exports.formats import FORMATS
from tests.command import ACE, CAT, HIT, WOLF, run

EXPORTS = [
    ("en", ("Test Ace",), ["Test Ace"]),
    ("ja", ("Test Ace",), ["Test Ace"]),
    ("ja", ("Crewed", "--with-pilot"), ["Crewed", "Test Ace"]),
    ("en", ("Test Cat", "Test Ace", "Heavy Guard"), ["Test Cat", "Heavy Guard"]),
    ("ja", ("--battle", HIT.stem), ["Test Cat", "試験用ウルフ"]),
]
"""The language, what is exported, and the names that the file must hold."""


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    crewed = folder / "crewed.csv"
    crewed.write_text("Zoid,Pilot\nCrewed,Test Ace\n\nZoid,Part\nCrewed,Body")
    run("import", CAT, WOLF, ACE, HIT, crewed, "--db", folder / "stocked.db")
    return folder / "stocked.db"


def text_in(content):
    if not content.startswith(b"PK"):
        return content.decode()
    with ZipFile(io.BytesIO(content)) as archive:
        inside = b"".join(archive.read(name) for name in archive.namelist())
    return unescape(inside.decode(errors="ignore"))


@pytest.mark.parametrize("form", FORMATS)
def test_every_format_in_either_language(form, stocked, db_path):
    shutil.copy(stocked, db_path)
    files = []
    for code, arguments, names in EXPORTS:
        run("export", *arguments, "--format", form, "--lang", code, "-o", "out", "--force")
        files.append(content := Path("out").read_bytes())
        if form == "pdf":
            assert content.startswith(b"%PDF")
        elif form != "bcdice":
            assert [name for name in names if name not in text_in(content)] == []
    english, japanese, *_ = files
    assert (english == japanese) == (form in ("toml", "json"))

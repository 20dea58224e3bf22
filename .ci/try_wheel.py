"""Uses the installed wheel as a user would. Run it with `python -I` in an empty folder.

With `--short`, it only fights the ready battle and uses each library once.
"""

import asyncio
import json
import subprocess
import sys
import sysconfig
from pathlib import Path
from random import Random
from urllib.request import ProxyHandler, build_opener

import app
from app.cli.program import cli
from app.shell import ZoidsheetApp
from sheets.exports.formats import FORMATS
from sheets.library import Library

CHECKOUT = Path(__file__).resolve().parent.parent
INSTALLED = Path(sysconfig.get_path("purelib"))
PACKAGES = ("app", "sheets", "rules", "data")
DUEL = """
system = "zoids"
seed = 1
unit = [
  { id = "liger", team = "blue", zoid = "starter-shield-liger", pilot = "starter-ace" },
  { id = "godos", team = "red", zoid = "starter-godos", pilot = "starter-rookie" },
]
step = [{ do = "melee", unit = "liger", target = "godos" }]
"""


def check_files() -> None:
    assert Path(app.__file__).is_relative_to(INSTALLED), f"{app.__file__} is not the wheel's"
    missing = [
        str(path.relative_to(CHECKOUT))
        for package in PACKAGES
        for path in (CHECKOUT / package).rglob("[!.]*")
        if path.is_file()
        and "__pycache__" not in path.parts
        and not (INSTALLED / path.relative_to(CHECKOUT)).exists()
    ]
    assert not missing, f"not in the wheel: {missing}"


async def fight(database: Path, language: str) -> None:
    """Opens the ready battle and deals damage. A missing stylesheet raises from `run_test`."""
    library = Library(database)
    shell = ZoidsheetApp(library, language, Random(1))
    async with shell.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        for key in ("f", "enter", "d", "9", "enter"):
            await pilot.press(key)
            await pilot.pause()
    (battle,) = library.battles.headers()
    actions = [entry.action.do for entry in library.battles.entries(battle)]
    library.close()
    assert actions[-2:] == ["initiative", "damage"], actions


def use_commands(database: Path, language: str) -> None:
    def zoidsheet(*words: str) -> str:
        program = Path(sys.executable).with_name("zoidsheet")
        command = [program, "--db", database, "--lang", language, *words]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    sheet, script = f"sheet-{language}.toml", f"script-{language}.toml"
    zoidsheet("export", "starter-shield-liger", "--format", "toml", "--output", sheet)
    zoidsheet("import", sheet)
    (stored,) = json.loads(zoidsheet("list", "--json"))
    for form in ("json", "md", "text"):
        assert stored["name"] in zoidsheet("export", stored["id"], "--format", form), form
    for form, chosen in FORMATS.items():
        file = Path(f"{form}-{language}.{chosen.extension}")
        zoidsheet("export", stored["id"], "--format", form, "--output", file.name)
        assert file.stat().st_size, form
    zoidsheet("import", f"xlsx-{language}.xlsx", f"csv-{language}.csv")

    (battle,) = json.loads(zoidsheet("list", "--battles", "--json"))
    zoidsheet("export", "--battle", battle["name"], "--format", "script", "--output", script)
    assert stored["name"] in zoidsheet("play", script)

    Path("duel.toml").write_text(DUEL, encoding="utf-8")
    assert 0 < json.loads(zoidsheet("odds", "duel.toml", "--json"))["units"]["godos"]["hit"] < 1
    # The trials run in spawned processes, which have to find the packages by themselves.
    trials = ("simulate", "duel.toml", "--battles", "4", "--json", "--jobs")
    report = json.loads(zoidsheet(*trials, "2"))
    assert report["battles"] == 4 and report == json.loads(zoidsheet(*trials, "1")), report

    zoidsheet("backup", f"backup-{language}.db")
    zoidsheet("play", "duel.toml", "--save")
    zoidsheet("restore", f"backup-{language}.db")
    assert json.loads(zoidsheet("list", "--battles", "--json")) == [battle]


def serve(database: Path, language: str) -> None:
    program = Path(sys.executable).with_name("zoidsheet")
    words = [
        "--db",
        str(database),
        "--lang",
        language,
        "serve",
        "--host",
        "127.0.0.1",
        "--port",
        "0",
    ]
    browser = build_opener(ProxyHandler({}))
    with subprocess.Popen([program, *words], stdout=subprocess.PIPE, encoding="utf-8") as table:
        try:
            assert table.stdout
            link = table.stdout.readline().strip()
            assert link.startswith("http://127.0.0.1:"), link
            for name, words_in_it in {"": "ask:", "phone.css": "{", "phone.js": "events"}.items():
                with browser.open(link + name, timeout=30) as answer:
                    assert words_in_it in answer.read().decode(), name
        finally:
            table.terminate()
        assert "█" in table.stdout.read(), "no QR code"


def export_every_format(database: Path) -> None:
    """In this process, to be quick. Between them, the formats use every other library."""

    def zoidsheet(*words: str) -> None:
        assert not cli(["--db", str(database), *words], standalone_mode=False), words

    for form, chosen in FORMATS.items():
        zoidsheet("export", "starter-godos", "-f", form, "-o", f"{form}.{chosen.extension}")
    zoidsheet("import", "--skip", "toml.toml", "csv.csv", "xlsx.xlsx")


if __name__ == "__main__":
    check_files()
    short = "--short" in sys.argv
    for language in ("ja",) if short else ("en", "ja"):
        database = Path(f"{language}.db").resolve()
        asyncio.run(fight(database, language))
        serve(database, language)
        if short:
            export_every_format(database)
        else:
            use_commands(database, language)
        print(f"The app and the commands work ({language}).")

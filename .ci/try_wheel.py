"""Uses the installed wheel as a user would. Run it with `python -I` in an empty folder."""

import asyncio
import json
import subprocess
import sys
import sysconfig
from pathlib import Path
from random import Random

import app
from app.shell import ZoidsheetApp
from sheets.library import Library

CHECKOUT = Path(__file__).resolve().parent.parent
INSTALLED = Path(sysconfig.get_path("purelib"))
PACKAGES = ("app", "sheets", "rules", "data")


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

    (battle,) = json.loads(zoidsheet("list", "--battles", "--json"))
    zoidsheet("export", "--battle", battle["name"], "--format", "script", "--output", script)
    assert stored["name"] in zoidsheet("play", script)


if __name__ == "__main__":
    check_files()
    for language in ("en", "ja"):
        database = Path(f"{language}.db").resolve()
        asyncio.run(fight(database, language))
        use_commands(database, language)
        print(f"The app and the commands work ({language}).")

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from rules.engine import Adjustment
from rules.infinity.trooper import Armament, Trooper
from rules.zoids.actions import ACTIONS
from rules.zoids.pilot import Pilot
from rules.zoids.ruleset import RuleSet
from rules.zoids.zoid import Part, Weapon, Zoid
from sheets.files.reading import hints_of
from sheets.games import INFINITY
from sheets.wording import language
from tests.command import ACE, CAT, HIT, WOLF, data, names, run, write
from tests.sheets.samples import CASES

CLAW = 'do = "melee", unit = "cat", target = "wolf", weapon = "Claw"'


def pilot_file(name, more=""):
    return write("pilot.toml", f'kind = "pilot"\nname = "{name}"\n{more}')


def script(*steps, top=""):
    units = (
        f"{{ id = 'cat', team = 'a', zoid = '{CAT}', pilot = '{ACE}' }},"
        f"{{ id = 'wolf', team = 'b', zoid = '{WOLF}', pilot = {{ name = '[/]' }} }}"
    )
    tables = ", ".join(f"{{ {step} }}" for step in steps)
    return write("fight.toml", f'system = "zoids"\n{top}\nunit = [{units}]\nstep = [{tables}]')


def test_a_first_run_needs_no_set_up():
    assert names() == []
    assert "--starters" in run("list").stderr
    assert "Shield Liger" in run("list", "--starters").stdout


def test_imported_sheets_are_listed():
    run("import", CAT, ACE)
    rows = data("list", "--json")
    assert [(r["kind"], r["name"]) for r in rows] == [("pilot", "Test Ace"), ("zoid", "Test Cat")]


def test_db_and_lang_may_stand_on_either_side_of_the_command():
    assert "追加しました" in run("--db", "other.db", "--lang", "ja", "import", CAT).stdout
    assert "ゾイド" in run("list", "--db", "other.db", "--lang", "ja").stdout
    assert names() == []


def test_a_bad_file_or_folder_does_not_keep_the_others_out():
    Path("empty").mkdir()
    broken = write("broken.toml", "name = = 3")
    errors = run("import", "missing.toml", "empty", broken, CAT, status=1).stderr.splitlines()
    assert [line.split()[0].rstrip(":") for line in errors] == ["missing.toml", "empty", broken]
    assert names() == ["Test Cat"]


def test_a_file_goes_in_whole_or_not_at_all():
    sheets = [{"kind": "pilot", "name": "Good"}, {"kind": "pilot", "name": "Bad", "dodg": 3}]
    assert '"dodge"' in run("import", write("two.json", json.dumps(sheets)), status=1).stderr
    assert names() == []


def test_a_warning_does_not_stop_an_import():
    assert "strength" in run("import", pilot_file("Mina", "strength = 30")).stderr
    assert names() == ["Mina"]


def test_a_changed_file_needs_a_decision():
    run("import", pilot_file("Mina"))
    changed = pilot_file("Mina", "dodge = 9")
    assert "Dodge: 7 -> 9" in run("import", changed, status=1).stderr
    run("import", changed, "--skip")
    assert data("export", "Mina", "-f", "json")["dodge"] == 7
    run("import", changed, "--replace")
    assert data("export", "Mina", "-f", "json")["dodge"] == 9


def test_a_shared_name_is_an_error_that_lists_the_ids():
    for sheet_id in ("first", "second"):
        run("import", pilot_file("Mina", f'id = "{sheet_id}"'))
    message = run("export", "Mina", "--format", "md", status=1).stderr
    assert "first" in message and "second" in message
    assert data("export", "second", "--format", "json")["id"] == "second"


@pytest.mark.parametrize("form", ["toml", "json", "csv"])
def test_an_export_imports_as_the_same_sheet(form):
    run("import", WOLF)
    run("export", "試験用ウルフ", "--format", form, "-o", "out/wolf")
    assert "stored already" in run("import", "out/wolf").stdout
    run("--db", "other.db", "import", "out/wolf")
    again = run("--db", "other.db", "export", "試験用ウルフ", "--format", form)
    assert again.stdout_bytes == Path("out/wolf").read_bytes()


def test_a_name_like_markup_is_only_a_name():
    assert "[/]" in run("import", pilot_file("[/]")).stdout
    assert "[/]" in run("list").stdout
    assert run("export", "[/]", "--format", "text").stdout.startswith("[/]\n")


def test_an_export_overwrites_only_when_forced():
    command = ("export", "Godos", "-f", "md", "-o", write("mine.md", "my notes"))
    assert "--force" in run(*command, status=1).stderr
    assert Path("mine.md").read_text() == "my notes"
    run(*command, "--force")
    assert Path("mine.md").read_text().startswith("# Godos")


@pytest.mark.parametrize(
    "arguments",
    [
        ("fight",),
        ("import",),
        ("import", CAT, "--skip", "--replace"),
        ("export", "Godos"),
        ("export", "Godos", "--format", "docx"),
        ("export", "--format", "md"),
        ("list", "--lang", "fr"),
        ("play",),
    ],
)
def test_wrong_usage_is_status_2(arguments, db_path):
    run(*arguments, status=2)
    assert not db_path.exists()


@pytest.mark.parametrize("code", ["en", "ja"])
@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("export", "Nobody", "-f", "md"), "Nobody"),
        (("export", "Shift\udc83JIS", "-f", "md"), "ShiftJIS"),
        (("export", "Godos", "-f", "md", "-o", "notes.txt/godos.md"), "godos.md"),
        (("export", "--battle", "Never", "-f", "log"), "Never"),
        (("list", "--db", "notes.txt"), "notes.txt"),
        (("list", "--db", "~no-such-user/z.db"), "~no-such-user"),
        (("play", "missing.toml"), "missing.toml"),
        (("play", CAT), "zoidsheet import"),
    ],
)
def test_bad_input_is_status_1_and_one_line_that_names_it(arguments, named, code):
    write("notes.txt", "Not a database.\n" * 20)
    result = run(*arguments, "--lang", code, status=1)
    (line,) = result.stderr.splitlines()
    assert named in line
    assert code == "en" or not line.isascii()
    assert result.stdout == ""


def test_play_prints_the_log_and_stores_nothing(db_path):
    assert "Test Cat moves 4 hexes." in run("play", HIT).stdout
    assert "ダメージ" in run("play", HIT, "--lang", "ja").stdout
    assert not db_path.exists()


def test_play_gives_the_result_as_json():
    result = data("play", HIT, "--json")
    wolf = result["units"]["wolf"]
    assert (result["turn"], wolf["status"], wolf["pilot"]) == (1, "active", "aboard")
    assert wolf["parts"]["Body"] == {"armor": 0, "core": 10, "wrecked": False}
    assert wolf["stats"]["acceleration"] == 5
    first, _, location, *_ = result["rolls"]
    assert first == {"step": 2, "unit": "cat", "name": "attack", "target": 8, "roll": 5}
    assert (location["name"], location["target"]) == ("location", None)


@pytest.mark.parametrize(
    ("step", "kind", "named"),
    [
        ('do = "mele"', "invalid", "melee"),
        ('do = "melee", unit = "cat", target = "fox"', "invalid", "fox"),
        (f"{CLAW}, distance = 5, arc = 9", "invalid", "arc"),
        (f"{CLAW}, distance = 5, dice.cat.attack = 13", "refused", "5"),
        (f"{CLAW}, dice.cat.attack = 13", "dice", "2 to 12"),
        (CLAW, "dice", "cat.attack"),
        (f"{CLAW}, dice.cat.attack = 12, dice.wolf.dodge = 4", "dice", "wolf.dodge"),
    ],
)
def test_a_bad_step_is_reported_by_kind_and_number(step, kind, named, db_path):
    path = script('do = "end-turn"', step)
    error = data("play", path, "--json", "--save", status=1)["error"]
    assert (error["kind"], error["step"]) == (kind, 2)
    assert named in error["message"]
    assert "ステップ2" in run("play", path, "--lang", "ja", status=1).stderr
    assert not db_path.exists()


def test_a_seed_makes_the_missing_rolls_and_always_the_same():
    path = script(f"{CLAW}, dice.cat.attack = 4", top="seed = 5")
    result = data("play", path, "--json")
    assert [roll["name"] for roll in result["rolls"][:2]] == ["attack", "dodge"]
    assert result["rolls"][0]["roll"] == 4
    assert data("play", path, "--json") == result


def test_a_step_takes_modifiers_and_choices():
    adjust = 'adjust = [{ unit = "cat", roll = "attack", value = -4, label = "fog" }]'
    path = script(f"{CLAW}, {adjust}, dice.cat.attack = [7, 8], choices.cat.reroll_attack = true")
    result = data("play", path, "--json")
    assert [(roll["target"], roll["roll"]) for roll in result["rolls"]] == [(6, 7), (6, 8)]
    assert result["units"]["cat"]["spirit"] == 7


def test_harassing_may_be_written_as_an_option():
    step = 'do = "option", unit = "wolf", option = "harass", choice = "cat"'
    assert "harasses Test Cat" in run("play", script(step, top="seed = 1")).stdout


def test_a_script_may_name_stored_sheets_and_starters():
    run("import", CAT)
    unit = '{ id = "a", team = "a", zoid = "Test Cat", pilot = "Veteran" }'
    path = write("named.toml", f'system = "zoids"\nunit = [{unit}]')
    assert data("play", path, "--json")["units"]["a"]["name"] == "Test Cat"


def test_a_saved_battle_exports_as_a_script_a_log_and_damaged_sheets():
    result = data("play", HIT, "--json", "--save")
    assert [row["name"] for row in data("list", "--battles", "--json")] == [HIT.stem]
    export = ("export", "--battle", HIT.stem, "--format")
    run(*export, "script", "-o", "again.toml")
    assert data("play", "again.toml", "--json") == result
    assert "moves 4 hexes" in run(*export, "log").stdout
    wolf = tomllib.loads(run(*export, "toml", "wolf").stdout)["sheets"][0]
    assert wolf["condition"]["parts"]["body"] == {"armor_lost": 6, "core_lost": 4, "wrecked": False}


def test_the_command_prints_utf_8_anywhere_and_plays_without_loading_the_store():
    command = [sys.executable, "-X", "importtime", "-m", "app", "play", str(HIT)]
    done = subprocess.run(
        command, capture_output=True, check=True, env={**os.environ, "PYTHONIOENCODING": "ascii"}
    )
    assert "試験用ウルフ" in done.stdout.decode()
    assert b"sqlalchemy" not in done.stderr


def test_the_documented_examples_work_and_every_step_and_key_is_documented():
    pages = (CASES.parents[1] / "docs" / name for name in ("sheet-files.md", "scripts.md"))
    page = "".join(path.read_text(encoding="utf-8") for path in pages)
    sheet, battle = re.findall(r"(?s)```toml\n(.*?)```", page)
    assert run("import", write("sheet.toml", sheet)).stderr == ""
    assert "-2 fog" in run("play", write("battle.toml", battle)).stdout
    classes = (*ACTIONS.values(), Adjustment, RuleSet, Pilot, Zoid, Part, Weapon)
    words = {*ACTIONS, *(key for cls in classes for key in hints_of(cls))}
    assert {word for word in words if not re.search(f"`{word}[` ]", page)} == set()


def test_the_app_that_the_command_starts_can_switch_its_language(monkeypatch):
    spoken = []

    def switch(app):
        app.library = app._given.open()
        app.switch_language()
        spoken.append(language())

    monkeypatch.setattr("app.cli.common.has_terminal", lambda: True)
    monkeypatch.setattr("app.cli.common.run_until_stopped", switch)
    run()
    run()
    assert spoken == ["ja", "en"]


def test_the_infinity_page_has_a_script_that_works_and_every_step_and_key():
    page = (CASES.parents[1] / "docs" / "infinity.md").read_text(encoding="utf-8")
    script = write("order.toml", re.search(r"(?s)```toml\n(.*?)```", page)[1])
    assert "Sword (DA)" in run("play", script).stdout
    assert "Line Trooper: wins" in run("odds", script).stdout
    assert json.loads(run("odds", script, "--json").stdout)["units"]["a"]["hit"] == 0
    classes = (*INFINITY.actions.values(), Trooper, Armament)
    words = {*INFINITY.actions, *(key for cls in classes for key in hints_of(cls))}
    shared = {"draw", "winner", "force", "line", "public", "record", "text", "units"}
    assert {word for word in words if f"`{word}`" not in page} == shared


def test_the_examples_of_a_map_an_encounter_and_a_rule_set_work():
    def example(name, number=0):
        page = (CASES.parents[1] / "docs" / f"{name}.md").read_text(encoding="utf-8")
        return write(f"{name}.toml", re.findall(r"(?s)```toml\n(.*?)```", page)[number])

    assert data("play", example("map"), "--json")["units"]["liger"]["at"] == [4, 2]
    assert "The pass" in run("import", example("campaign")).stdout
    assert "Deep sea" in run("import", example("campaign", 1)).stdout


def test_a_dry_run_shows_the_import_and_stores_nothing():
    Path("crew.csv").write_bytes("Our crew\nName,Piloting\nRenée,9\n".encode("windows-1252"))
    shown = run("import", "crew.csv", "--dry-run", "--encoding", "windows-1252").stdout
    assert "Renée (pilot, new)" in shown and '"Our crew" is left out' in shown
    run("import", str(CASES / "spirit" / "boost.toml"), "--dry-run")
    assert (run("list").stdout, run("list", "--battles").stdout) == ("", "")

"""The rules screens, and fighting by a group's own set."""

import json
import tomllib

import tomli_w

from sheets.battles.session import Session
from sheets.files.rule_sets import default_rules, rules_from
from tests.app.battles import fighting, fill
from tests.app.driver import running
from tests.command import run, write
from tests.sheets.deep_sea import RULES, SHARK
from tests.sheets.play import dice, part


def import_the_sea():
    run("import", write("sea.toml", tomli_w.dumps(RULES)), write("shark.json", json.dumps(SHARK)))


async def test_a_set_is_made_checked_exported_and_chosen(library, tmp_path):
    async with running(library) as user:
        await user.burst("5", "c")
        assert "our ruling" in user.text and "the book's option" in user.text
        await user.burst("k", ":fin", "enter", "right", "c", "enter")
        assert "11 rows to fill" in user.text
        await user.burst(":fnin", "enter")
        assert 'Did you mean "fin"' in user.text
        await user.burst("ctrl+u", ":fin, part: Jaw", "tab", ":Splash, [/]", "enter", "escape")
        assert "fin / Jaw, Splash, [/]" in user.text and "yours" in user.text
        await user.burst("escape", "U")
        assert "unfinished" in user.text and library.rules.current() == default_rules()

        await user.burst("enter", "right", "right", "down", "enter", *[":body", "enter"] * 10)
        await user.burst("t", "1", "3", "3", "enter")
        assert "from the rear" in user.text and "complete" in user.text
        await user.burst("escape", "U", "x", "enter")
    chosen = library.rules.current()
    assert chosen.location["2"] == ("fin", "part:Jaw", "text:Splash, [/]")
    assert (chosen.variants[0].plan, chosen.variants[0].side) == ("two-legs", "rear")
    exported = tomllib.loads((tmp_path / "our-rules.toml").read_text(encoding="utf-8"))
    assert rules_from({k: v for k, v in exported.items() if k not in ("kind", "format")}) == chosen


async def test_a_fight_by_a_set_quite_unlike_the_default_outlives_the_set(library):
    import_the_sea()
    # The fangs need 7 +1 and do 9. A 5 is a fin, and this armor never wears.
    async with running(library, random=dice("44 66 23 1 22 1 11")) as user:
        await user.burst("5", "down", "U")
        await user.burst("3", "n", ":liger", "tab", "1", "enter", ":shark", "ctrl+f")
        await user.press("a", "enter")
        assert part(user.battle, "shark", "Left fin") == (6, 7) and "It lists" in user.text
        await user.burst("escape", "5", "down", "X", "right", "enter")
        assert library.rules.current() == default_rules()
        await user.burst("/", ":shark", "enter", "e", "ctrl+s")
    assert Session(library.battles, library.find_battle(None).id).state.rules.name == "Deep sea"
    fin = library.find("Shark").parts[2]
    assert (fin.kind, fin.own_kind) == ("leg", "fin")


async def test_the_gm_changes_the_set_of_one_battle(library):
    import_the_sea()
    async with fighting(library) as user:
        await user.press("h", "r")
        await fill(user, rule_set="Deep sea")
        await user.press("enter")
        assert (user.battle.rules.name, user.battle.rules.armor_wear) == ("Deep sea", "none")


def test_the_same_set_twice_is_one_and_rules_names_one_for_a_script(library):
    import_the_sea()
    import_the_sea()
    assert [document.name for document in library.rules.stored()] == ["Deep sea"]
    units = [{"id": key, "team": key, "zoid": "shark.json", "pilot": "Ace"} for key in "ab"]
    step = {"do": "damage", "unit": "a", "amount": 3, "dice": {"a": {"location": 8}}}
    script = write("s.json", json.dumps({"system": "zoids", "unit": units, "step": [step]}))
    assert "The cockpit floods" in run("play", script, "--rules", "sea.toml").stdout
    assert "The cockpit floods" in run("--rules", "sea.toml", "play", script).stdout

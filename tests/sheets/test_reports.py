import pytest

from sheets.battles.public import account_of
from sheets.exports.report import html_report, markdown_report
from sheets.scripts.player import play
from sheets.scripts.reader import read_script_file
from sheets.wording import speaking
from tests.sheets.golden import assert_golden
from tests.sheets.samples import CASES, sample_path

# The claw's critical wrecks the wolf's head, which kills its pilot; the note comes a turn later.
DUEL = f"""
system = "zoids"

[[unit]]
id = "cat"
name = "<script>a|b"
team = "# blue"
zoid = '{sample_path("cat")}'
pilot = '{sample_path("ace")}'

[[unit]]
id = "wolf"
team = "red"
zoid = '{sample_path("wolf")}'
pilot = '{sample_path("rookie")}'

[[step]]
do = "melee"
unit = "cat"
target = "wolf"
weapon = "Claw"
dice = {{ cat.attack = 9, wolf.dodge = 9, wolf.location = 2, wolf.critical = 2 }}

[[step]]
do = "end-turn"

[[step]]
do = "note"
text = "Dusk.\\n## [x](y) <img src=x>"
"""


@pytest.fixture
def stored(library, tmp_path):
    def stored(text, steps=None):
        path = tmp_path / "battle.toml"
        path.write_text(text, encoding="utf-8")
        script = read_script_file(path, library.find)
        played = [(step.action, step.done) for step in play(script, steps)]
        header = library.battles.create("*Ford* <b>", script.setup, played=played)
        return account_of(library.battles, header, with_secrets=True)

    return stored


def skirmish():
    return (CASES / "infinity" / "critical-with-da.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize(("extension", "report"), [("md", markdown_report), ("html", html_report)])
def test_reports_are_written_as_ever(stored, extension, report):
    assert_golden(f"report-zoids.{extension}", report(stored(DUEL)))
    with speaking("ja"):
        assert_golden(f"report-infinity.{extension}", report(stored(skirmish())))


def test_a_report_runs_from_the_line_up_through_the_turns_to_the_ending(stored):
    _, *sections = markdown_report(stored(DUEL)).split("\n## ")
    titles = [section.splitlines()[0] for section in sections]
    assert titles == ["Line-up", "Turn 1", "Turn 2", "How each unit ended"]
    assert "Claw" in sections[1]
    assert "Dusk." in sections[2]
    assert "| out of action, pilot dead | Head: wrecked |" in sections[3]


def test_a_trooper_that_died_loses_the_fight(stored):
    text = markdown_report(stored(skirmish()))
    assert "blue wins, on turn 1." in text
    assert "| red | Trooper B | dead | Wounds 0/1 |" in text


@pytest.mark.parametrize("report", [markdown_report, html_report])
def test_users_text_stays_text(stored, report):
    text = report(stored(DUEL))
    assert "&lt;script&gt;" in text
    assert not any(tag in text for tag in ("<script", "<img", "<b>"))


@pytest.mark.parametrize("report", [markdown_report, html_report])
def test_a_battle_not_yet_begun_is_undecided(stored, report):
    text = report(stored(DUEL, steps=0))
    assert "Undecided as of turn 1." in text
    assert "Nothing was logged." in text

"""A marker goes into every private field, and is looked for in all that leaves the app."""

import io
from dataclasses import fields, replace
from pathlib import Path
from zipfile import ZipFile, is_zipfile

import pdfplumber
import pytest

from rules.infinity.trooper import Trooper
from rules.notes import Note
from rules.zoids.pilot import Pilot
from sheets.audience import SHARED_FIELDS, shared
from sheets.exports.battle import BATTLE_FORMATS
from sheets.exports.formats import FORMATS
from sheets.play.access import GM
from tests.app.battles import resumed
from tests.app.driver import running
from tests.command import run
from tests.rules.arena import Arena, read_action
from tests.sheets.play import controlling
from tests.sheets.samples import sample
from tests.web.table import open_table

SECRET, NOTE, HIDDEN = "zzsecretzz", "zznotezz", "zzhiddenzz"
DATA = {"toml", "json", "csv", "xlsx"}


def marked(sheet, text=SECRET):
    private = {f.name: text for f in fields(sheet) if f.name not in SHARED_FIELDS[type(sheet)]}
    own = {"profile": {"秘密": text}} if isinstance(sheet, Pilot) else {}
    return replace(sheet, extra={"GM only": text, "Paint": "ochre"}, **own, **private)


def text_of(content):
    if content.startswith(b"%PDF"):
        with pdfplumber.open(io.BytesIO(content)) as pdf:
            return "".join(page.extract_text() for page in pdf.pages)
    if is_zipfile(file := io.BytesIO(content)):
        return "".join(ZipFile(file).read(name).decode() for name in ZipFile(file).namelist())
    return content.decode()


def exported(*arguments):
    result = run("export", *arguments, "-o", "out", "--force")
    return text_of(Path("out").read_bytes()), result.stderr


@pytest.fixture
def ace(library):
    ace = library.sheets.save(marked(replace(sample("ace"), player="Ann"))).sheet
    library.sheets.save(marked(replace(sample("cat"), pilot=ace.name, pilot_id=ace.id)))
    library.sheets.save(marked(Trooper("Grunt")))
    return ace


@pytest.fixture
def play(library, ace):
    """The cat and the kit have traded pilots. The rex is hidden, and shoots; the wolf is hit."""
    cat = library.find("Test Cat")
    arena = Arena(
        "rex",
        cat={"id": cat.id, "extra": cat.extra, "pilot_id": ace.id, "pilot": vars(ace)},
        kit={
            "id": "kit",
            "pilot_id": "bob",
            "pilot": {"id": "bob", "name": "Bob", "player": "Ben"},
        },
        wolf={"id": "wolf", "pilot": vars(marked(sample("rookie")))},
        rex={"name": HIDDEN},
    ).then("set", "rex", hidden=True)
    play = controlling(library, arena, names={"rex": HIDDEN})
    for step in (
        {"do": "change-pilot", "unit": "cat", "target": "kit"},
        {"do": "refresh", "unit": "kit", "pilot": {"name": ace.name, "secret_notes": SECRET}},
        {"do": "damage", "unit": "wolf", "amount": 3, "part": "Body"},
        {"do": "damage", "unit": "rex", "amount": 3, "part": "Body"},
        {"do": "set-part", "unit": "rex", "part": "Tail", "wrecked": True},
        {"do": "surrender", "unit": "rex"},
    ):
        play.submit(GM, [read_action(step)])
    play.submit(GM, [Note(text=NOTE), Note(text="It rains", public=True)])
    return play


def test_the_only_private_field_is_the_one_that_the_docs_name():
    private = [
        f.name for cls, listed in SHARED_FIELDS.items() for f in fields(cls) if f.name not in listed
    ]
    assert private == ["secret_notes"]


@pytest.mark.parametrize("name", FORMATS)
def test_no_format_of_sheets_holds_a_secret_unless_asked_to(ace, name):
    sheets = "Test Cat", "Grunt", "--with-pilot", "-f", name
    text, told = exported(*sheets)
    assert SECRET not in text and "--with-secrets" in told
    text, _ = exported(*sheets, "--with-secrets")
    assert (SECRET in text) == (name in DATA)


@pytest.mark.parametrize("name", [*FORMATS, *BATTLE_FORMATS])
def test_no_format_of_a_battle_holds_a_secret_unless_asked_to(play, name):
    text, told = exported("--battle", "Duel", "-f", name)
    assert SECRET not in text and NOTE not in text and "--with-secrets" in told
    assert (HIDDEN in text) == (name == "script") == ("GM's file" in told)
    text, _ = exported("--battle", "Duel", "-f", name, "--with-secrets")
    assert HIDDEN in text and (NOTE in text) == (name in BATTLE_FORMATS and name != "recap")
    assert (SECRET in text) == (name in DATA)


@pytest.mark.parametrize("name", ["report-md", "report-html", "log"])
def test_a_report_has_no_number_of_an_enemy_and_the_gms_marks_a_private_note(play, name):
    wolf = play.battle.units["wolf"]
    armor = f"{wolf.zoid.body.armor - 3}/{wolf.zoid.body.armor}"
    public, whole = (
        exported("--battle", "Duel", "-f", name, *flag)[0] for flag in ([], ["--with-secrets"])
    )
    assert "Note: It rains" in public and f"Private note: {NOTE}" in whole
    assert "Wolf is hit for 3" in whole and "for 3" not in public
    assert armor not in public and (armor in whole) == (name != "log")
    assert wolf.pilot.name not in public


def test_a_script_without_its_secrets_is_still_the_same_battle(play):
    exported("--battle", "Duel", "-f", "script")
    assert "already" in run("import", "out").stdout


@pytest.mark.parametrize("answer", ["--replace", "--damage-only", "--keep-both", "--skip"])
@pytest.mark.parametrize("name", sorted(DATA))
def test_no_import_erases_secrets_that_its_file_lacks(library, ace, name, answer):
    run("export", ace.name, "-f", name, "-o", f"ace.{name}")
    assert "already" in run("import", f"ace.{name}").stdout
    stored = library.sheets.get(ace.id)
    library.sheets.save(replace(ace, dodge=3), stored.revision)
    run("import", f"ace.{name}", answer)
    now = library.get(ace.id)
    assert (now.secret_notes, now.extra, now.profile) == (SECRET, ace.extra, ace.profile)


async def test_differences_and_history_say_only_that_secrets_changed(library, ace):
    exported(ace.name, "-f", "toml", "--with-secrets")
    library.sheets.save(marked(ace, "zznewerzz"), library.sheets.get(ace.id).revision)
    told = run("import", "out", status=1).stderr
    assert "Secret notes changed" in told and "zz" not in told
    async with running(library, (140, 42)) as user:
        await user.burst("/", f":{ace.name} pilot", "enter")
        assert "ochre" in user.text and "zz" not in user.text
        await user.press("h")
        assert "Secret notes changed" in user.text and "zz" not in user.text


def test_a_row_that_is_left_out_is_quoted_without_its_secrets():
    Path("a.csv").write_text(f"Name,Dodge,Secret\nMina,8,\nBan,7,\nTotal,15,{SECRET}\n")
    told = run("import", "a.csv").stderr
    assert "Total, 15" in told and SECRET not in told


@pytest.mark.parametrize("unit", ["Cat", "Kit"])
async def test_a_phone_is_sent_no_secret_and_its_file_has_the_pilot_aboard(play, unit):
    async with open_table(play) as table:
        phone = await table.phone(unit)
        await phone.listen()
        play.submit(GM, [Note(text=NOTE)])
        sent = [phone.html, *phone.pushes]
        addresses = [a["href"] for a in phone.page.select("a[href*='sheet.']")]
        for address in addresses:
            async with phone.session.get(phone.origin + address) as response:
                sent.append(text_of(await response.read()))
    assert len(addresses) == 2
    assert not [text for text in sent if any(word in text for word in (SECRET, NOTE, HIDDEN))]
    assert all(("Bob" in text) == (unit == "Cat") for text in sent[-2:])


async def test_the_dialog_says_what_it_leaves_out_and_its_box_adds_it(library, ace):
    async with running(library) as user:
        await user.burst("/", f":{ace.name} pilot", "enter", "x")
        assert "Secret notes are left out: the Secrets box adds them" in user.text
        await user.press("enter")
        assert SECRET not in Path("test-ace.toml").read_text()
        Path("test-ace.toml").unlink()
        await user.burst("x", "down", "down", "right")
        assert "It holds secret notes" in user.text
        await user.press("enter")
        assert SECRET in Path("test-ace.toml").read_text()


async def test_each_players_file_has_the_pilot_aboard_and_no_enemy_gets_one(library, play):
    async with resumed(library, play.header.id) as user:
        await user.burst("x", "right", "right", "right")
        assert "Each player's unit" in user.text
        await user.press("enter")
    files = {path.name: path.read_text() for path in Path("duel").iterdir()}
    assert len(files) == 2 and '"Bob"' in files["ben-test-cat.toml"]
    assert not any("zz" in text for text in files.values())


def test_a_backup_says_that_it_is_whole(ace):
    assert "every secret" in run("backup", "all.db").stdout
    assert shared(ace).extra == {"Paint": "ochre"}

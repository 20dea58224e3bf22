"""Pictures, and the card for a chat."""

import re
from base64 import b64decode, b64encode
from dataclasses import replace
from hashlib import sha256
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pdfplumber
import pytest
from PIL import Image

from rules.zoids.pilot import Belonging, Pilot
from sheets.exports.chat import length
from sheets.exports.formats import FORMATS
from sheets.exports.pages import Page
from sheets.files.pictures import image_of, read_picture
from sheets.files.sheet_reader import read_sheet_file, read_sheets
from sheets.files.starters import starters
from sheets.files.writing import plain
from sheets.problems import InputError, UserError
from sheets.wording import LANGUAGES, speaking
from tests.sheets.samples import sample

TURNED_RIGHT, PLACE = 0x0112, 0x010E


def photograph(path, size=(1200, 800)):
    image, exif = (
        Image.frombytes("RGB", size, Random(1).randbytes(3 * size[0] * size[1])),
        Image.Exif(),
    )
    exif[TURNED_RIGHT], exif[PLACE] = 6, "taken at home"
    image.save(path, exif=exif)
    return path


@pytest.fixture
def mina(tmp_path):
    picture = read_picture(photograph(tmp_path / "face.jpg", (600, 400)))
    return Pilot("Mina", "mina", picture=picture, belongings=(Belonging("Rope", 500, 1.5),))


@pytest.mark.parametrize("ending", ["jpg", "png", "webp"])
def test_a_photograph_is_turned_scaled_down_and_loses_its_exif(tmp_path, ending):
    picture = read_picture(photograph(tmp_path / f"face.{ending}"))
    width, height = image_of(picture).size
    assert width < height <= 400 and len(picture) <= 32_767
    assert b"home" not in b64decode(picture)


def test_what_is_no_picture_or_is_huge_is_refused(tmp_path):
    whole = photograph(tmp_path / "whole.png", (200, 200)).read_bytes()
    Image.new("1", (9000, 9000)).save(tmp_path / "huge.png")
    Image.new("L", (9, 9)).save(tmp_path / "other.gif")
    (tmp_path / "cut.png").write_bytes(whole[:5000])
    (tmp_path / "text.png").write_text("hello")
    for name in ("huge.png", "other.gif", "cut.png", "text.png", "missing.png", "."):
        with pytest.raises(
            UserError, match="too large" if name == "huge.png" else "cannot be read"
        ):
            read_picture(tmp_path / name)


@pytest.mark.parametrize("form", ["toml", "json", "csv", "xlsx"])
def test_a_picture_and_priced_gear_travel_in_a_sheet_file(library, tmp_path, mina, form):
    (file := tmp_path / f"mina.{form}").write_bytes(FORMATS[form].content([Page(mina)]))
    (read,), _ = read_sheet_file(file)
    assert library.get(library.sheets.save(read).sheet.id) == mina


def test_a_picture_in_a_file_is_checked_and_stripped(tmp_path):
    given = b64encode(photograph(tmp_path / "a.jpg", (60, 40)).read_bytes()).decode()
    (read,), _ = read_sheets({"kind": "pilot", "name": "A", "picture": given})
    assert b"home" not in b64decode(read.picture)
    with pytest.raises(InputError, match="not a PNG"):
        read_sheets({"kind": "pilot", "name": "A", "picture": '"><script>'})


def test_it_shows_in_print_and_on_the_udonarium_piece(mina):
    pages = [Page(replace(sample("cat"), picture=mina.picture), mina, with_pilot=True)]
    with pdfplumber.open(BytesIO(FORMATS["pdf"].content(pages))) as pdf:
        assert [len(page.images) for page in pdf.pages] == [1, 1]
    assert FORMATS["html"].content(pages).count(mina.picture.encode()) == 2
    with ZipFile(BytesIO(FORMATS["udonarium"].content(pages))) as archive:
        name = re.search('"imageIdentifier">(\\w+)<', archive.read("data.xml").decode())[1]
        assert sha256(archive.read(f"{name}.png")).hexdigest() == name


def card(sheet, pilot=None):
    return FORMATS["card"].content([Page(sheet, pilot)]).decode()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_is_one_message_with_no_mention_or_markup_from_a_name(language):
    name, cat = "```\n@everyone <@1> **x** " + "🐱" * 150, sample("cat")
    weapons = tuple(replace(cat.weapons[0], name=f"{name}{n}", id=str(n)) for n in range(300))
    pilot = Pilot(name, skills={f"{name}{n}": 7 for n in range(300)}, secret_notes="a spy")
    with speaking(language):
        cards = [*map(card, starters()), card(replace(cat, name=name, weapons=weapons), pilot)]
    for text in cards:
        assert length(text) <= 2000 and text.count("`") == 6
        assert "@" not in text and "spy" not in text


def test_a_card_has_the_present_state_with_only_ascii_before_a_name():
    cat = sample("cat")
    worn = {"parts": {"Head": {"armor_lost": 3}}, "weapons": {"Cannon": {"rounds_spent": 2}}}
    (cat,), _ = read_sheets({**plain(cat), "condition": worn})
    with speaking("ja"):
        lines = card(cat, sample("ace")).splitlines()
    assert "5/8  12/12  Head" in lines and "8/8    8/8  Tail" in lines
    assert "8  8  3-15  4/6  Cannon" in lines


def test_an_earlier_japanese_label_still_reads():
    (read,), _ = read_sheets({"kind": "pilot", "name": "A", "射撃/ゾイド": 9})
    assert read.gunnery == 9

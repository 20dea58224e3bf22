"""Asking for a seat, losing it, and coming back to it."""

import re
import tomllib
from contextlib import AsyncExitStack
from importlib.resources import files

import pdfplumber

from app.phones.link import stored_link
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.phones import company
from tests.rules.arena import CLAW, Arena, read_action
from tests.sheets.play import controlling, dice, open_question
from tests.web.table import browsing, open_table, until

MARKUP = '<img src=x onerror="alert(1)">[/]'


async def test_a_seat_waits_for_the_gm(library):
    async with open_table(controlling(library, Arena("kit"))) as table:
        phone = await table.phone()
        assert phone.commands == ["ask:Cat", "ask:Kit"]
        await phone.post("ask:Cat", name="Mina")
        assert "Waiting for the GM" in phone.text("#seats") and not phone.text("#own")
        ((secret, guest),) = table.seats.guests.items()
        assert (guest.name, guest.wanted) == ("Mina", "/cat")
        await phone.listen()
        table.seats.accept(secret)
        await until(lambda: "Spirit" in phone.pushes[-1] and "leave:Cat" in phone.pushes[-1])
        assert table.play.seat("cat").typed


async def test_a_seat_that_is_moved_leaves_its_last_holder(library):
    async with open_table(controlling(library)) as table:
        first, second = await table.phone("Cat"), await table.phone("Cat")
        assert "leave:Cat" in second.commands
        assert await first.post("open:menu") == 403


async def test_with_no_gm_seats_are_first_come_until_the_holder_is_away(library, monkeypatch):
    async with open_table(controlling(library), has_gm=False) as table:
        first, second = await table.phone("Cat"), await table.phone()
        await first.listen()
        monkeypatch.setattr(company, "SECONDS_UNTIL_AWAY", 0)
        assert await second.post("ask:Cat") == 422
        assert second.notice == "Test Ace has that seat."
        await first.hang_up()
        await until(lambda: not table.seats.streams)
        await second.tap("ask:Cat", "open:menu")


async def test_a_restart_comes_back_to_the_same_question(library):
    play = controlling(library)
    async with AsyncExitStack() as browser:
        async with open_table(play) as table:
            phone = await browser.enter_async_context(browsing(table.server.link.url))
            await phone.tap("ask:Cat")
            table.seats.accept(next(iter(table.seats.guests)))
            play.submit(GM, [read_action({"do": "melee", "unit": "cat", **CLAW})])
            await phone.listen()
            before = (await phone.load()).text("#go")
        assert "10 or less" in before
        again = Controller(library, play.header.id, dice("66"))
        async with open_table(again, link=stored_link(library.settings)):
            assert (await phone.load()).text("#go") == before
            await phone.roll(2, 3)
            assert open_question(again) == "wolf.location"


async def test_names_stay_text(library):
    async with open_table(controlling(library, name=MARKUP, names={"cat": MARKUP})) as table:
        phone, other = await table.phone(), await table.phone()
        await phone.post(f"ask:{MARKUP}", name="<b>\x1b[2J</b>")
        ((secret, guest),) = table.seats.guests.items()
        table.seats.accept(secret)
        assert "\x1b" not in guest.name
        for client in (await phone.load(), await other.load()):
            assert MARKUP in client.text() and not client.page.select("img")
        assert f"{guest.name} plays it" in other.text()


async def test_each_phone_has_its_own_language(library):
    async with open_table(controlling(library)) as table:
        japanese, english = await table.phone("Cat", language="ja-JP,en"), await table.phone()
        assert "あなたの席" in japanese.text() and "Take a seat" in english.text()


async def test_a_sheet_downloads_with_its_damage(library, tmp_path):
    arena = Arena("kit").then("set-part", "cat", part="Head", armor=3)
    async with open_table(controlling(library, arena)) as table:
        phone = await table.phone("Cat")
        table.play.end(GM)
        await phone.load()
        assert "Duel" in phone.text("#recap")
        contents = []
        for link in phone.page.select("#seat a[download]"):
            async with phone.session.get(phone.origin + link["href"]) as response:
                contents.append(await response.read())
        async with phone.session.get(f"{phone.url}sheet.toml?unit=Kit") as response:
            assert response.status == 403
    (tmp_path / "cat.pdf").write_bytes(contents[0])
    with pdfplumber.open(tmp_path / "cat.pdf") as pdf:
        assert "Test Ace" in pdf.pages[0].extract_text()
    zoid, pilot = tomllib.loads(contents[1].decode())["sheets"]
    assert (zoid["condition"]["parts"]["head"]["armor_lost"], pilot["name"]) == (5, "Test Ace")


def test_the_script_and_the_styles_use_nothing_that_ios_15_lacks():
    for name in ("phone/phone.js", "phone/phone.css", "sheet.css"):
        text = files("data").joinpath("templates", name).read_text(encoding="utf-8")
        code = re.sub(r"//.*|/\*.*\*/", "", text)
        assert not re.findall(r":has\(|text-decoration: [a-z-]+ [^;]", code), name

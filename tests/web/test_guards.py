"""What the table refuses. Every request here goes to the test's own server on loopback."""

import asyncio
import socket
import subprocess
import sys

import pytest

from app.phones import guard
from app.phones.link import LOOPBACK, Link
from sheets.problems import UserError
from tests.sheets.play import controlling, done
from tests.web.table import open_table

ADDRESSES = ("", "events", "terrain.svg", "phone.css", "phone.js", "sheet.toml?unit=Cat")


@pytest.fixture
async def table(library):
    async with open_table(controlling(library)) as opened:
        yield opened


async def status_of(request):
    async with request as response:
        return response.status


async def test_nothing_shows_without_the_code(table):
    phone, code = await table.phone("Cat"), table.server.link.code
    assert len(code) >= 22  # 128 bits
    for wrong in ("", "x", code[:-1], code.swapcase(), f"{code}0", "%E7%8C%AB"):
        for address in ADDRESSES:
            async with phone.session.get(f"{phone.origin}/{wrong}/{address}") as response:
                assert response.status == 404
                assert (await response.text()).startswith("This link no longer works.")


@pytest.mark.parametrize("host", ["other.test", "other.test:{port}", "127.0.0.1:1", "127.0.0.1"])
async def test_another_host_is_refused(table, host):
    phone, headers = await table.phone(), {"Host": host.format(port=table.server.link.port)}
    assert await status_of(phone.session.get(phone.url, headers=headers)) == 403


@pytest.mark.parametrize("origin", [None, "null", "http://other.test", "http://127.0.0.1:1"])
async def test_a_post_from_another_origin_is_refused(table, origin):
    phone, headers = await table.phone(), {"Origin": origin} if origin else {}
    posted = phone.session.post(phone.url, data={"do": "ask:Cat"}, headers=headers)
    assert await status_of(posted) == 403
    assert not table.seats.guests


async def test_an_oversized_body_is_refused_whether_or_not_it_says_its_size(table):
    async def chunks():
        yield body

    phone, body = await table.phone(), b"do=ask:Cat&name=" + b"x" * guard.LARGEST_BODY
    headers = {"Origin": phone.origin, "Content-Type": "application/x-www-form-urlencoded"}
    for data in (body, chunks()):
        assert await status_of(phone.session.post(phone.url, data=data, headers=headers)) == 413
    assert not table.seats.guests


async def test_a_flood_shuts_out_only_its_sender(table, monkeypatch):
    player, stranger = await table.phone("Cat"), await table.phone()
    monkeypatch.setattr(guard, "BURST", 10)
    monkeypatch.setattr(guard, "REQUESTS_A_SECOND", 0.1)
    flood = (status_of(stranger.session.get(f"{stranger.url}phone.js")) for _ in range(30))
    assert (await asyncio.gather(*flood)).count(429) >= 20
    await player.tap("open:menu")


async def test_the_cookie_is_kept_from_scripts_and_other_sites(table):
    phone = await table.phone()
    async with phone.session.get(phone.url) as response:
        cookie = response.cookies[guard.COOKIE]
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")


async def test_nothing_changes_without_a_seat(table):
    watcher, asking = await table.phone(), await table.phone()
    await asking.tap("ask:Cat")
    for phone in (watcher, asking):
        for command in ("open:melee", "confirm", "finish", "answer:", "aid:Cat", "leave:Cat"):
            assert await phone.post(command) == 403
            assert phone.notice == "Take a seat first."
        assert await status_of(phone.session.get(f"{phone.url}sheet.toml?unit=Cat")) == 403
    assert not done(table.play)


async def test_nonsense_from_a_seat_is_refused_in_words(table):
    phone = await table.phone("Cat")
    for command in (
        *("", "undo", "open:damage", "open:set", "open:", "hex:1,1", "hex:x", "on:Nobody"),
        *("answer:7", "answer:dice", "react:x", "aid:Wolf", "confirm", "edit", "ask:Wolf"),
    ):
        assert await phone.post(command) in (409, 422), command
        assert phone.notice, command
    assert not done(table.play)


async def test_a_taken_port_is_named(library):
    with socket.create_server((LOOPBACK, 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(UserError, match=f"Port {port} is in use"):
            async with open_table(controlling(library), link=Link(LOOPBACK, port)):
                pass


def test_none_of_the_tables_code_loads_with_the_app():
    program = "import sys, app.cli.program, app.shell, app.combat.opening; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "app.combat.phone_host" in loaded
    ours = ("aiohttp", "segno", "ifaddr", "app.phones.server", "sheets.play.phones")
    assert not [name for name in loaded if name.startswith(ours)]

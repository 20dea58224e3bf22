"""The table as the GM holds it open, from the combat pane."""

import asyncio
import socket
from contextlib import asynccontextmanager

import aiohttp
import ifaddr
import pytest

from app.combat.zoids import bot_runner
from app.phones.link import LOOPBACK, Link, store_link, stored_link
from sheets.battles.session import Seat
from sheets.play.access import GM
from tests.app.battles import fighting, question, select, steps
from tests.rules.arena import Arena, mapped
from tests.web.table import browsing, until


@asynccontextmanager
async def hosting(library, arena=None, faces="", **details):
    """The GM at the table's screen, and a phone that has asked for the cat."""
    store_link(library.settings, Link(LOOPBACK, 0))
    async with fighting(library, arena, faces, **details) as gm:
        assert gm.app.hosting is None
        await gm.press("Q")
        await until(lambda: gm.screen.hosting.server.is_listening)
        async with browsing(gm.screen.hosting.link.url) as phone:
            await phone.post("ask:Cat", name="[/]Mina")
            await gm.press()
            yield gm, phone


def attacking():
    return Arena("kit").then("phase", phase="attack")


async def test_the_gm_accepts_moves_and_ends_a_seat(library):
    async with hosting(library, Arena("kit")) as (gm, phone):
        assert phone.url in gm.text and "█" in gm.text
        assert "[/]Mina: Cat asks" in gm.text
        await gm.press("escape")
        assert "[/]Mina asks for Cat" in gm.text
        await phone.listen()
        await gm.press("Q", "enter")
        assert "[/]Mina: Cat connected" in gm.text
        await gm.press("m", "left", "enter")
        assert "leave:Kit" in (await phone.load()).commands
        await gm.press("x")
        assert await phone.post("open:menu") == 403


async def test_a_request_names_its_key_only_where_the_key_works(library):
    async with hosting(library) as (gm, phone):
        await gm.press("escape", "a")
        assert "[/]Mina asks for Cat" in gm.text and "Q [/]Mina" not in gm.text
        await gm.press("escape", "enter")
        assert "Movement grid" in gm.text and "Q [/]Mina asks for Cat" in gm.text
        await gm.press("Q", "enter", "escape")
        assert "Movement grid" in gm.text and "leave:Cat" in (await phone.load()).commands


async def test_a_prompt_that_a_phone_answers_closes(library):
    async with hosting(library, attacking()) as (gm, phone):
        await gm.press("enter", "escape")
        await phone.tap("open:melee", "confirm")
        await gm.press("1")
        assert question(gm) == "cat.attack" and "Cat: attack" in gm.text
        await phone.roll(6, 5)
        await gm.press()
        assert gm.screen.prompt is None and "MISS" in gm.text


async def test_a_phone_leaves_the_gms_form_and_selection_alone(library):
    async with hosting(library, attacking()) as (gm, phone):
        await gm.press("enter", "escape")
        await select(gm, "wolf")
        await phone.tap("open:melee", "confirm")
        await phone.roll(6, 5)
        await gm.press("d", "9")
        await phone.tap("open:melee", "confirm", weapon="Claw")
        await phone.roll(6, 5)
        await gm.press("enter")
        assert steps(gm) == ["melee", "melee", "damage"]
        action = gm.screen.play.entries[-1].action
        assert (action.unit, action.amount) == ("wolf", 9)


async def test_a_new_link_ends_the_old_one(library):
    async with hosting(library) as (gm, phone):
        table = gm.screen.hosting
        await gm.press("enter", "n", "enter")
        await until(lambda: table.link.url != phone.url and table.server.is_listening)
        async with aiohttp.request("GET", phone.url) as response:
            assert response.status == 404
        assert not table.table.guests


async def test_closing_the_table_ends_the_streams(library):
    async with hosting(library) as (gm, phone):
        table = gm.screen.hosting
        await phone.listen()
        await gm.press("c")
        await until(lambda: not table.server.is_listening and not table.table.streams)
        assert "Scan" not in gm.text


async def test_a_taken_port_is_named_and_another_can_be_chosen(library):
    with socket.create_server((LOOPBACK, 0)) as other:
        store_link(library.settings, Link(LOOPBACK, port := other.getsockname()[1]))
        async with fighting(library) as gm:
            await gm.press("Q")
            await until(lambda: gm.screen.hosting.trouble)
            await gm.press()
            assert f"Port {port} is in use by another program." in gm.text
            await gm.press("a")
            other.close()
            await gm.press("enter")
            await until(lambda: gm.screen.hosting.server.is_listening)


async def test_a_phone_is_told_what_becomes_of_its_seat(library):
    async with hosting(library, Arena("kit")) as (gm, phone):
        await gm.press("x")
        assert "Your request for Cat was turned down." in (await phone.load()).text("#message")
        await phone.tap("ask:Cat")
        await gm.press("enter", "m", "left", "enter")
        assert "You now play Kit." in (await phone.load()).text("#message")
        await phone.tap("read")
        assert not phone.text("#message")
        await gm.press("x")
        assert "has ended your seat" in (await phone.load()).text("#message")


async def test_a_taken_seat_needs_a_second_enter_and_a_second_x_ends_nothing(library):
    async with hosting(library, Arena("kit")) as (gm, first), browsing(first.url) as second:
        await gm.press("enter")
        await second.post("ask:Cat", name="Ren")
        await gm.press("enter")
        assert "[/]Mina plays Cat now" in gm.text and "leave:Cat" in (await first.load()).commands
        await gm.press("enter")
        assert "Ren has taken over Cat." in (await first.load()).text("#message")

        await first.tap("ask:Kit")
        await gm.press("enter", "x", "x")
        assert "Choose a player" in gm.text and "leave:Kit" in (await first.load()).commands


async def test_a_link_that_is_revoked_while_the_port_is_busy_stays_revoked(library):
    with socket.create_server((LOOPBACK, 0)) as other:
        store_link(library.settings, old := Link(LOOPBACK, other.getsockname()[1]))
        async with fighting(library) as gm:
            await gm.press("Q")
            await until(lambda: gm.screen.hosting.trouble)
            await gm.press("n", "enter")
    assert stored_link(library.settings).code != old.code


@pytest.mark.parametrize(("is_chosen", "host"), [(False, "172.20.10.2"), (True, LOOPBACK)])
def test_a_guessed_address_is_kept_only_while_it_is_the_best(library, monkeypatch, is_chosen, host):
    named = {"lo": LOOPBACK, "bridge100": "192.168.64.1", "en0": "172.20.10.2"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.delenv("ZOIDSHEET_HOST", raising=False)
    store_link(library.settings, Link(LOOPBACK, is_chosen=is_chosen))
    assert stored_link(library.settings).host == host


async def test_the_gm_sees_that_a_phone_may_still_react(library):
    async with hosting(library, attacking()) as (gm, phone):
        await gm.press("enter", "escape")
        await phone.tap("open:melee", "confirm")
        await phone.roll(6, 5)
        await gm.press()
        assert "[/]Mina may still react." in gm.text
        await phone.tap("let_pass")
        await gm.press()
        assert "may still react" not in gm.text


async def test_the_gms_bot_waits_for_a_phones_offer(library, monkeypatch):
    monkeypatch.setattr(bot_runner, "SECONDS_BETWEEN_BOT_ACTIONS", 0)
    arena = mapped(wolf=(5, 8, 4)).then("phase", phase="attack").then("pass", "cat")
    async with hosting(library, arena, "23 34 11 66 66 66") as (gm, phone):
        await gm.press("enter", "escape")
        play = gm.screen.play
        play.set_seats(GM, {"wolf": Seat(bot=True)})
        play.play_bot(GM)
        while play.waiting:
            await phone.roll(*[6] * play.waiting.question.count)
        played = len(play.entries)
        await asyncio.sleep(0.3)
        assert len(play.entries) == played and play.bot_is_due
        await phone.tap("let_pass")
        await until(lambda: len(play.entries) > played or play.waiting)

"""`zoidsheet serve`: a table with the bot in place of a GM."""

import asyncio
import signal
import socket
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

import pytest
import segno
from typer.testing import CliRunner

from app.cli.program import cli
from app.phones.link import LOOPBACK
from rules.zoids.pilot import Pilot
from rules.zoids.turn.agenda import last_team_standing, up_next
from sheets.battles.session import Seat
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.phones import company, offers, umpire
from sheets.play.phones import table as tables
from tests.rules.arena import Arena, mapped, read_action
from tests.sheets.play import TYPED, controlling, done, open_question
from tests.web.no_gm import play_to_the_end, served, umpired
from tests.web.table import PATIENCE, browsing, open_table, table_of, until

REMOVE_WOLF = {"do": "remove", "unit": "wolf"}


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    for name in ("SECONDS_TO_READ", "SECONDS_TO_JOIN"):
        monkeypatch.setattr(umpire, name, 0)
    monkeypatch.setattr(offers, "SECONDS_TO_REACT", 0)


@pytest.mark.skipif(sys.platform == "win32", reason="There are no such signals.")
async def test_the_command_prints_its_link_and_code_to_a_pipe_and_stops_on_a_signal(library):
    controlling(library)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "app", "--db", library.database.path, "--lang", "ja", "serve"),
        *("--host", LOOPBACK, "--port", "0"),
        cwd=Path(__file__).parents[2],
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(3 * PATIENCE):
            url = (await process.stdout.readline()).decode().strip()
            async with browsing(url) as phone:
                await phone.listen()
                process.send_signal(signal.SIGTERM)
                printed, errors = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
    assert (process.returncode, errors) == (128 + signal.SIGTERM, b"")
    rows = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=4)]
    lines = printed.decode().splitlines()
    drawn = [[int(c in dark) for c in line] for line in lines for dark in ("▀█", "▄█")]
    assert drawn[: len(rows)] == rows
    assert "の卓を開きました" in printed.decode() and "戦闘中:Duel" in printed.decode()


def refusal(*words):
    result = CliRunner().invoke(cli, ["serve", "--host", LOOPBACK, "--port", "0", *words])
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


def test_what_cannot_be_served_is_explained(library):
    library.sheets.save(Pilot("Nobody's"))
    assert "no battle, encounter or player's character" in refusal()
    play = controlling(library)
    assert "Skirmish" in refusal("Skirmish")
    assert "is not an address of this machine" in refusal("--host", "a..b")
    with socket.create_server((LOOPBACK, 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in refusal("--port", str(port))
    play.set_players(GM, [])
    assert "no seat to take" in refusal()
    assert "着ける席がありません" in refusal("--lang", "ja")
    assert "Use 0.0.0.0" in refusal("--host", "::")


async def test_a_restart_keeps_the_link_the_seat_and_the_question(library):
    play = controlling(library, Arena("kit"))
    async with AsyncExitStack() as browser:
        async with served(library, port=0) as table:
            url, printed = table.printed[0].splitlines()[0], table.printed
            phone = await browser.enter_async_context(browsing(url))
            await phone.tap("ask:Cat")
            await until(lambda: play.refresh() and open_question(play) == "cat.initiative")
            asked = (await phone.load()).text("#go")
            # The bot has Wolf and Kit, but a kill at this moment would leave neither with it.
            assert "(Cat)" in "".join(printed) and play.bots == []
        async with served(library) as table:
            again = table.printed[0].splitlines()[0]
            assert (again, (await phone.load()).text("#go")) == (url, asked)


async def test_seats_are_first_come_and_nothing_happens_until_one_is_taken(library):
    async with umpired(controlling(library, Arena("kit"))) as table:
        late = await table.phone()
        await table.catch_up()
        assert late.commands == ["ask:Cat", "ask:Kit"] and done(table.play) == []
        await table.phone("Cat")
        assert await late.post("ask:Cat") == 422 and "has that seat" in late.notice
        assert late.commands == ["ask:Kit"]


async def test_the_bot_stands_in_for_a_unit_until_somebody_takes_it(library, monkeypatch):
    play = controlling(library, Arena("kit", "bird"), kit=TYPED, bird=Seat(bot=True))
    async with umpired(play) as table:
        phone = await table.phone("Cat")
        monkeypatch.setattr(umpire, "SECONDS_TO_JOIN", 1000)
        await table.catch_up()
        assert set(play.bots) == {"wolf", "bird"}
        monkeypatch.setattr(umpire, "SECONDS_TO_JOIN", 0)
        await phone.roll(1, 1)
        await table.catch_up()
        assert set(play.bots) == {"wolf", "bird", "kit"}
        await table.phone("Kit", "Bird")
        assert play.bots == ["wolf"]


async def test_the_bot_does_not_play_to_an_empty_room(library, monkeypatch):
    async with umpired(controlling(library)) as table:
        await table.phone("Cat")
        monkeypatch.setattr(company, "SECONDS_UNTIL_AWAY", -1)
        await table.catch_up()
        assert done(table.play) == []


async def test_what_the_gm_left_half_done_or_hidden_is_taken_up(library):
    play = controlling(library, Arena("pup"), "22", wolf=TYPED)
    play.submit(GM, [play.game.hiding(unit, True) for unit in ("cat", "pup")])
    async with umpired(play) as table:
        await table.catch_up()
        play.submit(GM, [read_action({"do": "melee", "unit": "wolf", "target": "cat"})])
        phone = await table.phone("Cat")
        await table.catch_up()
        assert open_question(play) == "cat.dodge"
        await phone.roll(1, 1)
        await table.catch_up()
        assert play.battle.units["pup"].hidden and up_next(play.battle)

        if play.waiting:
            play.cancel(GM)
        play.submit(GM, [read_action(REMOVE_WOLF)])
        await table.catch_up()
        assert not play.battle.units["pup"].hidden


async def test_two_browsers_with_no_script_fight_a_whole_battle(library):
    play = controlling(library, Arena("kit"))
    play.submit(GM, [read_action({"do": "map", "map": {"rows": ["...."] * 3}})])
    async with umpired(play) as table:
        phones = [await table.phone("Cat"), await table.phone("Kit")]
        await play_to_the_end(table, phones, Random(1))
        assert (winner := last_team_standing(play.battle)) and play.battle.ended
        assert all([winner in (await phone.load()).text("#recap") for phone in phones])


async def test_the_table_waits_for_a_reaction_until_the_player_lets_it_pass(library, monkeypatch):
    monkeypatch.setattr(offers, "SECONDS_TO_REACT", 1000)
    async with umpired(play := controlling(library, faces="22")) as table:
        phone = await table.phone("Cat")
        await table.catch_up()
        await phone.roll(6, 5)
        await table.catch_up()
        assert done(play)[-1] == "initiative" and "react:check:Cat" in (await phone.load()).commands
        await phone.tap("let_pass")
        assert "react:check:Cat" not in phone.commands and up_next(play.battle).id == "cat"


async def test_a_sleeping_phone_is_named_and_the_others_may_go_on_without_it(library, monkeypatch):
    monkeypatch.setattr(tables, "SECONDS_OF_PATIENCE", 1000)
    async with umpired(play := controlling(library, Arena("kit")), Random(1)) as table:
        cat, kit = await table.phone("Cat"), await table.phone()
        await kit.post("ask:Kit", name="Ren")
        await cat.listen()
        await table.catch_up()
        assert open_question(play) == "cat.initiative"
        assert (await kit.load()).text("#awaited") == "Waiting for Test Ace."

        await cat.hang_up()
        await until(lambda: not table.seats.streams)
        assert "asleep" in (await kit.load()).text("#awaited")
        await kit.tap(next(c for c in kit.commands if c.startswith("roll_for:")))
        await table.catch_up()
        assert "initiative" in done(play) and up_next(play.battle).id == "cat"

        await kit.tap(next(c for c in (await kit.load()).commands if c.startswith("go_without:")))
        await table.catch_up()
        assert play.battle.units["cat"].turn.move_over and "cat" in play.bots
        assert Controller(library, play.header.id).bots == []
        await cat.tap("back")
        assert "cat" not in play.bots


async def test_the_pivots_last_until_all_who_were_told_so_have_answered(library):
    arena = mapped("kit", wolf=(5, 8, 4), kit=(1, 1, 1)).then("phase", phase="pivot")
    async with umpired(play := controlling(library, arena)) as table:
        cat, kit = await table.phone("Cat"), await table.phone("Kit")
        await cat.tap("finish")
        await table.catch_up()
        assert "You may pivot" in (await kit.load()).text("#go")
        await kit.tap("open:pivot", "confirm")
        await table.catch_up()
        assert play.battle.units["kit"].facing != 1 and play.battle.phase == "attack"


async def test_a_request_that_waited_for_a_gm_is_settled(library):
    play = controlling(library, Arena("kit"))
    async with AsyncExitStack() as browsers:
        async with open_table(play) as table:
            await table.phone("Kit")
            url = table.server.link.url
            first, second = [await browsers.enter_async_context(browsing(url)) for _ in range(2)]
            await first.tap("ask:Cat")
            await second.tap("ask:Kit")
        async with served(library):
            assert "leave:Cat" in (await first.load()).commands
            assert "Kit was turned down" in (await second.load()).text("#message")


async def test_a_wreck_is_no_seat_and_every_team_with_a_player_has_seats(library):
    arena = Arena("kit", wolf={"pilot": {"player": "Ren"}}).then("set", "kit", status="out")
    async with umpired(controlling(library, arena)) as table:
        assert (await table.phone()).commands == ["ask:Cat", "ask:Wolf"]


async def test_a_result_with_dice_stays_for_seconds_before_the_bot_replaces_it(
    library, monkeypatch
):
    monkeypatch.undo()
    play = controlling(library, Arena().then("phase", phase="attack"), "66")
    play.submit(GM, [read_action({"do": "melee", "unit": "cat", "target": "wolf"})])
    pause = umpire.Umpire(table_of(play, has_gm=False), print)._pause(umpire.Chore(print))
    assert round(pause) >= 2

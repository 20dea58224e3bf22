"""A table with the bot in place of a GM, and a player whose browser runs no script."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from app.phones.link import LOOPBACK, stored_link
from app.phones.server import TableServer
from app.phones.serving import serve
from rules.zoids.pilot import Pilot
from sheets.battles.lineup import Pick
from sheets.campaign.encounter import Encounter, add_encounter
from sheets.campaign.ledger import with_starting_money
from sheets.files.rule_sets import default_rules
from sheets.files.starters import find_starter, own_copy
from sheets.play.phones.umpire import Umpire
from sheets.store.battle_store import Briefing
from tests.rules.arena import read_action
from tests.web.table import OpenTable, open_table, until

MOST_STEPS = 400
ONE_SIDED = [
    read_action({"do": "set-part", "unit": "shield-liger", "part": "Tail", "armor": 8}),
    read_action({"do": "set", "unit": "molga", "status": "out"}),
    read_action({"do": "end-turn"}),
]
"""Mina's zoid loses 2 points of armor, which cost 150 each to repair, and the enemy is wrecked."""


def prepare_a_campaign(library, foes_team="Red"):
    """Two characters with 30,000 each, and two raids by a Molga that pay 1,000 and 2,000."""
    picks = []
    for name, zoid in (("Mina", "Shield Liger"), ("Ren", "Command Wolf")):
        pilot = with_starting_money(Pilot(name, id=name.lower(), player=name), default_rules())
        pilot = replace(pilot, secret_notes="A spy")
        own = replace(
            own_copy(find_starter(zoid)), id=f"{pilot.id}s", pilot=name, pilot_id=pilot.id
        )
        for sheet in (pilot, own):
            library.sheets.save(sheet)
        picks.append(Pick("Blue", own, pilot))
    foe = Pick(foes_team, find_starter("Molga"), find_starter("Rookie"), bot=True)
    for number in (1, 2):
        told = Briefing("Hold on", "Dust rises.", "An ambush", 1000 * number, 5)
        add_encounter(library, Encounter(f"Raid {number}", (*picks, foe), briefing=told))
    return [pick.pilot for pick in picks]


@asynccontextmanager
async def served(library, port=None, battle=None, names=()):
    """`serve` itself. The table's `printed` has all its output."""
    printed, started, start = [], [], TableServer.start

    async def note(server):
        started.append(server)
        await start(server, *names)

    link = stored_link(library.settings, LOOPBACK, port)
    with patch.object(TableServer, "start", note):
        running = serve(library, battle, link, printed.append, pytest.fail, Random(1))
        task = asyncio.create_task(running)
        await until(lambda: printed or task.done())
    try:
        async with AsyncExitStack() as stack:
            table = OpenTable(started[0], stack)
            table.printed = printed
            yield table
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


@asynccontextmanager
async def umpired(play, random=None, names=()):
    """The umpire works only in `table.catch_up()`, so the seeded dice always fall alike."""
    async with open_table(play, has_gm=False, names=names) as table:
        umpire = Umpire(table.seats, print, random)

        async def catch_up():
            for _ in range(MOST_STEPS):
                if (duty := await umpire.due()) is None:
                    return
                duty.do()
            raise AssertionError("The umpire never rests.")

        table.catch_up, table.umpire = catch_up, umpire
        yield table


async def press_something(phone, random):
    """Submit the page's form as a browser would, if it is this player's go. Whether it was."""
    page = (await phone.load()).page
    buttons = page.select("#go [value=let_pass]") or page.select(
        "#go.due button[name=do]:not([disabled])"
    )
    buttons = [b for b in buttons if not b["value"].startswith(("go_without", "roll_for"))]
    if not buttons:
        return False
    likely = [button for button in buttons if "likely" in button.get("class", ())]
    form = {i["name"]: i["value"] for i in page.select("input[name][value]:not([type=radio])")}
    form |= {radio["name"]: radio["value"] for radio in page.select("input[checked]")}
    form |= {o.find_parent("select")["name"]: o["value"] for o in page.select("option[selected]")}
    faces = page.select("input[name^=die]")
    form |= {face["name"]: face["value"] for face in random.sample(faces, len(faces))}
    form["do"] = random.choice(buttons + likely * 6)["value"]
    async with phone.session.post(phone.url, data=form, headers={"Origin": phone.origin}) as answer:
        assert answer.status == 200, await answer.text()
    return True


async def play_to_the_end(table, phones, random):
    for _ in range(MOST_STEPS):
        await table.catch_up()
        if not table.seats.fight:
            return
        if not any([await press_something(phone, random) for phone in phones]):
            raise AssertionError("The table is stuck.")
    raise AssertionError("The battle never ends.")

"""Two tables that differ only in what is secret must send a player the same bytes."""

import os
import re
from dataclasses import replace
from difflib import unified_diff
from random import Random

import pytest

from app.phones.pages import live_part
from rules.zoids.turn.agenda import phase_step, up_next
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.phones.between_battles import phone_at
from sheets.play.phones.phone import FIELD
from sheets.problems import UserError
from tests.rules.arena import Arena, mapped, read_action
from tests.sheets.play import controlling, give, store_battle
from tests.web.table import Client, open_table, table_of, until

SECRET = "a" * 32
TOKEN = re.compile('name="token" value="([0-9a-f]*)"')
"""A keyed hash, with a random part for each asking."""
TAPS, SEEDS = map(int, os.environ.get("ZOIDSHEET_TAPS", "20,1").split(","))


def gm_does(play, do, unit, **keys):
    play.submit(GM, [read_action({"do": do, "unit": unit, **keys})])


class Player:
    """The cat's, without the network in between."""

    def __init__(self, play):
        self.play, self.table = play, table_of(play)
        self.table.ask_for(SECRET, "Cat", "")
        self.table.accept(SECRET)
        self.browser = Client(None, "http://table/")

    def look(self):
        html = live_part(phone_at(self.table, SECRET).page(), "/")
        self.browser.html = html
        return TOKEN.sub("", html)

    def tap(self, posted):
        try:
            phone_at(self.table, SECRET).tap(
                {"token": TOKEN.search(self.browser.html)[1], **posted}
            )
        except UserError as error:
            return str(error)
        return ""

    def let_the_gm_go_on(self):
        """The enemies stay where they are, and the GM takes the default of any question."""
        play = self.play
        if play.waiting:
            play.answer(GM, play.view_for(GM).question.id)
        elif play.objection:
            play.settle(GM, override=False)
        else:
            play.submit(GM, [replace(phase_step(play.battle), force=True)])


def some_tap(browser, random):
    commands = [c for c in browser.commands if not c.startswith(("leave", "ask"))]
    verb = random.choice(sorted({command.partition(":")[0] for command in commands}))
    posted = {"do": random.choice([c for c in commands if c.partition(":")[0] == verb])}
    if choices := browser.page.select(f"input[type=radio][name^='{FIELD}'], option"):
        choice = random.choice(choices)
        posted[choice.get("name") or choice.parent["name"]] = choice["value"]
    return posted | {"die0": "2", "die1": "3"}


def assert_same(one, other):
    assert not (lines := [*unified_diff(one.splitlines(), other.splitlines())]), "\n".join(lines)


def hiding(arena):
    return arena.then("set", "rex", hidden=True).then("initiative")


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("on_a_map", [False, True])
def test_a_hidden_unit_changes_nothing_that_a_player_is_sent(library, on_a_map, seed):
    if on_a_map:
        arenas = (
            mapped("pup", pup=(7, 2, 4)).then("initiative"),
            hiding(mapped("pup", "rex", pup=(7, 2, 4), rex=(6, 6, 4))),
        )
    else:
        arenas = Arena("pup").then("initiative"), hiding(Arena("pup", "rex"))
    one, other = (Player(controlling(library, arena)) for arena in arenas)
    random = Random(seed)
    for number in range(TAPS):
        if number % 7 == 0 and not (other.play.waiting or other.play.objection):
            gm_does(other.play, "set", "rex", spirit_left=number % 5)
        assert_same(one.look(), other.look())
        if not one.play.battle.units["cat"].active:
            break
        if number % 10 == 9:
            for player in (one, other):
                player.let_the_gm_go_on()
        else:
            posted = some_tap(one.browser, random)
            assert one.tap(posted) == other.tap(posted), posted


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_form_tells_an_enemys_numbers(library, seed):
    tough = {"evasion": 3, "armor_rating": 7, "melee_power": 20, "pilot": {"dodge": 4}}
    arenas = (arena.then("phase", phase="attack") for arena in (Arena(), Arena(wolf=tough)))
    one, other = (Player(controlling(library, arena)) for arena in arenas)
    random = Random(seed)
    assert one.look() == other.look() and one.tap({"do": "open:menu"}) == "" and one.look()
    for command in (c for c in one.browser.commands if c.startswith("open:")):
        for player in (one, other):
            player.tap({"do": command})
        assert one.look() == other.look(), command
        posted = some_tap(one.browser, random) | {"do": "edit"}
        assert (one.tap(posted), one.look()) == (other.tap(posted), other.look()), posted


async def test_a_change_to_a_hidden_unit_sends_nothing(library):
    play = controlling(library, hiding(mapped("rex", rex=(6, 6, 4))))
    async with open_table(play) as table:
        phones = await table.phone("Cat"), await table.phone()
        for phone in phones:
            await phone.listen()
        before = [(await phone.load()).html for phone in phones]
        gm_does(play, "set-part", "rex", part="Head", armor=1)
        gm_does(play, "place", "rex", at=[5, 7], facing=1)
        play.undo(GM)
        assert [(await phone.load()).html for phone in phones] == before
        gm_does(play, "set", "rex", hidden=False)
        await until(lambda: all("Rex" in phone.pushes[-1] for phone in phones))
        assert [len(phone.pushes) for phone in phones] == [2, 2]


async def test_a_hidden_attacker_is_not_named_in_the_dodge(library):
    play = controlling(library, Arena().then("set", "wolf", hidden=True), "23")
    async with open_table(play) as table:
        phone = await table.phone("Cat")
        gm_does(play, "shoot", "wolf", target="cat", weapon="Gun")
        assert "Cat: dodge" in (await phone.load()).text(".question")
        assert "Wolf" not in phone.html and "Gun" not in phone.html
        give(play, 12)
        assert "Wolf" not in (await phone.load()).html


@pytest.mark.parametrize("seen", [[], ["pup"], ["kit"]])
@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_movement_says_nothing_of_hidden_units(library, seen, seed):
    """With or without them, it is a duel or a roll of command, with the same dice and order."""
    pages = []
    for hidden in ([], ["rex"], ["rex", "bird"]):
        arena = Arena(*seen, *hidden, **{"rex": {"pilot": {"command": 12}}} if hidden else {})
        for unit in hidden:
            arena = arena.then("set", unit, hidden=True)
        player = Player(Controller(library, store_battle(library, arena), Random(seed)))
        pages.append([])
        for _ in range(6):
            play = player.play
            if not play.waiting and (up := play.battle.phase == "movement" and up_next(play.seen)):
                gm_does(play, "move", up.id)
            else:
                player.let_the_gm_go_on()
            pages[-1].append(player.look())
    for others in pages[1:]:
        assert_same("".join(pages[0]), "".join(others))


def test_a_hidden_enemy_in_the_way_stops_no_move(library):
    arenas = mapped().then("initiative"), hiding(mapped("rex", rex=(5, 7, 4)))
    for player in (Player(controlling(library, arena)) for arena in arenas):
        while up_next(player.play.seen).id != "cat":
            gm_does(player.play, "move", up_next(player.play.seen).id)
        for command in ("hex:5,3", "confirm"):
            assert player.look() and player.tap({"do": command}) == ""
        assert player.play.battle.units["cat"].at == (5, 3)


async def test_a_players_hidden_unit_is_theirs_to_play_and_nobody_elses_to_see(library):
    async with open_table(
        play := controlling(library, Arena("kit").then("phase", phase="attack"))
    ) as table:
        cat, kit = await table.phone("Cat"), await table.phone("Kit")
        gm_does(play, "set", "cat", hidden=True)
        await cat.tap("open:melee", "confirm")
        assert "Hidden" in cat.text("#own") and "Cat" not in (await kit.load()).html
        await cat.roll(6, 5)
        assert "Cat attacks" in cat.text(".latest") and "react:check:Cat" in cat.commands
        assert "Cat" not in (await kit.load()).html

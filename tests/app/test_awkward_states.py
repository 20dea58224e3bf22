"""Every command of both panes, carried through with its defaults, in every awkward state."""

import os

import pytest

from app.combat.pane import Pane
from app.ui.prompts.menu import Menu
from sheets.battles.session import Seat, Session
from sheets.play.access import GM
from tests.app.battles import fighting
from tests.rules.arena import Arena, gripped, mapped, pinned
from tests.rules.infinity.skirmish import Skirmish
from tests.sheets.play import TYPED

HALF_ROLLED, AMENDING, ENDED = (
    ["a", "enter", "enter", "enter"],
    ["e", "enter", "l", "i"],
    ["E", "enter"],
)


def zoid_that(**changes):
    return lambda: mapped().then("set", "cat", **changes)


def trooper_that(**changes):
    return lambda: _after(Skirmish(), ("set", "a", changes))


def _after(fight, *steps):
    for do, unit, keys in steps:
        fight.do(do, unit, **keys)
    return fight


STRIDE = int(os.environ.get("ZOIDSHEET_MENU_STRIDE", "3"))
"""Each state tries every key, and one in this many of the menus' entries."""
STATES = {
    "pinning": (pinned, []),
    "pinned": (pinned, ["down"]),
    "gripping": (gripped, []),
    "gripped": (gripped, ["down"]),
    "pinning on a map": (lambda: mapped().then("set-hold", "cat", target="wolf"), []),
    "down": (zoid_that(down=True), []),
    "out": (lambda: Arena().wreck("cat", "Body"), ["up"]),
    "dead": (zoid_that(status="out", fate="dead"), ["up"]),
    "withdrawn": (zoid_that(status="withdrawn"), ["up"]),
    "airborne": (lambda: Arena(bird={"altitude": 2, "speed": 9}), ["down"]),
    "hidden": (zoid_that(hidden=True), []),
    "unarmed": (lambda: Arena(cat={"weapons": ()}), []),
    "half-rolled": (Arena, ["k", "a", "enter"]),
    "amending": (mapped, AMENDING),
    "ended": (pinned, ENDED),
    "one unit": (lambda: Arena().then("remove", "wolf"), []),
    "no units": (lambda: mapped().then("remove", "wolf").then("remove", "cat"), []),
    "N3 engaged": (Skirmish, []),
    "N3 unconscious": (trooper_that(wounds=0), []),
    "N3 dead": (trooper_that(killed=True), []),
    "N3 immobilized": (trooper_that(immobilized=True, isolated=True), []),
    "N3 hidden": (trooper_that(hidden=True), []),
    "N3 half-rolled": (Skirmish, ["k", *HALF_ROLLED]),
    "N3 amending": (Skirmish, AMENDING),
    "N3 ended": (Skirmish, ENDED),
    "N3 one unit": (lambda: _removed(Skirmish(), but="a"), []),
    "N3 no units": (lambda: _removed(Skirmish(), but=None), []),
}
"""A battle, and the keys that lead from there into the state."""


def _removed(fight, but):
    return _after(fight, *(("remove", key, {}) for key in fight.state.units if key != but))


async def carry_through(user, pane):
    """Enter takes each default, and a field that has none gets a 1."""
    for _ in range(8):
        if user.screen is not pane or pane.prompt is None:
            break
        prompt, field = pane.prompt, getattr(pane.prompt, "field", None)
        await user.burst(*(["1"] if field and field.error else []), "enter")
        if pane.prompt is prompt and getattr(prompt, "objections", None):
            break
    if user.screen is not pane:
        await user.press("enter" if pane in user.app.screen_stack else "f")
    while not isinstance(user.screen, Pane):
        await user.press("escape")


async def back_to(user, start, keys):
    """By the pane's own undo, which has to bring the battle back whole."""
    play = user.screen.play
    user.screen.close_prompts()
    if play.amendment:
        play.cancel(GM)
    while play.entries or play.waiting:
        play.undo(GM)
    play.set_seats(GM, dict.fromkeys(play.battle.units, start["seat"]))
    assert play.battle == start["battle"]
    user.screen.selected, user.screen.marked = start["selected"], []
    await user.burst(*keys)


@pytest.mark.sweep
@pytest.mark.parametrize("state", STATES)
async def test_every_command_can_be_carried_through(library, state):
    arena, keys = STATES[state]
    async with fighting(library, arena()) as user:
        seat = TYPED if state == "gripping" else Seat()
        start = {"battle": user.battle, "selected": user.screen.selected, "seat": seat}
        ways = [[command.key] for command in user.screen.own_commands]
        for way in ways:
            await back_to(user, start, keys)
            pane = user.screen
            await user.burst(*way)
            if isinstance(pane.prompt, Menu) and way in (["space"], ["h"]):
                first = list(STATES).index(state) % STRIDE
                ways += [[*way, entry.hotkey] for entry in pane.prompt.entries[first::STRIDE]]
            await carry_through(user, pane)
            play = user.screen.play
            present = play.amendment.real.shown if play.amendment else play.battle
            assert Session(library.battles, play.header.id).shown == present, way
        assert len(ways) > 20

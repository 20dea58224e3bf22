"""Drives the real app by key presses, and reads what its screen shows."""

import asyncio
import re
from contextlib import asynccontextmanager
from random import Random

from rich.cells import cell_len
from textual import events

from app.shell import ZoidsheetApp

SMALL, LARGE = (80, 24), (120, 40)
_BORDER = re.compile("[╭╮╰╯─]|(?<![0-9])│|│(?![0-9])")
_NAMED = {" ": "space", "/": "slash", "?": "question_mark"}


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.keys = 0
        """Presses so far; what `type` sends is not counted."""

    async def _send(self, key, character):
        # Pilot.press waits for an idle CPU after every key, which is slow on a busy machine.
        self.app.post_message(events.Key(key, character))
        await self.app.type_ahead.handled()

    async def press(self, *keys):
        for key in keys:
            self.keys += 1
            character = " " if key == "space" else key if len(key) == 1 else None
            await self._send(_NAMED.get(key, key), character)
        await self.pilot.pause()

    async def type(self, text):
        for character in text:
            await self._send(_NAMED.get(character, character), character)
        await self.pilot.pause()

    async def burst(self, *keys):
        """All at once, as from fast fingers. `:words` is typed, and `(x, y)` is clicked."""
        for key in keys:
            if isinstance(key, tuple):
                for kind in (events.MouseDown, events.MouseUp):
                    self.app.post_message(kind(None, *key, 0, 0, 1, False, False, False))
                continue
            for name in key[1:] if len(key) > 1 and key[0] == ":" else [key]:
                character = " " if name == "space" else name if len(name) == 1 else None
                self.app.post_message(events.Key(_NAMED.get(name, name), character))
        await self.app.type_ahead.handled()
        await self.pilot.pause()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.app.type_ahead.handled()
        await self.pilot.pause()

    async def wait_for_odds(self):
        while any(worker.group == "odds" and not worker.is_finished for worker in self.app.workers):
            await self.pilot.pause(0.02)
        await self.pilot.pause()

    def place_of(self, words):
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        return cell_len(line[: line.index(words)]), y

    async def click(self, words, times=1):
        """Click where these words first stand on the screen."""
        await self.pilot.click(offset=self.place_of(words), times=times)
        await self.pilot.pause()

    @property
    def screen(self):
        return self.app.screen

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        """The screen as one line, so that a sentence is found however it wraps."""
        return " ".join(_BORDER.sub(" ", " ".join(self.lines)).split())

    @property
    def sheet(self):
        """The one that is selected in a list."""
        return self.screen.entry.sheet

    @property
    def battle(self):
        return self.app.screen.battle


@asynccontextmanager
async def running(library, size=SMALL, language="en", random=None, go_on=None, tab="sheets"):
    """`go_on(home)` leads to another screen before the home screen is painted."""
    app = ZoidsheetApp(library, language, random or Random(1))
    async with app.run_test(size=size, notifications=True) as pilot:
        if go_on:
            go_on(app.screen)
        elif tab != "home":
            app.screen.go_to(tab)
        await pilot.pause()
        yield Driver(pilot)


async def until(user, condition):
    async with asyncio.timeout(30):
        while not condition():
            await user.pilot.pause(0.01)


async def shows(user, words):
    await until(user, lambda: words in user.text)

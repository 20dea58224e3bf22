"""The pages in a real Chromium, as two phones of 360 px, under a name that is not trusted."""

import asyncio
import os
import shutil
import tomllib
from collections import Counter
from contextlib import AsyncExitStack
from random import Random

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from app.phones.guard import COOKIE
from app.phones.link import LOOPBACK
from app.phones.pages import live_part
from rules.zoids.gm.joining import begin_battle
from rules.zoids.map.hexes import distance
from rules.zoids.state import Phase
from rules.zoids.turn.agenda import last_team_standing
from sheets.battles.lineup import Pick, line_up
from sheets.files.maps import shipped_map
from sheets.files.rule_sets import default_rules
from sheets.files.starters import find_starter
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.phones.between_battles import phone_at
from sheets.play.phones.umpire import Umpire
from sheets.wording import speaking
from tests.rules.arena import read_action
from tests.sheets.play import controlling, open_question
from tests.web.table import PATIENCE, open_table, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

# A page from 127.0.0.1 may use what one on plain http may not, and that would hide faults.
NAME = "table.test"
FLAGS = (
    f"--host-resolver-rules=MAP {NAME} {LOOPBACK}",
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--no-proxy-server"),
)
LONGER_THAN_A_DOUBLE_TAP, LONGER_THAN_A_RETRY = 500, 1100
SHOWS = """([html, token]) => {
    const due = document.createElement("template"), now = live.cloneNode(true);
    due.innerHTML = html;
    now.querySelectorAll("output").forEach(it => it.replaceChildren());
    return !sending && !live.disabled && form.elements.token.value === token
        && now.textContent.trim() === due.content.textContent.trim();
}"""
OVERFLOW = "document.documentElement.scrollWidth - 360"
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if (path := next(found, None)) is None:
        required = os.environ.get("ZOIDSHEET_REQUIRE_BROWSER") == "1"
        give_up = pytest.fail if required else pytest.skip
        give_up("There is no chromium, chromium-browser or google-chrome on the PATH.")
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield launched
        await launched.close()


class Handset:
    """A page in a browser profile of its own. Its clock is wound on, to spare the waiting."""

    def __init__(self, table, page, language):
        self.table, self.page, self.language, self.errors = table, page, language, []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    async def open(self):
        await self.page.clock.install()
        await self.page.goto(self.table.server.link.url.replace(LOOPBACK, NAME))
        cookies = await self.page.context.cookies()
        self.secret = next(cookie["value"] for cookie in cookies if cookie["name"] == COOKIE)
        await self.caught_up()

    @property
    def due(self):
        """What the page ought to show."""
        with speaking(self.language):
            return phone_at(self.table.seats, self.secret).page()

    async def caught_up(self):
        async with asyncio.timeout(PATIENCE):
            while True:
                with speaking(self.language):
                    html = live_part(due := self.due, "/")
                if await self.page.evaluate(SHOWS, [html, due.token]):
                    break
                await asyncio.sleep(0.01)
        assert await self.page.evaluate(OVERFLOW) == 0

    async def point(self, selector):
        """Where a finger would go for this, once the page is ready for a new tap."""
        await self.caught_up()
        await self.page.clock.fast_forward(LONGER_THAN_A_DOUBLE_TAP)
        return await self.page.eval_on_selector(
            selector,
            """it => {
                it.scrollIntoView({ block: "center", inline: "center" });
                const box = it.getBoundingClientRect();
                const at = [box.x + box.width / 2, box.y + box.height / 2];
                if (!it.contains(document.elementFromPoint(...at))) throw Error("It is covered.");
                return at;
            }""",
        )

    async def tap(self, command):
        point = await self.point(f'#live [value="{command}"], [data-do="{command}"]')
        async with self.page.expect_response(lambda it: it.request.method == "POST") as answer:
            await self.page.touchscreen.tap(*point)
        assert (await answer.value).status == 200, await self.page.inner_text("#notice")

    async def tap_dice(self, *faces):
        for number, face in enumerate(faces):
            point = await self.point(f'[name=die{number}][value="{face}"]')
            await self.page.touchscreen.tap(*point)

    async def tapped_dice(self):
        await self.caught_up()
        return await self.page.eval_on_selector_all(".die :checked", "all => all.map(i => i.value)")

    async def sit(self, unit):
        await self.tap(f"ask:{unit}")
        self.table.seats.accept(self.secret)
        await self.caught_up()

    async def download(self, ending):
        point = await self.point(f'#seat a[href*="sheet.{ending}"]')
        async with self.page.expect_download() as started:
            await self.page.touchscreen.tap(*point)
        download = await started.value
        return download.suggested_filename, (await download.path()).read_bytes()


@pytest_asyncio.fixture(loop_scope="module")
async def pick_up(browser):
    async with AsyncExitStack() as stack:

        async def handset(table, language="en", theme="light"):
            context = await browser.new_context(
                viewport={"width": 360, "height": 640},
                is_mobile=True,
                has_touch=True,
                locale=language,
                color_scheme=theme,
            )
            stack.push_async_callback(context.close)
            phone = Handset(table, await context.new_page(), language)
            await phone.open()
            return phone

        yield handset


def two_against_one(library):
    def pick(team, zoid, pilot, at, facing):
        return Pick(team, find_starter(zoid), find_starter(pilot), at=at, facing=facing)

    picks = [
        pick("Blue", "Shield Liger", "Ace", (5, 7), 3),
        pick("Blue", "Gojulas", "Veteran", (6, 8), 2),
        pick("Red", "Molga", "Rookie", (9, 7), 6),
    ]
    setup = begin_battle(default_rules(), line_up(picks)[0], shipped_map("ford"))
    return Controller(library, library.battles.create("Ford", setup).id, Random(1))


async def take_a_turn(phone, taps):
    """The next thing that a plain player would do: close in, attack, and roll well."""
    due, play = phone.due, phone.table.play
    if (question := due.view.question) and question.dice and phone.language == "en":
        count = int(question.dice.split("D")[0])
        await phone.tap_dice(*[2] * count)
        commands = ["answer:dice"]
    elif due.held_for and not question:
        commands = ["let_pass"]
    elif question:
        commands = ["answer:" if question.dice else "answer:0"]
    elif due.panel.form:
        commands = ["cancel", "finish"] if due.panel.form.fault else ["confirm"]
    elif reach := due.panel.marks.reach:
        enemy = next(unit for unit in play.battle.present if unit.name == "Molga")
        taken = {unit.at for unit in play.battle.present}
        free = sorted(place for place in reach if place not in taken)
        commands = ["hex:{},{}".format(*min(free, key=lambda place: distance(place, enemy.at)))]
    else:
        commands = ["on:Molga" if play.battle.phase is Phase.ATTACK else "finish"]
    for command in commands:
        await phone.tap(command)
    taps.update("hex" if command.startswith("hex") else command for command in commands)


async def test_two_phones_play_a_whole_battle(library, pick_up):
    async with open_table(play := two_against_one(library), names=[NAME]) as table:
        phones = liger, gojulas = await pick_up(table), await pick_up(table, "ja", "dark")
        await liger.sit("Shield Liger")
        await gojulas.sit("Gojulas")
        gm, taps = Umpire(table.seats, pytest.fail), Counter()
        while last_team_standing(play.battle) is None:
            assert taps.total() < 100, taps
            if duty := await gm.due():
                duty.do()
                continue
            asked = [phone for phone in phones if (it := phone.due.view.question) and it.id]
            asked += [
                phone for phone in phones if phone.secret in table.seats.fight.still_to_react()
            ]
            await take_a_turn(next(iter(asked or (p for p in phones if p.due.panel.is_due))), taps)
        play.end(GM)

        assert last_team_standing(play.battle) == "Blue"
        assert {"hex", "on:Molga", "confirm", "answer:dice", "answer:"} <= set(taps)
        await expect(liger.page.locator("#recap")).to_contain_text("Blue")
        await expect(gojulas.page.locator("#recap")).to_contain_text("勝")
        name, content = await liger.download("pdf")
        assert name.endswith(".pdf") and content.startswith(b"%PDF")
        name, content = await gojulas.download("toml")
        assert name.endswith(".toml") and "Gojulas" in str(tomllib.loads(content.decode()))
        papers = [
            await phone.page.evaluate("getComputedStyle(document.documentElement).colorScheme")
            for phone in phones
        ]
        assert papers == ["light", "dark"]
        assert not await liger.page.evaluate("isSecureContext")
        assert liger.errors == gojulas.errors == []


async def attacking(table, pick_up):
    """A phone that is being asked for the cat's attack roll."""
    phone = await pick_up(table)
    await phone.sit("Cat")
    table.play.submit(GM, [read_action({"do": "melee", "unit": "cat", "target": "wolf"})])
    assert open_question(table.play) == "cat.attack"
    return phone


async def test_a_double_tap_acts_once(library, pick_up):
    async with open_table(play := controlling(library, faces="11 66"), names=[NAME]) as table:
        phone, posts = await attacking(table, pick_up), []
        phone.page.on("request", lambda it: it.method == "POST" and posts.append(it.post_data))
        point = await phone.point('[value="answer:"]')
        # With the clock stopped, the taps are one double tap however slow this machine is.
        await phone.page.clock.pause_at(await phone.page.evaluate("Date.now() / 1000 + 2"))
        await phone.page.touchscreen.tap(*point)
        await phone.page.touchscreen.tap(*point)
        await until(lambda: open_question(play) != "cat.attack")
        await phone.caught_up()
        following = open_question(play)
        box = await phone.page.locator('[value="answer:"]').bounding_box()
        await phone.page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
        await phone.caught_up()

        assert len(posts) == 1
        assert following and open_question(play) == following
        await phone.tap("answer:")
        assert len(posts) == 2 and phone.errors == []


async def test_a_half_entered_roll_outlives_every_interruption(library, pick_up):
    async with open_table(play := controlling(library), names=[NAME]) as table:
        phone = await attacking(table, pick_up)
        page, streams = phone.page, lambda: table.seats.streams[phone.secret]
        title, offline = page.locator(".question h2"), page.locator("#offline")
        await phone.tap_dice(3)
        asked = await title.inner_text()
        await expect(page.locator('[value="answer:dice"]')).to_be_disabled()

        play.rename(GM, "Pushed")
        await expect(page.locator("h1")).to_have_text("Pushed")
        assert await phone.tapped_dice() == ["3"]

        await page.evaluate("scrollTo(0, 9999)")
        await page.reload()
        assert await phone.tapped_dice() == ["3"]
        await expect(title).to_be_in_viewport(ratio=1)

        await page.evaluate(SET_HIDDEN, True)
        await until(lambda: not streams())
        play.rename(GM, "Asleep")
        await page.evaluate(SET_HIDDEN, False)
        await expect(page.locator("h1")).to_have_text("Asleep")
        assert await phone.tapped_dice() == ["3"]

        await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 2"))
        await table.server._routes.streams.end()
        await expect(offline).to_be_visible()
        await expect(page.locator('[value="answer:"]')).to_be_disabled()
        await page.clock.fast_forward(LONGER_THAN_A_RETRY)
        assert await phone.tapped_dice() == ["3"]
        assert phone.errors == []

    await expect(offline).to_be_visible()
    play = Controller(library, play.header.id, Random(1))
    async with open_table(play, link=table.server.link, names=[NAME]) as phone.table:
        await page.clock.fast_forward(LONGER_THAN_A_RETRY)
        assert await phone.tapped_dice() == ["3"]
        await expect(offline).to_be_hidden()
        assert await title.inner_text() == asked

        await page.touchscreen.tap(*await phone.point('[name=die1][value="1"]'))
        await expect(page.locator("output")).to_have_text("4")
        await phone.tap("answer:dice")
        assert open_question(play) != "cat.attack"
        assert await phone.tapped_dice() == []


async def test_names_stay_text_and_within_the_screen(library, pick_up):
    markup = "<img src=x onerror=alert(1)>"
    names = {"wolf": f'">{markup}', "kit": "W" * 60}
    play = controlling(library, name=f"</title>{markup}", names=names)
    async with open_table(play, names=[NAME]) as table:
        phone, other = await pick_up(table), await pick_up(table, "ja", "dark")
        await phone.page.fill("[name=name]", "<img src=y>")
        await phone.sit("Cat")
        await phone.tap("open:menu")
        await phone.page.touchscreen.tap(*await phone.point("[data-key=refused] summary"))
        await phone.tap("open:melee")
        for one in (phone, other):
            await one.caught_up()
            await expect(one.page.locator("h1")).to_have_text(f"</title>{markup}")
            await expect(one.page.locator("#others")).to_contain_text(names["wolf"])
            assert await one.page.locator("img").count() == 0
        await expect(phone.page.locator(".form")).to_contain_text(names["wolf"])
        await expect(other.page.locator("#seats")).to_contain_text("<img src=y>")
        assert phone.errors == other.errors == []

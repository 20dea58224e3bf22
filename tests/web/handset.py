"""Phones of 360 px in a real Chromium, which know the table by a name that is not trusted."""

import asyncio
import os
import shutil
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from app.phones.guard import COOKIE
from app.phones.link import LOOPBACK
from app.phones.pages import live_part
from sheets.play.phones.between_battles import phone_at
from sheets.wording import speaking
from tests.web.table import PATIENCE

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
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
AS_ON_IOS_15 = """
    delete AbortSignal.timeout;
    delete SubmitEvent.prototype.submitter;
    delete Navigator.prototype.userActivation;
"""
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

    async def top_of(self, command):
        await self.caught_up()
        return (await self.page.locator(f'#live [value="{command}"]').bounding_box())["y"]

    async def tap_dice(self, *faces):
        for number, face in enumerate(faces):
            point = await self.point(f'[name=die{number}][value="{face}"]')
            await self.page.touchscreen.tap(*point)

    async def tapped_dice(self):
        await self.caught_up()
        return await self.page.eval_on_selector_all(".die :checked", "all => all.map(i => i.value)")

    async def sit(self, unit):
        await self.tap(f"ask:{unit}")
        if self.table.seats.has_gm:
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

        async def handset(table, language="en", theme="light", size=(360, 640)):
            context = await browser.new_context(
                viewport=dict(zip(("width", "height"), size, strict=True)),
                is_mobile=size[0] < 900,
                has_touch=True,
                locale=language,
                color_scheme=theme,
            )
            stack.push_async_callback(context.close)
            await context.add_init_script(AS_ON_IOS_15)
            phone = Handset(table, await context.new_page(), language)
            await phone.open()
            return phone

        yield handset

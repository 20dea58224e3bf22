"""Remakes the pictures of the phones: `python -m docs.phone_picture`. It needs Chromium."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import Page, async_playwright

from app.phones.link import LOOPBACK, Link
from app.phones.server import TableServer
from rules.zoids.gm.joining import begin_battle
from rules.zoids.movement.move import Move
from rules.zoids.pilot import Pilot
from rules.zoids.state import Battle, Phase
from rules.zoids.turn.agenda import phase_step, up_next
from rules.zoids.turn.steps import BeginPhase
from rules.zoids.zoid import Condition, PartDamage, Zoid
from sheets.battles.lineup import Pick, line_up
from sheets.files.maps import shipped_map
from sheets.files.rule_sets import default_rules
from sheets.files.starters import find_starter
from sheets.library import Library
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.phones.table import Table
from sheets.wording import set_language

WIDTH, HEIGHT, GAP, SCALE = 360, 660, 12, 1.5
TITLES = {"en": "The ford", "ja": "浅瀬の戦い"}
FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


def _starter(english_name: str) -> object:
    """By its id it comes in the language in use."""
    english = find_starter(english_name)
    return english and find_starter(english.id)


def _pick(team: str, zoid_name: str, pilot_name: str, at: tuple[int, int], facing: int) -> Pick:
    zoid, pilot = _starter(zoid_name), _starter(pilot_name)
    assert isinstance(zoid, Zoid) and isinstance(pilot, Pilot)
    return Pick(team, zoid, pilot, at=at, facing=facing)


def _setup() -> Battle:
    liger = _pick("Blue", "Shield Liger", "Ace", (10, 7), 3)
    _, body, foreleg, *_ = liger.zoid.parts
    damage = {body.id: PartDamage(armor_lost=7, core_lost=4), foreleg.id: PartDamage(armor_lost=4)}
    picks = [
        replace(liger, zoid=replace(liger.zoid, condition=Condition(damage))),
        _pick("Blue", "Command Wolf", "Veteran", (8, 9), 2),
        _pick("Red", "Saber Tiger", "Veteran", (13, 5), 5),
        _pick("Red", "Molga", "Rookie", (14, 8), 6),
    ]
    return begin_battle(default_rules(), line_up(picks)[0], shipped_map("ford"))


async def _screens(page: Page, table: Table) -> AsyncIterator[bytes]:
    assert table.seating
    play = table.seating.play
    liger, _, tiger, _ = play.battle.present

    async def shot() -> bytes:
        await page.wait_for_timeout(600)
        return await page.screenshot()

    play.submit(GM, [phase_step(play.battle)])
    while (up := up_next(play.battle)) and up.id != liger.id:
        play.submit(GM, [Move(unit=up.id)])
    await page.tap(f'[value="ask:{liger.name}"]')
    await page.wait_for_selector(".seats button:disabled")
    table.accept(next(iter(table.guests)))
    await page.tap('[data-do="hex:12,5"]')
    yield await shot()

    await page.tap("[value=confirm]")
    await page.wait_for_selector(".ghost", state="detached")
    play.submit(GM, [BeginPhase(phase=Phase.ATTACK)])
    await page.wait_for_selector('[value="open:melee"]')
    await page.tap(f'[data-do="on:{tiger.name}"]')
    await page.tap("[value=confirm]")
    await page.tap('[name=die0][value="2"]')
    await page.tap('[name=die1][value="4"]')
    await page.evaluate("scrollTo(0, 0)")
    yield await shot()

    await page.eval_on_selector("#own", "it => it.scrollIntoView()")
    yield await shot()


async def _picture(library: Library, language: str) -> Image.Image:
    set_language(language)
    play = Controller(library, library.battles.create(TITLES[language], _setup()).id, Random(1))
    (table := Table(library, has_gm=True)).follow(play)
    table.clear()
    server = TableServer(table, Link(LOOPBACK, 0))
    size = round(SCALE * (3 * WIDTH + 4 * GAP)), round(SCALE * (HEIGHT + 2 * GAP))
    picture, left = Image.new("RGB", size, "#566270"), GAP
    await server.start()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=FLAGS
        )
        page = await browser.new_page(
            viewport={"width": WIDTH, "height": HEIGHT},
            device_scale_factor=SCALE,
            is_mobile=True,
            has_touch=True,
            locale=language,
        )
        await page.goto(server.link.url)
        async for screen in _screens(page, table):
            picture.paste(Image.open(BytesIO(screen)), (round(SCALE * left), round(SCALE * GAP)))
            left += WIDTH + GAP
    await server.stop()
    return picture.quantize(256, Image.Quantize.FASTOCTREE)


def main() -> None:
    with TemporaryDirectory() as folder, closing(Library(Path(folder) / "phones.db")) as library:
        for language in TITLES:
            path = Path(__file__).parent / "pictures" / f"phones-{language}.png"
            asyncio.run(_picture(library, language)).save(path, optimize=True)


if __name__ == "__main__":
    main()

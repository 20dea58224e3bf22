"""The pages in a real Chromium, and what interrupts them."""

import asyncio
import re
import tomllib
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from playwright.async_api import expect

from app.phones import routes
from app.phones.link import new_code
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
from sheets.play.phones import offers, umpire
from sheets.play.phones.umpire import Umpire
from tests.rules.arena import Arena, mapped, read_action
from tests.sheets.play import controlling, open_question
from tests.web.handset import LONGER_THAN_A_RETRY, NAME, SET_HIDDEN
from tests.web.no_gm import ONE_SIDED, prepare_a_campaign, served
from tests.web.table import PATIENCE, open_table, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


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


def both_attacking(library, faces="66"):
    return controlling(library, Arena("kit").then("phase", phase="attack"), faces)


async def test_a_teammates_crossing_tap_does_not_end_an_offer(library, pick_up, monkeypatch):
    monkeypatch.setattr(offers, "SECONDS_TO_REACT", 500)
    async with open_table(play := both_attacking(library), names=[NAME]) as table:
        cat, kit = await pick_up(table), await pick_up(table, "ja")
        await cat.sit("Cat")
        await kit.sit("Kit")
        await kit.tap("open:melee")
        confirm = await kit.top_of("confirm")
        for command in ("open:melee", "confirm"):
            await cat.tap(command)
        await cat.tap_dice(6, 5)
        await cat.tap("answer:dice")

        # Kit's finger was on its way before the push disabled the button.
        assert await kit.top_of("confirm") == confirm
        await expect(kit.page.locator('[value="confirm"]')).to_be_disabled()
        await kit.page.evaluate("send('confirm', new FormData(form))")
        await expect(kit.page.locator("#notice")).to_contain_text("リアクションを検討中")
        await expect(kit.page.locator(".latest")).to_contain_text("Cat")
        await expect(cat.page.locator(".clock")).to_have_text(re.compile(r"^(500|4\d\d)s$"))
        await expect(cat.page.locator(".reactions")).to_contain_text("(1 spirit)")
        await cat.tap("react:check:Cat")
        await cat.tap_dice(6, 5)
        await cat.tap("answer:dice")
        await cat.tap("let_pass")
        await kit.tap("confirm")
        assert open_question(play) == "kit.attack" and play.battle.units["cat"].spirit == 7


async def test_two_taps_at_once_start_one_attack_and_keep_the_other_form(library, pick_up):
    async with open_table(play := both_attacking(library), names=[NAME]) as table:
        phones = {"cat": await pick_up(table), "kit": await pick_up(table)}
        for name, phone in phones.items():
            await phone.sit(name.title())
            await phone.tap("open:melee")
            await phone.caught_up()
        taps = (p.page.evaluate("send('confirm', new FormData(form))") for p in phones.values())
        await asyncio.gather(*taps)
        await until(lambda: play.waiting)
        first = play.half_done.unit
        (second,) = (phone for name, phone in phones.items() if name != first)
        await expect(phones[first].page.locator(".question")).to_be_visible()
        await expect(second.page.locator("#go h2")).to_contain_text("Rolling.")
        await expect(second.page.locator(".form")).to_be_visible()
        assert play.entries == []


async def test_a_slow_network_sends_each_tap_once_and_in_order(library, pick_up, monkeypatch):
    handled, tap, let_through = [], routes.Routes._tap, asyncio.Event()

    async def slowly(self, request):
        await let_through.wait()
        handled.append((await request.post())["do"])
        return await tap(self, request)

    monkeypatch.setattr(routes.Routes, "_tap", slowly)
    async with open_table(play := both_attacking(library), names=[NAME]) as table:
        phone = await pick_up(table)
        let_through.set()
        await phone.sit("Cat")
        await phone.tap("open:melee")
        confirm, claw = await phone.point("[value=confirm]"), await phone.point("[value=Claw]")
        let_through.clear()
        for point in (claw, confirm, confirm):
            await phone.page.touchscreen.tap(*point)
        let_through.set()
        await until(lambda: play.waiting)
        await phone.caught_up()
        assert handled[2:] == ["edit", "confirm"] and play.half_done.weapon == "Claw"


async def test_a_new_link_clears_the_page(library, pick_up):
    async with open_table(play := controlling(library), names=[NAME]) as table:
        phone = await pick_up(table)
        await phone.sit("Cat")
    async with open_table(play, link=replace(table.server.link, code=new_code()), names=[NAME]):
        await expect(phone.page.locator("#offline, #gone").filter(visible=True)).to_be_visible()
        await phone.page.clock.fast_forward(LONGER_THAN_A_RETRY)
        await expect(phone.page.locator("#gone")).to_contain_text("Scan the table's code again")
        await expect(phone.page.locator("#gone")).to_be_visible()
        assert "Cat" not in await phone.page.content()


async def test_a_chosen_theme_stays_when_the_phones_own_changes(library, pick_up):
    async with open_table(controlling(library), names=[NAME]) as table:
        page = (await pick_up(table)).page
        await page.tap("[data-switch=theme]")
        for scheme in ("dark", "light"):
            await page.emulate_media(color_scheme=scheme)
            await page.reload()
            assert await page.evaluate("getComputedStyle(root).colorScheme") == "dark"


async def test_facing_is_chosen_on_the_map_and_a_shot_shows_both_units(library, pick_up):
    arena = mapped(wolf=(5, 1, 4)).then("initiative", cat_initiative=11, wolf_initiative=3)
    async with open_table(play := controlling(library, arena), names=[NAME]) as table:
        phone = await pick_up(table)
        await phone.sit("Cat")
        await phone.tap("hex:5,8")
        await phone.caught_up()
        for way in range(2, 7):
            await expect(phone.page.locator(f'[data-do="face:{way}"]')).to_be_in_viewport(ratio=1)
        await phone.tap("face:2")
        await phone.tap("confirm")
        assert (play.battle.units["cat"].at, play.battle.units["cat"].facing) == ((5, 8), 2)
        play.submit(GM, [read_action({"do": "phase", "phase": "attack"})])
        await phone.tap("open:shoot")
        await phone.caught_up()
        for name in ("Cat", "Wolf"):
            counter = phone.page.locator(f'[data-do="on:{name}"] circle')
            await expect(counter).to_be_in_viewport(ratio=0.99)


async def test_a_televisions_labels_can_be_read_on_a_large_map(library, pick_up):
    play = controlling(library, mapped())
    play.submit(GM, [read_action({"do": "map", "map": {"rows": ["." * 60] * 40}})])
    play.submit(GM, [read_action({"do": "place", "unit": "wolf", "at": [58, 38], "facing": 1})])
    async with open_table(play, names=[NAME]) as table:
        page = (await pick_up(table, size=(1920, 1080))).page
        for label in await page.locator(".piece text").all():
            await expect(label).to_be_in_viewport(ratio=0.99)
            assert (await label.bounding_box())["height"] >= 16


async def test_two_phones_play_two_encounters_under_serve(library, pick_up, monkeypatch):
    monkeypatch.setattr(umpire, "SECONDS_TO_READ", 0)
    mina, _ = prepare_a_campaign(library)
    async with served(library, port=0, names=[NAME]) as table:
        phones = await pick_up(table), await pick_up(table, "ja")
        for phone, name in zip(phones, ("Mina", "Ren"), strict=True):
            await phone.sit(name)
        for number in (1, 2):
            for phone in phones:
                if "open:upkeep" in [button.command for button in phone.due.panel.buttons]:
                    await phone.tap("open:upkeep")
                    await phone.tap("confirm")
                await phone.tap("ready:")
            await until(lambda: table.seats.fight)
            await play_a_turn(table.seats.fight, phones)
            table.play.submit(GM, ONE_SIDED)
            await until(lambda: not table.seats.fight)
            await expect(phones[0].page.locator("#recap")).to_contain_text(f"Raid {number}")
        await expect(phones[1].page.locator("#go")).to_contain_text("すべて終わりました")
        await expect(phones[0].page.locator("#own")).to_contain_text("Raid 2")
        start, first, repair, second = (row.money for row in library.get(mina.id).ledger)
        assert (start, first, second) == (30_000, 1000, 2000) and repair <= -300
        assert phones[0].errors == phones[1].errors == []


async def test_a_workshop_form_fits_the_screen_and_follows_the_typing(library, pick_up):
    prepare_a_campaign(library)
    async with open_table(library, names=[NAME]) as table:
        phone = await pick_up(table)
        await phone.sit("Mina")
        await phone.tap("open:workshop:0")
        await phone.tap("open:own_item")
        await phone.caught_up()
        await phone.page.fill('[name="field:name"]', "Horn")
        await phone.page.fill('[name="field:price#"]', "31000")
        await expect(phone.page.locator(".form")).to_contain_text("1,000 in debt")
        await expect(phone.page.locator("[value=confirm]")).to_be_in_viewport(ratio=1)
        assert await phone.page.evaluate("document.documentElement.scrollWidth") == 360


async def play_a_turn(fight, phones):
    """Everybody lets the app roll, stays and passes. The table waits for them all the way."""
    async with asyncio.timeout(3 * PATIENCE):
        while True:
            await until(lambda: fight.still_to_react() or fight.table.awaited())
            if fight.play.battle.turn > 1 and not (fight.play.waiting or fight.still_to_react()):
                return
            secret = [*fight.still_to_react(), *fight.table.awaited()][0]
            (phone,) = (phone for phone in phones if phone.secret == secret)
            due = phone.due
            await phone.tap(
                "answer:rest" if due.view.question else "let_pass" if due.held_for else "finish"
            )

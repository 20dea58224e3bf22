"""The table from one battle to the next. `prepare_a_campaign` has the numbers."""

import tomllib
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from app.phones.link import LOOPBACK, Link, store_link
from rules.zoids.pilot import Pilot
from sheets.campaign.encounter import encounter_from, start_battle, unplayed
from sheets.campaign.party import party
from sheets.files.pictures import read_picture
from sheets.kinds import is_damaged
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.phones import offers, umpire
from sheets.wording import speaking
from tests.app.driver import running
from tests.rules.arena import read_action
from tests.web.no_gm import ONE_SIDED, play_to_the_end, prepare_a_campaign, served, umpired
from tests.web.table import browsing, open_table, until


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(umpire, "SECONDS_TO_JOIN", 0)
    monkeypatch.setattr(offers, "SECONDS_TO_REACT", 0)


def money(library, pilot="mina"):
    return [row.money for row in library.get(pilot).ledger]


def next_battle(library):
    document = unplayed(library)[0]
    header = start_battle(library, encounter_from(library, document.data), document.id)
    return Controller(library, header.id, Random(1))


async def win(table, phones, plan=ONE_SIDED):
    for phone in phones:
        await phone.tap("ready:")
    (await table.umpire.due()).do()
    table.play.submit(GM, plan)
    await play_to_the_end(table, phones, Random(1))


async def test_a_seat_is_a_character_and_keeps_its_dice_from_battle_to_battle(library):
    prepare_a_campaign(library)
    async with open_table(library) as table:
        phone = await table.phone("Mina")
        assert "Raid" not in phone.text() and "ready:" not in phone.commands
        table.seats.follow(next_battle(library))
        await phone.tap("open:dice", "confirm", ask_spirit="yes")
        table.play.end(GM)
        assert "Raid 1" in (await phone.load()).text("#recap")
        table.seats.follow(next_battle(library))
        assert "leave:Shield Liger" in (await phone.load()).commands
        seat = table.play.seat("shield-liger")
        assert seat.typed and seat.reactions == ("spirit",)


async def test_a_phone_shows_its_sheets_portrait_and_ledger_and_no_secret(library, tmp_path):
    mina, _ = prepare_a_campaign(library)
    Image.new("RGB", (40, 40), "red").save(tmp_path / "face.png")
    library.sheets.save(replace(mina, picture=read_picture(tmp_path / "face.png")), 1)
    async with open_table(library, has_gm=False) as table:
        phone = await table.phone("Mina")
        assert phone.page.select_one("#own img")["src"].startswith("data:image/webp;base64,")
        assert "Starting money" in phone.text("#own") and "Sabre fangs" in phone.text("#own")
        assert "Dust rises." in phone.text("#coming") and "Molga" not in phone.html
        async with phone.session.get(f"{phone.url}sheet.toml?unit=Shield Liger") as response:
            file = await response.text()
        assert [s["name"] for s in tomllib.loads(file)["sheets"]] == ["Shield Liger", "Mina"]
        assert not any(secret in phone.html + file for secret in ("A spy", "An ambush"))
        async with phone.session.get(f"{phone.url}sheet.toml?unit=Command Wolf") as response:
            assert response.status == 403


async def test_the_workshop_buys_once_sells_and_undoes(library):
    prepare_a_campaign(library)
    async with open_table(library) as table:
        phone = await table.phone("Mina")
        await phone.tap("open:workshop:0", "open:shop", "open:buy:ecm")
        assert "30,000 → 25,000" in phone.text(".bar")
        token = phone.token
        assert [await phone.post("confirm", token=token) for _ in range(2)] == [200, 409]
        (ecm,) = library.get("minas").modifications
        await phone.tap("open:workshop:0", f"open:piece:{ecm.id}", "confirm", deal="Sell it")
        assert money(library) == [30_000, -5000, 2500]
        await phone.tap("undo", "undo")
        assert money(library) == [30_000] and not library.get("minas").modifications
        assert "undo" not in phone.commands and money(library, "ren") == [30_000]


async def test_serve_pays_once_and_goes_on_when_all_are_ready(library):
    prepare_a_campaign(library)
    async with umpired(library, Random(1)) as table:
        mina, ren = phones = await table.phone("Mina"), await table.phone("Ren")
        await win(table, phones)
        assert money(library) == money(library, "ren") == [30_000, 1000]
        assert is_damaged(library.get("minas")) and library.get("mina").experience == 5

        await ren.tap("ready:")
        await table.catch_up()
        assert "Waiting for Mina" in (await ren.load()).text("#awaited") and not table.seats.fight
        await mina.tap("open:upkeep", "confirm", "undo", "open:upkeep", "confirm", "ready:")
        await table.catch_up()
        assert table.play.header.name == "Raid 2" and money(library) == [30_000, 1000, -300]
        assert table.play.battle.units["shield-liger"].condition.parts == {}


async def test_a_repair_that_the_gm_has_just_made_is_not_paid_for_again(library):
    prepare_a_campaign(library)
    async with umpired(library, Random(1)) as table:
        await win(table, [phone := await table.phone("Mina")])
        await phone.tap("open:upkeep")
        stored = library.sheets.get("minas")
        library.sheets.save(
            replace(stored.sheet, condition=type(stored.sheet.condition)()), stored.revision
        )
        assert await phone.post("confirm") == 409 and money(library) == [30_000, 1000]


async def test_losers_get_no_money_and_wrecks_sit_out_unless_repaired(library):
    prepare_a_campaign(library)
    rout = [
        read_action({"do": "set", "unit": unit, "status": "out"})
        for unit in ("shield-liger", "command-wolf")
    ]
    wreck = read_action({"do": "set-part", "unit": "shield-liger", "part": "Body", "wrecked": True})
    async with umpired(library, Random(1)) as table:
        await win(table, [phone := await table.phone("Mina")], [wreck, *rout])
        assert money(library) == [30_000, 0] and library.get("mina").experience == 5
        assert "you sit it out" in (await phone.load()).text("#go")
        await phone.tap("ready:")
        await table.catch_up()
        assert list(table.play.battle.units) == ["command-wolf", "molga"]


async def test_a_character_with_no_phone_is_repaired_at_their_own_cost(library):
    prepare_a_campaign(library)
    async with umpired(library, Random(1)) as table:
        await win(table, [ren := await table.phone("Ren")])
        await ren.tap("ready:")
        await table.catch_up()
        assert money(library) == [30_000, 1000, -300]


async def test_a_new_database_gets_the_ready_campaign_once(library):
    for _ in range(2):
        async with served(library, port=0) as table:
            assert (await table.phone()).commands == ["ask:Gard", "ask:Ren", "ask:Sora"]
            assert "Thieves at the ford" in "".join(table.printed)
    assert len(party(library)) == len(unplayed(library)) == 3


async def test_serve_starts_an_encounter_by_its_name_once(library):
    prepare_a_campaign(library)
    for _ in range(2):
        async with served(library, port=0, battle="raid 2") as table:
            assert table.play.header.name == "Raid 2"
    assert len(library.battles.headers()) == 1


@pytest.mark.parametrize(
    ("gms", "phones", "shown", "stored"),
    [
        ("en", "ja", "シールドライガー 頭部 2連装ビーム砲", "Head"),
        ("ja", "en", "Liger Head Twin", "頭部"),
    ],
)
async def test_starters_names_follow_the_phone_and_the_users_stay(
    library, gms, phones, shown, stored
):
    with speaking(gms):
        prepare_a_campaign(library)
    own = library.sheets.get("mina")
    library.sheets.save(replace(own.sheet, name=f"{stored} Hunter"), own.revision)
    async with open_table(next_battle(library)) as table:
        phone = await table.phone(table.play.battle.present[0].name, language=phones)
        assert all(name in phone.text("#own") for name in shown.split())
        assert f"{stored} Hunter" in phone.text("#own") and stored not in phone.text(".body")


async def test_the_gms_table_outlives_the_battles_screen(library):
    prepare_a_campaign(library)
    library.sheets.save(Pilot("Villain"))
    store_link(library.settings, Link(LOOPBACK, 0))
    async with running(library) as gm:
        await gm.press("Q")
        await until(lambda: gm.app.hosting.server.is_listening)
        async with browsing(gm.app.hosting.link.url) as phone:
            assert phone.commands == ["ask:Mina", "ask:Ren"]
            await gm.press("escape")
            await phone.tap("ask:Mina")
            await gm.press()
            assert "Mina asks for Mina" in gm.text
            await gm.press("Q", "enter", "escape", "f")
            await phone.listen()
            assert "Raid 1" in (await phone.load()).text("header")
            gm.screen.play.end(GM)
            await until(lambda: "open:workshop:0" in phone.pushes[-1])
            await gm.press("escape", "f")
            await until(lambda: "Raid 2" in phone.pushes[-1] and "leave:" in phone.pushes[-1])
            assert not phone.page.select("#seats button")

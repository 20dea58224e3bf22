"""A table with the bot in place of a GM, and a player whose browser runs no script."""

from contextlib import asynccontextmanager

from sheets.play.phones.umpire import Umpire
from tests.web.table import open_table

MOST_STEPS = 400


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

        table.catch_up = catch_up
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

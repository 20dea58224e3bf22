"""A zoid played from a phone. The units and their numbers are in `tests/rules/arena.py`."""

import asyncio
from dataclasses import replace

import pytest

from rules.zoids.state import Hold, HoldKind
from sheets.play.access import GM, player
from sheets.play.zoids.route import RoutePlanner
from tests.rules.arena import BITE, Arena, mapped, read_action
from tests.sheets.play import controlling, done, give, open_question, part
from tests.web.table import open_table, until

FRAIL = {"part": "Body", "armor": 0, "core": 1}


def attacking(*others):
    return Arena(*others).then("phase", phase="attack")


def cat_moves_first(arena):
    return arena.then("initiative", cat_initiative=11, wolf_initiative=3)


async def test_an_attack_with_real_dice(library):
    async with open_table(controlling(library, attacking(), "66")) as table:
        phone = await table.phone("Cat")
        await phone.tap("open:melee", "edit", weapon="Claw")
        # 33 of the 36 throws make 10 or less.
        assert "= 10 92% to make it" in phone.text(".bar")
        await phone.tap("confirm")
        assert "2D6 needs 10 or less" in phone.text(".question")
        await phone.roll(5, 4)
        await phone.roll(3, 4)
        # A margin of 1 and power 7, on a body of armor 6 and core 14.
        assert part(table.play.battle, "wolf", "Body") == (0, 12)
        assert "HIT" in phone.text("#results")


async def test_a_die_must_show_one_of_its_faces(library):
    async with open_table(controlling(library, attacking())) as table:
        phone = await table.phone("Cat")
        await phone.tap("open:melee", "confirm")
        for faces in ({"die0": "3"}, {"die0": "7", "die1": "1"}, {"die0": "x", "die1": "1"}):
            assert await phone.post("answer:dice", **faces) == 422
        assert open_question(table.play) == "cat.attack"


async def test_a_double_tap_acts_once(library):
    async with open_table(controlling(library, attacking(), "66")) as table:
        phone = await table.phone("Cat")
        await phone.tap("open:melee")
        twice = await asyncio.gather(phone.post("confirm"), phone.post("confirm"))
        assert sorted(twice) == [200, 409]
        taps = (phone.post("answer:dice", die0="2", die1="3") for _ in range(2))
        assert sorted(await asyncio.gather(*taps)) == [200, 409]
        assert open_question(table.play) == "wolf.location"


async def test_a_seat_answers_only_for_its_own_unit(library):
    async with open_table(controlling(library, attacking("kit"))) as table:
        cat, kit = await table.phone("Cat"), await table.phone("Kit")
        await cat.tap("open:melee", "confirm")
        await kit.load()
        assert "Rolling. Cat: attack" in kit.text("#go")
        assert await kit.post("answer:") == 422
        assert await kit.post("aid:Cat") == 422
        assert open_question(table.play) == "cat.attack"
        assert table.play.battle.units["cat"].spirit == 8


async def test_a_seat_cannot_set_the_gms_modifier(library):
    async with open_table(controlling(library, attacking())) as table:
        phone = await table.phone("Cat")
        await phone.tap("open:melee", "confirm", weapon="Claw", mod="5", aim_modifier="5")
        assert table.play.view_for(GM).question.needs == 10


async def test_spirit_and_an_allys_help_raise_the_target(library):
    async with open_table(controlling(library, attacking("kit"))) as table:
        cat, kit = await table.phone("Cat"), await table.phone("Kit")
        await cat.tap("open:melee", "confirm")
        await cat.tap("aid:Cat")
        await kit.tap("aid:Kit")
        # The fang needs 9 from a standstill.
        assert "11 or less" in (await cat.load()).text(".question")


async def test_a_miss_can_be_rolled_again_just_after(library):
    async with open_table(controlling(library, attacking())) as table:
        phone = await table.phone("Cat")
        await phone.tap("open:melee", "confirm")
        await phone.roll(6, 5)
        await phone.tap("react:check:Cat")
        assert open_question(table.play) == "cat.attack"


async def test_the_gm_answers_for_a_sleeping_phone_and_undoes(library):
    play = controlling(library, attacking(), "23")
    async with open_table(play) as table:
        phone = await table.phone("Cat")
        await phone.listen()
        play.submit(GM, [read_action({"do": "melee", "unit": "wolf", **BITE})])
        await until(lambda: "Cat: dodge" in phone.pushes[-1])
        await phone.load()
        give(play, 2)
        assert await phone.post("answer:") == 409
        await until(lambda: "Wolf attacks Cat" in phone.pushes[-1])
        play.undo(GM)
        await until(lambda: "Wolf attacks Cat" not in phone.pushes[-1])


async def test_what_is_not_allowed_is_explained_and_refused(library):
    async with open_table(controlling(library, cat_moves_first(Arena("kit")))) as table:
        cat, kit = await table.phone("Cat"), await table.phone("Kit")
        await cat.tap("open:menu")
        assert "Stand up Cat is not down." in cat.text(".greyed")
        await cat.tap("open:melee")
        assert "confirm" not in cat.commands
        assert (await cat.post("confirm"), cat.notice) == (422, "Attacks come after every move.")
        await kit.tap("open:menu", "open:move")
        assert (await kit.post("confirm"), kit.notice) == (422, "Cat moves first.")
        assert not done(table.play)


async def test_a_hex_is_tapped_to_move_and_an_enemy_to_attack(library):
    play = controlling(library, cat_moves_first(mapped()))
    async with open_table(play) as table:
        phone = await table.phone("Cat")
        # With acceleration 7, from 5,9.
        assert "hex:5,3" in phone.commands and "hex:1,1" not in phone.commands
        await phone.tap("hex:5,6", "confirm")
        assert play.battle.units["cat"].at == (5, 6)
        play.submit(GM, [read_action({"do": "phase", "phase": "attack"})])
        await phone.tap("on:Wolf", "confirm")
        assert (play.half_done.do, play.half_done.weapon) == ("shoot", "Cannon")


async def test_one_phone_plays_two_units_in_their_turn(library):
    async with open_table(controlling(library, cat_moves_first(Arena("kit")))) as table:
        phone = await table.phone("Cat", "Kit")
        await phone.tap("finish")
        assert "Your move Kit" in phone.text("#go")
        await phone.tap("finish")
        assert [entry.action.unit for entry in table.play.entries] == ["cat", "kit"]


async def test_a_browser_with_no_script_plays_by_the_form(library):
    async with open_table(controlling(library, cat_moves_first(Arena()))) as table:
        phone = await table.phone("Cat")
        data, headers = {"do": "finish", "token": phone.token}, {"Origin": phone.origin}
        async with phone.session.post(phone.url, data=data, headers=headers) as response:
            assert "Wolf is up." in await response.text()


async def test_an_offer_holds_a_teammate_until_its_time_runs_out(library):
    play = controlling(library, attacking("kit").then("set-part", "cat", **FRAIL), "23 34")
    async with open_table(play) as table:
        cat, kit = await table.phone("Cat"), await table.phone("Kit")
        play.submit(GM, [read_action({"do": "melee", "unit": "wolf", **BITE})])
        while play.waiting:
            await cat.roll(*[6] * play.waiting.question.count)
        assert not play.battle.units["cat"].active
        assert "finish" not in (await kit.load()).commands
        assert (await kit.post("finish"), kit.notice) == (422, "Test Ace may still react.")
        assert "react:shrug_off:Cat" in (await cat.load()).commands

        await kit.listen()
        table.seats.tick()
        table.seats.fight.offers.to(player("cat")).deadline = 0
        await until(lambda: 'value="finish" class="">' in kit.pushes[-1])
        await kit.tap("finish")


async def test_a_hit_shows_over_an_open_form_which_closes_with_its_phase(library):
    play = controlling(library, attacking(), "23 34")
    async with open_table(play) as table:
        phone = await table.phone("Cat")
        await phone.tap("open:shoot")
        play.submit(GM, [read_action({"do": "melee", "unit": "wolf", **BITE})])
        await phone.roll(6, 6)
        await phone.tap("answer:rest")
        assert "Cat is hit" in phone.text(".latest") and phone.page.select(".form")
        play.submit(GM, [read_action({"do": "end-turn"})])
        assert not (await phone.load()).page.select(".form")


async def test_no_at_the_safety_lock_gives_the_shot_up(library):
    arena = Arena("pup")
    hold = Hold(HoldKind.PIN, "wolf", "cat", 1)
    units = {key: replace(arena.state.units[key], hold=hold) for key in ("cat", "wolf")}
    arena.state = replace(arena.state, units={**arena.state.units, **units})
    async with open_table(
        play := controlling(library, arena.then("phase", phase="attack"))
    ) as table:
        phone = await table.phone("Cat")
        await phone.tap("open:shoot", "edit", **{"distance#Wolf": "1"})
        await phone.tap("confirm")
        assert open_question(play) == "cat.safety_lock"
        await phone.tap("answer:0")
        assert not (play.waiting or play.objection) and "open:shoot" in phone.commands
        assert "safety lock is on" in phone.text("#message")


async def test_withdrawing_is_offered_only_at_the_edge(library):
    async with open_table(controlling(library, cat_moves_first(mapped(cat=(5, 8, 1))))) as table:
        phone = await table.phone("Cat")
        await phone.tap("hex:5,7")
        assert "withdraw" not in phone.text(".form").lower()
        await phone.tap("cancel", "open:menu", "open:withdraw")
        assert "confirm" not in phone.commands and "edge" in phone.text(".bar")


async def test_the_app_makes_a_run_of_rolls_at_one_tap(library):
    async with open_table(play := controlling(library, attacking(), "23 66 34 34")) as table:
        phone = await table.phone("Cat")
        await phone.tap("open:melee", "confirm", "answer:rest")
        assert done(play) == ["melee"] and "HIT" in phone.text(".latest")


@pytest.mark.parametrize("speed", [0, 6, 12])
def test_a_flyers_green_hex_has_a_route_with_no_check(speed):
    battle = mapped("bird", bird=(5, 5, 2)).then("set", "bird", altitude=3, speed=speed).state
    route = RoutePlanner(battle, battle.units["bird"])
    green = [place for place, is_checked in route.needs_a_check.items() if not is_checked]
    assert green
    for place in green:
        route.go_to(place)
        assert route.summary(route.move)[2] == "", place

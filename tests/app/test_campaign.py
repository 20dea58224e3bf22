"""One zoid through two battles, a level-up and a repair."""

from dataclasses import replace

from rules.zoids.gm.corrections import SetPart
from sheets.battles.lineup import Pick
from sheets.battles.session import Session
from sheets.campaign.encounter import Encounter, start_battle
from tests.app.battles import fill, resumed
from tests.app.driver import running
from tests.sheets.play import dice, part
from tests.sheets.samples import sample


def stable(library):
    ace = library.sheets.save(sample("ace")).sheet
    cat = replace(sample("cat"), pilot=ace.name, pilot_id=ace.id)
    return library.sheets.save(cat).sheet, ace


def damage(library, zoid):
    return {
        key: (d.armor_lost, d.core_lost) for key, d in library.get(zoid.id).condition.parts.items()
    }


async def set_up(user):
    await user.burst("3", "n", ":test cat", "tab", "1", "enter", ":molga", "enter", "ctrl+f")


async def hit(user, amount, where):
    await user.burst("d", f":{amount}")
    await fill(user, part=where)
    await user.press("enter")


async def test_two_battles_a_level_up_and_a_repair(library):
    cat, ace = stable(library)
    # A core check passed with nothing broken, and then a miss with the cannon.
    async with running(library, random=dice("22 1 66")) as user:
        await set_up(user)
        await hit(user, 11, "Body")
        await user.burst("s", "1", "enter", "h", "s")
        await fill(user, spirit_left=5)
        await user.burst("enter", "E", "enter")
        assert damage(library, cat) == {"body": (8, 3)}
        assert library.get(cat.id).condition.weapons["cannon"].rounds_spent == 1
        assert library.get(ace.id).spirit_left == 5

        await user.burst("escape", "escape", "/", ":test cat", "enter", "e")
        await user.burst("pagedown", "down", "enter", *["tab"] * 3, ":10", "ctrl+s")
        assert (library.get(cat.id).body.armor, damage(library, cat)) == (10, {"body": (8, 3)})

        await set_up(user)
        assert part(user.battle, "test-cat", "Body") == (10 - 8, 15)
        assert user.battle.units["test-cat"].spirit == 5
        await hit(user, 2, "Tail")
        await user.burst("E", "enter", "escape", "escape")
        assert damage(library, cat) == {"body": (8, 3), "tail": (2, 0)}

        await user.burst("/", ":test cat", "enter", "h")
        assert "Battle: Battle 2" in user.text and "Battle: Battle 1" in user.text
        await user.burst("escape", "R")
        await fill(user, what="Body", repair="free", recover=False)
        await user.press("enter")
        assert damage(library, cat) == {"tail": (2, 0)}
        await user.press("e")
        await fill(user, repair="free", recover=False)
        await user.press("enter", "enter")
        assert library.get(cat.id).condition == cat.condition

        await user.burst("h", "down", "down", "down", "enter")
        assert "Armor: 8 -> 10" in user.text
        await user.press("right", "right", "enter")
        assert (library.get(cat.id).body.armor, damage(library, cat)) == (8, {"body": (8, 3)})


def damaged_battle(library, *picks):
    header = start_battle(
        library, Encounter("Ford", (*picks, Pick("red", sample("wolf"), sample("rookie"))))
    )
    session = Session(library.battles, header.id)
    session.start(SetPart(unit=next(iter(session.state.units)), part="Tail", armor=5))
    return header.id


async def test_undoing_the_end_reverses_it_whatever_else_has_changed(library):
    cat, ace = stable(library)
    async with resumed(library, damaged_battle(library, Pick("blue", cat, ace))) as user:
        await user.press("E", "enter", "u")
        assert damage(library, cat) == {}
        await user.press("r")
        assert damage(library, cat) == {"tail": (3, 0)}
        stored = library.sheets.get(cat.id)
        library.sheets.save(replace(stored.sheet, notes="level 2"), stored.revision)
        await user.press("u")
        assert (damage(library, cat), library.get(cat.id).notes) == ({}, "level 2")


async def test_copies_never_write_back_and_the_gm_may_decline(library):
    cat, ace = stable(library)
    async with resumed(library, damaged_battle(library, Pick("blue", cat, ace, 2))) as user:
        await user.press("E")
        assert "Copies never write back" in user.text
        await user.press("enter")
    async with resumed(library, damaged_battle(library, Pick("blue", cat, ace))) as user:
        await user.press("E", "tab", "1", "enter")
        assert user.battle.ended
    assert damage(library, cat) == {}


async def test_deleted_sheets_and_battles_come_back_from_the_bin(library):
    cat, ace = stable(library)
    battle_id = damaged_battle(library, Pick("blue", cat, ace))
    async with running(library) as user:
        await user.burst("X", "right", "enter", "4", "X", "right", "enter", "2")
        assert (library.get(cat.id), library.battles.headers()) == (None, [])
        await user.burst("B", "enter", "enter", "B", "enter", "enter")
        assert library.get(cat.id) == cat
        assert part(Session(library.battles, battle_id).state, "test-cat", "Tail") == (5, 8)
        await user.burst(
            "/", ":test cat", "enter", "X", "right", "enter", "B", "enter", "right", "enter", "B"
        )
        assert "The bin is empty" in user.text and library.versions.of(cat.id) == []

"""An evening of four players against six enemies, through the real screens."""

import tomllib
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from rules.questions import Roll
from sheets.battles.lineup import Pick
from sheets.campaign.encounter import Encounter, start_battle
from sheets.exports.battle import battle_script
from sheets.files.sheet_reader import read_sheet_file
from sheets.files.starters import generic_pilot
from sheets.library import Library
from sheets.scripts.player import play
from sheets.scripts.reader import read_script
from tests.app.battles import question, resumed
from tests.app.driver import running
from tests.sheets.play import part
from tests.sheets.samples import sample

CATS = [f"test-cat-{number}" for number in (1, 2, 3, 4)]
WOLVES = [f"wolf-{number}" for number in range(1, 7)]
# The command contest goes to blue, so red's two spare units move first, and a cat moves last.
ORDER = [*WOLVES[:3], CATS[0], WOLVES[3], CATS[1], WOLVES[4], CATS[2], WOLVES[5], CATS[3]]

# At speed 3 a cat's fang needs 8 -1 = 7 and a wolf dodges on 7 +1 = 8; a wolf's fang needs
# 7 +1 -1 = 7 and a cat dodges on 8 +1 = 9. Each row: who, whom, the dice.
ATTACKS = [
    (CATS[3], WOLVES[0], {"attack": 8}),
    (WOLVES[5], CATS[0], {"attack": 6, "dodge": 4}),
    (CATS[2], WOLVES[1], {"attack": 7, "dodge": 11, "location": 7, "core": 4, "core_damage": 1}),
    (WOLVES[4], CATS[1], {"attack": 7, "dodge": 10, "location": 8}),
    (CATS[1], WOLVES[2], {"attack": 6, "dodge": 3}),
    (WOLVES[3], CATS[2], {"attack": 11}),
    (CATS[0], WOLVES[3], {"attack": 10}),
    (WOLVES[2], CATS[3], {"attack": 9}),
    (WOLVES[1], CATS[0], {"attack": 5, "dodge": 5}),
    (WOLVES[0], CATS[1], {"attack": 12}),
]
MISSING_AFTER_THE_AMENDMENT = {"dodge": 9, "location": 9, "core": 5, "core_damage": 2}


def faces(name, total):
    return f"{total}" if name == "core_damage" else f"{total // 2}{total - total // 2}"


def apps_dice():
    own = [
        faces(name, total)
        for unit, target, dice in ATTACKS
        for name, total in dice.items()
        if (unit if name in ("attack", "location") else target) in WOLVES
    ]
    missing = [
        faces(*roll) for roll in MISSING_AFTER_THE_AMENDMENT.items() if roll[0] != "location"
    ]
    return "".join(["56", *own, *missing])


def begin(library):
    picks = (
        Pick("blue", sample("cat"), sample("ace"), 4, typed=True),
        Pick("red", replace(sample("wolf"), name="Wolf"), sample("rookie"), 6),
    )
    return start_battle(library, Encounter("Night", picks))


def equivalent_script(setup_data):
    def attack(unit, target, dice, **keys):
        rolls = {unit: {"attack": dice["attack"]}}
        rolls |= {target: {n: v for n, v in dice.items() if n != "attack"}} if len(dice) > 1 else {}
        step = {"do": "melee", "unit": unit, "target": target, "weapon": "Fang", "dice": rolls}
        return step | keys

    first, *later = ATTACKS
    bonus = [{"unit": first[0], "roll": "attack", "value": 1}]
    attacks = [attack(*first[:2], first[2] | MISSING_AFTER_THE_AMENDMENT, adjust=bonus)]
    attacks += [attack(*row) for row in later]
    steps = [
        {"do": "initiative", "dice": {CATS[0]: {"initiative": 4}, WOLVES[0]: {"initiative": 11}}},
        *({"do": "move", "unit": unit, "hexes": 3} for unit in ORDER),
        *attacks,
        {"do": "end-turn"},
        attack(CATS[0], WOLVES[5], {"attack": 12}),
    ]
    return read_script({**setup_data, "step": steps}, Path("night.toml"), None)


async def answer(user, dice):
    """The players type their own dice, and decline every reaction."""
    while waiting := user.screen.play.waiting:
        if isinstance(waiting.question, Roll):
            assert user.screen.view.question.unit in CATS
            await user.type(str(dice[waiting.question.name]))
        await user.press("enter")


async def test_a_full_turn_an_amendment_and_a_restart(library):
    header = begin(library)
    async with resumed(library, header.id, apps_dice()) as user:
        await user.press("enter", "enter")
        await answer(user, {"initiative": 4})
        for _ in ORDER:
            await user.type("3")
            await user.press("enter")
        await user.press("enter")
        for unit, target, dice in ATTACKS:
            assert user.screen.selected == unit
            await user.press("a", target[-1], "enter")
            await answer(user, dice)
            await user.press("n")
        await user.press("enter")
        assert user.battle.turn == 2
        assert user.keys <= 100

        # The first attack missed by 1. Before it come initiative, ten moves and the phase.
        await user.burst("l", "home", *["down"] * 12, "e", ":+1 flank", "enter")
        await answer(user, MISSING_AFTER_THE_AMENDMENT)
        assert "Wolf 1 / Body / Core: 14 -> 11" in user.text
        assert part(user.screen.play.amendment.real.state, "wolf-1", "Body") == (6, 14)
        await user.press("enter")
        assert part(user.battle, "wolf-1", "Body") == (0, 11)

        while user.screen.selected != CATS[0]:
            await user.press("down")
        await user.press("a", "6", "enter")
        assert question(user) == f"{CATS[0]}.attack"

    async with resumed(library, header.id) as user:
        await answer(user, {"attack": 12})
        ended = user.battle

    setup = tomllib.loads(battle_script(library.battles, header))
    assert list(play(equivalent_script(setup)))[-1].done.state == ended


async def test_an_encounter_is_prepared_in_one_entry_a_side_and_run_twice(library):
    async with running(library) as user:
        await user.burst("3", "n", ":liger", "tab", "1", "enter", ":Molga x6 with a generic pilot")
        await user.burst("enter", "escape", "n", ":Bridge", "enter", "ctrl+s")
        assert "Blue Shield Liger" in user.text and "Red Molga x6" in user.text
        await user.burst("enter", "d", "9", "enter")
        await user.burst("escape", "end", "enter")
        molgas = [unit for unit in user.battle.present if unit.team == "Red"]
        assert [unit.pilot for unit in molgas] == [generic_pilot()] * 6
        assert not any(unit.condition.parts for unit in user.battle.present)
    assert sorted(h.name for h in library.battles.headers()) == ["Bridge", "Bridge #2"]


async def test_each_player_gets_a_file_back_with_its_damage(library, tmp_path):
    picks = []
    for player in ("Aoi", "Ren"):
        pilot = library.sheets.save(replace(sample("ace"), player=player)).sheet
        picks.append(Pick("blue", library.sheets.save(sample("cat")).sheet, pilot))
    picks.append(Pick("red", sample("wolf"), generic_pilot(), 2))
    header = start_battle(library, Encounter("Night", tuple(picks)))
    async with resumed(library, header.id) as user:
        await user.burst("d", "5", "tab", "tab", "3", "enter")
        await user.burst("x", "right", "right", "right", "enter")
    files = sorted((tmp_path / "night").iterdir())
    assert [file.name for file in files] == ["aoi-test-cat.toml", "ren-test-cat.toml"]
    (zoid, pilot), _ = read_sheet_file(files[0])
    assert (zoid.id, zoid.name, pilot.id) == (picks[0].zoid.id, "Test Cat", picks[0].pilot.id)
    assert zoid.condition.parts["body"].armor_lost == 5
    with closing(Library(library.database.path)) as reopened:
        assert not reopened.sheets.get(zoid.id).sheet.condition.parts

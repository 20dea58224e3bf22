"""An evening from start to end, by key presses alone.

Both units are the four-legged body plan: attack 7, evasion 7, mobility 4, output 4, melee power 8,
fangs of power 8, and armor 6 on every part, over a core of 10 in a leg. Mina, with piloting 9,
types her dice. The app rolls for the enemy, whose pilot has 7 in everything.
"""

from contextlib import closing
from dataclasses import replace

from rules.zoids.formulas import DEFAULT_FORMULAS
from rules.zoids.state import HoldKind
from sheets.files.rule_sets import default_rules
from sheets.files.sheet_reader import read_sheet_file
from sheets.library import Library
from tests.app.battles import fill, question, roll, select, targets
from tests.app.driver import running
from tests.sheets.play import dice, part

MINA, ENEMY = "ridge-1", "ridge-2"


def app_will_roll(user, faces):
    assert user.app.random.faces == []
    user.app.random.faces = dice(faces).faces


async def make_the_sheets(user):
    await user.burst("n", "down", "enter")
    await user.burst(":Mina", "tab")
    await user.burst(":Aki", *["tab"] * 8, "9", "ctrl+s")

    fixed = {"armor": 6, "attacks": 2, "acceleration": 6, "top_speed": 11}
    formulas = {**DEFAULT_FORMULAS, **{key: {"plus": value} for key, value in fixed.items()}}
    user.app.library.rules.given = replace(default_rules(), formulas=formulas, core_medium=14)
    await user.burst("n", "down", "down", "enter")
    await user.burst(":Ridge", "tab", "enter")
    await user.burst(":Mina", "enter")
    await user.press("ctrl+s")

    library = user.app.library
    library.rules.given = None
    pilot = library.usual_pilot(library.find("Ridge"))
    assert (pilot.name, pilot.player, pilot.piloting) == ("Mina", "Aki", 9)


async def start_the_battle(user):
    await user.press("3")
    await user.press("n")
    await user.burst("p", "a")
    await fill(user, zoid="Ridge", team="Red")
    await user.burst("tab", "tab", "right", "enter", "ctrl+f")
    assert [(u.id, u.team, u.pilot.piloting) for u in user.battle.present] == [
        (MINA, "Blue", 9),
        (ENEMY, "Red", 7),
    ]


async def win_the_initiative(user):
    app_will_roll(user, "45")
    await user.press("enter", "enter")
    await roll(user, 4)
    assert user.battle.order == (ENEMY, MINA)


async def knock_it_down(user):
    await win_the_initiative(user)
    await user.burst("enter", "3", "enter", "enter")
    # It fails its dodge, is hit on the first leg, passes the core check unharmed, and falls.
    app_will_roll(user, "45 1 23 1 55")
    await user.burst("a", "enter")
    await roll(user, 6, 6)
    # (7+9)/2 -1 speed = 7, so 8+1 damage and 3 to the core. Knockdown is 7 + 4 legs + 4 - 9.
    assert targets(user) == {
        f"{MINA}.attack": 7,
        f"{ENEMY}.dodge": 7,
        f"{ENEMY}.core": 7,
        f"{ENEMY}.knockdown": 6,
    }
    assert part(user.battle, ENEMY, "Left foreleg") == (0, 7)
    assert user.battle.units[ENEMY].down
    assert "DOWN" in user.text

    # Attacks are simultaneous, so it bites back with no penalty for its fall: 7 +1 still.
    app_will_roll(user, "56")
    await user.burst("n", "a", "enter")
    assert targets(user) == {f"{ENEMY}.attack": 8}
    await user.press("e")


async def grip_it(user):
    await win_the_initiative(user)
    app_will_roll(user, "56")
    await user.press("enter")
    assert targets(user) == {f"{ENEMY}.stand": 7}
    await user.press("escape")
    await user.burst("n", "enter")

    app_will_roll(user, "44 2 23 2 45")
    await user.burst("g", "c", "enter")
    await roll(user, 8, 6)
    assert question(user) == f"{MINA}.take_grip"
    await user.press("y")
    await roll(user, 4)
    # 8 +1 still against 7 -3 down, for 8+1 damage again. The grip drops only the +1 still.
    assert targets(user) == {
        f"{MINA}.attack": 9,
        f"{ENEMY}.dodge": 4,
        f"{ENEMY}.core": 7,
        f"{MINA}.grip": 8,
        f"{ENEMY}.grip": 4,
    }
    await user.press("e")
    assert part(user.battle, ENEMY, "Right foreleg") == (0, 7)
    assert user.battle.units[ENEMY].held_by(HoldKind.GRIP) == MINA


async def score_a_critical(user):
    await select(user, MINA)
    app_will_roll(user, "34")
    await user.burst("a", "enter")
    await roll(user, 4, 2, 10)
    # The fangs are busy. Unarmed: 8 + 4/3 +1 still, and at most twice power 4, over armor 6.
    assert targets(user) == {f"{MINA}.attack": 10, f"{ENEMY}.dodge": 3}
    assert part(user.battle, ENEMY, "Tail") == "wrecked"

    # The grip does 8 + 4/2, which empties the core: the check is against 5.
    app_will_roll(user, "22 1")
    await user.press("e", "enter")
    assert targets(user) == {f"{ENEMY}.core": 5}
    assert part(user.battle, ENEMY, "Right foreleg") == (0, 0)


async def test_make_sheets_fight_quit_come_back_and_export(db_path, tmp_path):
    with closing(Library(db_path)) as library:
        async with running(library, random=dice()) as user:
            await make_the_sheets(user)
            await start_the_battle(user)
            await knock_it_down(user)
            await grip_it(user)
            await score_a_critical(user)
            left = user.battle
            await user.press("escape")
            await user.press("escape")
            await user.pilot.press("q")
        assert user.app.return_code == 0

    with closing(Library(db_path)) as library:
        async with running(library) as user:
            await user.press("f")
            assert user.battle == left
            assert user.battle.turn == 4
            await select(user, ENEMY)
            for word in ("DOWN", "GRIPPED", "GRIPS", "wrecked"):
                assert word in user.text
            await user.press("x")
            await user.press("enter")
        assert library.find("Ridge").condition.parts == {}

    (zoid, pilot), _ = read_sheet_file(tmp_path / "ridge-2.toml")
    damage = {zoid.find_part(key).name: lost for key, lost in zoid.condition.parts.items()}
    assert (zoid.name, zoid.pilot) == ("Ridge 2", pilot.name)
    assert {name: (d.armor_lost, d.core_lost, d.wrecked) for name, d in damage.items()} == {
        "Left foreleg": (6, 3, False),
        "Right foreleg": (6, 10, False),
        "Tail": (6, 7, True),
    }

"""The combat pane: attacks, dice, damage, undo, and the GM's corrections."""

import pytest

from rules.questions import Origin
from rules.zoids.state import HoldKind, Status
from sheets.wording import say
from tests.app.battles import fighting, fill, question, resumed, roll, select, steps, targets
from tests.app.driver import LARGE
from tests.rules.arena import Arena, pinned
from tests.sheets.play import TYPED, part, store_battle

# The cat's fang needs (8+9)/2 +1 still = 9, so a 5 does 9+4 when the wolf fails its dodge of 7.
# On the body, 6 of that is soaked and 7 come off a core of 14. The core check is passed unharmed.
HIT, AFTERMATH = "23", "45 34 22 1"
BITE = f"{HIT} {AFTERMATH}"
WHOLE, BITTEN = (6, 14), (0, 7)


def body(user):
    return part(user.battle, "wolf", "Body")


async def test_a_melee_attack_takes_at_most_four_keys(library):
    async with fighting(library, faces=BITE) as user:
        await user.press("a", "enter")
        assert user.keys <= 4
        assert user.screen.prompt is None
        assert targets(user) == {"cat.attack": 9, "wolf.dodge": 7, "wolf.core": 7}
        assert body(user) == BITTEN


async def test_quick_damage_takes_at_most_five_keys_and_the_number(library):
    # 9 on the right foreleg leaves a core of 7. Knockdown is 7 + 4 legs + 5 - 9, and a 10 fails.
    async with fighting(library, faces="22 1 55") as user:
        await select(user, "wolf")
        await user.press("d")
        await user.type("9")
        await user.press("tab", "tab", "5", "enter")
        assert user.keys <= 5
        assert user.screen.prompt is None
        assert targets(user) == {"wolf.core": 7, "wolf.knockdown": 7}
        assert part(user.battle, "wolf", "Right foreleg") == (0, 7)
        assert user.battle.units["wolf"].down


async def test_quick_damage_needs_a_number_and_rolls_the_part(library):
    async with fighting(library, faces="56") as user:
        await user.burst("d", "enter")
        assert say("problem.required") in user.text
        assert steps(user) == []
        await user.burst("5", "enter")
        assert part(user.battle, "cat", "Tail") == (3, 8)


async def test_typed_dice_and_a_wrong_die(library):
    async with fighting(library, faces="45 22 1", cat=TYPED) as user:
        await user.burst("a", "enter")
        assert "(8+9)/2" in user.text
        for wrong in ("13", "1", "3 7"):
            await user.type(wrong)
            await user.press("enter")
            assert f'2D6 cannot show "{wrong}"' in user.text
            assert question(user) == "cat.attack"
        await user.burst(":2 3", "enter", "7", "enter")
        assert body(user) == BITTEN
        rolls = [a for a in user.screen.play.entries[-1].answers if a.is_roll]
        assert [a.origin for a in rolls] == [
            Origin.TYPED,
            Origin.ROLLED,
            Origin.TYPED,
            *[Origin.ROLLED] * 2,
        ]


async def test_dice_are_switched_for_a_unit_or_for_one_roll(library):
    async with fighting(library, faces=f"{BITE} 66") as user:
        await user.burst("k", "a", "enter")
        assert question(user) == "cat.attack"
        await user.press("enter", "enter")
        assert body(user) == BITTEN
        await user.burst("k", "a", "enter")
        assert steps(user) == ["melee", "melee"]
        await user.burst("u", "a", "*", "enter")
        assert question(user) == "cat.attack"


async def test_labelled_modifiers_on_a_roll_and_on_damage(library):
    # 9+2 makes the margin 6, so 9+6-3 damage, and 6 to the core.
    async with fighting(library, faces=BITE, size=LARGE) as user:
        await user.press("a")
        await user.burst(":+2 high ground", "enter")
        assert "+2 high ground" in user.text
        await user.burst(":-3 mud", "tab", "left", "enter", "enter")
        assert targets(user)["cat.attack"] == 11
        assert body(user) == (0, 8)
        await user.press("l")
        assert "high ground" in user.text
        assert "mud" in user.text


async def test_a_modifier_on_a_waiting_roll_needs_a_number(library):
    async with fighting(library, cat=TYPED) as user:
        await user.burst("a", "enter")
        await user.burst(":-fog", "enter")
        assert say("ui.modifier_form") in user.text
        await user.press("escape")
        await user.burst(":-2 fog", "enter")
        assert "-2 fog" in user.text
        await roll(user, 8)
        assert targets(user) == {"cat.attack": 7}
        assert body(user) == WHOLE


async def test_a_refusal_changes_nothing_until_it_is_overridden(library):
    async with fighting(library, faces=BITE) as user:
        await user.press("a")
        await fill(user, weapon="Fang", distance=3)
        assert [reason.code for reason in user.screen.prompt.objections] == ["too_far"]
        await user.press("enter")
        assert say("error.override_hint") in user.text
        assert steps(user) == []
        await user.press("!")
        assert body(user) == BITTEN
        assert "overridden" in [event.kind for event in user.screen.play.entries[-1].events]


async def test_undo_and_redo_survive_a_restart(library):
    battle_id = store_battle(library)
    async with resumed(library, battle_id, f"{BITE} 56") as user:
        start = user.battle
        await user.burst("a", "enter")
        bitten = user.battle
        await user.burst("d", "5", "enter")
        damaged = user.battle
        await user.press("u")
        assert start != user.battle == bitten != damaged
    async with resumed(library, battle_id) as user:
        for key, expected in zip(
            "ruuurr", (damaged, bitten, start, start, bitten, damaged), strict=True
        ):
            await user.press(key)
            assert user.battle == expected


async def test_a_half_rolled_attack_survives_a_restart(library):
    battle_id = store_battle(library, wolf=TYPED)
    async with resumed(library, battle_id, f"{HIT} 34") as user:
        await user.burst("a", "enter")
        await roll(user, 9)
    # Were the attack rolled again, it would miss.
    async with resumed(library, battle_id, "34") as user:
        assert question(user) == "wolf.core"
        await user.press("backspace", "backspace")
        assert question(user) == "wolf.dodge"
        await user.press("u")
        assert question(user) is None
        await user.press("r")
        await roll(user, 9, 4, 1)
        assert steps(user) == ["melee"]
        assert body(user) == BITTEN


async def by_hand(user, hotkey, **values):
    await user.burst("h", hotkey)
    await fill(user, **values)
    await user.press("enter")


async def test_the_gm_sets_values_by_hand(library):
    async with fighting(library) as user:
        await by_hand(user, "p", part="Body", armor=3, core=11)
        await by_hand(user, "w", weapon="Cannon", ammo=2)
        await by_hand(user, "t", attacks_left=1)
        await by_hand(user, "v", new_value=9)
        await by_hand(user, "h", holds="Wolf")
        cat = user.battle.units["cat"]
        assert part(user.battle, "cat", "Body") == (3, 11)
        assert cat.ammo(cat.zoid.find_weapon("Cannon")) == 2
        assert cat.turn.attacks_spent == 2
        assert cat.stat("shooting_rating") == 9
        assert cat.holds(HoldKind.PIN)
        assert "PINNED" in user.text


async def test_the_gm_sets_states_by_hand(library):
    async with fighting(library) as user:
        await by_hand(user, "s", down=True, spirit_left=2)
        await by_hand(user, "f", phase="attack")
        await by_hand(user, "r", armor_wear="none")
        await by_hand(user, "b", name="Ford")
        await select(user, "wolf")
        await by_hand(user, "p", part="Head", wrecked=True)
        battle = user.battle
        assert (battle.units["cat"].down, battle.units["cat"].spirit) == (True, 2)
        assert (battle.phase, battle.rules.armor_wear) == ("attack", "none")
        assert battle.units["wolf"].status is Status.OUT
        for word in ("Ford", "DOWN", "OUT", "EJECTED"):
            assert word in user.text


async def test_an_impossible_value_cannot_be_overridden(library):
    async with fighting(library) as user:
        await user.burst("h", "v", "left")
        await fill(user, new_value=100)
        await user.burst("enter", "!")
        assert "99" in user.text
        assert steps(user) == []


async def test_units_join_and_are_removed(library):
    async with fighting(library, pinned()) as user:
        await user.press("j")
        await fill(user, zoid="Molga x2", team="red")
        await user.press("enter")
        assert [(unit.name, unit.team) for unit in user.battle.present[2:]] == [
            ("Molga 1", "red"),
            ("Molga 2", "red"),
        ]
        await by_hand(user, "x", unit="cat")
        assert user.screen.listed_units() == ["wolf", "molga-1", "molga-2"]
        assert user.screen.selected != "cat"
        assert user.battle.units["wolf"].hold is None
        await user.press("u")
        assert user.battle.units["wolf"].held_by() == "cat"


async def test_names_are_text_and_never_markup(library):
    names = {"cat": "[/]", "wolf": "[b]R[/b]"}
    async with fighting(library, faces=BITE, name="[@click=x]", names=names, cat=TYPED) as user:
        assert "[@click=x]" in user.text
        await user.press("space")
        assert "[/]" in user.text
        for keys in (["escape", "a"], ["enter"], ["5", "enter", "enter"], ["l"]):
            await user.press(*keys)
            assert "[/]" in user.text
            assert "[b]R[/b]" in user.text
        await user.press("escape")
        await by_hand(user, "n", name="[/red]")
        for key in "vx":
            await user.press(key)
            assert "[/red]" in user.text
            await user.press("escape")


async def test_an_attack_by_mouse(library):
    # The wolf's fang needs 7 +1 +1 still, so a 9 does 7: one short of the armor on the cat's tail.
    async with fighting(library, Arena("kit"), "45 66 56") as user:
        await user.click("Wolf")
        assert user.screen.selected == "wolf"
        await user.click(f"a {say('command.melee')}")
        await user.click("2 Kit")
        await user.click(say("command.confirm"))
        assert part(user.battle, "kit", "Tail") == (1, 8)
        await user.click(f"u {say('command.undo')}")
        assert steps(user) == []
        assert user.keys == 0


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_full_width_keys_and_numbers(library, language):
    async with fighting(library, faces="45 22 1", language=language, cat=TYPED) as user:
        await user.burst("\u3000", "ａ", "＋", "１", "\u3000", "高", "所", "enter", "enter")
        assert "高所" in user.text
        await user.burst("６", "enter", "７", "enter")
        assert body(user) == BITTEN
        await user.press("ｕ")
        assert body(user) == WHOLE

"""A prompt names the totals that really win. The cat attacks at 10, and the wolf dodges at 8."""

from rules.infinity.order import Order
from rules.infinity.skills import Declaration, ShortSkill
from sheets.play.access import GM, player
from tests.app.battles import fighting, question, roll
from tests.app.driver import running
from tests.rules.arena import Arena, read_action
from tests.rules.infinity.skirmish import Skirmish
from tests.sheets.play import TYPED, controlling, give

CLAW = {"do": "melee", "unit": "cat", "target": "wolf", "weapon": "Claw"}


def goals(play, unit):
    return {play.view_for(actor).question.goal for actor in (GM, player(unit))}


def test_a_dodge_has_to_match_the_attacks_margin(library):
    play = controlling(library, cat=TYPED, wolf=TYPED)
    play.submit(GM, [read_action(CLAW)])
    give(play, 6)
    target = sum(term.value for term in play.waiting.question.terms)
    assert goals(play, "wolf") == {f"needs {target - 4} or less"}
    assert play.view_for(GM).question.needs == target - 4
    play.take_back(GM)
    give(play, 2)
    assert goals(play, "wolf") == {"needs exactly 2"}


def test_in_a_contest_the_second_roll_has_a_number_and_wins_a_tie(library):
    arena = Arena().then("set-hold", "cat", target="wolf")
    play = controlling(library, arena, cat=TYPED, wolf=TYPED)
    play.submit(GM, [read_action({"do": "escape", "unit": "wolf", "force": True})])
    first = sum(term.value for term in play.waiting.question.terms)
    assert goals(play, "wolf") == {f"target {first}, and the larger margin wins"}
    give(play, first - 5)
    assert goals(play, "cat") == {"needs 8 or less"}  # Its struggle is 13.


def test_face_to_face_the_second_die_has_to_be_higher_and_a_save_higher_than_the_damage(library):
    blade = {"skill": ShortSkill.CC_ATTACK, "weapon": "Blade"}
    play = controlling(library, Skirmish(), a=TYPED, b=TYPED)
    play.submit(GM, [Order(unit="a", target="b", aro={"b": Declaration(**blade)}, **blade)])
    assert goals(play, "a") == {"the highest die up to 13 wins"}
    give(play, 7)
    assert goals(play, "b") == {"needs 8 to 13"}
    give(play, 3)
    assert goals(play, "b") == {"needs 10 or more"}  # Damage 10, and ARM 1.


async def test_the_pane_says_it_and_takes_dice_typed_through_an_ime(library):
    async with fighting(library, cat=TYPED, wolf=TYPED) as user:
        user.screen.play.submit(GM, [read_action(CLAW)])
        await roll(user, "３　３")
        assert question(user) == "wolf.dodge"
        assert "needs 3 or less" in user.text and "against a margin of 4" in user.text


async def test_the_sheet_asks_for_the_attacks_margin(library):
    async with running(library, (140, 42)) as user:
        await user.press("enter")
        await user.click("Dodge")
        await user.press("enter")
        before = user.screen.prompt.asker.remarks[-1]
        target = int(before.split()[1])
        await user.type("3")
        assert f"needs {target - 3} or less" in user.text

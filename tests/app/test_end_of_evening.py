"""After the fight: the result, upkeep, salvage and the journal."""

from contextlib import closing

import pytest

from sheets.campaign.party import party
from sheets.campaign.ready import fill_with_the_ready_campaign
from sheets.library import Library
from tests.app.battles import fill, select
from tests.app.driver import running
from tests.command import run
from tests.sheets.play import dice

START, PAY = 30_000, 6000
BILL = 9 * 150
"""Nine points of armor, at the default price."""


@pytest.fixture(autouse=True)
def ready(library):
    fill_with_the_ready_campaign(library)


def ren(library):
    return next(member for member in party(library) if member.person.name == "Ren")


async def fight_and_end(user):
    await user.burst("f", "enter", "d", "9")
    await fill(user, part="Tail")
    await user.press("enter")
    await select(user, "molga-1")
    await user.burst("h", "z", "down", "h", "q", "E")
    assert "Ren, Shield Liger Damage to 1 part 5 6000" in user.text
    await user.press("enter")


async def test_a_repair_is_paid_for_once_and_undone_with_its_money(library):
    async with running(library, random=dice()) as user:
        await fight_and_end(user)
        assert [member.person.money for member in party(library)] == [START + PAY] * 3
        await user.press("enter")
        assert "[pay 1,350]" in user.text
        await user.press("enter")
        assert (ren(library).person.money, ren(library).zoid.condition.parts) == (
            START + PAY - BILL,
            {},
        )
        await user.press("u")
        assert ren(library).person.money == START + PAY and ren(library).zoid.condition.parts
        await user.burst("r", "r", "enter", "u", "E", "enter")
    assert (ren(library).person.money, ren(library).zoid.condition.parts) == (
        START + PAY - BILL,
        {},
    )


async def test_two_windows_cannot_both_pay_for_one_repair(library, db_path):
    async with running(library, random=dice()) as first:
        await fight_and_end(first)
        with closing(Library(db_path)) as other:
            async with running(other) as second:
                await second.press("U")
                await first.press("W", "enter")
                await second.press("enter")
                assert "Shield Liger" in second.text and "Done" not in second.text
    assert ren(library).person.money == START + PAY - BILL


async def test_a_free_repair_is_a_choice(library):
    async with running(library, random=dice()) as user:
        await fight_and_end(user)
        await user.burst("W", "2", "enter")
    assert (ren(library).person.money, ren(library).zoid.condition.parts) == (START + PAY, {})


async def test_a_captured_zoid_is_kept_once(library):
    def molgas():
        return [row.name for row in library.sheets.search("molga")]

    async with running(library, random=dice()) as user:
        await fight_and_end(user)
        await user.burst("W", "tab", "2", "enter")
        assert molgas() == ["Molga 2"]
        await user.press("u")
        assert molgas() == []
        await user.burst("r", "enter", "W")
        assert "Keep Molga 1" in user.text and "Keep Molga 2" not in user.text


async def test_the_journal_has_the_result_the_pay_and_the_gms_entries(library):
    async with running(library, random=dice()) as user:
        await fight_and_end(user)
        await user.press("x")
        assert "Recap" in user.text
        await user.press("enter")
        assert (
            user.app.clipboard
            == run("export", "--battle", "Thieves at the ford", "-f", "recap").stdout
        )
        await user.burst("escape", "4")
        assert "won 6,000" in user.text and "surrenders" in user.text
        await user.burst("n", ":The [b]well", "tab", ":It is dry.", "enter", "1")
        assert "The [b]well" in user.text


async def test_the_gm_says_who_won(library):
    async with running(library) as user:
        await user.burst("f", "enter", "E", "2", "enter", "escape", "4")
        assert "lost" in user.text
    for kind in ("recap", "report-md"):
        assert "Red wins" in run("export", "--battle", "Thieves at the ford", "-f", kind).stdout

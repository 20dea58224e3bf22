"""Ending a battle, and taking that back. It costs the cat's head 5 armor, and pays 500."""

from dataclasses import replace

import pytest

from rules.zoids.gm.corrections import SetPart, SetUnit
from rules.zoids.gm.crew import ChangePilot
from rules.zoids.gm.joining import Remove
from rules.zoids.zoid import Condition, PartDamage
from sheets.battles.lineup import Pick
from sheets.forms import Asker
from sheets.play.access import GM
from sheets.play.ending import ask_ending
from tests.sheets.computers import START, end
from tests.sheets.samples import sample


@pytest.fixture
def play(home):
    return home.fight()


def by_the_form(play, **entered):
    chosen = ask_ending(Asker(entered), play)
    play.end(GM, chosen.write_back, chosen.awards, chosen.keeping)


def test_a_repair_that_was_paid_for_stays_and_the_form_remembers_the_pay(home, play):
    by_the_form(play, **{"pay#mina": "500"})
    home.repair(800)
    play.undo(GM)
    assert home.money == START - 800
    by_the_form(play)
    assert (home.lost(), home.money) == (0, START + 500 - 800)


def test_a_row_that_was_edited_is_corrected_and_never_added_again(home, play):
    end(play)
    home.edit_row(1, title="The ford")
    play.undo(GM)
    assert play.header.left_alone == ["Mina"]
    end(play, 700)
    assert [(row.title, row.money) for row in home["mina"].ledger[1:]] == [("The ford", 700)]


def test_a_pilot_in_the_bin_is_paid_and_unpaid_like_any_other(home, play):
    end(play)
    home.library.sheets.delete("mina")
    play.undo(GM)
    home.library.sheets.save(home.library.versions.binned()[0].sheet)
    assert home.money == START
    end(play)
    assert home.money == START + 500


def test_each_ending_keeps_its_own_pay_through_amending_and_undo(home, play):
    end(play)
    play.amend(GM, 2)
    play.delete_line(GM)
    play.accept(GM)
    assert (home.money, home.lost()) == (START, 0)
    end(play, 900)
    play.undo(GM)
    play.undo(GM)
    assert (play.battle.ended, home.money, home.lost()) == (True, START + 500, 5)


def test_amending_an_ended_battle_corrects_its_damage_and_keeps_its_pay(home, play):
    end(play)
    play.amend(GM, 1)
    play.edit_line(GM, SetPart(unit="test-cat", part="Head", armor=7), ())
    play.accept(GM)
    assert (home.money, home.lost()) == (START + 500, 1)


def test_a_level_and_a_repaired_part_do_not_block_undoing_the_rest(home, play):
    play.submit(GM, [SetPart(unit="test-cat", part="Tail", armor=0)])
    end(play)
    home.edit("cat", level=1, condition=Condition({"head": PartDamage(5)}))
    play.undo(GM)
    assert (home["cat"].condition, home["cat"].level) == (Condition(), 1)


def test_marks_that_the_battle_overwrote_come_back_on_undo(home, play):
    marks = Condition({"head": PartDamage(2), "tail": PartDamage(1)})
    home.edit("cat", condition=marks)
    end(play)
    assert (home.lost(), home.lost("tail")) == (5, 1)
    play.undo(GM)
    assert home["cat"].condition == marks


def test_a_pilot_who_gave_up_the_cockpit_is_paid_and_keeps_what_was_spent(home, play):
    play.submit(GM, [SetUnit(unit="test-cat", spirit_left=4)])
    play.submit(GM, [ChangePilot(unit="test-cat", pilot=replace(sample("ace"), id="ace"))])
    by_the_form(play, **{"pay#mina": "500"})
    assert (home.money, home["mina"].spirit_left) == (START + 500, 4)


def test_a_unit_that_was_removed_and_joined_again_is_paid_and_written_to(home, play):
    play.submit(GM, [Remove(unit="test-cat")])
    play.join(GM, [Pick("A", home["cat"], home["mina"])])
    play.submit(GM, [SetPart(unit=play.battle.present[-1].id, part="Head", armor=6)])
    by_the_form(play, **{"pay#mina": "500"})
    assert (home.money, home.lost()) == (START + 500, 2)

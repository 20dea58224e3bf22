"""A character's files between two computers. An ECCM costs 5,000, and a cannon 9,000."""

from dataclasses import replace
from pathlib import Path

import pytest

from rules.zoids.pilot import LedgerEntry
from sheets.campaign.changes import undo_change
from sheets.campaign.workshop import forms
from sheets.differences import sentence, summary
from sheets.files.writing import to_toml
from sheets.play.access import GM
from sheets.store.soundness import StoreError
from tests.command import run
from tests.sheets.computers import START, end


def merging(computer, *files, status=0):
    return run("import", *files, "--merge", "--db", computer.path, status=status)


@pytest.mark.parametrize("form", ["toml", "json", "csv", "xlsx"])
def test_the_work_of_both_sides_is_kept_and_a_second_import_changes_nothing(home, gm, form):
    end(gm.fight())
    gm.buy("eccm")
    gm.edit("cat", level=1)
    home.buy("blade")
    home.edit_row(0, title="Savings")
    file = gm.send(form)
    for _ in range(2):
        merging(home, file)
        assert (home.money, home["mina"].experience) == (START + 500 - 5000 - 6000, 12)
        assert (home.owns()[-2:], home["cat"].level, home.lost()) == (["Blade", "ECCM"], 1, 5)
    gm.take(home.send(form))
    assert (gm["cat"], gm["mina"]) == (home["cat"], home["mina"])


def test_the_changes_are_told_in_a_players_words(home, gm):
    end(gm.fight(), 5000)
    gm.buy("eccm", **{"price#": "0"})
    told = [phrase for key in ("cat", "mina") for phrase in summary(home[key], gm[key])]
    assert sentence(told) == "Damage to 1 part, ECCM added, pay +5,000, experience +12"


def test_corrected_pay_arrives_on_a_retitled_row(home, gm):
    end(play := gm.fight())
    home.take(gm.send())
    home.edit_row(1, title="The ford")
    play.undo(GM)
    end(play, 5000)
    home.take(gm.send())
    assert [(row.title, row.money) for row in home["mina"].ledger[1:]] == [("The ford", 5000)]


def test_what_was_sold_between_two_files_stays_sold_whichever_comes_last(home, gm):
    gm.buy("eccm")
    first = gm.send()
    gm.sell("ECCM")
    for file in (first, gm.send(), first):
        home.take(file)
    assert (home.money, "ECCM" in home.owns()) == (START - 2500, False)


def test_a_file_that_was_overtaken_in_the_post_changes_nothing(home, gm):
    end(gm.fight())
    first = gm.send()
    gm.repair(0)
    home.take(gm.send())
    assert "Nothing new for the zoid" in merging(home, first).stdout
    assert home.lost() == 0


def test_a_zoid_that_is_as_it_once_was_is_still_news(home, gm):
    end(gm.fight())
    home.take(gm.send())
    gm.repair(0)
    home.take(gm.send())
    assert home.lost() == 0


def test_files_that_cross_leave_a_base_that_has_both(home, gm):
    home.buy("eccm")
    gm.buy("ecm")
    there, here = home.send(), gm.send()
    gm.take(there)
    home.take(here)
    gm.sell("ECCM")
    home.sell("ECM")
    gm.take(home.send())
    assert (gm.money, gm["cat"].modifications) == (START - 5000, ())


def test_a_sale_on_both_sides_pays_once(home, gm):
    home.buy("eccm")
    gm.take(home.send())
    for computer in (home, gm):
        computer.sell("ECCM")
    home.take(gm.send())
    assert home.money == START - 2500


@pytest.mark.parametrize(("theirs", "money", "owned"), [(True, -2500, 0), (False, -5000, 1)])
def test_an_item_and_its_price_share_one_fate_in_a_conflict(home, gm, theirs, money, owned):
    home.buy("eccm")
    gm.take(home.send())
    home.with_piece(forms.move_form, "ECCM")
    gm.sell("ECCM")
    assert len(home.take(gm.send(), theirs)) == 1
    assert (home.money, home.owns("wolf").count("ECCM")) == (START + money, owned)


def test_a_conflict_in_the_shell_is_named_and_stores_nothing(home, gm):
    gm.buy("eccm")
    gm.edit("mina", dodge=9)
    home.edit("mina", dodge=8)
    assert "Mina: Dodge: 8 here, 9 in the file" in merging(home, gm.send(), status=1).stderr
    assert (home.money, "ECCM" in home.owns()) == (START, False)


def test_a_spreadsheet_that_was_exported_and_edited_twice(home):
    file = home.send("csv")
    text = file.read_text(encoding="utf-8-sig").replace("Start", "Savings")
    home.buy("eccm")
    for pay, status in ((700, 0), (700, 0), (800, 1)):
        file.write_text(f"{text}Mina,Escort,2026-03-01,,0,{pay},,\n")
        merging(home, file, status=status)
        assert (home.money, home["mina"].ledger[0].title) == (START - 5000 + 700, "Savings")


def test_a_merge_is_undone_on_both_sheets_and_can_be_made_again(home, gm):
    gm.buy("eccm")
    home.take(file := gm.send())
    home.buy("blade")
    undo_change(home.library, home.library.versions.of("cat")[1].until)
    assert (home.money, home.owns()[-1], home["cat"].modifications) == (START - 6000, "Blade", ())
    home.take(file)
    assert (home.money, home.owns()[-1]) == (START - 11_000, "ECCM")


def test_a_file_with_no_base_gives_its_damage_and_new_rows_and_lists_the_rest(home, gm):
    end(gm.fight())
    home.edit("cat", mobility=9)
    home.buy("eccm")
    Path("old.toml").write_text(to_toml([gm["cat"], gm["mina"]]))
    said = run("import", "old.toml", "--damage-only", "--db", home.path).stdout
    assert "Raid (pay +500, experience +12): added" in said and "9 here, 6 in the file" in said
    assert (home.lost(), home.money, home["cat"].mobility) == (5, START - 4500, 9)


@pytest.mark.parametrize("change", [lambda gm: gm.buy("eccm"), lambda gm: gm.edit_row(0, money=5)])
def test_with_no_base_a_difference_in_money_is_never_passed_over(home, gm, change):
    change(gm)
    Path("old.toml").write_text(to_toml([gm["cat"], gm["mina"]]))
    merging(home, "old.toml", status=1)
    assert (home.money, "ECCM" in home.owns()) == (START, False)


def test_a_row_with_no_id_is_known_again_after_it_was_retitled(home):
    Path("old.toml").write_text(
        to_toml([replace(home["mina"], ledger=(LedgerEntry("2026-01-01", "Start", money=START),))])
    )
    home.edit_row(0, title="Savings")
    merging(home, "old.toml")
    assert home.money == START


def test_secret_notes_survive_a_merge_and_are_in_no_fingerprint(home, gm):
    plain = home.send().read_text()
    home.edit("mina", secret_notes="A spy")
    assert home.send().read_text() == plain
    gm.edit("mina", dodge=9, secret_notes="Knows too much")
    home.take(gm.send())
    said = merging(home, gm.send(with_secrets=True), status=1).stderr
    assert home["mina"].secret_notes == "A spy" and "spy" not in said and "Knows" not in said


def test_a_units_file_has_what_was_bought_since_the_battle(home, gm):
    end(gm.fight())
    gm.buy("eccm")
    run("export", "test-cat", "--battle", "Raid", "-f", "toml", "-o", "unit.toml", "--db", gm.path)
    merging(home, "unit.toml")
    assert (home.money, home.owns()[-1], home.lost()) == (START - 4500, "ECCM", 5)


def test_damage_that_only_a_units_file_has_comes_back_to_the_gm(home, gm):
    gm.fight()
    run("export", "test-cat", "--battle", "Raid", "-f", "toml", "-o", "unit.toml", "--db", gm.path)
    merging(home, "unit.toml")
    gm.take(home.send())
    assert gm.lost() == 5


def test_a_database_that_cannot_be_written_still_exports(home, gm):
    gm.buy("eccm")
    gm.library.database.damage = StoreError("read_only", file=gm.path)
    home.take(gm.send())
    assert home.owns()[-1] == "ECCM"

"""An item and its price, when a file holds only some of a character's sheets."""

from contextlib import closing
from dataclasses import replace

import pytest

from sheets.campaign.workshop import forms
from sheets.differences import conflict_words
from tests.sheets.computers import START, Computer

PRICE, SOLD_FOR = 5000, 2500


@pytest.fixture
def both(tmp_path, empty_database):
    home, gm = (Computer(tmp_path / name, empty_database) for name in "ab")
    with closing(home.library), closing(gm.library):
        home.make_the_character()
        home.buy("eccm")
        gm.take(home.send())
        yield home, gm


def owners(computer, *keys):
    return [key for key in keys if computer[key].find_modification("ECCM")]


@pytest.mark.parametrize(
    ("theirs", "owning", "money"), [(True, [], SOLD_FOR), (False, ["wolf"], 0)]
)
def test_an_item_moved_to_a_zoid_that_the_file_lacks_goes_with_its_sale(
    both, theirs, owning, money
):
    home, gm = both
    home.library.sheets.save(replace(home["cat"], id="twin", name="Twin"))
    home.with_piece(forms.move_form, "ECCM", zoid=home["wolf"].name)
    assert owners(home, "cat", "wolf") == ["wolf"]
    gm.sell("ECCM")
    (conflict,) = home.take(gm.send(keys=("cat", "mina")), theirs)
    place, here, there = conflict_words(conflict)
    assert home["wolf"].name in place and here != there
    assert owners(home, "cat", "wolf", "twin") == [*owning, "twin"]
    assert home["mina"].money == START - PRICE + money


def test_a_move_that_the_other_side_left_alone_stands(both):
    home, gm = both
    home.with_piece(forms.move_form, "ECCM", zoid=home["wolf"].name)
    home.take(gm.send(keys=("cat", "mina")))
    assert owners(home, "cat", "wolf") == ["wolf"]


@pytest.mark.parametrize("order", [("cat", "mina"), ("mina", "cat")])
def test_a_zoid_and_its_pilot_sent_apart_add_up(both, order):
    home, gm = both
    home.sell("ECCM")
    for key in order:
        gm.take(home.send(keys=(key,)))
    assert (owners(gm, "cat"), gm["mina"].money) == ([], START - PRICE + SOLD_FOR)

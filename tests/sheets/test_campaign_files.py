"""Modifications and the campaign in files, exports and the end of a battle."""

import json
import tomllib
from dataclasses import replace

import pytest

from rules.zoids.gm.corrections import SetEquipment
from rules.zoids.gm.quick_damage import QuickDamage
from rules.zoids.pilot import LedgerEntry
from sheets.battles.lineup import Pick
from sheets.battles.session import Session
from sheets.campaign.encounter import Encounter, start_battle
from sheets.campaign.inbox import look_at
from sheets.campaign.ledger import with_entry
from sheets.campaign.workshop import refit
from sheets.campaign.workshop.catalogue import (
    CatalogueSource,
    catalogue,
    catalogue_text,
    groups_items,
    keep,
)
from sheets.differences import differences
from sheets.exports.battle import battle_script
from sheets.exports.formats import FORMATS
from sheets.exports.layout.document import leaves_of
from sheets.exports.pages import Options, Page
from sheets.files.rule_sets import rules_from
from sheets.files.sheet_reader import read_sheets
from sheets.files.starters import find_starter, own_copy
from sheets.files.writing import plain
from sheets.problems import InputError
from sheets.scripts.player import play
from sheets.scripts.reader import read_script
from sheets.store.write_back import Ending
from tests.sheets.samples import sample

SECRET = "zzsecretzz"


def text_of(name, *pages):
    return FORMATS[name].content(pages).decode()


def hayate():
    mina = replace(find_starter("Mina"), secret_notes=SECRET)
    return Page(find_starter("Hayate"), mina, with_pilot=True)


def test_a_price_in_a_rule_set_leaves_the_others_as_they_were():
    rules = rules_from({"prices": {"ecm": {"price": 1}}})
    assert (rules.prices["ecm"].points, rules.prices["eccm"].price) == (4, 5000)


@pytest.mark.parametrize(
    ("modification", "named"),
    [
        ({"changes": {"sensers": 1}}, '"sensers". Did you mean "sensors"'),
        ({"changes": {"armor": 1}, "part": "Wing"}, 'No part is called "Wing"'),
        ({"changes": {"power": 1}, "weapon": "Laser"}, 'No weapon is called "Laser"'),
        ({"changes": {"power": 1}}, '"power" is a weapon'),
        ({"changes": {"sensors": 0.5}}, 'sensors: "0.5" is not a whole number'),
        ({"weight": 1.25}, '"1.25" is not a number with at most one decimal'),
    ],
)
def test_a_bad_modification_is_named(modification, named):
    with pytest.raises(InputError, match=named):
        read_sheets({**plain(sample("cat")), "modifications": [{"name": "X", **modification}]})


@pytest.mark.parametrize("weight", ["1/0", "one", "1e99999", [1], True])
def test_a_bad_weight_in_a_formula_is_named(weight):
    with pytest.raises(InputError, match=r"formulas\.shooting\.sensors: .* is not a weight"):
        rules_from({"formulas": {"shooting": {"sensors": weight}}})


def test_files_as_people_write_them():
    (pilot, zoid), _ = read_sheets(
        tomllib.loads("""
        [[sheets]]
        kind = "pilot"
        name = "Bo"
        profile = { age = 17 }
        ledger = [{ date = 2026-12-25, money = "30,000" }, { money = -400, experience = 2 }]
        [[sheets]]
        kind = "zoid"
        name = "Cub"
        parts = [{ name = "Body" }]
        modifications = [{ name = "Kit", changes = "索敵能力＋１、Mobility -1", weight = "1,5" }]
        """)
    )
    assert (pilot.ledger[0].date, pilot.money, pilot.experience) == ("2026-12-25", 29_600, 2)
    assert pilot.profile == {"age": "17"}
    (kit,) = zoid.modifications
    assert (kit.changes, kit.weight) == ({"sensors": 1, "mobility": -1}, 1.5)


@pytest.mark.parametrize("name", ["md", "text", "html"])
def test_a_record_shows_the_modifications_and_the_running_balance(name):
    text = text_of(name, hayate())
    shown = "Fire control", "Changed from stock", "repair yard", "21,000", "25,000", "10/22"
    assert [words for words in shown if words not in text] == []


def test_a_pilot_with_a_history_has_a_page_and_ccfolia_has_the_modified_numbers():
    assert [leaf.title for leaf in leaves_of([hayate()], Options())] == ["Hayate", "Mina"]
    params = json.loads(text_of("ccfolia", hayate()))["data"]["params"]
    assert {"label": "Shooting", "value": str(8 + 2)} in params


def test_differences_name_the_rows():
    zoid, mina = find_starter("Hayate"), find_starter("Mina")
    assert differences(zoid, refit.removed(zoid, zoid.modifications[0])) == [
        "Modifications / Fire control: removed"
    ]
    paid = replace(mina, ledger=(*mina.ledger, LedgerEntry("May", "Raid", money=500)), level=2)
    assert differences(mina, paid) == ["Level: 1 -> 2", "Ledger / May Raid (pay +500): added"]


@pytest.fixture
def fought(library):
    mina = library.sheets.save(replace(own_copy(hayate().pilot), player="Aki")).sheet
    zoid = library.sheets.save(replace(own_copy(hayate().sheet), pilot_id=mina.id)).sheet
    picks = Pick("A", zoid, mina), Pick("B", sample("wolf"), sample("rookie"))
    session = Session(library.battles, start_battle(library, Encounter("Ford", picks)).id)
    session.start(QuickDamage(unit="hayate", amount=10, part="Head"))
    session.start(SetEquipment(unit="hayate", equipment="Sights", destroyed=True))
    return session, zoid, mina


def test_a_purchase_never_blocks_undoing_the_end(library, fought):
    session, zoid, mina = fought
    session.end(Ending([zoid.id], {mina.id: LedgerEntry("", "Ford", "", 3, 1000)}))
    assert (library.get(mina.id).money, library.get(mina.id).experience) == (26_000, 9)
    assert library.get(zoid.id).condition.parts["head"].armor_lost == 10
    stored, pilot = library.sheets.get(zoid.id), library.sheets.get(mina.id)
    library.sheets.save(refit.added(stored.sheet, zoid.weapons[0]), stored.revision)
    library.sheets.save(with_entry(pilot.sheet, "Fangs", -700, "fangs"), pilot.revision)
    session.undo()
    assert not session.header.left_alone
    assert (library.get(zoid.id).condition, len(library.get(zoid.id).weapons)) == (
        zoid.condition,
        4,
    )
    assert (library.get(mina.id).money, library.get(mina.id).experience) == (24_300, 6)
    session.redo()
    assert library.get(mina.id).money == 25_300


def test_a_battles_script_plays_to_the_same_state_and_keeps_no_secret(library, fought, tmp_path):
    session, _, _ = fought
    text = battle_script(library.battles, session.header)
    assert SECRET not in text
    *_, last = play(read_script(tomllib.loads(text), tmp_path / "x.toml", library.find))
    assert last.done.state.units["hayate"].zoid == session.state.units["hayate"].zoid
    assert Session(library.battles, session.header.id).state == session.state


def test_the_catalogue_says_whose_each_item_is_and_travels_as_one_file(library, tmp_path):
    origins = [item.origin for item in catalogue(library)]
    assert (origins.count(CatalogueSource.BOOK), origins.count(CatalogueSource.OURS)) == (7, 12)
    zoid = find_starter("Hayate")
    assert keep(library, [zoid.weapons[2], zoid.modifications[3], zoid.modifications[3]]) == 2
    (path := tmp_path / "shop.toml").write_text(catalogue_text(library))
    kept = groups_items(library)
    library.documents.delete(kept[0].key)
    assert look_at(library, path).stored().reports == ["The catalogue has 2 items: 1 added."]
    assert [item.piece for item in groups_items(library)] == [item.piece for item in kept]

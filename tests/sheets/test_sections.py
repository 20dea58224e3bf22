"""Every field of every sheet has its section, and its place in the store."""

from dataclasses import replace

import pytest
from sqlalchemy import inspect

from rules.zoids.zoid import Part, PartKind
from sheets.battles.anatomy import part_columns
from sheets.exports.layout.zoid import zoid_leaf
from sheets.files.reading import hints_of
from sheets.files.rule_sets import default_rules
from sheets.kinds import KINDS
from sheets.record.sections import SECTIONS
from sheets.store.tables import SHEET_ROWS
from tests.sheets.samples import sample

SET_BY_THE_APP = {"id", "condition", "pilot_id", "own_kind", "picture"}
IN_ANOTHERS_TABLE = {"abilities", "gear"}


def lists(kind):
    return {own.key: own.mapper.class_ for own in inspect(SHEET_ROWS[kind]).relationships}


def row_fields(kind, key):
    return set(hints_of(hints_of(KINDS[kind])[key].__args__[0]))


@pytest.mark.parametrize("kind", KINDS)
def test_every_field_is_in_a_section(kind):
    placed = {key for section in SECTIONS[kind] for key in section.fields or (section.name,)}
    assert set(hints_of(KINDS[kind])) - placed <= SET_BY_THE_APP | IN_ANOTHERS_TABLE
    for section in SECTIONS[kind]:
        if section.name in lists(kind):
            assert row_fields(kind, section.name) - set(section.columns) <= SET_BY_THE_APP


@pytest.mark.parametrize("kind", KINDS)
def test_every_field_has_a_column_or_a_table(kind):
    assert set(hints_of(KINDS[kind])) <= {*SHEET_ROWS[kind].model_fields, *lists(kind)}
    for key, table in lists(kind).items():
        assert row_fields(kind, key) <= set(table.model_fields)


def test_a_limb_with_no_side_is_drawn_in_the_centre():
    cat = sample("cat")
    cat = replace(cat, parts=(*cat.parts, Part("Trunk", PartKind.ARM, id="trunk")))
    assert [part.name for part in part_columns(cat)[1]] == ["Head", "Body", "Trunk", "Tail"]
    (body,) = zoid_leaf(default_rules(), cat, None, with_pilot=False).sections[1].main.pieces
    assert ([plate.name for plate in body.tail], len(body.limbs)) == (["Trunk", "Tail"], 2)

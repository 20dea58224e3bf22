"""The laws of the merge, over random edits of one zoid and its pilot."""

from dataclasses import replace

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.zoids.modification import Modification
from rules.zoids.pilot import LedgerEntry, Pilot
from rules.zoids.zoid import PartDamage, Weapon
from sheets.cells import cells_of
from sheets.differences import changed_values
from sheets.ids import with_row_ids
from sheets.merging import ABSENT, Copies, keep_mine, merge, merge_all, take_theirs
from tests.sheets import strategies
from tests.sheets.samples import sample

ZOID = replace(sample("cat"), id="cat")
ROWS = tuple(LedgerEntry(f"2026-01-0{n}", "Job", money=n, id=f"job{n}") for n in range(1, 5))
PILOT = Pilot("Mina", "mina", ledger=ROWS, gear=("Rope",), skills={"Cook": 7})
small = st.integers(1, 3)


@st.composite
def rows_edited(draw, rows, new, **changes):
    kept = [
        replace(row, **draw(st.fixed_dictionaries({}, optional=changes))) if how == "edit" else row
        for row in rows
        if (how := draw(st.sampled_from(["keep"] * 6 + ["edit", "drop"]))) != "drop"
    ]
    kept = draw(st.permutations(kept)) if draw(st.integers(0, 7)) == 7 else kept
    for number in draw(st.lists(small, max_size=2, unique=True)):
        kept.insert(draw(st.integers(0, len(kept))), new(number))
    return tuple(kept)


@st.composite
def edits(draw):
    def some(**fields):
        return draw(st.fixed_dictionaries({}, optional=fields))

    def gun(number):
        return Weapon(f"Gun {number}", part="Body", id=f"gun{number}")

    def row(number):
        return LedgerEntry(f"2026-02-0{number}", "New", money=number, id=f"new{number}")

    harm = draw(st.dictionaries(st.sampled_from(["head", "tail"]), st.builds(PartDamage, small)))
    zoid = replace(
        ZOID,
        weapons=draw(rows_edited(ZOID.weapons, gun, power=small, stowed=st.booleans())),
        condition=replace(ZOID.condition, parts=harm),
        **some(mobility=small, level=small),
    )
    pilot = replace(
        PILOT,
        ledger=draw(rows_edited(ROWS, row, title=st.sampled_from("AB"), money=small)),
        **some(
            gear=st.lists(st.sampled_from(["Rope", "Map", "Flare"]), unique=True).map(tuple),
            skills=st.dictionaries(st.sampled_from(["Cook", "Swim"]), small),
        ),
    )
    return zoid, pilot


def merged(mine, theirs, settle=keep_mine):
    return merge_all(list(map(Copies, (ZOID, PILOT), mine, theirs)), settle)


def value_at(cells, path):
    for key in path:
        cells = cells.get(key, ABSENT) if isinstance(cells, dict) else ABSENT
    return cells


@settings(max_examples=150)
@given(edits(), edits())
def test_nothing_changed_on_one_side_is_lost_except_in_a_conflict(mine, theirs):
    sheets, conflicts = merged(mine, theirs)
    for base, result, *sides in zip((ZOID, PILOT), sheets, mine, theirs, strict=True):
        disputed = [conflict.path for conflict in conflicts if conflict.copies.base == base]
        for side in sides:
            for path, _, new in changed_values(cells_of(base), cells_of(side)):
                if path != ("gear",) and not any(path[: len(own)] == own for own in disputed):
                    assert value_at(cells_of(result), path) == new
    assert {*mine[1].gear, *theirs[1].gear} - {"Rope"} <= {*sheets[1].gear}


@settings(max_examples=150)
@given(edits(), edits())
def test_both_directions_agree(mine, theirs):
    here, there = merged(mine, theirs, keep_mine), merged(theirs, mine, take_theirs)
    assert here.sheets == there.sheets
    assert {c.key for c in here.conflicts} == {c.key for c in there.conflicts}


@settings(max_examples=150)
@given(edits(), edits())
def test_merging_twice_changes_nothing(mine, theirs):
    once, conflicts = merged(mine, theirs)
    assume(not conflicts)
    twice = merged(once, theirs)
    assert not twice.conflicts
    assert list(map(cells_of, twice.sheets)) == list(map(cells_of, once))
    assert list(map(merge, theirs, once, theirs)) == once


@given(strategies.sheets)
def test_a_sheet_that_nobody_changed_comes_through_whole(sheet):
    assert merge(sheet, sheet, sheet) == merge(None, sheet, sheet) == with_row_ids(sheet)


def test_a_row_deleted_on_one_side_and_changed_on_the_other_is_a_conflict():
    mine = replace(PILOT, ledger=ROWS[1:])
    theirs = replace(PILOT, ledger=(replace(ROWS[0], money=9), *ROWS[1:]))
    (conflict,) = merge_all([Copies(PILOT, mine, theirs)]).conflicts
    assert (conflict.path, conflict.mine) == (("ledger", "job1"), ABSENT)


def test_what_is_mounted_follows_a_part_or_a_weapon_that_the_other_side_renamed():
    gun = ZOID.weapons[-1]
    mine = replace(ZOID, weapons=(*ZOID.weapons[:-1], replace(gun, name="Bertha")))
    theirs = replace(ZOID, modifications=(Modification("Sights", weapon=gun.name, id="s"),))
    assert merge(ZOID, mine, theirs).modifications[0].weapon == "Bertha"


def test_two_new_weapons_of_one_name_are_told_apart():
    mine, theirs = (replace(ZOID, weapons=(Weapon("Gun", part="Body", id=key),)) for key in "ab")
    assert [weapon.name for weapon in merge(ZOID, mine, theirs).weapons] == ["Gun", "Gun 2"]

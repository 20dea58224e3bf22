import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlmodel import SQLModel

from rules.zoids.pilot import Pilot
from sheets.library import Library
from sheets.store.sheet_store import Stored
from sheets.store.soundness import REVISIONS, ConflictError, StoreError, stored_revision
from tests.sheets.freeze import FROZEN
from tests.sheets.samples import sample


def ask(library, query):
    with library.database.reading() as session:
        return session.connection().execute(text(query)).scalar()


def test_the_migrations_give_the_schema_of_the_tables(library, db_path):
    with library.database.reading() as session:
        options = {"compare_type": True}
        context = MigrationContext.configure(session.connection(), opts=options)
        assert compare_metadata(context, SQLModel.metadata) == []
    assert stored_revision(db_path) == REVISIONS[-1]


def test_writes_are_durable_and_foreign_keys_are_on(library):
    pragmas = ("journal_mode", "synchronous", "foreign_keys")
    assert [ask(library, f"PRAGMA {name}") for name in pragmas] == ["wal", 2, 1]


def test_deleting_a_zoid_deletes_its_parts_and_weapons(library):
    library.sheets.delete(library.sheets.save(sample("cat")).sheet.id)
    assert [ask(library, f"SELECT count(*) FROM {table}") for table in ("part", "weapon")] == [0, 0]


def test_a_save_from_a_stale_copy_is_refused(library, db_path):
    stored = library.sheets.save(Pilot("Mina"))
    with closing(Library(db_path)) as other:
        other.sheets.save(replace(stored.sheet, dodge=9), stored.revision)
    with pytest.raises(ConflictError, match="Mina"):
        library.sheets.save(replace(stored.sheet, dodge=3), stored.revision)
    assert library.get(stored.sheet.id).dodge == 9


def test_a_save_does_not_bring_back_a_deleted_sheet(library):
    stored = library.sheets.save(Pilot("Mina"))
    library.sheets.delete(stored.sheet.id)
    with pytest.raises(ConflictError):
        library.sheets.save(stored.sheet, stored.revision)


def test_one_conflict_keeps_the_whole_batch_out(library):
    stored = library.sheets.save(Pilot("Mina"))
    with pytest.raises(ConflictError):
        library.sheets.save_all([Stored(Pilot("Bit"), 0), Stored(stored.sheet, 0)])
    assert [listed.name for listed in library.sheets.search()] == ["Mina"]


def test_search_ignores_case_and_width_and_has_no_wildcards(library):
    for name in ("Mina", "100%"):
        library.sheets.save(Pilot(name))
    assert [listed.name for listed in library.sheets.search("ＭＩＮ")] == ["Mina"]
    assert [listed.name for listed in library.sheets.search("%")] == ["100%"]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE recipes (name)", "another program"),
        (
            "CREATE TABLE zoid (id); CREATE TABLE alembic_version (version_num);"
            "INSERT INTO alembic_version VALUES ('9999')",
            "newer",
        ),
    ],
)
def test_a_database_that_is_not_ours_to_open_is_left_untouched(db_path, script, cause):
    with closing(sqlite3.connect(db_path)) as link:
        link.executescript(script)
    before = db_path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        Library(db_path)
    assert db_path.read_bytes() == before


def found(library, query):
    return [listed.name for listed in library.sheets.search(query)]


@pytest.mark.parametrize(
    ("name", "query"),
    [
        ("Zoë Müller", "zoe muller"),
        ("Rene", "RENÉ"),
        ("Bjørn", "bjorn"),
        ("ライガー", "らいがー"),
        ("みな", "ﾐﾅ"),
    ],
)
def test_search_ignores_accents_and_the_kind_of_kana(library, name, query):
    library.sheets.save(Pilot(name))
    assert found(library, query) == [name]


def test_a_voiced_kana_is_another_letter(library):
    library.sheets.save(Pilot("バン"))
    assert found(library, "はん") == []


def test_a_zoid_is_found_by_its_pilot_and_player_as_they_are_now(library):
    mina = library.sheets.save(Pilot("Mina", player="Aki"))
    library.sheets.save(replace(sample("cat"), name="By id", pilot="Mina", pilot_id=mina.sheet.id))
    library.sheets.save(replace(sample("cat"), name="By name", pilot="Mina"))
    assert found(library, "aki") == found(library, "mina") == ["By id", "By name", "Mina"]
    assert found(library, "pilot") == ["Mina"]
    library.sheets.save(replace(mina.sheet, name="Rin", player="Ben"), mina.revision)
    assert (found(library, "ben zoid"), found(library, "mina")) == (["By id", "By name"], [])


def test_numbers_sort_by_their_value(library):
    names = ["Unit 2", "unit ９", "Unit 10", "Unit 010b", "Unit A"]
    for name in reversed(names):
        library.sheets.save(Pilot(name))
    assert found(library, "") == names


@pytest.mark.parametrize("module", ["fts5", "missing"])
def test_the_full_text_index_goes_even_where_sqlite_lacks_its_module(db_path, module):
    shutil.copyfile(FROZEN / "0007.db", db_path)
    with closing(sqlite3.connect(db_path)) as link, link:
        link.execute("PRAGMA writable_schema = ON")
        link.execute("UPDATE sqlite_master SET sql = replace(sql, 'fts5', ?)", [module])
    with closing(Library(db_path)) as library:
        assert found(library, "cat") == ["Test Cat"]
        assert ask(library, "SELECT count(*) FROM sqlite_master WHERE name LIKE 'gram%'") == 0
        assert ask(library, "PRAGMA integrity_check") == "ok"


def test_a_transaction_inside_another_is_part_of_it(library):
    with pytest.raises(ConflictError), library.database.writing():
        library.settings.set("theme", "x")
        library.sheets.save(Pilot("Mina", "mina"), revision=3)
    assert library.settings.get("theme") is None


def test_what_a_killed_backup_left_is_swept_away(library):
    folder = library.database.backups.make("by-hand").parent
    old, fresh = (folder / f".{digit * 32}.part" for digit in "01")
    for scratch in (old, fresh):
        scratch.touch()
    os.utime(old, (0, 0))
    library.database.back_up_if_due()
    assert (old.exists(), fresh.exists()) == (False, True)

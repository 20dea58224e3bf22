"""Large databases, each built once in a run."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from benchmarks.baseline_bot import baseline_action
from benchmarks.battles import ENEMIES, PLAYERS, battle_of
from benchmarks.scratch import scratch
from rules.engine import Done, resolve
from rules.questions import Choice, assume
from rules.zoids.ruleset import ArmorWear
from rules.zoids.state import Unit
from rules.zoids.zoid import Part, PartKind, Side, Weapon, Zoid
from sheets.battles.dice import throw
from sheets.files.starters import starters_matching
from sheets.library import Library
from sheets.store.sheet_store import Stored

_WRITTEN = 500
"""How many sheets go through the store. The rest are copied in SQL, for speed."""


def copy_of(path: Path) -> Path:
    return Path(shutil.copy(path, scratch(f"{Random().getrandbits(40)}.db")))


@cache
def with_sheets(count: int) -> Path:
    path = scratch(f"sheets-{count}.db")
    starters = [sheet for sheet in starters_matching("") if sheet.kind != "trooper"]
    with closing(Library(path)) as library:
        models = (starters[n % len(starters)] for n in range(min(count, _WRITTEN)))
        sheets = [replace(sheet, id="", name=f"{sheet.name} {n}") for n, sheet in enumerate(models)]
        library.sheets.save_all([Stored(sheet, 0) for sheet in sheets])
    with closing(sqlite3.connect(path)) as link, link:
        for table in ("pilot", "zoid", "part", "weapon"):
            columns = [row[1] for row in link.execute(f"PRAGMA table_info({table})")]
            own = (
                ("zoid_id",) if "zoid_id" in columns else ("id", "name", "folded_name", "sort_name")
            )
            values = ", ".join(f"{c} || '-' || :n" if c in own else f'"{c}"' for c in columns)
            (last,) = link.execute(f"SELECT max(rowid) FROM {table}").fetchone()
            copy = f"INSERT INTO {table} SELECT {values} FROM {table} WHERE rowid <= :last"
            link.executemany(copy, ({"n": n, "last": last} for n in range(1, count // _WRITTEN)))
    return path


@cache
def with_a_huge_zoid() -> Path:
    legs = [Part(f"Leg {n}", PartKind.LEG, list(Side)[n % 2], id=f"leg-{n}") for n in range(69)]
    guns = [Weapon(f"Gun {n}", part=legs[n].name, id=f"gun-{n}") for n in range(50)]
    zoid = Zoid("Huge", parts=(Part("Body", PartKind.BODY, id="body"), *legs), weapons=tuple(guns))
    with closing(Library(path := scratch("huge.db"))) as library:
        library.sheets.save(zoid)
    return path


def _unbreakable(unit: Unit) -> Unit:
    parts = tuple(replace(part, armor=999) for part in unit.zoid.parts)
    return replace(unit, zoid=replace(unit.zoid, parts=parts))


@cache
def with_a_long_battle(actions: int) -> Path:
    """A database with a long bot-played battle: six against six, armored so that none falls."""
    setup = battle_of((*PLAYERS, "Godos", "Godos"), ENEMIES, "ford")
    setup = replace(setup, units={key: _unbreakable(unit) for key, unit in setup.units.items()})
    setup = replace(setup, rules=replace(setup.rules, armor_wear=ArmorWear.ONE_PER_HIT))
    # The baseline, so that the battle is always the same, and nobody gives it up.
    battle, random, played = setup, Random(1), []
    while len(played) < actions:
        action = baseline_action(battle)
        done = resolve(
            battle, action, lambda q: assume(q) if isinstance(q, Choice) else throw(q, random)
        )
        assert isinstance(done, Done)
        played.append((action, done))
        battle = done.state
    assert len(battle.in_action) == 12
    with closing(Library(path := scratch(f"battle-{actions}.db"))) as library:
        library.battles.create("Long", setup, played=played)
    return path

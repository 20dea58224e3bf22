"""Hypothesis strategies for valid sheets, as the reader would give them."""

from typing import Annotated, get_args, get_origin

from hypothesis import strategies as st

from rules.bounds import Bounds
from rules.infinity.trooper import Armament, Reach, Trooper, TrooperCondition
from rules.zoids.modification import WEAPON_NUMBERS, EquipmentWear, Modification, ModificationKind
from rules.zoids.pilot import Ability, Fate, LedgerEntry, Pilot, PilotCondition
from rules.zoids.zoid import (
    STATS,
    Condition,
    Part,
    PartDamage,
    PartKind,
    Side,
    Size,
    Tag,
    Trait,
    Weapon,
    WeaponKind,
    WeaponWear,
    Zoid,
)
from sheets.files.reading import hints_of
from sheets.text import clean_line, clean_prose

AWKWARD = (
    "[/]",
    "[R]",
    "12",
    "0",
    "none",
    "Total",
    "secret",
    "-",
    "a|b",
    '"""',
    "'''",
    "\\",
    "<b>",
    "ゴジュラス Ｍｋ２",
)

_CELL_LIKE = ("=1", "'", "'-", "@", "4-4", "1e5", "TRUE", "null", ";", ",", ":", "Name", "_x0041_")

_pieces = st.sampled_from((*AWKWARD, *_CELL_LIKE, "\n", "\u00a0", "#", "```")) | st.text(max_size=6)
_raw_text = st.lists(_pieces, max_size=3).map("".join)
lines = _raw_text.map(clean_line)
names = lines.map(lambda line: line or "Nameless")
prose = _raw_text.map(clean_prose)
ids = st.text("0123456789abcdef", min_size=12, max_size=12)

_scalars = (
    prose
    | st.booleans()
    | st.integers(-(2**63), 2**63 - 1)
    | st.floats(allow_nan=False, allow_infinity=False)
)
_own_values = st.recursive(
    _scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=3),
    max_leaves=4,
)
extras = st.dictionaries(names, _own_values, max_size=3)


def _numbers(cls):
    """A strategy for each number of the class, over all that its bounds allow."""
    return {
        name: st.integers(bounds.low, bounds.high)
        for name, hint in hints_of(cls).items()
        if get_origin(hint) is Annotated and isinstance(bounds := get_args(hint)[1], Bounds)
    }


def _some(values):
    return st.lists(st.sampled_from(list(values)), unique=True).map(tuple)


weights = st.integers(0, 9990).map(lambda n: n / 10 if n % 10 else n // 10)
_abilities = st.builds(Ability, name=names, notes=prose, **_numbers(Ability))
_dates = lines | st.just("2026-12-25")
_ledger = st.builds(
    LedgerEntry, date=_dates, title=lines, gm=lines, notes=prose, **_numbers(LedgerEntry)
)

pilots = st.builds(
    Pilot,
    name=names,
    id=ids,
    player=lines,
    skills=st.dictionaries(names, st.integers(0, 99), max_size=3),
    gear=st.lists(names, max_size=3).map(tuple),
    notes=prose,
    extra=extras,
    condition=st.builds(PilotCondition, st.integers(0, 999), st.sampled_from(Fate)),
    points=st.none() | st.integers(-99, 99),
    profile=st.dictionaries(names | st.just("age"), prose.filter(bool), max_size=2),
    secret_notes=prose,
    abilities=st.lists(_abilities, max_size=2).map(tuple),
    ledger=st.lists(_ledger, max_size=2).map(tuple),
    **_numbers(Pilot),
)


def _parts(name, number):
    return st.builds(
        Part,
        name=st.just(name),
        id=st.just(f"part-{number}"),
        kind=st.sampled_from(PartKind) if number else st.just(PartKind.BODY),
        side=st.none() | st.sampled_from(Side),
        **_numbers(Part),
    )


def _weapons(name, number, part_names):
    return st.builds(
        Weapon,
        name=st.just(name),
        id=st.sampled_from([f"weapon-{number}", f"m{number}"]),
        kind=st.sampled_from(WeaponKind),
        part=st.sampled_from(part_names),
        arcs=_some(range(1, 7)),
        range=st.none() | st.integers(0, 999),
        ammo=st.none() | st.integers(0, 9999),
        tags=_some(Tag),
        stowed=st.booleans(),
        notes=prose,
        **_numbers(Weapon) | {"weight": weights},
    )


def _modifications(number, part_names, weapon):
    numbers = [*STATS, "armor", "g_tolerance", *(WEAPON_NUMBERS if weapon else ())]
    return st.builds(
        Modification,
        name=names,
        id=st.just(f"modification-{number}"),
        kind=st.sampled_from(ModificationKind),
        changes=st.dictionaries(st.sampled_from(numbers), st.integers(-99, 99), max_size=3),
        part=st.sampled_from(["", *part_names]),
        weapon=st.just(weapon),
        active=st.booleans(),
        notes=prose,
        **_numbers(Modification) | {"weight": weights},
    )


def _entries(keys, values, blank):
    """A condition says nothing of what is unharmed."""
    tables = st.dictionaries(st.sampled_from(keys), values, max_size=3) if keys else st.just({})
    return tables.map(lambda table: {key: value for key, value in table.items() if value != blank})


@st.composite
def zoids(draw):
    part_names = draw(st.lists(names, min_size=1, max_size=4, unique=True))
    weapon_names = draw(st.lists(names, max_size=3, unique=True))
    parts = tuple(draw(_parts(name, n)) for n, name in enumerate(part_names))
    weapons = tuple(draw(_weapons(name, n, part_names)) for n, name in enumerate(weapon_names))
    on = draw(st.lists(st.sampled_from(["", *weapon_names]), max_size=2))
    fitted = tuple(draw(_modifications(n, part_names, weapon)) for n, weapon in enumerate(on))
    damage = st.builds(PartDamage, wrecked=st.booleans(), **_numbers(PartDamage))
    wear = st.builds(WeaponWear, destroyed=st.booleans(), **_numbers(WeaponWear))
    condition = st.builds(
        Condition,
        _entries([part.id for part in parts], damage, PartDamage()),
        _entries([weapon.id for weapon in weapons], wear, WeaponWear()),
        _entries(STATS, st.integers(-999, 999), 0),
        _entries([own.id for own in fitted], st.just(EquipmentWear(True)), EquipmentWear()),
    )
    return draw(
        st.builds(
            Zoid,
            name=names,
            id=ids,
            size=st.sampled_from(Size),
            traits=_some(Trait),
            pilot=lines,
            notes=prose,
            parts=st.just(parts),
            modifications=st.just(fitted),
            weapons=st.just(weapons),
            extra=extras,
            condition=condition,
            **_numbers(Zoid),
        )
    )


@st.composite
def troopers(draw):
    weapon_names = draw(st.lists(names, max_size=3, unique=True))
    weapons = [
        st.builds(
            Armament,
            name=st.just(name),
            id=st.just(f"weapon-{number}"),
            kind=st.sampled_from(Reach),
            damage=st.integers(0, 99) | st.sampled_from(("PH", "PH-1", "PH+2")),
            ammo=_some(("N", "AP+DA", "E/M", "Fire")).filter(bool),
            **_numbers(Armament),
        )
        for number, name in enumerate(weapon_names)
    ]
    return draw(
        st.builds(
            Trooper,
            name=names,
            id=ids,
            player=lines,
            type=lines,
            mov=names,
            structure=st.booleans(),
            skills=st.dictionaries(names | st.just("martial-arts"), st.integers(0, 9), max_size=3),
            weapons=st.tuples(*weapons),
            notes=prose,
            extra=extras,
            condition=st.builds(TrooperCondition, st.integers(0, 999), st.booleans()),
            **_numbers(Trooper),
        )
    )


sheets = pilots | zoids() | troopers()

"""A rule set's tables in words, for any format to lay out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from rules.zoids.attack.location import parts_for
from rules.zoids.ruleset import CRITICAL, NAMED_PART, TEXT, WEAPON, RuleSet, Variant
from rules.zoids.zoid import PartKind, Quarter, Zoid
from sheets.files.rule_sets import ONE_DIE, TABLES, TWO_DICE
from sheets.record.blocks import Grid
from sheets.wording import has_wording, listing, say


def worded(table: str, word: str) -> str:
    """Translate a built-in word, and leave a group's own word unchanged."""
    return say(f"{table}.{word}") if has_wording(f"{table}.{word}") else word


def result_text(results: Sequence[str], zoid: Zoid | None = None) -> str:
    """A table row in words. Given a zoid, only the first result that applies to it."""
    words = [result.removeprefix(TEXT) for result in results if result.startswith(TEXT)]
    places = [result for result in results if not result.startswith(TEXT)]
    if zoid is not None and places:
        fitting = (r for r in places if r in (CRITICAL, WEAPON) or parts_for(zoid, [r]))
        places = [CRITICAL if CRITICAL in places else next(fitting, PartKind.BODY)]
    named = (
        worded("table_result", worded("part_kind", p)).removeprefix(NAMED_PART) for p in places
    )
    return listing(filter(None, [" / ".join(named), *words]))


def losses_text(losses: Mapping[str, int | str]) -> str:
    lost = (
        n if isinstance(n, str) else f"{say(f'field.{stat}')} -{n}" for stat, n in losses.items()
    )
    return listing(lost) or say("table.nothing")


def variant_title(title: str, plan: str, side: Quarter | str | None) -> str:
    words = [worded("plan", plan), say("table.from", side=say(f"quarter.{side}")) if side else ""]
    return f"{title} ({listing(filter(None, words))})" if plan or side else title


def _holders(rules: RuleSet) -> list[tuple[RuleSet | Variant, str, Quarter | None]]:
    return [(rules, "", None), *((v, v.plan, v.side) for v in rules.variants)]


def location_tables(rules: RuleSet, zoid: Zoid | None = None) -> list[Grid]:
    """The hit-location and critical tables: all of them, or those that apply to this zoid."""
    grids = []
    for name in TABLES:
        if zoid is None:
            found = [(getattr(held, name), plan, side) for held, plan, side in _holders(rules)]
        else:
            usual = rules.table(name, zoid, None)
            sided = [(rules.table(name, zoid, side), "", side) for side in Quarter]
            found = [(usual, "", None), *(entry for entry in sided if entry[0] != usual)]
        grids += [
            Grid(
                variant_title(say(f"table.{name}"), plan, side),
                ("2D6", say("table.result")),
                [(roll, result_text(table[roll], zoid)) for roll in TWO_DICE],
            )
            for table, plan, side in found
            if table
        ]
    return grids


def _faces(rows: Mapping[str, Mapping[str, int | str]]) -> tuple[str, ...]:
    return tuple(losses_text(rows.get(face, {})) for face in ONE_DIE)


def core_damage_results(rules: RuleSet, zoid: Zoid) -> dict[str, tuple[str, ...]]:
    """The result of each die face, for each kind of part on the zoid. Equal kinds are merged."""
    alike: dict[tuple[Quarter | None, tuple[str, ...]], dict[str, None]] = {}
    for part in rules.reading_of(zoid).parts if rules.core_damage_table else ():
        usual = _faces(rules.core_damage_rows(zoid, part, None))
        for side in (None, *Quarter):
            faces = _faces(rules.core_damage_rows(zoid, part, side))
            if side is None or faces != usual:
                alike.setdefault((side, faces), {})[
                    worded("part_kind", part.own_kind or part.kind)
                ] = None
    return {
        variant_title(listing(kinds), "", side): faces for (side, faces), kinds in alike.items()
    }


def core_damage_tables(rules: RuleSet, zoid: Zoid | None = None) -> list[Grid]:
    """The core-damage table of each kind of part, or of this zoid's. None if that rule is off."""
    if zoid is None:
        found = [
            (worded("part_kind", kind), plan, side, _faces(rows))
            for held, plan, side in _holders(rules)
            for kind, rows in held.core_damage.items()
            if rules.core_damage_table
        ]
    else:
        found = [
            (kinds, "", None, faces) for kinds, faces in core_damage_results(rules, zoid).items()
        ]
    return [
        Grid(
            variant_title(say("table.core_damage", kind=kind), plan, side),
            ("1D6", say("table.result")),
            list(zip(ONE_DIE, faces, strict=True)),
        )
        for kind, plan, side, faces in found
    ]


def runs(rows: Iterable[Sequence[str]]) -> Iterator[tuple[str, Sequence[str]]]:
    """Merge adjacent rows with equal results, joining their rolls into a range such as 1-3."""
    for results, same in groupby(rows, lambda row: row[1:]):
        first, *others = (row[0] for row in same)
        yield f"{first}-{others[-1]}" if others else first, results

"""A rule set's tables in words, for any format to lay out."""

from collections.abc import Mapping, Sequence

from rules.zoids.ruleset import RuleSet
from rules.zoids.zoid import Zoid
from sheets.exports.blocks import Grid
from sheets.wording import has_wording, listing, say


def _result(results: Sequence[str], zoid: Zoid | None) -> str:
    """For one zoid, the first result that it can suffer."""
    if zoid is not None:
        kinds = {part.kind.value for part in zoid.parts}
        fitting = (r for r in results if r in kinds or has_wording(f"table_result.{r}"))
        results = [next(fitting, "body")]
    return " / ".join(
        say(f"table_result.{r}" if has_wording(f"table_result.{r}") else f"part_kind.{r}")
        for r in results
    )


def location_tables(rules: RuleSet, zoid: Zoid | None = None) -> list[Grid]:
    """The hit-location and critical tables: each has a row of 2D6 total and result, 2 to 12."""
    return [
        Grid(
            say(f"table.{name}"),
            ("2D6", say("table.result")),
            [(str(roll), _result(table[str(roll)], zoid)) for roll in range(2, 13)],
        )
        for name, table in (("location", rules.location), ("critical", rules.critical))
    ]


def _losses(losses: Mapping[str, int]) -> str:
    lost = listing(f"{say(f'field.{stat}')} -{amount}" for stat, amount in losses.items())
    return lost or say("table.nothing")


def core_damage_tables(rules: RuleSet) -> list[Grid]:
    """One for each kind of part, with a row of 1D6 face and result; none if the table is off."""
    return [
        Grid(
            say("table.core_damage", kind=say(f"part_kind.{kind}")),
            ("1D6", say("table.result")),
            [(str(face), _losses(rows.get(str(face), {}))) for face in range(1, 7)],
        )
        for kind, rows in rules.core_damage.items()
        if rules.core_damage_table
    ]

"""A pilot's ledger: opening it, adding to it, and its running balance."""

from dataclasses import replace
from datetime import date

from rules.zoids.pilot import LedgerEntry, Pilot
from rules.zoids.ruleset import RuleSet
from sheets.files.limits import MAX_LINE
from sheets.ids import derived_id
from sheets.text import unused
from sheets.wording import say

MOST_MONEY = 999_999_999


def today() -> str:
    return date.today().isoformat()


def with_entry(pilot: Pilot, title: str, money: int, about: str) -> Pilot:
    """`about` is an id. Two copies that record the same dealing then have one row between them."""
    row_id = unused(about, {row.id for row in pilot.ledger}, ".")
    entry = LedgerEntry(today(), title[:MAX_LINE].strip(), money=money, id=row_id)
    return replace(pilot, ledger=(*pilot.ledger, entry))


def with_starting_money(pilot: Pilot, rules: RuleSet) -> Pilot:
    if pilot.ledger or not rules.starting_money:
        return pilot
    about = derived_id("starting money")
    return with_entry(pilot, say("ledger.starting_money"), rules.starting_money, about)


def with_gear_paid_for(before: Pilot, after: Pilot, rules: RuleSet) -> Pilot:
    """A row for each belonging that is new, and has a price."""
    known = {own.id for own in before.belongings} | {row.id for row in after.ledger}
    new = (own for own in after.belongings if own.id not in known and own.name not in before.gear)
    for own in (own for own in new if own.price):
        title = say("ledger.bought", name=own.name)
        after = with_entry(with_starting_money(after, rules), title, -own.price, own.id)
    return after

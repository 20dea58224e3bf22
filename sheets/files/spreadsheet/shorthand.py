"""Expanding shorthand columns: a pilot's money, income and expense, and a zoid in one row.

`gathering` puts their cells under `SHORTHAND` in each record. `Expansion` turns them into fields.
"""

from typing import Any

from rules.zoids.zoid import BODY_PLANS
from sheets.files.built_in import parts_of_plan
from sheets.files.reading import shown, spellings, squash
from sheets.files.spreadsheet.layout import DESCRIPTION, EVERY_PART, SECRET
from sheets.problems import CellPlace, Place, Problem, Tabulated
from sheets.text import grouped_number, money_text
from sheets.wording import say

SHORTHAND = "shorthand"
Record = dict[str, Any]


class Expansion:
    def __init__(self, sheets: Tabulated) -> None:
        self._sheets = sheets
        self.problems: list[Problem] = []

    def _tell(self, place: Place, code: str, *, warning: bool = False, **facts: object) -> None:
        self.problems.append(Problem((), code, facts, warning, self._sheets.cell_of(place)))

    def _number(self, text: object, place: Place) -> int:
        if (number := grouped_number(str(text))) is None:
            self._tell(place, "not_a_number", value=shown(text))
        return number or 0

    def _moved(self, old: Place, new: Place) -> None:
        """Record that a value moved, so that a problem with it still names its cell."""
        cell: CellPlace | None = self._sheets.cell_of(old)
        self._sheets.cells |= {new: cell} if cell else {}

    def pilot(self, index: int) -> None:
        pilot = self._sheets[index]
        own, rows = pilot.pop(SHORTHAND, {}), pilot.get("ledger", [])
        if secrets := own.pop(SECRET.name, {}):
            written = [pilot.get(SECRET.name), *secrets.values()]
            pilot[SECRET.name] = "\n".join(filter(None, written))
        self._ledger(rows, (index, "ledger"))
        opening: Record = {}
        for key, text in own.items():
            given = self._number(text, place := (index, SHORTHAND, key))
            if not any(key in row for row in rows):
                opening |= {key: given} if given else {}
            elif given != (added := sum(grouped_number(str(r.get(key, 0))) or 0 for r in rows)):
                self._tell(place, "sum_differs", given=money_text(given), sum=money_text(added))
        if opening:
            # Append it, so that the other rows keep the indexes that map them to their cells.
            pilot["ledger"] = [*rows, {"title": say("ledger.opening"), **opening}]
            self._moved((index, SHORTHAND, min(opening)), (index, "ledger", len(rows)))

    def _ledger(self, rows: list[Record], table: Place) -> None:
        extras = [row.pop(SHORTHAND, {}) for row in rows]
        has_columns = any(own.keys() & {"income", "expense"} for own in extras)
        has_amounts = has_columns or any("money" in row for row in rows)
        running, balances = 0, []
        for number, (row, own) in enumerate(zip(rows, extras, strict=True)):
            place = (*table, number)
            _describe(row, [*own.get(DESCRIPTION.name, {}).values()])
            sums = {
                key: [
                    self._number(t, (*place, SHORTHAND, key, h))
                    for h, t in own.get(key, {}).items()
                ]
                for key in ("income", "expense", "balance", "funds")
            }
            written = [self._number(row["money"], (*place, "money"))] if "money" in row else []
            # With other amount columns, "Money" is the balance. Alone, it is the amount.
            left = sums["balance"] + (sums["funds"] if has_amounts else [])
            amounts = [*sums["income"], *(-abs(n) for n in sums["expense"])]
            if not has_columns:
                amounts = written if has_amounts else sums["funds"]
            elif written != [sum(amounts)]:
                left += written
            amount = sum(amounts) if amounts or not left else left[0] - running
            if "money" in row or amount:
                row["money"] = -abs(amount) if own.get("is_expense") else amount
            running += row.get("money", 0)
            balances += [(place, n) for n in left[:1]]
        if balances and running not in (balances[0][1], balances[-1][1]):
            place, given = balances[-1]
            self._tell(place, "sum_differs", given=money_text(given), sum=money_text(running))

    def zoid(self, index: int, *, needs_parts: bool, language: str) -> None:
        zoid = self._sheets[index]
        own = zoid.pop(SHORTHAND, {})
        if needs_parts:
            self._give_parts(zoid, index, language)
        weapons: dict[str, Record] = {}
        for name, values in own.items():
            pieces, key = name.split(".")
            # Apply values for every part first, so that those for one kind of part override them.
            for which, value in sorted(values.items(), key=lambda pair: pair[0] != EVERY_PART):
                source = (index, SHORTHAND, name, which)
                if pieces == "weapons":
                    weapons.setdefault(which, {})[key] = value, source
                for number, part in enumerate(zoid.get("parts", ()) if pieces == "parts" else ()):
                    if which in (EVERY_PART, part.get("kind")) and (needs_parts or key not in part):
                        part[key] = value
                        self._moved(source, (index, "parts", number, key))
        for _, weapon in sorted(weapons.items(), key=lambda pair: int(pair[0])):
            if "name" not in weapon and all(value == "0" for value, _ in weapon.values()):
                continue
            rows = zoid.setdefault("weapons", [])
            for key, (_, source) in weapon.items():
                self._moved(source, (index, "weapons", len(rows), key))
            rows.append({key: value for key, (value, _) in weapon.items()})

    def _give_parts(self, zoid: Record, index: int, language: str) -> None:
        traits = squash(str(zoid.get("traits", "")))
        flies = any(word in traits for word in spellings("trait", ("flying",)))
        named = spellings("plan", BODY_PLANS).get(squash(zoid.get("plan", "")))
        plan = named or ("flyer" if flies else "four-legs")
        zoid["parts"] = parts_of_plan(plan, language)
        name = shown(zoid.get("name", ""))
        self._tell((index,), "assumed_plan", warning=True, value=name, plan=say(f"plan.{plan}"))


def _describe(row: Record, texts: list[str]) -> None:
    """Use the first non-numeric text as the title, if the row has none, and the rest as notes."""
    texts.sort(key=str.isdigit)
    if texts and "title" not in row:
        row["title"] = texts.pop(0)
    if texts:
        row["notes"] = "\n".join(filter(None, [*texts, row.get("notes")]))

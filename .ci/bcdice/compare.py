"""Rolls every exported palette line and table with BCDice, and compares them with the engine."""

import json
import re
import subprocess
import sys
from dataclasses import asdict, replace
from pathlib import Path

from asked import Situation, asked

from rules.infinity.trooper import Trooper
from rules.zoids.attack.damage import LOWEST_CORE_TARGET
from rules.zoids.pilot import TARGETS, Pilot
from rules.zoids.zoid import Condition, PartDamage, PartKind, WeaponWear, Zoid
from sheets.exports.online.piece import inert
from sheets.exports.online.pieces import pieces_of
from sheets.exports.pages import Options, Page
from sheets.files.starters import find_starter, starters
from sheets.wording import LANGUAGES, speaking
from tests.sheets.awkward import PAGE
from tests.sheets.online import READERS, TRICKY_TROOPER, TRICKY_ZOID, loaded

SITUATIONS = (Situation(), Situation(7, -2, 3, in_air=1), Situation(15, 1, 14))
"""The first is the piece as exported. In the others the player has also edited its values."""
EDITED = {
    Zoid: ("attack", "shooting", "evasion", "melee_power"),
    Pilot: (*TARGETS, "strength"),
    Trooper: ("cc", "bs", "ph", "wip", "arm", "bts"),
}


def pages():
    ace, liger = find_starter("starter-ace"), find_starter("starter-shield-liger")
    for sheet in starters():
        yield Page(sheet, ace, True) if isinstance(sheet, Zoid) else Page(sheet)
    damage = {
        liger.parts_of(PartKind.LEG)[0].id: PartDamage(wrecked=True),
        liger.body.id: PartDamage(3, liger.body.core - 2),
    }
    wear = {liger.weapons[0].id: WeaponWear(destroyed=True)}
    yield Page(replace(liger, condition=Condition(damage, wear, {"attack": 1, "mobility": 2})))
    yield from (PAGE, TRICKY_ZOID, TRICKY_TROOPER)


def edited(page, piece, step):
    """The page with its values raised, and the same change to the piece's values by key."""
    names = {name for sheet in (page.sheet, page.pilot) for name in EDITED.get(type(sheet), ())}
    sheet, pilot = (
        old and replace(old, **{name: getattr(old, name) + step for name in EDITED[type(old)]})
        for old in (page.sheet, page.pilot)
    )
    changes = {value.key: value.now + step for value in piece.values if value.key in names}
    page = replace(page, sheet=sheet, pilot=pilot)
    (anew,) = pieces_of([page], Options())
    changes |= {value.key: value.now for value in anew.values if value.key.endswith("_target")}
    return page, changes if step else {}


def core_left(page, line, by_key):
    return by_key[f"core{[part.id for part in page.sheet.parts].index(line.key[1])}"]


def line_cases(page, piece, exports):
    for step, now in enumerate(SITUATIONS):
        changed, by_key = edited(page, piece, step)
        if not any(value.key == "in_air" for value in piece.values):
            now = replace(now, in_air=0)
        if step:
            by_key |= asdict(now) | {"speed": min(5, now.hexes // 3), "still": int(not now.hexes)}
        # Before a core check, the player lowers that core's gauge.
        cores = (value for value in piece.values if re.fullmatch(r"core\d+", value.key))
        by_key |= {value.key: value.now - max(1, now.damage) for value in cores}
        changes = {v.label: by_key[v.key] for v in piece.values if v.key in by_key}
        for number, line in enumerate(piece.lines):
            if line.key[0] in ("heading", "spend"):
                wanted = None  # BCDice must leave these alone.
            elif line.key[0] == "core" and core_left(page, line, by_key) < LOWEST_CORE_TARGET:
                continue  # The player takes the line for a low core.
            elif line.key[0] == "table":
                rows = piece.tables[int(line.key[1]) - 1].rows
                count = int(rows[0][0])
                wanted = count, int(rows[-1][0]) // count, None
            else:
                wanted = asked(changed, line.key, now)
            for export in exports:
                yield export.expand(export.lines[number], changes), wanted


def understood(result):
    """The number of dice, their sides and the target, as BCDice rolled the line."""
    if result is None:
        return None
    steps, dice = result["text"].split(" ＞ "), result["dice"]
    target = None
    if steps[0].endswith("-2D6>=0)"):
        target = int(steps[-2]) + sum(face for face, _ in dice)
    elif found := re.fullmatch(r"\(\d+(?:D6<=|B20<=|B20>)(-?\d+)\)", steps[0]):
        target = int(found[1])
    return len(dice), dice[0][1], target


def table_fault(text, grid, result):
    rows = {row[0]: inert(row[1]) for row in grid.rows}
    if result is None or text.splitlines()[2:] != [f"{n}:{row}" for n, row in rows.items()]:
        return f"not the table {grid.title}: {text!r}"
    rolled = sum(face for face, _ in result["dice"])
    if not result["text"].endswith(f"({rolled}) ＞ {rows[str(rolled)]}"):
        return f"{grid.title} gave {result['text']!r}"
    return None


def main():
    cases, tables, sheets = set(), {}, 0
    for language in LANGUAGES:
        with speaking(language):
            for page in pages():
                (piece,) = pieces_of([page], Options())
                exports = {name: loaded(name, [page])[0] for name in READERS}
                assert {len(export.lines) for export in exports.values()} == {len(piece.lines)}
                cases.update(line_cases(page, piece, exports.values()))
                cases.add((f"■ {exports['bcdice'].name}", None))
                tables.update(zip(exports["bcdice"].tables, piece.tables, strict=True))
                sheets += 1
    lines = sorted({line for line, _ in cases})
    output = subprocess.run(
        ["node", Path(__file__).with_name("roll.js")],
        input=json.dumps({"lines": lines, "tables": list(tables)}).encode(),
        stdout=subprocess.PIPE,
        check=True,
    )
    rolled = json.loads(output.stdout)
    got = dict(zip(lines, map(understood, rolled["lines"]), strict=True))
    faults = sorted(
        f"{line}\n  (dice, sides, target): BCDice {got[line]}, the engine {wanted}"
        for line, wanted in cases
        if got[line] != wanted
    )
    faults += filter(None, map(table_fault, tables, tables.values(), rolled["tables"]))
    print(*faults[:20], sep="\n")
    print(
        f"{sheets} sheets, {len(lines)} distinct lines, {len(tables)} tables: {len(faults)} wrong"
    )
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())

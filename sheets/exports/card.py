"""A character's present state as one chat message.

Figures come first on a line and names last, since no chat font keeps Japanese in columns.
"""

from collections.abc import Iterator, Sequence

from rules.infinity.trooper import Trooper
from rules.terms import total
from rules.zoids.pilot import ATTRIBUTES, TARGETS, Pilot
from rules.zoids.state import Unit
from rules.zoids.zoid import Zoid
from sheets.exports.chat import MOST_CHARACTERS, inert, length
from sheets.exports.pages import Options, Page
from sheets.record import sheet as record
from sheets.record import trooper as trooper_record
from sheets.record.growth import skill_rows
from sheets.text import money_text
from sheets.wording import listing, say

_FENCE, _LONGEST_NAME, _LONGEST_LINE = "```", 40, 240
_SPEEDS = ("attacks", "shots", "acceleration", "top_speed", "sensor_range")
_Table = list[str]
"""A heading and its rows, of which the last may be left out."""


def _name(text: str, most: int = _LONGEST_NAME) -> str:
    text = inert(text)
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _pairs(items: Sequence[tuple[str, object]]) -> str:
    return _name(listing(f"{label} {value}" for label, value in items), _LONGEST_LINE)


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> _Table:
    sizes = [max(map(len, column)) for column in zip(*rows, strict=True)][:-1]
    lines = ("  ".join([*map(str.rjust, row, sizes), row[-1]]) for row in rows)
    return [f"■ {' / '.join(map(say, headings))}", *lines] if rows else []


def _zoid(unit: Unit) -> Iterator[_Table]:
    targets = record.derived_targets(unit).items()
    losses = [(say(f"field.{name}"), f"{-lost:+}") for name, lost in unit.condition.losses.items()]
    yield [_pairs([(say(f"derived.{name}"), total(terms)) for name, terms in targets])]
    yield [_pairs([(say(f"field.{name}"), unit.stat(name)) for name in _SPEEDS])]
    on_foot = [(say(f"field.{key}"), n) for key, n in record.ground_values(unit).items()]
    yield [_pairs(on_foot)] if on_foot else []
    yield [f"{say('field.losses')}: {_pairs(losses)}"] if losses else []
    parts = [
        (
            f"{unit.armor(part)}/{part.armor}",
            f"{unit.core(part)}/{part.core}",
            _name(part.name) + (f" ({say('wear.wrecked')})" if unit.wrecked(part) else ""),
        )
        for part in unit.zoid.parts
    ]
    yield _table(("field.armor", "field.core", "field.part"), parts)
    weapons = []
    for weapon in unit.zoid.weapons:
        row = record.weapon_row(unit, weapon)
        lost = "" if unit.usable(weapon) else f" ({say('record.unusable')})"
        reach = row.range.rstrip("*") if weapon.range else "-"
        weapons.append((row.hit, str(weapon.power), reach, row.ammo or "-", _name(row.name) + lost))
    keys = "hit", "power", "range", "ammo", "weapon"
    yield _table([f"card_column.{key}" for key in keys], weapons)


def _pilot(pilot: Pilot) -> Iterator[_Table]:
    now: list[tuple[str, object]] = [(say("field.spirit"), f"{pilot.spirit_left}/{pilot.spirit}")]
    now += [(say("ledger.money"), money_text(pilot.money))] if pilot.ledger else []
    now += [(say("field.experience"), money_text(pilot.experience))] if pilot.experience else []
    fate = record.fate_text(pilot)
    yield [f"■ {_name(pilot.name)}{f' ({fate})' if fate else ''}  {_pairs(now)}"]
    for names in ([name for name in ATTRIBUTES if name != "spirit"], TARGETS):
        yield [_pairs([(say(f"field.{name}"), getattr(pilot, name)) for name in names])]
    skills = [(row.name, row.target or row.level or "") for row in skill_rows(pilot)]
    yield [_pairs(skills)] if skills else []


def _trooper(trooper: Trooper) -> Iterator[_Table]:
    left = max(0, trooper.wounds - trooper.condition.wounds_lost)
    state = say("status.dead") if trooper.condition.dead else f"{left}/{trooper.wounds}"
    yield [_pairs([(say("field.wounds"), state)])]
    yield [_pairs(trooper_record.profile(trooper))]
    yield [_name(trooper_record.skills_text(trooper), _LONGEST_LINE)] if trooper.skills else []
    weapons = [
        (str(w.burst), str(w.damage), _name(f"{w.name} ({listing(w.ammo)})"))
        for w in trooper.weapons
    ]
    yield _table(("card_column.burst", "card_column.damage", "card_column.weapon"), weapons)


def card(page: Page, options: Options) -> str:
    """The longest tables give up rows until it fits one message."""
    sheet = page.sheet
    if isinstance(sheet, Zoid):
        tables = [*_zoid(record.as_unit(sheet, page.pilot, options.rules))]
        tables += _pilot(page.pilot) if page.pilot else ()
        subtitle = record.zoid_subtitle(sheet, page.pilot)
    else:
        tables = [*(_pilot(sheet) if isinstance(sheet, Pilot) else _trooper(sheet))]
        subtitle = record.record_of(sheet, rules=options.rules, size=page.size).subtitle
    heading, shown = (
        f"{_name(sheet.name)} ({_name(subtitle, 80)})",
        [min(len(t), 99) for t in tables],
    )

    def text() -> str:
        lines = [_FENCE, heading]
        for table, count in zip(tables, shown, strict=True):
            more = [say("change.more", count=len(table) - count)] if table[count:] else []
            lines += [*table[:count], *more]
        return "\n".join([*lines, _FENCE, ""])

    while length(text()) > MOST_CHARACTERS:
        shown[shown.index(max(shown))] -= 1
    return text()


def render(pages: Sequence[Page], options: Options) -> str:
    aboard = [page.pilot for page in pages if isinstance(page.sheet, Zoid)]
    return "\n".join(card(page, options) for page in pages if page.sheet not in aboard)

"""Which tables there are and which columns they have, worked out from the sheets' fields."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import Enum, auto
from functools import cache, cached_property, lru_cache
from typing import Any, get_args, get_origin

from rules.bounds import Notes, Sum
from rules.zoids.modification import PART_NUMBERS
from rules.zoids.zoid import PartKind, Weapon
from sheets.audience import says_secret
from sheets.files.limits import FOREBEARS
from sheets.files.reading import hints_of, spellings, squash
from sheets.kinds import KINDS
from sheets.text import unused
from sheets.wording import has_wording, say

_KEYED = re.compile("([^:\uff1a]*)[:\uff1a](.+)", re.DOTALL)


class Home(Enum):
    """Where a column's value belongs."""

    RECORD = auto()
    CONDITION = auto()
    OWNER = auto()
    """The column that names the sheet which a part or a weapon belongs to."""
    FILE = auto()
    """The sheet's forebears, which only a file has."""
    SHORTHAND = auto()
    """A column that no export has, which `shorthand.py` turns into the sheet's own values."""


@dataclass(frozen=True)
class SpreadsheetColumn:
    name: str
    home: Home = Home.RECORD
    hint: Any = str
    default: Any = ""

    @cached_property
    def is_mapping(self) -> bool:
        """A mapping takes one column for each key, headed as in "Skill: Tracking"."""
        return get_origin(self.hint) is Mapping

    @cached_property
    def is_number(self) -> bool:
        """Whether it, or each value of its mapping, may be a number."""
        return _is_number(self.hint)

    @cached_property
    def is_text(self) -> bool:
        return _is_text(get_args(self.hint)[1] if self.is_mapping else self.hint)

    @property
    def label(self) -> str:
        own = f"column.{self.name}"
        return say(own if has_wording(own) else f"field.{self.name}")


def _is_number(hint: Any) -> bool:
    return hint is int or (get_origin(hint) is not tuple and any(map(_is_number, get_args(hint))))


def _is_text(hint: Any) -> bool:
    return hint in (str, Any) or any(map(_is_text, get_args(hint)))


NAME, KIND, OWNER = (
    SpreadsheetColumn("name"),
    SpreadsheetColumn("kind"),
    SpreadsheetColumn("owner", Home.OWNER),
)
TITLE = SpreadsheetColumn("title")
"""Ledger rows have a title instead of a name."""
SECRET = SpreadsheetColumn("secret_notes", Home.SHORTHAND, Notes)
DESCRIPTION = SpreadsheetColumn("description", Home.SHORTHAND)
EVERY_PART = "every"
_NOUNS = {"abilities": "ability"}
_ALSO_HEADED = {
    "zoid": "ゾイド名 機体 機体名 zoidname",
    "pilot": "パイロット名 キャラクター名 pc名 氏名 pilotname character",
    "part": "部位名 partname",
    "weapon": "武器 武器名 武装名 weaponname armament",
    "piloting": "操縦",
    "dodge": "回避",
    "gunnery": "射撃",
    "armor": "armour 装甲 防護",
    "core": "中枢",
    "accuracy": "acc 命中",
    "power": "damage dmg ダメージ",
    "range": "rng",
    "ammo": "ammunition rounds shots 弾薬",
    "wounds": "w",
    "notes": "備考 memo note comment comments remarks",
    "date": "day 日 日時 年月日 月日",
    "money": "amount change net 収支 増減",
    "experience": "xp exp 経験値",
}
"""Other headings that people use for a column or a kind of row, besides its key and labels."""
_FUNDS = "所持金 funds cash gold g credits お金 資金"
_SUMS = {
    "pilot": {
        "money": f"money balance 金額 残高 残金 {_FUNDS}",
        "experience": "experience xp exp 経験点 経験値",
    },
    "ledger": {
        "income": "income in credit earned earnings pay reward received 収入 入金 報酬",
        "expense": "expense expenses out debit spent spending cost price paid 支出 出金 費用 出費",
        "balance": "balance total runningtotal 残高 残金 累計 合計",
        "funds": _FUNDS,
    },
}
_DESCRIBING = (
    "description details event session scenario mission what item"
    " 摘要 項目 品目 詳細 用途 件名 タイトル シナリオ シナリオ名 セッション"
)
_NOT_ONLY_A_LEDGERS = ("item", "項目", "品目", "amount", "cost", "price", "total", "合計")
_NUMBERED = re.compile(r"(?:(?:weapon|武器|武装)(\d\d?))?(\D*)(\d\d?)?")
_UNIT = re.compile(r"\([^()]{1,8}\)$")
_NUMBERS = ("losses", "changes")
"""The mappings whose keys are the names of fields."""


@dataclass(frozen=True)
class Layout:
    """A table of one kind of sheet, or of the `pieces` (parts, weapons) that such sheets have."""

    kind: str
    pieces: str = ""

    @property
    def title(self) -> str:
        return say(f"worksheet.{self.kind}_{self.pieces or 'sheets'}")

    @property
    def noun(self) -> str:
        """What one row describes, such as "weapon". It heads the name column of this table."""
        return _NOUNS.get(self.pieces) or self.pieces.removesuffix("s") or self.kind

    @property
    def naming(self) -> SpreadsheetColumn:
        return TITLE if self.pieces == "ledger" else NAME

    @property
    def is_optional(self) -> bool:
        """Whether this is a rare table, which is recognised only if its header names it."""
        return self.pieces in ("modifications", "abilities", "belongings", "ledger")

    @cached_property
    def columns(self) -> list[SpreadsheetColumn]:
        """The columns in order, with names first and ids last."""
        sheet = KINDS[self.kind]
        record, condition = self.record, hints_of(sheet)["condition"]
        if self.pieces:
            condition = _item(hints_of(condition).get(self.pieces))
        own = [
            column for column in _columns(record, Home.RECORD) if column.name != self.naming.name
        ]
        own += _columns(condition, Home.CONDITION) if condition else ()
        own.sort(key=lambda column: (column.name.split("_")[-1] == "id", column.is_mapping))
        forebears = SpreadsheetColumn(FOREBEARS, Home.FILE)
        return [OWNER, self.naming, *own] if self.pieces else [NAME, *own, forebears]

    def heading(self, column: SpreadsheetColumn, key: str = "") -> str:
        if column in (self.naming, OWNER):
            return say(f"row_of.{self.kind if column == OWNER else self.noun}")
        if key and column.name in _NUMBERS:
            key = say(f"field.{key}")
        return f"{column.label}: {key}" if key else column.label

    @lru_cache(maxsize=4096)  # noqa: B019  Layouts last as long as the program.
    def column_headed(self, heading: str) -> tuple[SpreadsheetColumn, str] | None:
        """The column with this heading and, for a mapping, the key that the heading names."""
        keyed = _KEYED.fullmatch(heading)
        word = squash(keyed[1] if keyed else heading).rstrip(":*")
        if not keyed and word not in self.known:
            return self._loosely_headed(heading, _UNIT.sub("", word))
        column = self.known.get(word)
        if column is None or (keyed and not column.is_mapping):
            return None
        key = keyed[2].strip() if keyed else ""
        if key and column.home is Home.CONDITION:
            key = spellings("field", tuple(hints_of(KINDS[self.kind]))).get(squash(key), key)
        return column, key

    def _loosely_headed(self, heading: str, word: str) -> tuple[SpreadsheetColumn, str] | None:
        """`word` is the heading without a unit, as in "Money (G)"."""
        if says_secret(heading):
            return (SECRET, heading) if SECRET.name in hints_of(self.record) else None
        if (column := self.known.get(word)) and column.is_number and not column.is_mapping:
            return column, ""
        for name, words in _SUMS.get(self.pieces or self.kind, {}).items():
            if word in words.split():
                return SpreadsheetColumn(name, Home.SHORTHAND, Sum), heading * (
                    self.pieces == "ledger"
                )
        if self.pieces == "ledger" and word in _DESCRIBING.split():
            return DESCRIPTION, heading
        return _on_a_zoids_row(word) if self == Layout("zoid") else None

    def is_a_ledger_by(self, headings: Iterable[str]) -> bool:
        """Whether the headings fit a ledger: an amount, and a column that no gear list has."""
        found = {h: own[0] for h in headings if (own := self.column_headed(h))}
        telling = {c.name for h, c in found.items() if squash(h) not in _NOT_ONLY_A_LEDGERS}
        names = {column.name for column in found.values()}
        return (
            any(column.is_number for column in found.values())
            and not names.isdisjoint((TITLE.name, DESCRIPTION.name, "date"))
            and bool(telling - {OWNER.name, KIND.name, "notes"})
        )

    @cached_property
    def record(self) -> type:
        sheet = KINDS[self.kind]
        return _item(hints_of(sheet)[self.pieces]) if self.pieces else sheet

    @cached_property
    def known(self) -> dict[str, SpreadsheetColumn]:
        """Each column by every spelling of its heading."""
        named = {column.name: column for column in (KIND, *self.columns)}
        found = dict.fromkeys(spellings("row_of", (self.kind,)), OWNER)
        found |= dict.fromkeys(spellings("row_of", (self.noun,)), self.naming)
        for table in ("column", "field"):
            found |= {word: named[name] for word, name in spellings(table, tuple(named)).items()}
        for name, words in _ALSO_HEADED.items():
            column = {self.kind: OWNER, self.noun: self.naming, **named}.get(name)
            found = dict.fromkeys(words.split(), column) | found if column else found
        return found


def _on_a_zoids_row(word: str) -> tuple[SpreadsheetColumn, str] | None:
    """Parse a heading like "Head core" (keyed by part kind) or "Power 2" (by weapon number)."""

    def column(pieces: str, label: str, names: Container[str]) -> SpreadsheetColumn | None:
        found = layout_of("zoid", pieces).known.get(label)
        if found is None or found.home is not Home.RECORD or found.name not in names:
            return None
        return replace(found, name=f"{pieces}.{found.name}", home=Home.SHORTHAND)

    for start, kind in {"": "", **spellings("part_kind", tuple(PartKind))}.items():
        if word.startswith(start) and (own := column("parts", word[len(start) :], PART_NUMBERS)):
            return own, kind or EVERY_PART
    if numbered := _NUMBERED.fullmatch(word):
        number = numbered[1] or numbered[3]
        names = hints_of(Weapon) if number else ("name", "accuracy", "power", "range", "ammo")
        if own := column("weapons", numbered[2] or ("name" if numbered[1] else ""), names):
            return own, str(int(number or 1))
    return None


def _item(hint: Any) -> Any:
    """The dataclass that a tuple or a mapping holds, if it holds one."""
    is_collection = get_origin(hint) in (tuple, Mapping)
    return next(filter(is_dataclass, get_args(hint)), None) if is_collection else None


def _columns(cls: type, home: Home) -> Iterator[SpreadsheetColumn]:
    hints = hints_of(cls)
    for field in fields(cls):
        hint = hints[field.name]
        if not is_dataclass(hint) and not _item(hint):
            yield SpreadsheetColumn(field.name, home, hint, field.default)


@cache
def layouts() -> list[Layout]:
    return [
        Layout(kind, pieces)
        for kind, sheet in KINDS.items()
        for pieces in ("", *(name for name, hint in hints_of(sheet).items() if _item(hint)))
    ]


def references(sheets: Sequence[tuple[str, str]]) -> list[str]:
    """A unique label for each (name, id), used by its parts' rows. Duplicate names add the id."""
    places: dict[str, list[int]] = {}
    for index, (name, _) in enumerate(sheets):
        places.setdefault(name, []).append(index)
    found, taken = [name for name, _ in sheets], set(places)
    for name, namesakes in places.items():
        for number, index in enumerate(namesakes if len(namesakes) > 1 else (), 1):
            found[index] = unused(f"{name} #{sheets[index][1] or number}", taken)
            taken.add(found[index])
    return found


@cache
def layout_of(kind: str, pieces: str = "") -> Layout:
    return next(layout for layout in layouts() if layout == Layout(kind, pieces))

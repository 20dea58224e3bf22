"""The form that edits an action of the past: its modifiers, its dice and its own values."""

from collections.abc import Sequence
from dataclasses import fields, replace
from enum import StrEnum
from typing import Annotated, Any, get_args, get_origin

from rules.bounds import Bounds
from rules.engine import Action, Adjustment, resolve
from rules.events import State
from rules.questions import Answer, Choice, Origin, Question, Recorded, Roll
from rules.zoids.gm.effects import AddEffect
from rules.zoids.map.hexes import DIRECTIONS
from rules.zoids.state import Battle
from sheets.battles.narration import choice_title, option_label, roll_title
from sheets.files.reading import hints_of, wording_table
from sheets.forms import Asker, Item
from sheets.play.forms.modifiers import ask_modifier, describe
from sheets.wording import has_wording, say

_MOST_OPTIONS = 12
_OFTEN_CHANGED = (
    *("target", "weapon", "distance", "amount", "part", "hexes", "text", "name", "modifier"),
    *("armor", "core", "ammo", "wounds", "option"),
)
_READ_OFF_THE_MAP = (
    *("distance", "arc", "from_arc", "in_sight"),
    *("hexes", "jumped", "cut", "crowded", "terrain"),
)
Asked = tuple[Question, Answer]


def questions_of(battle: State, action: Action[Any], answers: Sequence[Answer]) -> list[Asked]:
    asked: list[Asked] = []
    recorded = Recorded(answers)

    def listen(question: Question) -> Answer | None:
        if given := recorded(question):
            asked.append((question, given))
        return given

    resolve(battle, action, listen)
    return asked


def _names(battle: Any, action: Any, key: str) -> dict[str, str] | None:
    """The valid values, with labels, for a field that names a unit, a part or a weapon."""
    if key in ("unit", "target"):
        return {unit.id: unit.name for unit in battle.units.values()}
    owner = getattr(action, "target" if key.startswith("aim") else "unit", None)
    zoid = getattr(battle.units.get(owner), "zoid", None)
    pieces = {"weapon": "weapons", "aim_weapon": "weapons", "aim": "parts", "part": "parts"}
    if zoid is None or key not in pieces:
        return None
    return {piece.name: piece.name for piece in getattr(zoid, pieces[key])}


def _ask_value(ask: Asker, battle: State, action: Action[Any], key: str) -> Any:
    value, hint = getattr(action, key), hints_of(type(action))[key]
    optional = type(None) in get_args(hint)
    if (names := _names(battle, action, key)) is not None:
        items: list[Item[str | None]] = [Item(name, label) for name, label in names.items()]
        if optional and key != "target":
            items.insert(0, Item(None, say("word.none")))
        return ask.pick(key, items, value) if items and (value or key != "target") else value
    if isinstance(value, bool):
        return ask.yes(key, value)
    if key in ("arc", "from_arc"):
        return ask.word(key, key, DIRECTIONS, value)
    if isinstance(value, StrEnum):
        table = wording_table(type(value))
        worded = has_wording(f"{table}.{value}")
        return ask.word(key, table, list(type(value)), value) if worded else value
    if isinstance(value, int):
        kind = get_args(hint)[0] if optional else hint
        bounds = get_args(kind)[1] if get_origin(kind) is Annotated else Bounds(0, 999)
        label = say("form.duration") if isinstance(action, AddEffect) and key == "turns" else None
        return ask.number(key, value, bounds.low, bounds.high, label=label)
    return ask.text(key, value) if key in ("text", "name", "team", "reason") and value else value


def _ask_answer(ask: Asker, battle: State, number: int, asked: Asked) -> Answer:
    question, given = asked
    key = f"answer#{number}"
    if isinstance(question, Roll) and question.faces:
        faces = [Item(*face) for face in enumerate(question.faces, 1)]
        return replace(given, value=ask.pick(key, faces, given.value, say("form.leg")))
    if isinstance(question, Roll):
        low, high = question.count, question.count * question.sides
        rolled = ask.number(
            key,
            int(given.value),
            low,
            high,
            label=roll_title(battle, question),
        )
        return given if rolled == given.value else replace(given, value=rolled, origin=Origin.TYPED)
    if given.origin is Origin.ASSUMED or len(question.options) > _MOST_OPTIONS:
        return given
    return replace(given, value=_ask_choice(ask, battle, key, question, given))


def _ask_choice(ask: Asker, battle: State, key: str, choice: Choice, given: Answer) -> Any:
    items = [Item(option, option_label(battle, choice, option)) for option in choice.options]
    return ask.pick(key, items, given.value, choice_title(battle, choice))


def ask_edit(
    ask: Asker,
    battle: State,
    action: Action[Any],
    asked: Sequence[Asked],
    damages: Sequence[Adjustment],
) -> tuple[Action[Any], list[Answer]]:
    checks = (q for q, _ in asked if isinstance(q, Roll) and q.terms is not None)
    subjects = [*dict.fromkeys(Adjustment(q.unit, q.name, nth=q.nth) for q in checks), *damages]
    added = ask_modifier(ask, battle, "", subjects) if subjects else None
    kept = [
        old
        for number, old in enumerate(action.adjust)
        if ask.yes(
            f"keep#{number}",
            True,
            f"{describe(battle, old)} {old.value or old.spirit or int(bool(old.helper)):+}",
        )
    ]
    answers = [given for _, given in asked]
    keys = [field.name for field in fields(action) if _is_editable(battle, field.name)]

    def ask_part(*, often: bool) -> None:
        nonlocal action
        for number, (question, given) in enumerate(asked):
            if often == (isinstance(question, Roll) and question.terms is not None):
                answers[number] = _ask_answer(ask, battle, number, (question, given))
        for key in keys:
            if often == (key in _OFTEN_CHANGED):
                action = replace(action, **{key: _ask_value(ask, battle, action, key)})

    ask_part(often=True)
    ask.rare = bool(ask.fields)
    ask_part(often=False)
    return replace(action, adjust=(*kept, *filter(None, [added]))), answers


def _is_editable(battle: State, key: str) -> bool:
    from_the_map = key in _READ_OFF_THE_MAP and isinstance(battle, Battle) and battle.board
    return not from_the_map and (has_wording(f"form.{key}") or has_wording(f"field.{key}"))

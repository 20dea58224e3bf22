"""Events, reasons, questions and terms as plain sentences."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from rules.engine import Reason
from rules.events import BOOKKEEPING, Event, State
from rules.questions import Choice, Fact, Roll, Value
from rules.terms import Changed, Term, Terms, total
from rules.zoids.movement.travel import LATER
from rules.zoids.pilot import ATTRIBUTES, TARGETS
from sheets.wording import has_wording, listing, say

UNIT_FACTS = ("unit", "target", "other")
_WORD_FACTS = {
    "deed": "already_did",
    "check": "roll",
    "option": "option",
    "choice": "choice",
    "stat": "field",
    "field": "field",
    "tag": "tag",
    "phase": "phase",
    "short_skill": "short_skill",
    "cc_skill": "cc_skill",
}
_ROLLED_ON = (*ATTRIBUTES, *TARGETS, "wip", "ph", "cc", "bs")
_SET_VALUES = {"status": "status", "fate": "fate", "drop_option": "option"}


class Tone(StrEnum):
    PLAIN = auto()
    HEADING = auto()
    ACTION = auto()
    HARM = auto()
    GRAVE = auto()
    BY_HAND = auto()


ATTACK_KINDS = (
    *("melee", "melee_unarmed", "shoot", "shoot_unarmed", "crush", "crush_unarmed"),
    *("charge", "charge_unarmed", "sweep", "sweep_unarmed", "ram_unarmed", "shove_unarmed"),
)
_TONES = {
    Tone.HEADING: ("turn", "battle_ended"),
    Tone.ACTION: (
        *ATTACK_KINDS,
        *("unseen_shot", "unseen_attack", "pinning", "squeezing", "escaping", "crushing"),
        *("aiming", "covered", "fled", "surrendered", "captured"),
        *("n3_moved_in", "n3_attacks", "n3_attacks_bare", "n3_declared"),
    ),
    Tone.HARM: (
        "hit",
        "pierced",
        "core_damaged",
        "pinned",
        "gripped",
        "blacked_out",
        *("n3_hits", "n3_wounded", "n3_isolated", "n3_stray_hit"),
    ),
    Tone.GRAVE: (
        "critical",
        "wrecked",
        "weapon_destroyed",
        "out",
        "killed",
        "fell",
        "crashed",
        "in_the_water",
        *("n3_critical", "n3_unconscious", "n3_dead"),
    ),
    Tone.BY_HAND: (
        "set",
        "set_on",
        "overridden",
        "rules_changed",
        "note",
        "placed",
        "map_changed",
        "map_removed",
        "table_says",
        "amended",
        "refreshed",
    ),
}
_TONE_OF = {kind: tone for tone, kinds in _TONES.items() for kind in kinds}


@dataclass(frozen=True)
class Sentence:
    text: str
    working: str = ""
    """How its number was reached, term by term."""
    tone: Tone = Tone.PLAIN

    def __str__(self) -> str:
        return self.text + (say("log.working", working=self.working) if self.working else "")


def _term(term: Term, *, first: bool) -> str:
    own = term.label.removeprefix("pilot_")
    label = term.text or say(f"field.{own}" if own != term.label else f"term.{own}")
    if len(term.operands) < 2 and term.divisor == 1:
        sign = "" if first and term.value >= 0 else "-" if term.value < 0 else "+"
        return say("log.term", sign=sign, value=abs(term.value), label=label)
    added = "+".join(map(str, term.operands))
    if term.divisor > 1:
        added = f"({added})/{term.divisor}" if len(term.operands) > 1 else f"{added}/{term.divisor}"
    if not first:
        return say("log.term", sign="+", value=added, label=label)
    return added if len(term.operands) > 1 else say("log.term", sign="", value=added, label=label)


def modifiers_text(terms: Iterable[Term]) -> str:
    return " ".join(_term(term, first=False) for term in terms if term.value)


def changed_text(changed: Changed) -> str:
    number, sources = say(f"field.{changed.number}"), listing(changed.sources)
    return say(
        "workshop.changed", number=number, now=changed.now, stock=changed.stock, sources=sources
    )


def working(terms: Terms) -> str:
    """`(8+9)/2 +1 Claw -1 speed`"""
    added = " ".join(_term(term, first=index == 0) for index, term in enumerate(terms))
    changed = dict.fromkeys(own for term in terms for own in term.changed)
    return " ".join([added, *(f"[{changed_text(own)}]" for own in changed)])


def equation(terms: Terms, *, in_full: bool = False) -> str:
    """`in_full` adds how modifications have changed the numbers."""
    shown = terms if in_full else tuple(replace(term, changed=()) for term in terms)
    return f"{working(shown)} = {total(terms)}"


def unit_name(battle: State, unit_id: Fact) -> str:
    unit = battle.units.get(str(unit_id))
    return str(unit.name if unit else unit_id)


def in_words(battle: State, facts: Mapping[str, Fact]) -> dict[str, object]:
    words: dict[str, object] = dict(facts)
    for key, value in facts.items():
        if key in UNIT_FACTS:
            words[key] = unit_name(battle, value)
        elif isinstance(value, bool):
            words[key] = say("word.yes" if value else "word.no")
        elif key in _WORD_FACTS and has_wording(f"{_WORD_FACTS[key]}.{value}"):
            words[key] = say(f"{_WORD_FACTS[key]}.{value}")
    if against := facts.get("against"):
        name = say(f"field.{against}") if against in _ROLLED_ON else against
        words["check"] = say("roll.against", name=name)
    if facts.get("value", 0) != facts.get("die", facts.get("value", 0)):
        words["die"] = f"{facts['die']} ({facts['value']})"
    if table := _SET_VALUES.get(str(facts.get("field"))):
        words["value"] = say(f"{table}.{facts['value']}")
    return words


def explain(battle: State, reason: Reason) -> str:
    return say(f"why.{reason.code}", **in_words(battle, reason.facts))


def explain_all(battle: State, reasons: Iterable[Reason]) -> str:
    return say("word.space").join(dict.fromkeys(explain(battle, reason) for reason in reasons))


def sentence(battle: State, event: Event, subject: str | None = None) -> Sentence:
    """Word an event. `subject` is the previous sentence's unit, whose name can be omitted."""
    named = event.kind in ("passed", "failed") and (
        event.unit != subject or "against" in event.facts
    )
    key = f"log.{event.kind}_named" if named else f"log.{event.kind}"
    if event.kind == "note" and not event.facts.get("public"):
        key = "log.private_note"
    if event.kind == "set" and event.facts.get("field") == "hidden":
        key = "log.hidden" if event.facts["value"] else "log.revealed"
    if event.kind == "pierced" and not event.facts["soaked"]:
        key = "log.unarmored"
    if (
        event.kind == "contested"
        and event.facts["roll"] in (2, 12)
        and event.facts["check"] != "initiative"
    ):
        key = f"log.contested_{event.facts['roll']}"
    words = in_words(battle, {"unit": event.unit or "", **event.facts})
    if event.kind == "spirit_spent" and (unit := battle.units.get(event.unit or "")):
        words["unit"] = unit.pilot.name or unit.name
    if event.kind == "overridden":
        words["reason"] = say(f"why.{event.facts['reason']}", **words)
    plain_amount = len(event.terms) == 1 and not event.terms[0].operands
    shown = "" if plain_amount else working(event.terms)
    return Sentence(
        say(key, **words), shown, _TONE_OF.get(event.kind.removeprefix("veiled_"), Tone.PLAIN)
    )


def narrate(battle: State, events: Iterable[Event]) -> list[Sentence]:
    """Word the events. A table roll appears in the `working` of its result's sentence."""
    sentences, order, looked_up = [], [], []
    subject, dodging = None, False
    for event in events:
        if event.kind == "moves_in_place":
            order.append(unit_name(battle, event.unit or ""))
        elif event.kind == "rolled":
            looked_up.append(event)
        elif event.kind != BOOKKEEPING:
            if event.kind == "hit" and dodging:
                sentences.append(Sentence(say("log.dodge_too_weak")))
            dodging = event.kind == "passed" and event.facts["check"] == "dodge"
            told = sentence(battle, event, subject)
            rolls = [say("log.table_roll", **in_words(battle, roll.facts)) for roll in looked_up]
            sentences.append(replace(told, working=listing(filter(None, [*rolls, told.working]))))
            subject, looked_up = event.unit, []
    sentences += [sentence(battle, event) for event in looked_up]
    if order:
        sentences.append(Sentence(say("log.order", units=listing(order)), tone=Tone.ACTION))
    return sentences


def paragraph(battle: State, events: Iterable[Event]) -> str:
    return say("word.space").join(map(str, narrate(battle, events)))


def gist(battle: State, events: Iterable[Event]) -> str:
    events = list(events)
    if sentences := narrate(battle, events):
        return sentences[0].text
    unit_id = events[0].unit if events else None
    return say("log.stood_by", unit=unit_name(battle, unit_id)) if unit_id else say("ui.passes")


def roll_title(battle: State, roll: Roll) -> str:
    words = in_words(battle, {"unit": roll.unit, "check": roll.name, **roll.facts})
    if roll.name == "skill" and "target" in words:
        return say("ask.roll_at", **words)
    return say("ask.roll_on_part" if "part" in words else "ask.roll", **words)


def choice_title(battle: State, choice: Choice) -> str:
    name = "reroll" if choice.name.startswith("reroll_") else choice.name
    name += "_theirs" if name == "reroll" and "target" in choice.facts else ""
    return say(f"ask.{name}", **in_words(battle, {"unit": choice.unit, **choice.facts}))


def option_label(battle: State, choice: Choice, option: Value) -> str:
    if option == LATER:
        return say("ask.later")
    if isinstance(option, str):
        return unit_name(battle, option) if option else say("word.nobody")
    if has_wording(f"ask.{choice.name}_option"):
        return say(f"ask.{choice.name}_option", value=option) if option else say("word.no")
    return say("word.yes" if option else "word.no")

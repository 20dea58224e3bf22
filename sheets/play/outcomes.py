"""An action's events as a result to read aloud: who, whom, hit or miss, and what changed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rules.events import BOOKKEEPING, Event
from rules.zoids.checks import Check
from sheets.battles.anatomy import wear_word
from sheets.battles.narration import ATTACK_KINDS, Sentence, Tone, in_words, narrate, unit_name
from sheets.play.view import Outcome
from sheets.wording import has_wording, listing, say

_CHECKS = ("passed", "failed", "contested")
_DICE = ("n3_fails", "n3_strays", "n3_cancelled", "n3_outdone", "n3_succeeds")
_LANDED = ("n3_hits", "n3_critical")
_ON_A_PART = ("pierced", "soaked", "wrecked", "hit_on_wreck", "critical_stopped")
_COVERED = ("located", "no_critical", "no_core_damage", "lamed", "n3_uses", "hits_by_itself")
"""Event kinds that are left out, because the line about the harm already covers them."""
_GRAVE = ("critical", "weapon_destroyed", "out", "killed", "fell", "crashed", "n3_dead")


def _kind(event: Event) -> str:
    return event.kind.removeprefix("veiled_")


@dataclass
class _Harm:
    """All that one unit suffers in the action."""

    unit: Any
    exact: bool
    amounts: list[int] = field(default_factory=list)
    parts: dict[str, None] = field(default_factory=dict)
    effects: list[tuple[str, Tone]] = field(default_factory=list)

    def take(self, battle: Any, event: Event) -> None:
        kind = _kind(event)
        if kind in ("hit", "n3_wounded"):
            self.amounts.append(int(event.facts.get("damage", event.facts.get("wounds", 0))))
        elif kind in _ON_A_PART:
            self.parts[str(event.facts["part"])] = None
        elif kind == "body_exposed":
            self.parts[self.unit.zoid.body.name] = None
        else:
            key = f"harm.{event.kind}" if has_wording(f"harm.{event.kind}") else f"harm.{kind}"
            tone = Tone.GRAVE if kind in _GRAVE else Tone.HARM
            self.effects.append((say(key, **in_words(battle, event.facts)), tone))

    def _part(self, name: str, *, changed: bool) -> tuple[str, Tone]:
        unit, part = self.unit, self.unit.zoid.find_part(name)
        if part and unit.wrecked(part) and not changed:
            return say("harm.already_wrecked", part=name), Tone.PLAIN
        if part is None or not changed:
            return say("harm.unchanged", part=name), Tone.PLAIN
        if unit.wrecked(part) or not self.exact:
            wear = say(f"wear.{wear_word(unit, part)}")
            tone = Tone.GRAVE if unit.wrecked(part) else Tone.HARM
            return say("harm.wear", part=name, wear=wear), tone
        armor, core = f"{unit.armor(part)}/{part.armor}", f"{unit.core(part)}/{part.core}"
        return say("harm.part", part=name, armor=armor, core=core), Tone.HARM

    def line(self, events: Sequence[Event]) -> tuple[Sentence, ...]:
        """The harm as a line, with the numbers as of this action rather than the current ones."""
        changes: dict[str, Any] = {}
        for event in events:
            changes |= event.unit_changes if event.unit == self.unit.id else {}
        name, self.unit = self.unit.name, replace(self.unit, **changes)
        items = [self._part(part, changed="condition" in changes) for part in self.parts]
        if "wounds" in changes and self.exact:
            left = f"{max(0, self.unit.wounds)}/{self.unit.trooper.wounds}"
            items.append((say("harm.wounds", wounds=left), Tone.HARM))
        items += dict.fromkeys(self.effects)
        amount = "+".join(map(str, self.amounts))
        head = say("harm.takes", unit=name, amount=amount) if amount and self.exact else name
        head = say("harm.is_hit", unit=name) if amount and not self.exact else head
        pieces = [(head, Tone.ACTION), *items]
        marks = [say("harm.colon"), *[say("harm.semicolon")] * len(items)]
        marks[-1] = say("harm.stop")
        return tuple(
            Sentence(text + mark, tone=tone)
            for (text, tone), mark in zip(pieces, marks, strict=True)
        )


def _is_harm(event: Event) -> bool:
    kind = _kind(event)
    of_a_hit = kind in ("hit", "n3_wounded", "body_exposed", *_ON_A_PART)
    return of_a_hit or has_wording(f"harm.{kind}")


def _is_roll(event: Event) -> bool:
    """Whether the event belongs in the list of rolls. A free check is the result itself."""
    return "against" not in event.facts and _kind(event) in (
        *_CHECKS,
        *_DICE,
        "rolled",
        "n3_saved",
        "n3_unsaved",
    )


def _rolls(battle: Any, events: Sequence[Event]) -> str:
    """Each roll with its target, under the name of the unit that it was for."""
    groups: list[tuple[str | None, list[str]]] = []
    # A dodge that meets its own target may still lose, so the margins are then what matters.
    dodges = (e.facts for e in events if e.facts.get("check") == "dodge" and "margin" in e.facts)
    compared = ("attack", "dodge") if any(int(own["margin"]) >= 0 for own in dodges) else ()
    for event in events:
        facts = event.facts
        rolled = facts.get("roll", facts.get("die"))
        untold = event.kind != _kind(event) or "against" in facts or facts.get("check") == "pick"
        if rolled is None or untold:
            continue
        usual = say("roll.save" if "roll" in facts else "roll.skill")
        words = {"check": usual, **in_words(battle, facts), "roll": rolled}
        words["roll"] = words.get("die", rolled)
        if not groups or groups[-1][0] != event.unit:
            groups.append((event.unit, []))
        key = "result.check" if "needs" in facts else "log.table_roll"
        is_compared = facts.get("check") in compared and "margin" in facts
        groups[-1][1].append(say("result.margin" if is_compared else key, **words))
    return say("word.space").join(
        say("result.rolls", unit=unit_name(battle, unit or ""), rolls=listing(rolls))
        for unit, rolls in groups
    )


def _verdict(events: Sequence[Event], *, finished: bool) -> Sentence | None:
    kinds = {_kind(event) for event in events}
    attacks = [_kind(e) for e in events if e.facts.get("check") == Check.ATTACK]
    unseen = kinds & {"unseen_shot", "unseen_attack"}
    if not (attacks or unseen or "hits_by_itself" in kinds):
        return None
    missed = attacks[-1:] == ["failed"] or "dodged" in kinds or (unseen and finished)
    if kinds & {"hit", "hits_by_itself"} or (finished and not missed):
        return Sentence(say("result.hit"), tone=Tone.GRAVE)
    return Sentence(say("result.miss"), tone=Tone.HEADING) if missed else None


def _one_story(told: Sequence[Event]) -> Iterator[Event]:
    """What came to nothing is left out, and each unit's spirit is added up at the end."""
    did, spent = {(_kind(event), event.unit) for event in told}, dict[str | None, Event]()
    harmed = {unit for kind, unit in did if kind in _ON_A_PART}
    shrugged = {unit for kind, unit in did if kind == "shrugged_off"} - harmed
    for event in told:
        kind, unit = _kind(event), event.unit
        if event.kind == "spirit_spent":
            earlier = int(spent[unit].facts["points"]) if unit in spent else 0
            spent[unit] = replace(
                event, facts={**event.facts, "points": earlier + int(event.facts["points"])}
            )
        elif kind == "dodged" and ("leapt", unit) in did:
            yield replace(event, kind="veiled_leapt")
        elif not (
            kind == "leapt"
            or (kind in ("hit", "critical") and unit in shrugged)
            or (kind == "critical" and ("critical_stopped", unit) in did)
            or (kind == "nothing_to_grip" and shrugged)
        ):
            yield event
    yield from spent.values()


def outcome_of(
    battle: Any,
    told: Sequence[Event],
    everything: Sequence[Event],
    is_exact: Callable[[str], bool],
    *,
    finished: bool = True,
) -> Outcome | None:
    """Word an action. `told` is the subset of `everything` that the viewer may see."""
    blocks: list[list[Event] | _Harm] = []
    harms: dict[str, _Harm] = {}
    for event in _one_story(told):
        kind, unit_id = _kind(event), event.unit or ""
        if kind == "passed" and event.facts["check"] == Check.KNOCKDOWN:
            if unit_id in harms:
                harms[unit_id].effects.append((say("harm.stays_up"), Tone.PLAIN))
        elif kind in (BOOKKEEPING, *_COVERED) or _is_roll(event):
            continue
        elif _is_harm(event):
            if unit_id not in harms:
                harms[unit_id] = _Harm(battle.units[unit_id], is_exact(unit_id))
                blocks.append(harms[unit_id])
            harms[unit_id].take(battle, event)
        else:
            event = replace(event, kind=f"veiled_{kind}") if kind in _LANDED else event
            if not blocks or isinstance(blocks[-1], _Harm):
                blocks.append([])
            assert isinstance(blocks[-1], list)
            blocks[-1].append(event)

    def sentences(events: Sequence[Event]) -> tuple[Sentence, ...]:
        return tuple(dict.fromkeys(replace(s, working="") for s in narrate(battle, events)))

    lines = [b.line(everything) if isinstance(b, _Harm) else sentences(b) for b in blocks]
    if not lines and (only_rolls := sentences(told)):
        lines = [only_rolls]
    elif not lines and told and told[0].unit:
        lines = [(Sentence(say("log.stood_by", unit=unit_name(battle, told[0].unit))),)]
    if not lines:
        return None
    if verdict := _verdict(told, finished=finished):
        first = lines[0]
        place = max(
            (n for n, s in enumerate(first, 1) if s.tone is Tone.ACTION), default=len(first)
        )
        lines[0] = (*first[:place], verdict, *first[place:])
    attacked = any(_kind(event) in ("n3_attacks", "n3_attacks_bare") for event in told)
    if finished and attacked and not any(e.kind in (*_LANDED, "n3_stray_hit") for e in everything):
        lines[-1] = (*lines[-1], Sentence(say("result.nobody_is_hit"), tone=Tone.HEADING))
    named = (
        name for e in told if e.kind != BOOKKEEPING for name in (e.unit, e.facts.get("target"))
    )
    units = tuple(dict.fromkeys(str(name) for name in named if name))
    return Outcome(tuple(lines), _rolls(battle, told), units)


def summary_of(battle: Any, attacks: Sequence[Sequence[Event]]) -> Outcome:
    """Several attacks that were one command: how many hit, and all the harm that they did."""
    events = [event for own in attacks for event in own]
    units = dict.fromkeys(unit_name(battle, e.unit or "") for e in events if e.kind in ATTACK_KINDS)
    hits = sum(any(event.kind == "hit" for event in own) for own in attacks)
    head = Sentence(
        say("volley.result", units=listing(units), count=len(attacks), hits=hits), tone=Tone.ACTION
    )
    harm = [e for e in _one_story(events) if _is_harm(e) or e.kind == "shrugged_off"]
    told = outcome_of(battle, harm, events, lambda _: True)
    return Outcome(((head,), *(told.lines if told and hits > 1 else ())))

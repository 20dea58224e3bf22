"""An order with its odds, and its dice side by side."""

from collections.abc import Sequence

from rich.text import Text

from app.ui.drawing import flowed, shorten, side_by_side, wrap
from app.ui.theme import Palette
from rules.events import Event
from rules.infinity.exchange import Exchange, Lane
from rules.infinity.odds import Prospects, prospects
from rules.infinity.skills import ATTACKS
from rules.infinity.state import Skirmish, Unit
from sheets.battles.dice import percent
from sheets.battles.narration import equation, in_words
from sheets.battles.public import team_names
from sheets.wording import listing, say

_TWO_COLUMNS = 52
"""The least width at which two dice and their results fit side by side."""


def _name(battle: Skirmish, unit: Unit, width: int, palette: Palette) -> Text:
    colour = palette.team(team_names(battle).index(unit.team))
    return Text.assemble((shorten(unit.name, width), f"bold {colour}"))


def _odds(unit_odds: Prospects, lanes: Sequence[Lane]) -> str:
    key = "odds.wins" if any(lane.opposed for lane in lanes) else "n3.succeeds"
    words = [say(key, chance=percent(unit_odds.wins))] if lanes else []
    if unit_odds.hit or unit_odds.dead:
        spread = {
            n: sum(p for k, p in unit_odds.wounds.items() if min(k, 3) == n) for n in (1, 2, 3)
        }
        words += [
            say("n3.wounds_more" if n == 3 else "n3.wounds", count=n, chance=percent(chance))
            for n, chance in spread.items()
            if chance
        ]
        words += [say("odds.dead", chance=percent(unit_odds.dead))] if unit_odds.dead else []
    return listing(words)


def plan(exchange: Exchange, palette: Palette, width: int, height: int) -> list[Text]:
    """Every Burst and MOD term by term, and the exact odds."""
    battle, odds, lines = exchange.battle, prospects(exchange), []
    touched = [unit_id for unit_id, found in odds.items() if found.hit or found.dead]
    for unit_id in dict.fromkeys([*exchange.declared, *touched]):
        title = _name(battle, battle.units[unit_id], 24, palette)
        lanes = [lane for lane in exchange.lanes if lane.unit == unit_id]
        if declared := exchange.declared.get(unit_id):
            title.append(f" {say(f'short_skill.{declared.skill}')}")
            if declared.skill in ATTACKS:
                title.append(f"  B: {equation(exchange.burst(unit_id))}", palette.muted)
        lines += wrap(title, width)
        details = []
        for lane in lanes:
            kind = say("n3.face_to_face" if lane.opposed else "n3.normal")
            aim = (
                f"{lane.dice} > {battle.units[lane.other].name} "
                if lane.other and len(lanes) > 1
                else ""
            )
            text = Text.assemble((f"{aim}{kind} ", palette.muted), equation(lane.terms))
            details.append(text)
        details.append(Text(_odds(odds[unit_id], lanes), palette.good))
        pieces = [line for detail in details for line in wrap(detail, width - 1) if line]
        lines += [Text.assemble(" ", line) for line in flowed(pieces, width - 1)]
    return _cut(lines, height, palette)


def _cut(lines: list[Text], height: int, palette: Palette) -> list[Text]:
    if len(lines) > height:
        return [*lines[: height - 1], Text(say("n3.more_lines"), palette.muted)]
    return lines


def dice(
    battle: Skirmish, events: Sequence[Event], palette: Palette, width: int, height: int
) -> list[Text]:
    """The active side's d20s beside or above the reactive side's, with what became of each."""
    styles = {"hits": palette.armor, "succeeds": palette.armor, "critical": palette.wreck}
    columns: dict[bool, list[Text]] = {True: [], False: []}
    rolled = [event for event in events if "die" in event.facts and event.unit]
    stacked = width < _TWO_COLUMNS and len(rolled) + sum(bool(e.terms) for e in rolled) <= height
    size = width if stacked else (width - 2) // 2
    for event in rolled:
        unit, words = battle.units[str(event.unit)], in_words(battle, event.facts)
        column, fate = columns[event.unit == rolled[0].unit], event.kind.removeprefix("n3_")
        if event.terms:
            needs = Text(f" {say('n3.needs', needs=event.facts['needs'])}", palette.muted)
            column.append(Text.assemble(_name(battle, unit, size - needs.cell_len, palette), needs))
        face = (f" {words['die']:>2} ", styles.get(fate, f"{palette.plate} strike"))
        column.append(Text.assemble(face, " ", say(f"die.{fate}", **words)))
    if stacked:
        return [*columns[True], *columns[False]]
    return _cut(side_by_side(list(columns.values()), size), height, palette)

"""What the pane shows: the troopers, an order with its odds, and its dice side by side."""

from collections.abc import Sequence

from rich.text import Text

from app.combat.teams import team_list, team_style
from app.drawing import between, flowed, shorten, side_by_side, wrap
from app.look import Palette
from rules.events import Event
from rules.infinity.exchange import Exchange, Lane
from rules.infinity.odds import Prospects, prospects
from rules.infinity.skills import ATTACKS
from rules.infinity.state import Health, Skirmish, Unit, trooper_as_it_stands
from sheets.battles.narration import equation, in_words
from sheets.chances import percent
from sheets.exports.trooper_record import damage_text, profile, skills_text
from sheets.wording import listing, say


def banner(battle: Skirmish, name: str, width: int, palette: Palette) -> Text:
    side = say("n3.active_side", team=shorten(battle.active_team, 16))
    right = Text.assemble(
        (" Infinity N3  ", palette.muted),
        (f"{say('word.turn', turn=battle.turn)}  ", "bold"),
        (
            f"{side} " if any(u.team == battle.active_team for u in battle.present) else "",
            palette.key,
        ),
    )
    return between(
        Text(f" {shorten(name, width - right.cell_len - 1)}", palette.title), right, width
    )


def flags(unit: Unit) -> list[str]:
    states = {
        "unconscious": unit.health is Health.UNCONSCIOUS,
        "dead": unit.health is Health.DEAD,
        "dogged": unit.dying,
        "isolated": unit.isolated and not unit.gone,
        "immobilized": unit.immobilized and not unit.gone,
        "engaged": unit.contacts and unit.active,
        "hidden": unit.hidden,
    }
    return [say(f"flag.{name}") for name, shown in states.items() if shown]


def roll_call(
    battle: Skirmish, selected: str | None, width: int, height: int, palette: Palette
) -> list[Text]:
    def status(unit: Unit) -> Text:
        wounds = "" if unit.gone or palette.veiled else f" {unit.wounds}/{unit.trooper.wounds}"
        style = palette.warning if unit.active else palette.bad
        return Text.assemble((" ".join(flags(unit)), style), (wounds, palette.muted))

    statuses = {unit.id: status(unit) for unit in battle.present}
    heading = "" if palette.veiled else say("profile.w")
    return team_list(battle, statuses, selected, None, heading, width, height, palette)


def _name(battle: Skirmish, unit: Unit, width: int, palette: Palette) -> Text:
    return Text.assemble((shorten(unit.name, width), team_style(battle, unit.team, palette)))


def contacts(battle: Skirmish, width: int, palette: Palette) -> list[Text]:
    """Each close combat once, from the trooper that most others touch."""
    lines, listed = [], set()
    for unit in sorted(battle.present, key=lambda unit: -len(unit.contacts)):
        others = [o for o in battle.touching(unit.id) if frozenset((unit.id, o.id)) not in listed]
        listed |= {frozenset((unit.id, other.id)) for other in others}
        if others:
            names = Text(say("word.comma")).join(_name(battle, o, 24, palette) for o in others)
            lines += wrap(Text.assemble(_name(battle, unit, 24, palette), " <-> ", names), width)
    return lines or [Text(say("n3.no_contact"), palette.muted)]


def card(battle: Skirmish, unit: Unit, width: int, palette: Palette) -> list[Text]:
    trooper = trooper_as_it_stands(unit)
    side = say("n3.active" if unit.team == battle.active_team else "n3.reactive")
    title = between(_name(battle, unit, width - 12, palette), Text(side, palette.muted), width)
    if palette.veiled:
        return [title, Text("  ".join(flags(unit)), palette.warning)]
    values = [Text.assemble((f"{label} ", palette.muted), n) for label, n in profile(trooper)]
    weapons = [
        Text.assemble(
            shorten(w.name, 20),
            (f" B{w.burst} {damage_text(trooper, w)} {'/'.join(w.ammo)}", palette.muted),
        )
        for w in trooper.weapons
    ]
    skills = wrap(Text(skills_text(trooper)), width) if trooper.skills else []
    return [title, *flowed(values, width), *skills, *flowed(weapons, width)]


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


def plan(exchange: Exchange, width: int, height: int, palette: Palette) -> list[Text]:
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
    if len(lines) > height:
        return [*lines[: height - 1], Text(say("n3.more_lines"), palette.muted)]
    return lines


def dice(battle: Skirmish, events: Sequence[Event], width: int, palette: Palette) -> list[Text]:
    """The active side's d20s beside the reactive side's, each with what became of it."""
    styles = {"hits": palette.armor, "succeeds": palette.armor, "critical": palette.wreck}
    columns: dict[bool, list[Text]] = {True: [], False: []}
    size = (width - 2) // 2
    rolled = [event for event in events if "die" in event.facts and event.unit]
    for event in rolled:
        unit, words = battle.units[str(event.unit)], in_words(battle, event.facts)
        column, fate = columns[event.unit == rolled[0].unit], event.kind.removeprefix("n3_")
        if event.terms:
            needs = Text(f" {say('n3.needs', needs=event.facts['needs'])}", palette.muted)
            column.append(Text.assemble(_name(battle, unit, size - needs.cell_len, palette), needs))
        face = (f" {words['die']:>2} ", styles.get(fate, f"{palette.plate} strike"))
        column.append(Text.assemble(face, " ", say(f"die.{fate}", **words)))
    return side_by_side(list(columns.values()), size)

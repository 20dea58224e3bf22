"""A battle as a report, turn by turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules.infinity import state as n3
from rules.zoids.pilot import Fate
from rules.zoids.state import Unit
from sheets.battles.anatomy import wear_word
from sheets.battles.narration import Sentence, Tone, narrate
from sheets.battles.public import Account, map_labels, team_names
from sheets.exports.map_picture import centre, terrain_values, text_map
from sheets.exports.markdown import prose, to_markdown
from sheets.exports.recap import Recap, recap_of
from sheets.record.blocks import Grid, Record, out_of
from sheets.wording import language, listing, say

_COLOURS = ("#1b62a5", "#b3261e", "#1d7040", "#7b3f98")


@dataclass(frozen=True)
class Turn:
    number: int
    actions: list[list[Sentence]]

    @property
    def title(self) -> str:
        return say("word.turn", turn=self.number)


@dataclass(frozen=True)
class Report:
    title: str
    kind: str
    recap: Recap
    lineup: Grid
    turns: Sequence[Turn]
    ending: Grid


def _turns(account: Account) -> list[Turn]:
    turns = [Turn(account.setup.turn, [])]
    for turn, events in account.entries:
        sentences = narrate(account.state, (e for e in events if e.kind != "stood_by"))
        # Split the action that ends a turn between both turns, dropping its "Turn 2" line.
        cut = next((n for n, s in enumerate(sentences) if s.tone is Tone.HEADING), len(sentences))
        turns[-1].actions.extend(filter(None, [sentences[:cut]]))
        if turn != turns[-1].number:
            turns.append(Turn(turn, []))
        turns[-1].actions.extend(filter(None, [sentences[cut + 1 :]]))
    return turns if turns[-1].actions or len(turns) == 1 else turns[:-1]


def _by_team(battle: Any) -> list[Any]:
    teams = [unit.team for unit in battle.units.values()]
    return sorted(battle.units.values(), key=lambda unit: teams.index(unit.team))


def _lineup(account: Account) -> Grid:
    setup, battle = account.setup, account.state
    columns = [say("field.team"), say("report.unit"), say("report.sheet")]
    piloted = not isinstance(battle, n3.Skirmish)
    rows = []
    for unit in _by_team(battle):
        first = setup.units.get(unit.id, unit)
        name = unit.name if unit.id in setup.units else say("report.late", name=unit.name)
        sheets = (first.zoid, first.pilot) if piloted else (first.trooper,)
        rows.append(
            [unit.team, name, *(s.name if unit.team in account.exact else "?" for s in sheets)]
        )
    return Grid(say("report.lineup"), columns + ([say("report.pilot")] if piloted else []), rows)


def _states(unit: Unit | n3.Unit) -> Iterator[str]:
    if unit.removed:
        yield say("report.removed")
    elif isinstance(unit, n3.Unit):
        yield say(f"status.{unit.health}")
        hindrances = [name for name in ("isolated", "immobilized") if getattr(unit, name)]
        yield from (say(f"field.{name}").lower() for name in hindrances if not unit.gone)
    else:
        taken = "captured" if unit.captured else "surrendered" if unit.surrendered else ""
        yield say(f"flag.{taken}").lower() if taken else say(f"status.{unit.status}")
        if unit.active and unit.down:
            yield say("term.prone" if unit.prone else "term.down")
        if unit.fate is not Fate.ABOARD:
            yield say("report.pilot_fate", fate=say(f"fate.{unit.fate}"))


def _losses(unit: Unit | n3.Unit) -> Iterator[str]:
    if isinstance(unit, n3.Unit):
        if unit.wounds != unit.trooper.wounds:
            label = say("field.structure" if unit.trooper.structure else "field.wounds")
            yield f"{label} {out_of(max(0, unit.wounds), unit.trooper.wounds)}"
        return
    for part in unit.zoid.parts:
        if unit.wrecked(part):
            yield say("report.part_wrecked", part=part.name)
        elif (unit.armor(part), unit.core(part)) != (part.armor, part.core):
            armor, core = f"{unit.armor(part)}/{part.armor}", f"{unit.core(part)}/{part.core}"
            yield say("report.part_worn", part=part.name, armor=armor, core=core)
    for weapon in unit.zoid.weapons:
        if unit.wear(weapon).destroyed:
            yield say("report.weapon_destroyed", weapon=weapon.name)
        elif (left := unit.ammo(weapon)) != weapon.ammo:
            yield say("report.rounds_left", weapon=weapon.name, ammo=f"{left}/{weapon.ammo}")
    for stat, loss in unit.condition.losses.items():
        yield f"{say(f'field.{stat}')} {-loss:+}"


def _wear(unit: Unit | n3.Unit) -> Iterator[str]:
    """The unit's damaged parts in words, without the numbers that an enemy may not see."""
    for part in unit.zoid.parts if isinstance(unit, Unit) else ():
        if isinstance(unit, Unit) and (wear := wear_word(unit, part)) != "intact":
            yield say("harm.wear", part=part.name, wear=say(f"wear.{wear}"))


def _ending(account: Account) -> Grid:
    columns = [say("field.team"), say("report.unit"), say("field.status"), say("print.damage")]
    rows = [
        (
            unit.team,
            unit.name,
            listing(_states(unit)),
            say("report.separator").join((_losses if unit.team in account.exact else _wear)(unit))
            or (say("word.none") if unit.team in account.exact else "-"),
        )
        for unit in _by_team(account.state)
    ]
    return Grid(say("report.ending"), columns, rows)


def report_of(account: Account) -> Report:
    return Report(
        account.header.name,
        listing([say("report.kind"), say(f"report.{account.header.system}")]),
        recap_of(account),
        _lineup(account),
        _turns(account),
        _ending(account),
    )


def _item(action: Sequence[Sentence]) -> str:
    return "- " + prose(say("word.space").join(map(str, action))).replace("\n", "\n  ")


def _on_the_map(battle: Any) -> list[tuple[str, Any]]:
    """Each unit that is still on the map, with its label."""
    labels, board = map_labels(battle), getattr(battle, "board", None)
    return [(labels[u.id], u) for u in battle.present if board and u.at and u.status != "withdrawn"]


def _legend(battle: Any) -> str:
    return listing(f"{label} {unit.name}" for label, unit in _on_the_map(battle))


def markdown_report(account: Account) -> str:
    report, battle = report_of(account), account.state
    recap, subtitle = report.recap, f"{report.kind}\n{report.recap.result}"
    frame = to_markdown([Record(report.title, subtitle, [report.lineup, report.ending])])
    # Users' text is escaped, so these are the line-up's heading and the ending's.
    top, lineup, ending = frame.rsplit("\n\n## ", 2)
    lead = ["\n".join(f"- {prose(text)}" for text in recap.moments), *map(prose, recap.closing)]
    if placed := _on_the_map(battle):
        picture = text_map(battle.board, {unit.at: label for label, unit in placed})
        lead += [f"```text\n{picture}\n```", prose(_legend(battle))]
    turns = (
        f"## {turn.title}\n\n" + ("\n".join(map(_item, turn.actions)) or say("report.quiet"))
        for turn in report.turns
    )
    return "\n\n".join([top, *filter(None, lead), f"## {lineup}", *turns, f"## {ending}"])


def html_report(account: Account) -> str:
    from sheets.exports.html import fill

    report, battle, picture = report_of(account), account.state, dict[str, object]()
    if placed := _on_the_map(battle):
        teams = team_names(battle)
        units = [
            (
                label,
                *centre(unit.at),
                _COLOURS[teams.index(unit.team) % 4] if unit.active else "#777",
            )
            for label, unit in sorted(placed, key=lambda pair: pair[1].active)
        ]
        picture = {**terrain_values(battle.board), "units": units}
    values = {**vars(report), **picture, "legend": _legend(battle)}
    return fill("report.html", {**values, "language": language(), "say": say})

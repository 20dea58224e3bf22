"""A battle told in one chat message: the result, the turning points, who fell, and the awards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.events import Event
from sheets.battles.narration import ATTACK_KINDS, sentence
from sheets.battles.public import Account
from sheets.exports.chat import MOST_CHARACTERS, inert, length
from sheets.games import stints, winner_of
from sheets.wording import listing, say

_MOST_MOMENTS, _LONGEST_LINE = 8, 300
_WEIGHTS = {
    **dict.fromkeys(("out", "n3_dead", "surrendered", "captured"), 3),
    **dict.fromkeys(("fled", "withdrew", "crashed", "n3_unconscious", "joined"), 2),
    **dict.fromkeys(("wrecked", "pinned", "gripped"), 1),
}


@dataclass(frozen=True)
class Recap:
    title: str
    result: str
    moments: Sequence[str]
    closing: Sequence[str]


class _Moment(NamedTuple):
    weight: int
    text: str


def result_text(winner: str | None, turn: int, *, ended: bool) -> str:
    if winner is None:
        return say("recap.broken_off" if ended else "report.open", turn=turn)
    return say("recap.won" if winner else "recap.drawn", team=winner, turn=turn)


def _moment(battle: Any, turn: int, events: Sequence[Event]) -> _Moment | None:
    """An action's weightiest events, with who struck the blow."""
    weight = max((_WEIGHTS.get(event.kind, 0) for event in events), default=0)
    told = [e for e in events if weight and (_WEIGHTS.get(e.kind) == weight or e.kind == "killed")]
    if not told:
        return None
    sentences = [sentence(battle, event).text for event in told]
    attack = next((event for event in events if event.kind in ATTACK_KINDS), None)
    if told[0].kind == "joined":
        sentences = [say("recap.joined", names=listing(battle.units[e.unit].name for e in told))]
    elif attack and told[0].kind in ("out", "wrecked") and attack.unit != told[0].unit:
        names = {"unit": battle.units[attack.unit].name, "target": battle.units[told[0].unit].name}
        sentences[0] = say(f"recap.{told[0].kind}", part=told[0].facts.get("part"), **names)
    return _Moment(weight, say("recap.moment", turn=turn, text=say("word.space").join(sentences)))


def _fate(unit: Any) -> str:
    if getattr(unit, "fate", "") == "dead":
        return say("recap.with_its_pilot", name=unit.name)
    return str(unit.name)


def _closing(account: Account) -> Iterator[str]:
    battle = account.state
    for team in dict.fromkeys(unit.team for unit in battle.present):
        down = [u for u in battle.present if u.team == team and not u.active]
        taken = [
            u for u in down if getattr(u, "captured", False) or getattr(u, "surrendered", False)
        ]
        fell = [u for u in down if u not in taken and getattr(u, "status", "out") == "out"]
        for key, units in (("fell", fell), ("taken", taken)):
            if units:
                yield say(f"recap.{key}", team=team, names=listing(map(_fate, units)))
    names, paid = {s.brought.id: s.brought.name for s in stints(battle)}, dict[Any, list[str]]()
    for pilot_id in (key for key in account.awards if key in names):
        award = account.awards[pilot_id]
        paid.setdefault((award.money, award.experience), []).append(names[pilot_id])
    for (money, experience), pilots in paid.items():
        yield say("recap.awards", names=listing(pilots), money=f"{money:,}", experience=experience)


def recap_of(account: Account) -> Recap:
    battle, moments, turn = account.state, list[_Moment](), account.setup.turn
    for after, events in account.entries:
        is_an_arrival = any(event.kind == "joined" for event in events)
        moments += filter(None, [_moment(battle, after if is_an_arrival else turn, events)])
        turn = after
    weightiest = sorted(range(len(moments)), key=lambda n: (-moments[n].weight, -n))[:_MOST_MOMENTS]
    kinds = [{event.kind for event in events} for _, events in account.entries]
    last = next((own for own in reversed(kinds) if "battle_ended" not in own), ())
    turns = battle.turn - ("turn" in last and winner_of(battle) is not None)
    result = result_text(winner_of(battle), turns, ended=battle.ended)
    told = [moments[number].text for number in sorted(weightiest)]
    return Recap(account.header.name, result, told, list(_closing(account)))


def chat_recap(account: Account) -> str:
    def line(text: str) -> str:
        return inert(text if len(text) <= _LONGEST_LINE else text[: _LONGEST_LINE - 1] + "…")

    recap = recap_of(account)
    top = [f"**{line(recap.title)}**", line(recap.result)]
    moments, closing = [f"- {line(text)}" for text in recap.moments], list(map(line, recap.closing))
    while length(text := "\n".join([*top, *moments, *closing]) + "\n") > MOST_CHARACTERS:
        (moments or closing).pop(0)
    return text

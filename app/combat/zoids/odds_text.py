"""Odds in words and figures."""

from rich.text import Text

from app.combat.zoids.odds_worker import ActionOdds
from app.ui.theme import Palette
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.engagement import Engagement
from rules.zoids.odds.prospects import Prospect
from rules.zoids.state import Battle
from sheets.battles.dice import percent
from sheets.wording import listing, say

_HARMS, _RARE = ("hit", "wrecked", "down", "out"), 0.005
_SAMPLED = _HARMS[1:]


def _chances(action: Engagement, found: Prospect) -> dict[str, float]:
    """The chances of what this kind of action can cause. Its purpose comes first."""
    harms = dict(zip(_HARMS, (found.hit, found.wrecked, found.down, found.out), strict=True))
    if not found.damage:
        harms = {"hit": found.hit} if isinstance(action, Attack) else {}
    holds = {name: p for name, p in (("held", found.held), ("shoved", found.shoved)) if p}
    return holds | harms or {"held": 0}


def in_words(known: ActionOdds, unit_id: str | None = None, most: int = 9) -> str:
    """A chance under half a percent is left out, unless it is the first."""
    action, odds = known
    first, *rest = _chances(action, odds.units[unit_id or action.target_ids[0]]).items()
    if unit_id == action.unit and first[0] == "hit":
        first = "hurt", first[1]
    return listing(
        say(
            f"to.{name}",
            chance=("~" if odds.samples and name in _SAMPLED else "") + percent(chance),
        )
        for name, chance in [first, *(own for own in rest if own[1] >= _RARE)][:most]
    )


def in_brief(known: ActionOdds, *, with_out: bool) -> str:
    """The chance that it takes effect, to compare with those of other choices."""
    action, odds = known
    found = odds.units[action.target_ids[0]]
    first = percent(next(iter(_chances(action, found).values())))
    return (
        listing([first, say("to.out", chance=percent(found.out))])
        if with_out and found.out >= _RARE
        else first
    )


def in_full(battle: Battle, known: ActionOdds, palette: Palette) -> list[Text]:
    """A line for each unit that the action may harm."""
    action, odds = known
    harmed = [*action.target_ids, *([action.unit] if odds.units[action.unit].damage else [])]
    lines = [
        Text.assemble(
            f"{battle.units[unit_id].name}: " if harmed[1:] else "",
            (in_words(known, unit_id), palette.good),
        )
        for unit_id in harmed
    ]
    if odds.samples:
        sampled = say("chance.sampled", count=odds.samples, margin=percent(odds.margin))
        lines.append(Text(sampled, palette.muted))
    return lines

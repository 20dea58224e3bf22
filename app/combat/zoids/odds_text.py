"""Odds in words and figures."""

from rich.text import Text

from app.combat.zoids.odds_worker import ActionOdds
from app.ui.theme import Palette
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.engagement import Engagement
from rules.zoids.odds.prospects import Prospect
from rules.zoids.state import Battle
from sheets.battles.dice import histogram, percent
from sheets.wording import say

HARMS = ("hit", "wrecked", "down", "out")


def _chances(action: Engagement, found: Prospect) -> dict[str, float]:
    """The chances of the outcomes that this kind of action can cause."""
    harms = dict(zip(HARMS, (found.hit, found.wrecked, found.down, found.out), strict=True))
    if not found.damage:
        harms = {"hit": found.hit} if isinstance(action, Attack) else {}
    holds = {name: p for name, p in (("held", found.held), ("shoved", found.shoved)) if p}
    return harms | holds or {"held": 0}


def labelled(known: ActionOdds, unit_id: str, palette: Palette) -> Text:
    action, odds = known
    return Text("  ").join(
        Text.assemble(
            (f"{say(f'chance.{name}')} ", palette.muted),
            (("~" if odds.samples and name != "hit" else "") + percent(chance), palette.good),
        )
        for name, chance in _chances(action, odds.units[unit_id]).items()
    )


def first_chance(known: ActionOdds) -> str:
    """The labelled chance that the action takes effect at all."""
    action, odds = known
    name, chance = next(iter(_chances(action, odds.units[action.target_ids[0]]).items()))
    return f"{say(f'chance.{name}')} {percent(chance)}"


def in_columns(known: ActionOdds) -> list[str]:
    """The chances of `HARMS`. The first is exact even if the others are sampled."""
    action, odds = known
    found = odds.units[action.target_ids[0]]
    harms = (percent(chance) for chance in (found.wrecked, found.down, found.out))
    return [percent(found.hit), *(("~" if odds.samples else "") + harm for harm in harms)]


def in_full(battle: Battle, known: ActionOdds, palette: Palette) -> list[Text]:
    """A line for each unit that the action may harm."""
    action, odds = known
    harmed = [*action.target_ids, *([action.unit] if odds.units[action.unit].damage else [])]
    lines = []
    for unit_id in harmed:
        name = f"{battle.units[unit_id].name}: " if len(harmed) > 1 else ""
        line = Text.assemble(name, labelled(known, unit_id, palette))
        if damage := odds.units[unit_id].damage:
            line.append(f"  {say('chance.damage')} ", palette.muted)
            line.append(histogram(damage), palette.good)
        lines.append(line)
    if odds.samples:
        sampled = say("chance.sampled", count=odds.samples, margin=percent(odds.margin))
        lines.append(Text(sampled, palette.muted))
    return lines

"""A ZOIDSRPG battle on the players' screen."""

from collections.abc import Collection
from dataclasses import replace

from rich.text import Text

from app.combat.teams import team_list, team_style
from app.combat.zoids import guide
from app.combat.zoids.card import card
from app.combat.zoids.diagram import diagram
from app.combat.zoids.roll_call import flags
from app.drawing import shorten
from app.hexmap.drawing import labels
from app.look import Palette
from rules.zoids.agenda import up_next
from rules.zoids.state import Battle, Unit
from sheets.battles.public import WEAR_WORDS, wear_word
from sheets.wording import say

banner = guide.banner


def _status(unit: Unit, palette: Palette) -> Text:
    worst = max((wear_word(unit, part) for part in unit.zoid.parts), key=WEAR_WORDS.index)
    wear = say("map.part_wrecked" if worst == "wrecked" else f"wear.{worst}")
    words = [*flags(unit), *([wear] if unit.active and worst != "intact" else [])]
    return Text(" ".join(words), palette.warning if unit.active else palette.bad)


def units(battle: Battle, width: int, height: int, palette: Palette) -> list[Text]:
    statuses = {unit.id: _status(unit, palette) for unit in battle.present}
    acting = unit.id if (unit := up_next(battle)) else None
    return team_list(
        battle,
        statuses,
        acting,
        acting,
        "",
        width,
        height,
        palette,
        labels(battle) if battle.board else None,
    )


def unit_card(
    battle: Battle, unit: Unit, teams: Collection[str], width: int, height: int, palette: Palette
) -> list[Text]:
    if unit.team in teams:
        return card(battle, unit, width, height, palette, typed=None)
    states = [*flags(unit), *(say(f"option.{option}") for option in unit.turn.options)]
    return [
        Text(shorten(unit.name, width), team_style(battle, unit.team, palette)),
        Text.assemble(
            (say(f"size.{unit.zoid.size}"), palette.muted),
            ("  ".join(["", *states]), palette.warning),
        ),
        *diagram(unit, width, height - 2, replace(palette, veiled=True)),
    ]

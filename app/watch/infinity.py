"""An Infinity fight on the players' screen."""

from collections.abc import Collection
from dataclasses import replace

from rich.text import Text

from app.combat.infinity import board
from app.look import Palette
from rules.infinity.state import Skirmish, Unit

banner = board.banner


def units(battle: Skirmish, width: int, height: int, palette: Palette) -> list[Text]:
    return board.roll_call(battle, None, width, height, replace(palette, veiled=True))


def unit_card(
    battle: Skirmish, unit: Unit, teams: Collection[str], width: int, height: int, palette: Palette
) -> list[Text]:
    card = board.card(battle, unit, width, replace(palette, veiled=unit.team not in teams))
    return [*card, Text(), *board.contacts(battle, width, palette)][:height]

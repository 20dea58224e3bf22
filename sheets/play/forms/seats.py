"""The form for whose dice a unit uses, and which reactions it is asked about."""

from typing import Any

from rules.zoids.checks import Reaction
from rules.zoids.state import Battle
from sheets.battles.lineup import HARASS
from sheets.battles.session import Seat
from sheets.forms import Asker


def ask_seat(ask: Asker, battle: Any, seat: Seat) -> Seat:
    typed = ask.yes("typed", seat.typed)
    if not isinstance(battle, Battle):
        return Seat(typed, bot=seat.bot)
    skips = typed and ask.yes("skips_sure_checks", seat.skips_sure_checks)
    kinds = [*map(str, Reaction), *([HARASS] if battle.board else [])]
    asked = tuple(kind for kind in kinds if ask.yes(f"ask_{kind}", kind in seat.reactions))
    return Seat(typed, asked, seat.bot, skips)

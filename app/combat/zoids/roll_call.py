"""The list of units, by team, with every unit's state at a glance."""

from collections.abc import Container

from rich.text import Text

from app.combat.teams import team_list
from app.drawing import shorten
from app.hexmap.drawing import labels
from app.look import Palette
from rules.zoids.agenda import can_attack, up_next
from rules.zoids.allowance import attacks_left, shots_left
from rules.zoids.pilot import Fate
from rules.zoids.state import Battle, HoldKind, Status, Unit
from sheets.wording import say


def flags(unit: Unit) -> list[str]:
    states = {
        "out": unit.status is Status.OUT,
        "withdrawn": unit.status is Status.WITHDRAWN,
        "ejected": unit.fate is Fate.EJECTED,
        "dead": unit.fate is Fate.DEAD,
        "prone": unit.active and unit.prone,
        "down": unit.active and unit.down and not unit.prone,
        "pinned": unit.held_by(HoldKind.PIN),
        "gripped": unit.held_by(HoldKind.GRIP),
        "pinning": unit.holds(HoldKind.PIN),
        "gripping": unit.holds(HoldKind.GRIP),
        "blacked_out": unit.active and unit.turn.blacked_out,
        "flying": unit.altitude,
        "hidden": unit.hidden,
    }
    return [say(f"flag.{name}", altitude=unit.altitude) for name, shown in states.items() if shown]


def _status(unit: Unit, palette: Palette, bot: bool) -> Text:
    words = [*flags(unit), *(shorten(effect.text, 6) for effect in unit.effects[:1])]
    words += [say("flag.bot")] * bot
    status = Text.assemble((" ".join(words), palette.warning if unit.active else palette.bad))
    if unit.active or can_attack(unit):
        status.append(f" {attacks_left(unit)}+{shots_left(unit)}", palette.muted)
    return status


def roll_call(
    battle: Battle,
    selected: str | None,
    width: int,
    height: int,
    palette: Palette,
    bots: Container[str] = (),
) -> list[Text]:
    statuses = {unit.id: _status(unit, palette, unit.id in bots) for unit in battle.present}
    acting = up_next(battle)
    heading = say("flag.attacks_and_shots")
    return team_list(
        battle,
        statuses,
        selected,
        acting.id if acting else None,
        heading,
        width,
        height,
        palette,
        labels(battle) if battle.board else None,
    )

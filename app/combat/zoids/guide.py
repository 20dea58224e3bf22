"""The banner and the idle prompt: where the turn stands, and what Enter would do."""

from rich.text import Text

from app.drawing import between, clickable, flowed, shorten, wrap
from app.look import Palette
from rules.zoids.agenda import due, last_team_standing, phase_order, up_next
from rules.zoids.allowance import attacks_left, shots_left
from rules.zoids.state import Battle, Phase
from sheets.wording import listing, say


def banner(battle: Battle, name: str, width: int, palette: Palette) -> Text:
    phases = Text(" > ", palette.muted).join(
        Text(f"[{say(f'phase.{phase}').upper()}]", palette.key)
        if phase is battle.phase
        else Text(say(f"phase.{phase}"))
        for phase in Phase
    )
    right = Text.assemble((f" {say('word.turn', turn=battle.turn)}  ", "bold"), phases, " ")
    return between(
        Text(f" {shorten(name, width - right.cell_len - 1)}", palette.title), right, width
    )


def _situation(battle: Battle) -> str:
    if battle.ended:
        return say("ending.over")
    if (winner := last_team_standing(battle)) is not None:
        return say("guide.won", team=winner) if winner else say("guide.nobody_left")
    unit = up_next(battle)
    if battle.phase is Phase.INITIATIVE:
        return say("guide.initiative")
    if unit is None:
        return say(f"guide.{battle.phase}_over")
    if unit.turn.may_counter:
        return say("guide.counter", unit=unit.name, other=battle.units[unit.turn.may_counter].name)
    left = {"attacks": attacks_left(unit), "shots": shots_left(unit)}
    if battle.phase is Phase.ATTACK and not unit.active:
        return say("guide.last_blows", unit=unit.name)
    return say(f"guide.{battle.phase}", unit=unit.name, **left)


def guide(battle: Battle, suggestion: str, width: int, palette: Palette) -> list[Text]:
    enter = clickable(Text.assemble(("Enter ", palette.key), suggestion), "command:suggested:enter")
    lines = flowed([*wrap(Text(_situation(battle), palette.title), width), enter], width)
    duties = [say(f"duty.{item.duty}", unit=battle.units[item.unit].name) for item in due(battle)]
    if duties:
        lines += wrap(Text(say("guide.due", duties=listing(duties)), palette.warning), width)[:2]
    elif battle.board and battle.turn == 1 and battle.phase is Phase.INITIATIVE:
        lines += wrap(Text(say("guide.first_steps"), palette.muted), width)
    elif battle.order and battle.phase is not Phase.INITIATIVE and width > 100:
        order = listing(unit.name for unit in phase_order(battle))
        lines += wrap(Text(say("guide.order", units=order), palette.muted), width)[:1]
    return lines

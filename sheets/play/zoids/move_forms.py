"""The forms of a move and of the options."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine import objections
from rules.zoids.geometry import band_limits, map_bearing
from rules.zoids.movement.habits import usual_hexes
from rules.zoids.movement.move import Move, least_move
from rules.zoids.movement.options import CHOICES, END_THE_MOVE, Declare
from rules.zoids.movement.posture import Pivot
from rules.zoids.state import Battle, Option, Unit
from rules.zoids.turn.initiative import InitiativeMode, usual_initiative, usual_mode
from rules.zoids.zoid import Side, Tag, Trait
from sheets.forms import Asker, Item
from sheets.play.plans import Plan
from sheets.play.zoids.attack_forms import Builder
from sheets.play.zoids.targeting import Scene
from sheets.play.zoids.unit_view import reach_text
from sheets.wording import say


def declarations(unit: Unit) -> list[Declare]:
    """Every option that needs no target or number, once for each of its choices."""
    return [
        Declare(unit=unit.id, option=option, choice=choice)
        for option in Option
        if option not in (Option.HARASS, Option.DOGFIGHT)
        for choice in CHOICES.get(option, (None,))
    ]


def declaration_label(declare: Declare) -> str:
    label = say(f"option.{declare.option}")
    return (
        f"{label} ({say(f'choice_short.{declare.choice}')})" if declare.option in CHOICES else label
    )


def open_declarations(battle: Battle, move: Move) -> list[Declare]:
    """The options that would be legal with this move."""
    moved = battle.units[move.unit].with_turn(hexes=move.hexes, moved=True)
    moved = replace(moved, altitude=moved.altitude if move.altitude is None else move.altitude)
    if move.path:
        moved = replace(moved, at=move.path[-1]).with_turn(came_from=moved.at)
    after = replace(battle, units={**battle.units, moved.id: moved})
    return [declare for declare in declarations(moved) if not objections(after, declare)]


def ask_option(ask: Asker, options: Sequence[Declare]) -> Declare | None:
    named = {f"{declare.option}:{declare.choice}": declare for declare in options}
    items = [Item(name, declaration_label(declare)) for name, declare in named.items()]
    return named.get(ask.pick("option", [Item("", say("word.none")), *items]))


def move_with(move: Move, declare: Declare | None) -> Plan:
    if declare is None:
        return [move]
    return [declare, move] if declare.option is Option.HOVER else [move, declare]


def move_form(ask: Asker, scene: Scene) -> Plan:
    battle, unit = scene.battle, scene.unit
    if unit.at:
        # On a map the path is picked there. This move only lets the menu show refusals.
        return [least_move(battle, unit)]
    move = Move(unit=unit.id, hexes=ask.number("hexes", usual_hexes(battle, unit)))
    if Trait.FLYING in unit.zoid.traits or unit.altitude:
        altitude = ask.number("altitude", unit.altitude)
        move = replace(move, altitude=None if altitude == unit.altitude else altitude)
    declare = ask_option(ask, open_declarations(battle, move))
    ask.remarks.append(reach_text(battle, unit))
    ask.rare = True
    if move.flies(unit):
        move = replace(move, turns=ask.number("air_turns", 0))
        if move.turns:
            move = replace(move, cut=ask.number("cut", 0))
            ask.remarks.append(say("hint.run", run=move.turning_run()))
    else:
        jumped = ask.number("jumped", 0) if unit.zoid.jump else 0
        move = replace(
            move, jumped=jumped, backward=ask.yes("backward"), turns=ask.number("turns", 0)
        )
        if not unit.hovering and not (declare and declare.option is Option.HOVER):
            move = replace(move, terrain=ask.number("terrain", 0))
    move = replace(move, crowded=ask.number("crowded", 0))
    if move.points(unit) != move.hexes:
        ask.remarks.append(say("hint.points", points=move.points(unit)))
    return move_with(move, declare)


def _surely_near(unit: Unit, ally: Unit) -> bool:
    bearing = map_bearing(unit, ally)
    return bearing is not None and bearing.distance <= band_limits(unit)[0]


def pivot_form(ask: Asker, scene: Scene) -> Plan:
    if scene.unit.at is None:
        return [Pivot(unit=scene.unit.id)]
    return [Pivot(unit=scene.unit.id, side=ask.word("side", "side", list(Side)))]


def option_form(option: Option) -> Builder:
    def build(ask: Asker, scene: Scene) -> Plan:
        battle, unit = scene.battle, scene.unit
        declare = Declare(unit=unit.id, option=option)
        if option in CHOICES:
            declare = replace(declare, choice=ask.word("choice", "choice", CHOICES[option]))
        elif option is Option.DOGFIGHT:
            declare = replace(declare, choice=ask.number("daring", 0))
        elif option is Option.DATA_LINK:
            allies = [a for a in battle.allies_of(unit) if not _surely_near(unit, a)]
            far = (
                a.id
                for a in allies
                if ask.yes(f"far#{a.id}", label=say("form.far_ally", name=a.name))
            )
            declare = replace(declare, allies=tuple(far))
        elif option is Option.BARRAGE:
            guns = [w.name for w in unit.zoid.weapons if Tag.MACHINE_GUN in w.tags]
            if len(guns) > 1:
                declare = replace(
                    declare, weapon=ask.pick("weapon", [Item(gun, gun) for gun in guns])
                )
        standing_still = Move(unit=unit.id)
        ends_move = option in END_THE_MOVE and not objections(battle, standing_still)
        return (
            [standing_still, declare]
            if ends_move and not objections(battle, declare)
            else [declare]
        )

    return build


def initiative_form(ask: Asker, battle: Battle) -> Plan:
    usual = usual_initiative(battle)
    mode = usual_mode(usual.rollers(battle))
    return [replace(usual, mode=ask.word("mode", "initiative_mode", list(InitiativeMode), mode))]

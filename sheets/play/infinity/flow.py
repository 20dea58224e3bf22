"""The order of play in Infinity N3, and a trooper as a viewer sees it."""

from dataclasses import replace

from rules.engine import Action, Adjustment
from rules.infinity.actions import SetTrooper
from rules.infinity.exchange import SAVE
from rules.infinity.order import Order
from rules.infinity.state import Health, Skirmish, Unit, trooper_as_it_stands
from rules.questions import Roll
from rules.terms import total
from sheets.play.game import GamePlay, Moment, NextStep, Task
from sheets.play.view import Gauge, Standing, UnitView, WeaponView
from sheets.record.trooper import damage_text, profile, skills_text
from sheets.wording import listing, say

ORDER_FORM = "order"


def _states(battle: Skirmish, unit: Unit) -> list[str]:
    found = {
        "unconscious": unit.health is Health.UNCONSCIOUS,
        "dead": unit.health is Health.DEAD,
        "dogged": unit.dying,
        "isolated": unit.isolated and not unit.gone,
        "immobilized": unit.immobilized and not unit.gone,
        "hidden": unit.hidden,
    }
    states = [say(f"flag.{name}") for name, shown in found.items() if shown]
    touched = listing(other.name for other in battle.touching(unit.id))
    return [*states, say("n3.in_contact", names=touched)] if touched else states


class InfinityPlay(GamePlay[Skirmish]):
    def player_may_submit(self, action: Action[Skirmish]) -> bool:
        """A player may submit an order without AROs (the other side's) or MODs (the GM's)."""
        return isinstance(action, Order) and not action.aro and not action.mod

    def damage_subjects(self, battle: Skirmish, action: Action[Skirmish]) -> list[Adjustment]:
        if not isinstance(action, Order) or any(action.faults(battle)):
            return []
        exchange = action.exchange(battle)
        struck = (o for lane in exchange.lanes if (o := lane.other) and exchange.saves(lane, o))
        return [Adjustment(unit_id, SAVE) for unit_id in dict.fromkeys(struck)]

    def unit_after(
        self, battle: Skirmish, action: Action[Skirmish] | None, selected: str | None
    ) -> str | None:
        ready = [u.id for u in battle.present if u.active and u.team == battle.active_team]
        return selected if selected in ready or not ready else ready[0]

    def suggested_step(self, moment: Moment[Skirmish]) -> NextStep:
        battle, unit = moment.battle, moment.battle.units.get(moment.selected or "")
        standing = {other.team for other in battle.present if other.active}
        if battle.ended:
            return NextStep(Task.EXPORT, say("guide.export"))
        if unit is None:
            return NextStep(Task.ADD_UNITS, say("command.join"))
        if unit.active:
            return NextStep(Task.OPEN_FORM, say("n3.order_for", unit=unit.name), form=ORDER_FORM)
        if len(standing) < 2 and not moment.amending:
            return NextStep(Task.END_BATTLE, say("command.end_battle"))
        if battle.active_team in standing:
            return NextStep(Task.SELECT_NEXT, say("guide.select_next"))
        return self.passing_step(moment)

    def passing_step(self, moment: Moment[Skirmish]) -> NextStep:
        return NextStep(Task.END_TURN, say("command.end_turn"))

    def hiding(self, unit_id: str, hidden: bool) -> Action[Skirmish]:
        return SetTrooper(unit=unit_id, hidden=hidden)

    def makes_the_roll(self, roll: Roll, rolled: int) -> bool:
        return (rolled > total(roll.terms or ())) == (roll.name == SAVE)

    def standing(self, battle: Skirmish, *, for_gm: bool) -> Standing:
        known = not battle.ended and any(u.team == battle.active_team for u in battle.present)
        side = say("n3.active_side", team=battle.active_team) if known else ""
        situation = say("n3.turn_of", team=battle.active_team) if known else ""
        situation = say("ending.over") if battle.ended else situation
        first = sorted(battle.present, key=lambda unit: unit.team != battle.active_team)
        order = tuple(unit.id for unit in first if unit.active)
        return Standing((side,) if side else (), side, situation if for_gm else "", order=order)

    def unit_view(self, battle: Skirmish, unit: Unit, *, exact: bool) -> UnitView:
        view = UnitView(unit.id, unit.name, unit.team, unit.active)
        harm = "worst.wounded" if unit.wounds < unit.trooper.wounds else "worst.intact"
        states = tuple(_states(battle, unit))
        view = replace(view, states=states, harm=say(harm) * unit.active, in_play=unit.active)
        if not exact:
            return view
        trooper = trooper_as_it_stands(unit)
        skills = [("", skills_text(trooper))] if skills_text(trooper) else []
        weapons = (
            WeaponView(w.name, (str(w.burst), damage_text(trooper, w), "/".join(w.ammo)))
            for w in trooper.weapons
        )
        return replace(
            view,
            pilot=trooper.player,
            health=Gauge(0 if unit.gone else max(0, unit.wounds), trooper.wounds),
            facts=((say("card.wounds_left"), str(max(0, unit.wounds))), *profile(trooper), *skills),
            weapon_headings=tuple(
                say(f"card_column.{key}") for key in ("burst", "damage", "ammo_kind")
            ),
            weapons=tuple(weapons),
        )

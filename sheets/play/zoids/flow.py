"""The order of play in ZOIDSRPG: who is up, what comes next, and what the bot does."""

from collections.abc import Sequence

from rules.engine import Action, Adjustment, objections
from rules.questions import Roll
from rules.terms import total
from rules.zoids.action import UnitAction
from rules.zoids.allowance import can_attack
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.declared_attacks import DeclareAttacks, yet_to_declare
from rules.zoids.attack.engagement import Engagement
from rules.zoids.attack.shooting import Shoot, TakeAim
from rules.zoids.bot.play import due_from, option_due
from rules.zoids.checks import CONTESTS, DAMAGE, Check, Result
from rules.zoids.gm.corrections import SetUnit
from rules.zoids.gm.quick_damage import QuickDamage
from rules.zoids.holds import Escape, Release
from rules.zoids.melee import Melee
from rules.zoids.melee.crush import grip_damage_due
from rules.zoids.melee.pin import Pin
from rules.zoids.melee.shove import Shove
from rules.zoids.movement.dogfight import Chase
from rules.zoids.movement.harass import Harass
from rules.zoids.movement.move import Move, least_move
from rules.zoids.movement.options import Declare
from rules.zoids.movement.posture import Pivot, Radar, Stand
from rules.zoids.phases import must_brake
from rules.zoids.state import Battle, Phase, Unit
from rules.zoids.turn.agenda import (
    due,
    duty_before_moving,
    is_all_but_won,
    last_team_standing,
    phase_order,
    phase_step,
    up_next,
)
from rules.zoids.turn.morale import Encourage, Flee
from rules.zoids.turn.steps import BeginPhase, EndTurn, Pass
from sheets.play.game import GamePlay, Moment, NextStep, Task
from sheets.play.plans import Plan
from sheets.play.view import Place, Standing, UnitView
from sheets.play.zoids.attack_forms import usual_attack
from sheets.play.zoids.offers import action_label
from sheets.play.zoids.route import RoutePlanner
from sheets.play.zoids.targeting import Scene, scene_of
from sheets.play.zoids.unit_view import left_to_spend, unit_view
from sheets.wording import say

_PLAYERS_ACTIONS = (
    *(Move, Stand, Pivot, Declare, Harass, Chase),
    *(Engagement, TakeAim, Escape, Release, Pass),
    *(DeclareAttacks, Radar, Flee, Encourage),
)


def likely_form(scene: Scene) -> str | None:
    battle, unit = scene.battle, scene.unit
    if battle.moving:
        if duty := duty_before_moving(battle, unit):
            return duty.do
        return None if unit.turn.move_over or not unit.active else Move.do
    if unit.id in yet_to_declare(battle):
        return DeclareAttacks.do
    if not can_attack(unit) and not unit.turn.may_counter:
        return None
    unarmed = None
    for kind in (Melee, Shoot):
        if (attack := usual_attack(kind, scene)) and not objections(battle, attack):
            if attack.weapon:
                return kind.do
            unarmed = unarmed or kind.do
    return unarmed


def _next_phase(battle: Battle) -> NextStep:
    if battle.phase is Phase.ATTACK:
        return NextStep(Task.END_TURN, say("command.end_turn"))
    key = "guide.roll_initiative" if battle.phase is Phase.INITIATIVE else "guide.begin_attacks"
    return NextStep(Task.PLAY_PLAN, say(key), [phase_step(battle)])


def _situation(battle: Battle, unit: Unit | None) -> str:
    if (winner := last_team_standing(battle)) is not None:
        return say("guide.won", team=winner) if winner else say("guide.nobody_left")
    if battle.phase is Phase.INITIATIVE:
        return say("guide.initiative")
    if is_all_but_won(battle):
        return say("guide.all_but_won")
    if unit is None:
        return say(f"guide.{battle.phase}_over")
    if unit.turn.may_counter:
        return say("guide.counter", unit=unit.name, other=battle.units[unit.turn.may_counter].name)
    if battle.phase is Phase.ATTACK and unit.id in yet_to_declare(battle):
        return say("guide.declare", unit=unit.name)
    if battle.phase is Phase.ATTACK and not unit.active:
        return say("guide.last_blows", unit=unit.name)
    return say(f"guide.{battle.phase}", unit=unit.name, left=left_to_spend(unit))


class ZoidsPlay(GamePlay[Battle]):
    def player_may_submit(self, action: Action[Battle]) -> bool:
        rules_for_others = isinstance(action, Attack) and (
            action.acrobatic is not None or action.aim_modifier is not None
        )
        return isinstance(action, _PLAYERS_ACTIONS) and not rules_for_others

    def is_a_pass(self, action: Action[Battle]) -> bool:
        return isinstance(action, Pass)

    def with_preliminaries(self, battle: Battle, plan: Plan) -> Plan:
        """Put braking checks first, as their own action, since one may prevent the attack."""
        if isinstance(plan[0], Engagement | TakeAim | Pivot | DeclareAttacks) and must_brake(
            battle
        ):
            return [BeginPhase(phase=Phase.PIVOT), *plan]
        return plan

    def damage_subjects(self, battle: Battle, action: Action[Battle]) -> list[Adjustment]:
        harmed: Sequence[str] = ()
        if isinstance(action, Engagement) and not isinstance(action, Pin | Shove):
            harmed = action.target_ids
        elif isinstance(action, EndTurn):
            gripping = (unit for unit in battle.units.values() if grip_damage_due(battle, unit))
            harmed = [unit.hold.held for unit in gripping if unit.hold]
        elif isinstance(action, QuickDamage):
            harmed = [action.unit]
        return [Adjustment(unit_id, DAMAGE) for unit_id in harmed]

    def unit_after(
        self, battle: Battle, action: Action[Battle] | None, selected: str | None
    ) -> str | None:
        following = up_next(battle)
        following_id = following.id if following else selected
        if not isinstance(action, UnitAction) or (actor := battle.units.get(action.unit)) is None:
            return following_id
        if isinstance(action, Engagement | TakeAim):
            goes_on = can_attack(actor) and not (isinstance(action, Engagement) and action.last)
            countered = following and following.turn.may_counter
            return actor.id if goes_on and not countered else following_id
        ends_move = isinstance(action, Declare | Stand | Chase) and actor.turn.move_over
        hands_on = isinstance(action, Move | Pass | Pivot | DeclareAttacks | Flee)
        return following_id if ends_move or hands_on else selected

    def suggested_step(self, moment: Moment[Battle]) -> NextStep:
        battle, unit = moment.battle, moment.battle.units.get(moment.selected or "")
        if battle.ended:
            return NextStep(Task.EXPORT, say("guide.export"))
        if last_team_standing(battle) is not None and not moment.amending:
            return NextStep(Task.END_BATTLE, say("command.end_battle"))
        if unit is None:
            return NextStep(Task.ADD_UNITS, say("command.join"))
        if moment.bot_is_due:
            return NextStep(Task.LET_THE_BOT_PLAY, say("bot.let_it_play"))
        if is_all_but_won(battle):
            return _next_phase(battle)
        following = up_next(battle)
        if battle.moving and following and not (moment.amending or battle.board):
            return NextStep(Task.OPEN_GRID, say("about.grid"))
        if battle.phase in (Phase.INITIATIVE, Phase.PIVOT) or following is None:
            return _next_phase(battle)
        name = likely_form(scene_of(battle, unit.id, moment.entries))
        if name is None and unit is following:
            passing = self.passing_step(moment)
            return NextStep(passing.task, say("guide.pass"), passing.plan)
        if name is None:
            return NextStep(Task.SELECT_NEXT, say("guide.select_next"))
        at_once = moment.is_the_gms and name in (Melee.do, Shoot.do) and not unit.turn.may_counter
        label = say("volley.title") if at_once else action_label(name)
        if unit is not following:
            label = say("ask.roll", unit=unit.name, check=label)
        return NextStep(Task.ALL_ATTACKS if at_once else Task.OPEN_FORM, label, form=name)

    def passing_step(self, moment: Moment[Battle]) -> NextStep:
        battle, unit = moment.battle, moment.battle.units.get(moment.selected or "")
        if unit is None or battle.phase is Phase.INITIATIVE or up_next(battle) is None:
            return _next_phase(battle)
        if battle.moving and unit.active and not unit.turn.move_over:
            return NextStep(Task.PLAY_PLAN, action_label(Move.do), [least_move(battle, unit)])
        may_act = not unit.turn.done or unit.turn.may_counter
        if not battle.moving and unit.acting.active and may_act:
            return NextStep(Task.PLAY_PLAN, say("command.next"), [Pass(unit=unit.id)])
        return NextStep(Task.SELECT_NEXT, say("guide.select_next"))

    def with_attacks_left(self, battle: Battle) -> list[str]:
        if battle.ended or last_team_standing(battle) is not None or is_all_but_won(battle):
            return []
        passed = battle.phase is Phase.ATTACK
        return [u.id for u in battle.in_action if can_attack(u) and not (passed and u.turn.done)]

    def bot_is_due(self, battle: Battle, bots: Sequence[str]) -> bool:
        bots = [unit.id for unit in battle.in_action if unit.id in bots]
        if battle.ended or last_team_standing(battle) is not None or not (bots and battle.board):
            return False
        if len(bots) == len(battle.in_action):
            return True
        if battle.phase in (Phase.MOVEMENT, Phase.ATTACK) and (unit := up_next(battle)):
            return unit.id in bots or option_due(battle, bots) is not None
        return due_from(battle, bots) is not None

    def bot_action(self, battle: Battle, bots: Sequence[str]) -> Action[Battle] | None:
        """The bot's next action. If it plays every unit, it also advances the phases."""
        due = self.bot_is_due(battle, bots)
        return (due_from(battle, bots) or phase_step(battle)) if due else None

    def bot_sequel(self, battle: Battle, action: Action[Battle]) -> Action[Battle] | None:
        return option_due(battle, [action.unit]) if isinstance(action, Move) else None

    def hiding(self, unit_id: str, hidden: bool) -> Action[Battle]:
        return SetUnit(unit=unit_id, hidden=hidden)

    def makes_the_roll(self, roll: Roll, rolled: int) -> bool:
        if roll.succeeds and roll.name not in (*CONTESTS, Check.DODGE):
            return bool(roll.succeeds(rolled))
        return Result(total(roll.terms or ()), rolled).passed

    def standing(self, battle: Battle, *, for_gm: bool) -> Standing:
        phases = tuple(say(f"phase.{phase}") for phase in Phase)
        if battle.ended:
            return Standing(phases, "", say("ending.over") if for_gm else "", board=battle.board)
        unit = up_next(battle)
        duties = due(battle) if for_gm else []
        lurking = (
            own for own in battle.in_action if for_gm and own.hidden and own.turn.used_weapons
        )
        reveals = [say("duty.reveal", unit=own.name) for own in lurking]
        return Standing(
            phases,
            say(f"phase.{battle.phase}"),
            _situation(battle, unit) if for_gm else "",
            unit.id if unit and battle.phase is not Phase.INITIATIVE else None,
            tuple(unit.id for unit in phase_order(battle)),
            (*(say(f"duty.{d.duty}", unit=battle.units[d.unit].name) for d in duties), *reveals),
            battle.board,
            battle.phase is Phase.ATTACK,
        )

    def unit_view(self, battle: Battle, unit: Unit, *, exact: bool) -> UnitView:
        return unit_view(battle, unit, exact=exact)

    def reach(self, battle: Battle, unit_id: str) -> tuple[tuple[Place, bool], ...]:
        unit = battle.units[unit_id]
        if not (battle.moving and unit.at):
            return ()
        return tuple(sorted(RoutePlanner(battle, unit).needs_a_check.items()))

"""The combat pane of a ZOIDSRPG battle: its commands, and what each opens."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from rich.text import Text

from app.combat.action_form import Plan
from app.combat.pane import SHARED_COMMANDS, UNDO, Pane
from app.combat.teams import by_team, team_names
from app.combat.zoids.action_menu import DEEDS, GRAPPLE, OPTIONS, action_menu, deed_label
from app.combat.zoids.attack_forms import Builder
from app.combat.zoids.card import card
from app.combat.zoids.gm_forms import CORRECTIONS, ask_switches, damage_form
from app.combat.zoids.guide import banner, guide
from app.combat.zoids.move_forms import initiative_form
from app.combat.zoids.pick_form import ask_pick
from app.combat.zoids.roll_call import roll_call
from app.combat.zoids.targeting import Scene
from app.drawing import fit
from app.page import Command
from app.prompts.fields import Asker
from app.prompts.menu import Menu, MenuEntry
from app.transfer.export import export_battle
from app.widgets.dialogs import Viewer
from rules.engine import Action, Adjustment, objections
from rules.zoids.action import UnitAction
from rules.zoids.agenda import Duty, can_attack, due, last_team_standing, up_next
from rules.zoids.checks import DAMAGE, Reaction
from rules.zoids.corrections import SetRules
from rules.zoids.crush import grip_damage_due
from rules.zoids.engagement import Engagement
from rules.zoids.initiative import Initiative
from rules.zoids.joining import Join, zoid_as_it_stands
from rules.zoids.movement import Move, Pivot
from rules.zoids.phases import must_brake
from rules.zoids.quick_damage import QuickDamage
from rules.zoids.shooting import TakeAim
from rules.zoids.state import Battle, Phase, Unit
from rules.zoids.turn import BeginPhase, EndTurn, Pass
from sheets.battles.lineup import Pick, line_up
from sheets.battles.session import Seat
from sheets.exports.record import record_of
from sheets.exports.terminal import RecordView
from sheets.wording import say

_TWO_CARDS = 80


class ZoidsPane(Pane[Battle]):
    INTRO = "intro.combat"
    COMMANDS_HERE = (
        Command("enter", "suggested", in_bar=False),
        Command("a", "melee"),
        Command("s", "shoot"),
        Command("m", "move"),
        Command("space", "menu"),
        Command("d", "damage"),
        Command("n", "next"),
        UNDO,
        Command("g", "grapple"),
        Command("o", "option"),
        Command("e", "end_turn"),
        Command("h", "by_hand"),
        Command("i", "initiative", in_bar=False),
        Command("p", "pivot", in_bar=False),
        Command("j", "join", in_bar=False),
        Command("v", "view", in_bar=False),
        Command("K", "reactions", in_bar=False),
        *SHARED_COMMANDS,
    )

    @property
    def unit(self) -> Unit | None:
        return self.battle.units.get(self.selected or "")

    def listed_units(self) -> list[str]:
        return by_team(self.battle, (unit.id for unit in self.battle.present))

    def paint_banner(self, width: int, height: int) -> list[Text]:
        return [banner(self.battle, self.session.header.name, width, self.palette)]

    def paint_units(self, width: int, height: int) -> list[Text]:
        return roll_call(self.battle, self.selected, width, height, self.palette)

    def paint_cards(self, width: int, height: int) -> list[Text]:
        watched = self.prompt.watched if self.prompt else self.watched
        units = [u for u in dict.fromkeys((self.selected, watched)) if u and u in self.battle.units]
        units = units if width >= _TWO_CARDS else units[-1:]
        size = (width - 2) // 2 if len(units) > 1 else min(width - 1, 80) + (width < _TWO_CARDS)
        cards = [
            card(
                self.battle,
                self.battle.units[u],
                size,
                height,
                self.palette,
                typed=self.session.seat(u).typed,
            )
            for u in units
        ]
        return [
            Text("  ").join(fit(line, size) for line in row)
            for row in zip_longest(*cards, fillvalue=Text())
        ]

    def idle_lines(self, width: int) -> list[Text]:
        return guide(self.battle, self._suggestion()[0], width, self.palette)

    def follow(self, action: Action[Battle] | None) -> None:
        battle = self.battle
        actor = battle.units.get(action.unit) if isinstance(action, UnitAction) else None
        following = up_next(battle)
        if isinstance(action, Engagement | TakeAim) and actor:
            goes_on = can_attack(actor) and not (following and following.turn.may_counter)
            following = actor if goes_on else following
        elif (
            actor
            and not isinstance(action, Move | Pass | Pivot)
            and not self._ends_move(action, actor)
        ):
            following = self.unit
        listed = self.listed_units()
        candidates = (following and following.id, self.selected, *listed)
        self.selected = next((unit_id for unit_id in candidates if unit_id in listed), None)
        self.watched = (
            next((subject.unit for subject in self.damage_subjects(action)), None)
            if action
            else None
        )

    def _ends_move(self, action: Action[Battle] | None, actor: Unit) -> bool:
        return action is not None and action.do in ("option", "stand") and actor.turn.move_over

    def damage_subjects(self, action: Action[Battle]) -> list[Adjustment]:
        if isinstance(action, Engagement):
            sufferers = list(action.target_ids) if action.do not in ("pin", "shove") else []
        elif isinstance(action, EndTurn):
            state = self.session.state
            sufferers = [
                u.hold.held for u in state.units.values() if u.hold and grip_damage_due(state, u)
            ]
        else:
            sufferers = [action.unit] if isinstance(action, QuickDamage) else []
        return [Adjustment(unit_id, DAMAGE) for unit_id in sufferers]

    def with_preliminaries(self, plan: Plan) -> Plan:
        """Braking checks are an action of their own, since one may rule the attack out."""
        if must_brake(self.battle) and isinstance(plan[0], Engagement | TakeAim | Pivot):
            return [BeginPhase(phase=Phase.PIVOT), *plan]
        return plan

    def _scene(self, unit: Unit) -> Scene:
        fights = [
            e.action for e in reversed(self.session.entries) if isinstance(e.action, Engagement)
        ]
        targets = [fight.target_ids[0] for fight in fights if fight.unit == unit.id]
        attackers = [fight.unit for fight in fights if unit.id in fight.target_ids]
        return Scene(self.battle, unit, [*targets, *attackers])

    def _open_form(self, label: str, build: Builder) -> None:
        if unit := self.unit:
            scene = self._scene(unit)
            self.propose(
                say("ask.roll", unit=unit.name, check=label), lambda ask: build(ask, scene)
            )

    def _deed(self, name: str) -> None:
        self._open_form(deed_label(name), DEEDS[name].build)

    def _suggestion(self) -> tuple[str, Callable[[], None]]:
        """What Enter does."""
        battle, unit = self.battle, self.unit
        if unit is None:
            return say("command.join"), self.action_join
        if last_team_standing(battle) is not None:
            return say("guide.export"), self.action_export
        if (
            battle.phase is Phase.INITIATIVE
            or battle.phase is Phase.PIVOT
            or up_next(battle) is None
        ):
            return self._next_phase()
        name = self._likely_deed(unit)
        if name is None and unit is up_next(battle):
            return say("guide.pass"), self.action_next
        if name is None:
            return say("guide.select_next"), partial(self.follow, None)
        label = deed_label(name)
        if unit is not up_next(battle):
            label = say("ask.roll", unit=unit.name, check=label)
        return label, partial(self._deed, name)

    def _likely_deed(self, unit: Unit) -> str | None:
        battle = self.battle
        if battle.moving:
            duties = {item.duty for item in due(battle) if item.unit == unit.id}
            first = (duty.value for duty in (Duty.ESCAPE, Duty.STAND) if duty in duties)
            return next(first, None if unit.turn.move_over or not unit.active else "move")
        if not can_attack(unit) and not unit.turn.may_counter:
            return None
        scene = self._scene(unit)
        plans = {name: DEEDS[name].build(Asker(), scene)[0] for name in ("melee", "shoot")}
        legal = [name for name, action in plans.items() if not objections(battle, action)]
        armed = [name for name in legal if getattr(plans[name], "weapon", None)]
        return next(iter(armed or legal), None)

    def _next_phase(self) -> tuple[str, Callable[[], None]]:
        steps: dict[Phase, tuple[str, Action[Battle]]] = {
            Phase.INITIATIVE: ("guide.roll_initiative", Initiative()),
            Phase.ATTACK: ("command.end_turn", EndTurn()),
        }
        key, action = steps.get(
            self.battle.phase, ("guide.begin_attacks", BeginPhase(phase=Phase.ATTACK))
        )
        return say(key), partial(self.do, say(key), action)

    def action_suggested(self) -> None:
        self._suggestion()[1]()

    def action_next(self) -> None:
        battle, unit = self.battle, self.unit
        if unit is None or battle.phase is Phase.INITIATIVE or up_next(battle) is None:
            self._next_phase()[1]()
        elif battle.moving and unit.active and not unit.turn.move_over:
            self.do(deed_label("move"), Move(unit=unit.id))
        elif (
            not battle.moving
            and unit.acting.active
            and (not unit.turn.done or unit.turn.may_counter)
        ):
            self.do(say("command.next"), Pass(unit=unit.id))
        else:
            self.follow(None)

    def action_melee(self) -> None:
        self._deed("melee")

    def action_shoot(self) -> None:
        self._deed("shoot")

    def action_move(self) -> None:
        self._deed("move")

    def action_pivot(self) -> None:
        self._deed("pivot")

    def action_menu(self, group: str | None = None) -> None:
        if unit := self.unit:
            self.open(action_menu(self._scene(unit), group, self._deed, self.action_reactions))

    def action_grapple(self) -> None:
        self.action_menu(GRAPPLE)

    def action_option(self) -> None:
        self.action_menu(OPTIONS)

    def action_damage(self) -> None:
        if unit := self.unit:
            scene = Scene(self.battle, unit)
            self.propose(say("about.damage"), lambda ask: damage_form(ask, scene))

    def action_end_turn(self) -> None:
        self.do(say("command.end_turn"), EndTurn())

    def action_initiative(self) -> None:
        self.propose(say("guide.roll_initiative"), lambda ask: initiative_form(ask, self.battle))

    def action_by_hand(self) -> None:
        unit = self.unit
        entries = [
            MenuEntry(
                hotkey,
                say(f"by_hand.{name}"),
                partial(self._open_form, say(f"by_hand.{name}"), build),
            )
            for name, (hotkey, build) in CORRECTIONS.items()
            if unit and (name != "weapon" or unit.zoid.weapons)
        ]
        entries += [
            MenuEntry("j", say("command.join"), self.action_join),
            MenuEntry("k", say("by_hand.seat"), self.action_reactions),
            MenuEntry("r", say("by_hand.rules"), self._change_rules),
            MenuEntry("b", say("by_hand.battle_name"), self.rename_battle),
        ]
        self.open(Menu(say("ui.menu_by_hand", unit=unit.name if unit else ""), entries))

    def _change_rules(self) -> None:
        rules = self.battle.rules
        self.propose(say("by_hand.rules"), lambda ask: [SetRules(rules=ask_switches(ask, rules))])

    def action_reactions(self) -> None:
        if (unit := self.unit) is None:
            return
        seat = self.session.seat(unit.id)

        def build(ask: Asker) -> dict[str, Seat]:
            typed = ask.yes("typed", seat.typed)
            asked = tuple(r.value for r in Reaction if ask.yes(f"ask_{r}", r in seat.reactions))
            team = [other.id for other in self.battle.present if other.team == unit.team]
            return dict.fromkeys(team if ask.yes("whole_team") else [unit.id], Seat(typed, asked))

        self.ask(
            say("ask.roll", unit=unit.name, check=say("by_hand.seat")),
            build,
            self.session.set_seats,
        )

    def action_join(self) -> None:
        def join(pick: Pick | None) -> None:
            if pick:
                entrants, seats = line_up([pick], list(self.battle.units.values()))
                self.session.set_seats(seats)
                self.do(say("command.join"), Join(units=tuple(entrants)))

        teams, team = team_names(self.battle), self.unit.team if self.unit else None
        self.ask(say("command.join"), lambda ask: ask_pick(ask, self.library, teams, team), join)

    def action_view(self) -> None:
        if unit := self.unit:
            record = record_of(replace(zoid_as_it_stands(unit), name=unit.name), unit.pilot)
            self.app.push_screen(Viewer(RecordView(record, self.palette.title, self.palette.muted)))

    def action_export(self) -> None:
        export_battle(self, self.session.header, self.battle.present, self.unit)

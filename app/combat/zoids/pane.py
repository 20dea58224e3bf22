"""The combat pane of a ZOIDSRPG battle: its commands, and what each opens."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from app.combat.action_form import ActionForm, Plan
from app.combat.pane import NO_ODDS, SHARED_COMMANDS, UNDO, Pane
from app.combat.zoids.action_menu import DEEDS, GRAPPLE, OPTIONS, action_menu, deed_label
from app.combat.zoids.attack_forms import Builder
from app.combat.zoids.bot_side import BotSide
from app.combat.zoids.by_hand import ask_seat, by_hand_menu
from app.combat.zoids.card import card
from app.combat.zoids.flow import likely_deed, next_to_select, sufferers
from app.combat.zoids.gm_forms import damage_form
from app.combat.zoids.grid import MovementGrid
from app.combat.zoids.guide import banner, guide
from app.combat.zoids.map_side import SIDE_BY_SIDE, MapSide
from app.combat.zoids.move_forms import initiative_form
from app.combat.zoids.odds_desk import OddsDesk
from app.combat.zoids.odds_form import OddsForm
from app.combat.zoids.roll_call import roll_call
from app.combat.zoids.story_forms import condition_form
from app.combat.zoids.targeting import Scene
from app.drawing import side_by_side
from app.hexmap.canvas import SCROLLS
from app.hexmap.cursor import MapPrompt
from app.page import Command
from app.prompts.base import Key, Prompt
from app.prompts.fields import Asker
from app.widgets.canvas import Canvas
from rules.engine import Action, Adjustment, Refused
from rules.zoids.agenda import last_team_standing, phase_step, up_next
from rules.zoids.checks import DAMAGE
from rules.zoids.corrections import SetUnit
from rules.zoids.engagement import Engagement
from rules.zoids.hexes import Hex
from rules.zoids.joining import zoid_as_it_stands
from rules.zoids.movement import Move
from rules.zoids.phases import must_brake
from rules.zoids.posture import Pivot
from rules.zoids.shooting import TakeAim
from rules.zoids.state import Battle, Phase, Unit
from rules.zoids.turn import BeginPhase, EndTurn, Pass
from sheets.battles.session import Session
from sheets.exports.record import record_of
from sheets.wording import say

_TWO_CARDS = 80
_SWAP, _ZOOM = Command("w", "swap", in_bar=False), Command("z", "zoom", in_bar=False)
_MAP_COMMANDS = (
    *(_SWAP, _ZOOM, Command("f,home", "find_unit", in_bar=False)),
    *(Command("P", "place", in_bar=False), Command("T", "paint_map", in_bar=False)),
)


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
        Command("M", "grid", in_bar=False),
        Command("c", "condition", in_bar=False),
        Command("H", "hide", in_bar=False),
        Command("v", "view", in_bar=False),
        Command("K", "reactions", in_bar=False),
        Command("O", "odds", in_bar=False),
        Command("b", "suggest", in_bar=False),
        Command("B", "hand_over", in_bar=False),
        *_MAP_COMMANDS,
        *SHARED_COMMANDS,
    )

    def __init__(self, session: Session[Battle]) -> None:
        super().__init__(session)
        self.map, self.odds, self.bot = MapSide(self), OddsDesk(self), BotSide(self)
        self._likely: tuple[Battle, str, str | None] | None = None

    def beside_the_cards(self) -> ComposeResult:
        yield self.map.canvas

    def on_mount(self) -> None:
        self.repaint()

    def on_resize(self) -> None:
        self.repaint()

    def arrange_widgets(self) -> bool:
        moved = self.map.arrange()
        self.map.follow()
        return super().arrange_widgets() or moved

    def bar_commands(self) -> Sequence[Command]:
        commands = list(super().bar_commands())
        if self.battle.board and self.prompt is None:
            small = self.app.size.width < SIDE_BY_SIDE
            commands.insert(4, _SWAP if small else _ZOOM)
        return commands

    def clicked_hex(self, kind: str, place: Hex) -> None:
        self.map.clicked(kind, place)

    def action_swap(self) -> None:
        self.map.swap()

    def action_zoom(self) -> None:
        self.map.zoom()

    def action_find_unit(self) -> None:
        self.map.jump()

    def action_place(self) -> None:
        self.map.place()

    def action_paint_map(self) -> None:
        self.map.paint()

    def action_suggest(self) -> None:
        self.bot.suggest()

    def action_hand_over(self) -> None:
        self.bot.hand_over()

    def action_odds(self) -> None:
        self.library.settings.set(NO_ODDS, self.shows_odds or None)
        self.shows_odds = not self.shows_odds
        self.tell(say("chance.on" if self.shows_odds else "chance.off"))

    def form(self, title: str, build: Callable[[Asker], Plan]) -> ActionForm:
        return OddsForm(self, title, build)

    def rework(
        self,
        action: Action[Battle],
        go_on: Callable[[Action[Battle]], None],
        cancel: Callable[[], None],
    ) -> None:
        if isinstance(action, Move) and self.battle.board:
            self.map.move_again(action, go_on, cancel)
        else:
            go_on(action)

    def repaint_prompt(self) -> None:
        for bottom in self.query("#bottom").results(Canvas):
            bottom.repaint()

    def went_on(self, action: Action[Battle], refused: Refused | None) -> None:
        super().went_on(action, refused)
        if not refused:
            self.bot.go_on()

    def run_named(self, name: str) -> None:
        self.bot.pause()
        super().run_named(name)

    def press(self, key: Key) -> None:
        self.odds.set_aside()
        scroll = SCROLLS.get(key.name)
        if scroll and not isinstance(self.prompt, MapPrompt):
            self.map.canvas.scroll_by(*scroll)
        else:
            super().press(key)

    @property
    def unit(self) -> Unit | None:
        return self.battle.units.get(self.selected or "")

    def paint_banner(self, width: int, height: int) -> list[Text]:
        return [banner(self.battle, self.session.header.name, width, self.palette)]

    def paint_units(self, width: int, height: int) -> list[Text]:
        return roll_call(self.battle, self.selected, width, height, self.palette, self.bot.units)

    def _on_cards(self) -> list[str]:
        watched = self.prompt.watched if self.prompt else self.watched
        return [u for u in dict.fromkeys((self.selected, watched)) if u and u in self.battle.units]

    def card_inputs(self) -> object:
        return self.unit_inputs(), self._on_cards()

    def paint_cards(self, width: int, height: int) -> list[Text]:
        units = self._on_cards()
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
        return side_by_side(cards, size)

    def idle_lines(self, width: int) -> list[Text]:
        return guide(self.battle, self._suggestion()[0], width, self.palette)

    def follow(self, action: Action[Battle] | None) -> None:
        following = next_to_select(self.battle, action, self.unit)
        listed = self.listed_units()
        candidates = (following and following.id, self.selected, *listed)
        self.selected = next((unit_id for unit_id in candidates if unit_id in listed), None)
        damages = self.damage_subjects(action) if action else []
        self.watched = damages[0].unit if damages else None

    def damage_subjects(self, action: Action[Battle]) -> list[Adjustment]:
        return [Adjustment(unit_id, DAMAGE) for unit_id in sufferers(self.session.state, action)]

    def with_preliminaries(self, plan: Plan) -> Plan:
        """Braking checks are an action of their own, since one may rule the attack out."""
        if must_brake(self.battle) and isinstance(plan[0], Engagement | TakeAim | Pivot):
            return [BeginPhase(phase=Phase.PIVOT), *plan]
        return plan

    def scene(self, unit: Unit) -> Scene:
        fights = [
            e.action for e in reversed(self.session.entries) if isinstance(e.action, Engagement)
        ]
        targets = [fight.target_ids[0] for fight in fights if fight.unit == unit.id]
        attackers = [fight.unit for fight in fights if unit.id in fight.target_ids]
        return Scene(self.battle, unit, [*targets, *attackers])

    def open_form(self, label: str, build: Builder) -> None:
        if unit := self.unit:
            scene = self.scene(unit)
            self.propose(
                say("ask.roll", unit=unit.name, check=label), lambda ask: build(ask, scene)
            )

    def _deed(self, name: str) -> None:
        unit = self.unit
        if name == "move" and unit and unit.at and unit.active and not self.session.waiting:
            self.map.move(unit)
        else:
            self.open_form(deed_label(name), DEEDS[name].build)

    def _suggestion(self) -> tuple[str, Callable[[], None]]:
        """What Enter does."""
        battle, unit = self.battle, self.unit
        if unit is None:
            return say("command.join"), self.action_join
        if battle.ended:
            return say("guide.export"), self.action_export
        if last_team_standing(battle) is not None and not self.amending:
            return say("command.end_battle"), self.action_end_battle
        if self.bot.due():
            return say("bot.let_it_play"), self.bot.play
        if battle.moving and up_next(battle) and not (self.amending or battle.board):
            return say("about.grid"), self.action_grid
        if battle.phase in (Phase.INITIATIVE, Phase.PIVOT) or up_next(battle) is None:
            return self._next_phase()
        if self._likely is None or self._likely[0] is not battle or self._likely[1] != unit.id:
            self._likely = battle, unit.id, likely_deed(self.scene(unit))
        name = self._likely[2]
        if name is None and unit is up_next(battle):
            return say("guide.pass"), self.action_next
        if name is None:
            return say("guide.select_next"), partial(self.follow, None)
        label = deed_label(name)
        if unit is not up_next(battle):
            label = say("ask.roll", unit=unit.name, check=label)
        return label, partial(self._deed, name)

    def _next_phase(self) -> tuple[str, Callable[[], None]]:
        keys = {Phase.INITIATIVE: "guide.roll_initiative", Phase.ATTACK: "command.end_turn"}
        label = say(keys.get(self.battle.phase, "guide.begin_attacks"))
        return label, partial(self.do, label, phase_step(self.battle))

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

    def action_grid(self) -> None:
        grid = MovementGrid(self)
        if self.battle.board:
            self.tell(say("map.no_grid"), error=True)
        elif grid.finished:
            self.tell(say("why.movement_is_over"), error=True)
        else:
            self.open(grid)

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        if isinstance(prompt, MovementGrid):
            return Command("m", "move_in_full"), UNDO, Command("o", "option", in_bar=False)
        if isinstance(prompt, MapPrompt):
            return (_ZOOM,)
        return super().commands_during(prompt)

    def action_move_in_full(self) -> None:
        self._deed("move")

    def action_condition(self) -> None:
        self.open_form(say("by_hand.condition"), condition_form)

    def action_hide(self) -> None:
        if unit := self.unit:
            self.do(say("by_hand.hide"), SetUnit(unit=unit.id, hidden=not unit.hidden))

    def action_pivot(self) -> None:
        self._deed("pivot")

    def action_menu(self, group: str | None = None) -> None:
        if unit := self.unit:
            desk = self.odds if self.shows_odds else None
            self.open(action_menu(self.scene(unit), group, self._deed, self.action_reactions, desk))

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
        self.open(by_hand_menu(self))

    def action_reactions(self) -> None:
        if unit := self.unit:
            ask_seat(self, unit)

    def action_view(self) -> None:
        if unit := self.unit:
            self.view(record_of(replace(zoid_as_it_stands(unit), name=unit.name), unit.pilot))

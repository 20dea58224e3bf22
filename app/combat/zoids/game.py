"""The combat pane of a ZOIDSRPG battle: its commands, and what each opens."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rich.text import Text

from app.combat.game import Corrections, GamePart
from app.combat.layout import WIDE
from app.combat.pane import NO_ODDS, Pane
from app.combat.zoids.action_menu import action_menu
from app.combat.zoids.bot_runner import BotRunner
from app.combat.zoids.grid import MovementGrid
from app.combat.zoids.map_panel import MapPanel
from app.combat.zoids.odds_form import OddsForm
from app.combat.zoids.odds_worker import OddsWorker
from app.combat.zoids.volley_form import VolleyForm
from app.ui.commands import Command, MenuCommand
from app.ui.drawing import wrap
from app.ui.prompts.base import Key, Prompt
from rules.engine import Action
from rules.zoids.design.fitting import as_switched
from rules.zoids.gm.corrections import SetRules
from rules.zoids.gm.joining import pilot_as_it_stands
from rules.zoids.movement.move import Move
from rules.zoids.state import Battle, Phase
from rules.zoids.turn.steps import EndTurn
from rules.zoids.zoid import WeaponKind
from sheets.play.access import GM
from sheets.play.forms.house_rules import ask_rules
from sheets.play.game import NextStep, Task
from sheets.play.zoids.advice import advice, require_a_bot_unit
from sheets.play.zoids.attack_forms import Builder
from sheets.play.zoids.gm_forms import CORRECTIONS, damage_form, hand_over_form, seat_form
from sheets.play.zoids.move_forms import initiative_form
from sheets.play.zoids.offers import FORMS, OfferGroup, action_label
from sheets.play.zoids.story_forms import check_form, condition_form, pilot_form, refresh_form
from sheets.play.zoids.targeting import Scene, scene_of
from sheets.play.zoids.volley import volley_form
from sheets.problems import UserError
from sheets.record.blocks import Record, Values
from sheets.record.sheet import record_of
from sheets.wording import say


class ZoidsGame(GamePart[Battle]):
    def __init__(self, pane: Pane[Battle], panel: MapPanel, bot: BotRunner) -> None:
        super().__init__(pane)
        self.map, self.bot = panel, bot
        self.odds = OddsWorker(pane, lambda: self.battle, pane.repaint)
        pane.INTRO, pane.make_form = (
            "intro.combat",
            partial(OddsForm, self.play, pane.open, self.odds),
        )

    def commands(self) -> list[Command]:
        return [
            Command("enter", "suggested", self.action_suggested),
            Command("a", "melee", partial(self.open_action, "melee")),
            Command("s", "shoot", partial(self.open_action, "shoot")),
            Command("=", "all_attacks", self.action_all_attacks),
            Command("m", "move", partial(self.open_action, "move")),
            Command("space", "menu", self.open_unit_menu),
            Command("d", "damage", self.action_damage),
            Command(
                "n", "next", lambda: self.take_step(self.play.passing_step(self.pane.selected))
            ),
            self.undo_command,
            Command("g", "grapple", partial(self.open_unit_menu, OfferGroup.SPECIAL)),
            Command("o", "option", partial(self.open_unit_menu, OfferGroup.OPTIONS)),
            Command("e", "end_turn", self.action_end_turn),
            Command("h", "by_hand", self.action_by_hand),
            Command("i", "initiative", self.action_initiative),
            Command("p", "pivot", partial(self.open_action, "pivot")),
            Command("M", "grid", self.action_grid),
            Command("c", "condition", self.action_condition),
            Command("K", "reactions", self.action_reactions),
            Command("O", "odds", self.action_odds),
            Command("b", "suggest", self.action_advice),
            Command("B", "hand_over", self.action_hand_over),
            *self.reaction_commands,
            *super().commands(),
        ]

    def names_for_the_bar(self) -> Sequence[str]:
        pane, has_map = self.pane, bool(self.battle.board)
        if pane.marked:
            return "all_attacks", "damage", "condition", "hand_over", "mark_unit", "undo"
        now: tuple[str, ...] = (
            "all_attacks",
            "mark_unit",
            "melee",
            "shoot",
            "next",
            "undo",
            "menu",
        )
        if self.battle.moving:
            now = ("move", "option", "melee", "undo", "menu")
        view = ("swap" if pane.canvas.size.width < WIDE else "full_map",) * has_map
        return *now, *view, "end_turn", "damage", "grapple", "by_hand", "log"

    def commands_in_menus(self) -> Sequence[Command]:
        forms = (
            MenuCommand(
                f"space {form.hotkey}",
                name,
                partial(self.open_action, name),
                label=action_label(name),
            )
            for name, form in FORMS.items()
            if name not in ("move", "melee", "shoot", "pivot")
        )
        return *super().commands_in_menus(), *forms

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        if not isinstance(prompt, MovementGrid):
            return super().commands_during(prompt)
        return (
            Command("m", "move_in_full", partial(self.open_action, "move")),
            self.undo_command,
            Command("o", "option", partial(self.open_unit_menu, OfferGroup.OPTIONS), in_bar=False),
            *self.reaction_commands,
        )

    def intercept(self, key: Key) -> bool:
        self.odds.set_aside()
        return False

    def rework(self, action: Action[Battle], go_on: Callable[[Action[Battle]], None]) -> None:
        self.map.rework(action, go_on)

    def idle_lines(self, width: int) -> list[Text]:
        lines, battle = list[Text](), self.battle
        if battle.board and battle.phase is Phase.INITIATIVE and not self.play.entries:
            lines += wrap(Text(say("guide.first_steps"), self.pane.palette.muted), width)
        return lines

    # Forms

    def scene(self) -> Scene:
        return scene_of(
            self.battle, self.pane.selected_unit().id, self.play.entries, self.pane.marked
        )

    def open_form(self, label: str, build: Builder, **entered: object) -> None:
        scene = self.scene()
        title = say("ask.roll", unit=scene.unit.name, check=label)
        self.pane.propose(title, lambda ask: build(ask, scene), entered)

    def open_group_form(self, title: str, build: Builder, **entered: object) -> None:
        """Open a form for the marked units (unmarking them afterwards), or the selected one."""
        scene = self.scene()
        self.propose_for_marked(title, lambda ask: build(ask, scene), entered)

    def open_action(self, name: str, **entered: object) -> None:
        unit = self.pane.selected_unit()
        if name == Move.do and unit.at and unit.active:
            self.map.begin_move(unit)
        else:
            self.open_form(action_label(name), FORMS[name].build, **entered)

    def open_unit_menu(self, group: OfferGroup | None = None) -> None:
        self.play.require_free(GM)
        odds = self.odds if self.pane.shows_odds else None
        self.pane.open(
            action_menu(self.scene(), group, self.open_action, self.action_reactions, odds)
        )

    def take_game_step(self, step: NextStep) -> None:
        if step.task is Task.OPEN_GRID:
            self.action_grid()
        elif step.task is Task.ALL_ATTACKS:
            self.action_all_attacks()
        elif step.task is Task.LET_THE_BOT_PLAY:
            self.play.play_bot(GM)
        else:
            self.open_action(step.form)

    def clicked_on(self, kind: str, what: str) -> bool:
        """Clicking a part opens damage, and a weapon an attack. In an open form it picks them."""
        number, _, unit_id = what.partition(":")
        if kind not in ("part", "weapon") or self.pane.view.unit(unit_id) is None:
            return super().clicked_on(kind, what)
        zoid, prompt = self.battle.units[unit_id].zoid, self.pane.prompt
        if isinstance(prompt, OddsForm):
            prompt.pick_piece(
                unit_id, (zoid.parts if kind == "part" else zoid.weapons)[int(number)]
            )
        elif prompt is None and kind == "part":
            self.pane.marked = []
            self.action_damage(unit=unit_id, part=zoid.parts[int(number)].name)
        elif prompt is None:
            self.pane.select(unit_id)
            weapon = zoid.weapons[int(number)]
            name = "melee" if weapon.kind is WeaponKind.MELEE else "shoot"
            self.open_action(name, weapon=weapon.name)
        return True

    def end_turn_action(self) -> Action[Battle]:
        return EndTurn()

    def action_all_attacks(self) -> None:
        self.play.require_free(GM)
        scene, label = self.scene(), say("volley.title")
        who = say("volley.marked", count=len(scene.marked)) if scene.marked else scene.unit.name
        title = say("ask.roll", unit=who, check=label)
        form = VolleyForm(
            self.play, self.pane.open, self.odds, title, lambda ask: volley_form(ask, scene)
        )
        form.shows_odds, form.on_submit = self.pane.shows_odds, self.unmark
        self.pane.open(form)

    def action_grid(self) -> None:
        if self.battle.board:
            raise UserError("no_grid")
        self.play.require_present(GM)
        grid = MovementGrid(self.pane)
        if grid.finished:
            raise UserError("against_the_rules", cause=say("why.movement_is_over"))
        self.pane.open(grid)

    def action_initiative(self) -> None:
        self.pane.propose(
            say("guide.roll_initiative"), partial(initiative_form, battle=self.battle)
        )

    def action_damage(self, **entered: object) -> None:
        self.open_group_form(say("about.damage"), damage_form, **entered)

    def action_condition(self) -> None:
        self.open_group_form(say("by_hand.condition"), condition_form)

    def action_free_check(self) -> None:
        self.open_group_form(say("roll.free").capitalize(), check_form)

    def action_reactions(self) -> None:
        scene = self.scene()
        self.pane.ask(
            say("ask.roll", unit=scene.unit.name, check=say("by_hand.seat")),
            lambda ask: seat_form(ask, scene, self.play.seat),
            partial(self.play.set_seats, GM),
        )

    def _change_rules(self) -> None:
        rules, sets = self.battle.rules, self.library.rules.playable()
        self.pane.propose(
            say("by_hand.rules"), lambda ask: [SetRules(rules=ask_rules(ask, rules, sets))]
        )

    def corrections(self) -> tuple[Corrections, Corrections]:
        def form(name: str, build: Builder) -> tuple[str, Callable[[], object]]:
            return f"by_hand.{name}", partial(self.open_form, say(f"by_hand.{name}"), build)

        unit = self.battle.units.get(self.pane.selected or "")
        lacks = {
            "weapon": not (unit and unit.zoid.weapons),
            "equipment": not (unit and unit.sheet.modifications),
        }
        of_unit = {
            hotkey: form(name, build)
            for name, (hotkey, build) in CORRECTIONS.items()
            if not lacks.get(name)
        }
        of_unit |= {
            "c": ("by_hand.condition", self.action_condition),
            "l": form("pilot", partial(pilot_form, library=self.library)),
            "u": form("refresh", partial(refresh_form, library=self.library)),
            "k": ("by_hand.seat", self.action_reactions),
        }
        of_battle: Corrections = {
            "r": ("by_hand.rules", self._change_rules),
            "m": ("by_hand.map", self.map.choose_map),
            **({"a": ("by_hand.save_map", self.map.save_map)} if self.battle.board else {}),
        }
        return of_unit, of_battle

    def record(self) -> Record:
        unit = self.pane.selected_unit()
        rules = self.battle.rules
        rules = replace(rules, formulas=unit.tuning.formulas) if unit.tuning else rules
        zoid = record_of(replace(as_switched(unit), name=unit.name), unit.pilot, rules)
        pilot = [
            replace(block, title=f"{unit.pilot.name}: {block.title}")
            for block in record_of(pilot_as_it_stands(unit)).blocks
            if isinstance(block, Values)
        ]
        return replace(zoid, blocks=[*pilot, *zoid.blocks])

    def action_odds(self) -> None:
        self.library.settings.set(NO_ODDS, self.pane.shows_odds or None)
        self.pane.shows_odds = not self.pane.shows_odds
        self.pane.tell(say("chance.on" if self.pane.shows_odds else "chance.off"))

    # The bot

    def action_advice(self) -> None:
        """Open the bot's suggested action, filled in, for the GM to accept or change."""
        self.play.require_free(GM)
        scene = self.scene()
        given = advice(scene)
        if given.move:
            self.map.begin_move(scene.unit, given.move, given.option)
        else:
            self.pane.open(self.pane.make_form(given.title, given.build, given.entered))

    def action_hand_over(self) -> None:
        require_a_bot_unit(scene := self.scene())

        def hand_over(seats: dict[str, Any]) -> None:
            self.play.set_seats(GM, seats)
            self.unmark()
            self.bot.wake()

        who = say("volley.marked", count=len(scene.marked)) if scene.marked else scene.unit.name
        title = say("bot.hand_over", unit=who)
        self.pane.ask(title, lambda ask: hand_over_form(ask, scene, self.play.seat), hand_over)

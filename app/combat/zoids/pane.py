"""The combat pane of a ZOIDSRPG battle: its commands, and what each opens."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rich.text import Text
from textual.worker import Worker

from app.combat.action_form import ActionForm
from app.combat.pane import NO_ODDS
from app.combat.zoids.action_menu import action_menu
from app.combat.zoids.grid import MovementGrid
from app.combat.zoids.map_pane import MapPane
from app.combat.zoids.odds_form import OddsForm
from app.combat.zoids.odds_worker import OddsWorker
from app.commands import Command
from app.drawing import wrap
from app.prompts.base import Key, Prompt
from rules.engine import Action
from rules.zoids.corrections import SetRules
from rules.zoids.fitting import as_switched
from rules.zoids.joining import pilot_as_it_stands
from rules.zoids.movement import Move
from rules.zoids.state import Battle, Phase
from rules.zoids.turn import EndTurn
from rules.zoids.zoid import WeaponKind
from sheets.exports.blocks import Record, Values
from sheets.exports.record import record_of
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.forms.fields import Asker
from sheets.play.forms.house_rules import ask_rules
from sheets.play.game import Step, Task
from sheets.play.open_battle import Change
from sheets.play.plans import Plan
from sheets.play.zoids.advice import advice, require_a_bot_unit
from sheets.play.zoids.attack_forms import Builder
from sheets.play.zoids.gm_forms import CORRECTIONS, damage_form, hand_over_form, seat_form
from sheets.play.zoids.move_forms import initiative_form
from sheets.play.zoids.offers import FORMS, Group, action_label
from sheets.play.zoids.story_forms import check_form, condition_form, pilot_form, refresh_form
from sheets.play.zoids.targeting import Scene, scene_of
from sheets.problems import UserError
from sheets.wording import say

SECONDS_BETWEEN_BOT_ACTIONS = 0.7
"""Long enough to see what it did. While a player could still react, it waits five times that."""


class ZoidsPane(MapPane):
    INTRO = "intro.combat"

    def __init__(self, play: Controller[Battle]) -> None:
        self._bot: Worker[None] | None = None
        super().__init__(play)
        self.odds = OddsWorker(self, lambda: self.battle, self.repaint)

    def commands(self) -> Sequence[Command]:
        return (
            Command("enter", "suggested", self.action_suggested, in_bar=False),
            Command("a", "melee", partial(self.open_action, "melee")),
            Command("s", "shoot", partial(self.open_action, "shoot")),
            Command("m", "move", partial(self.open_action, "move")),
            Command("space", "menu", self.open_unit_menu),
            Command("d", "damage", self.action_damage),
            Command("n", "next", lambda: self.take_step(self.play.passing_step(self.selected))),
            self.undo_command,
            Command("g", "grapple", partial(self.open_unit_menu, Group.SPECIAL)),
            Command("o", "option", partial(self.open_unit_menu, Group.OPTIONS)),
            Command("e", "end_turn", self.action_end_turn),
            Command("h", "by_hand", self.action_by_hand),
            Command("i", "initiative", self.action_initiative, in_bar=False),
            Command("p", "pivot", partial(self.open_action, "pivot"), in_bar=False),
            Command("M", "grid", self.action_grid, in_bar=False),
            Command("c", "condition", self.action_condition, in_bar=False),
            Command("K", "reactions", self.action_reactions, in_bar=False),
            Command("O", "odds", self.action_odds, in_bar=False),
            Command("b", "suggest", self.action_advice, in_bar=False),
            Command("B", "hand_over", self.action_hand_over, in_bar=False),
            *self.reaction_commands,
            *self.map_commands(),
            *self.shared_commands(),
        )

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        if not isinstance(prompt, MovementGrid):
            return super().commands_during(prompt)
        return (
            Command("m", "move_in_full", partial(self.open_action, "move")),
            self.undo_command,
            Command("o", "option", partial(self.open_unit_menu, Group.OPTIONS), in_bar=False),
            replace(self.table_command, in_bar=False),
            *self.reaction_commands,
        )

    def press(self, key: Key) -> None:
        self.odds.set_aside()
        if key.name not in ("up", "down", "tab", "shift+tab"):
            self._pause_bot()
        super().press(key)

    def idle_lines(self, width: int) -> list[Text]:
        lines, battle = super().idle_lines(width), self.battle
        if battle.board and battle.phase is Phase.INITIATIVE and not self.play.entries:
            lines += wrap(Text(say("guide.first_steps"), self.palette.muted), width)
        return lines

    # Forms

    def scene(self) -> Scene:
        return scene_of(self.battle, self.selected_unit().id, self.play.entries, self.marked)

    def action_form(
        self, title: str, build: Callable[[Asker], Plan], entered: dict[str, Any] | None
    ) -> ActionForm:
        return OddsForm(self.play, self.open, self.odds, title, build, entered)

    def open_form(self, label: str, build: Builder, **entered: object) -> None:
        scene = self.scene()
        title = say("ask.roll", unit=scene.unit.name, check=label)
        self.propose(title, lambda ask: build(ask, scene), entered)

    def open_group_form(self, title: str, build: Builder, **entered: object) -> None:
        """For the marked units, which are unmarked once it is done; or else the selected one."""
        scene = self.scene()
        self.propose_for_marked(title, lambda ask: build(ask, scene), entered)

    def open_action(self, name: str, **entered: object) -> None:
        unit = self.selected_unit()
        if name == Move.do and unit.at and unit.active:
            self.begin_move(unit)
        else:
            self.open_form(action_label(name), FORMS[name].build, **entered)

    def open_unit_menu(self, group: Group | None = None) -> None:
        self.play.require_free(GM)
        odds = self.odds if self.shows_odds else None
        self.open(action_menu(self.scene(), group, self.open_action, self.action_reactions, odds))

    def take_game_step(self, step: Step) -> None:
        if step.task is Task.OPEN_GRID:
            self.action_grid()
        elif step.task is Task.LET_THE_BOT_PLAY:
            self.play.play_bot(GM)
        else:
            self.open_action(step.form)

    def clicked_on(self, kind: str, what: str) -> None:
        """A part takes damage, and a weapon attacks. In an attack's form they are picked."""
        number, _, unit_id = what.partition(":")
        if kind not in ("part", "weapon") or self.view.unit(unit_id) is None:
            super().clicked_on(kind, what)
            return
        zoid, prompt = self.battle.units[unit_id].zoid, self.prompt
        if isinstance(prompt, OddsForm):
            prompt.pick_piece(
                unit_id, (zoid.parts if kind == "part" else zoid.weapons)[int(number)]
            )
        elif prompt is None and kind == "part":
            self.marked = []
            self.action_damage(unit=unit_id, part=zoid.parts[int(number)].name)
        elif prompt is None:
            self.select(unit_id)
            weapon = zoid.weapons[int(number)]
            name = "melee" if weapon.kind is WeaponKind.MELEE else "shoot"
            self.open_action(name, weapon=weapon.name)

    def end_turn_action(self) -> Action[Battle]:
        return EndTurn()

    def action_grid(self) -> None:
        if self.battle.board:
            raise UserError("no_grid")
        self.play.require_present(GM)
        grid = MovementGrid(self)
        if grid.finished:
            raise UserError("against_the_rules", cause=say("why.movement_is_over"))
        self.open(grid)

    def action_initiative(self) -> None:
        self.propose(say("guide.roll_initiative"), partial(initiative_form, battle=self.battle))

    def action_damage(self, **entered: object) -> None:
        self.open_group_form(say("about.damage"), damage_form, **entered)

    def action_condition(self) -> None:
        self.open_group_form(say("by_hand.condition"), condition_form)

    def action_free_check(self) -> None:
        self.open_group_form(say("roll.free").capitalize(), check_form)

    def action_reactions(self) -> None:
        scene = self.scene()
        self.ask(
            say("ask.roll", unit=scene.unit.name, check=say("by_hand.seat")),
            lambda ask: seat_form(ask, scene, self.play.seat),
            partial(self.play.set_seats, GM),
        )

    def _change_rules(self) -> None:
        rules, sets = self.battle.rules, self.library.rules.playable()
        self.propose(
            say("by_hand.rules"), lambda ask: [SetRules(rules=ask_rules(ask, rules, sets))]
        )

    def action_by_hand(self) -> None:
        def form(name: str, build: Builder) -> tuple[str, Callable[[], object]]:
            return f"by_hand.{name}", partial(self.open_form, say(f"by_hand.{name}"), build)

        unit = self.battle.units.get(self.selected or "")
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
        of_battle: dict[str, tuple[str, Callable[[], object]]] = {
            "r": ("by_hand.rules", self._change_rules),
            "m": ("by_hand.map", self.choose_map),
            **({"a": ("by_hand.save_map", self.save_map)} if self.battle.board else {}),
        }
        self.open_by_hand_menu(of_unit, of_battle)

    def record(self) -> Record:
        unit = self.selected_unit()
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
        self.library.settings.set(NO_ODDS, self.shows_odds or None)
        self.shows_odds = not self.shows_odds
        self.tell(say("chance.on" if self.shows_odds else "chance.off"))

    # The bot

    def action_advice(self) -> None:
        """The bot's choice opens filled in, to be taken or changed."""
        self.play.require_free(GM)
        scene = self.scene()
        given = advice(scene)
        if given.move:
            self.begin_move(scene.unit, given.move, given.option)
        else:
            self.open(self.action_form(given.title, given.build, given.entered))

    def action_hand_over(self) -> None:
        require_a_bot_unit(scene := self.scene())

        def hand_over(seats: dict[str, Any]) -> None:
            self.play.set_seats(GM, seats)
            self._wake_bot()

        title = say("bot.hand_over", unit=scene.unit.name)
        self.ask(title, lambda ask: hand_over_form(ask, scene, self.play.seat), hand_over)

    def battle_changed(self, change: Change) -> None:
        super().battle_changed(change)
        # Not after an undo: the bot would play that again at once.
        if change.finished:
            self._wake_bot()

    def _pause_bot(self) -> None:
        if self._bot:
            self._bot.cancel()

    def _wake_bot(self) -> None:
        self._pause_bot()
        if self.play.bot_is_due:
            self._bot = self.run_worker(self._bot_plays, group="bot")

    async def _bot_plays(self) -> None:
        battle, action = self.battle, await asyncio.to_thread(self.play.bot_plan())
        passes = action and self.play.game.is_a_pass(action)
        waits = 5 if self.view.reactions else 0.02 if passes else 1
        await asyncio.sleep(SECONDS_BETWEEN_BOT_ACTIONS * waits)
        if self.prompt is None and self.is_current and self.battle is battle:
            with self.reporting():
                self.play.play_bot(GM, action)
            self.repaint()

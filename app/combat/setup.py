"""Setting up a battle. The line-up is kept as a draft until the battle starts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rich.text import Text

from app.combat.trial import ask_trial
from app.ui.commands import Command, KeyHint
from app.ui.drawing import between, clickable, fit, shorten, window, wrap
from app.ui.panels import Block, panel, scroll_marker
from app.ui.prompts.base import Prompt
from app.ui.prompts.form import Form
from app.ui.prompts.screen import PromptScreen
from rules.zoids.state import Battle
from sheets.battles.lineup import AnyPick, Pick
from sheets.campaign.encounter import Encounter, opening_position, start_battle
from sheets.games import ZOIDS
from sheets.kinds import Sheet, is_damaged, person_of
from sheets.play.forms.house_rules import ask_rules
from sheets.play.forms.lineup import PICKERS, at_least_two
from sheets.play.forms.maps import ask_map
from sheets.problems import UserError
from sheets.wording import listing, say


class AddForm(Form[AnyPick | None]):
    """Reopens after each added unit, so Esc means "done adding" rather than "cancel"."""

    def commands(self) -> Sequence[Command]:
        _, _, *moves = super().commands()
        return (
            Command("enter", "add_unit", self.confirm),
            Command("escape", "to_lineup", self.close),
            *moves,
        )


class SetupScreen(PromptScreen):
    """Dismisses with the id of the battle that it started."""

    INTRO = "intro.setup"

    def commands(self) -> Sequence[Command]:
        return (
            Command("enter,ctrl+s", "start", self.action_start),
            Command("a", "add_unit", self.action_add_unit),
            Command("d,delete", "remove_row", self.action_remove_row),
            Command("p", "prepare", self.action_prepare),
            Command("m", "choose_map", self.action_choose_map),
            Command("s", "simulate", self.action_simulate),
            Command("k", "dice", self.action_dice),
            Command("t", "switch_team", self.action_switch_team),
            Command("n", "rename", self.action_rename),
            Command("h", "house_rules", self.action_house_rules),
            Command("escape", "back", self.action_back),
        )

    def __init__(
        self,
        encounter: Encounter,
        keep: Callable[[Encounter | None], object],
        prepare: Callable[[Encounter], object],
    ) -> None:
        super().__init__()
        self._prepare = prepare
        self.encounter, self._keep = encounter, keep
        self.cursor = 0

    def on_mount(self) -> None:
        if not self.encounter.picks:
            self.action_add_unit()

    @property
    def _teams(self) -> list[str]:
        return list(dict.fromkeys(pick.team for pick in self.encounter.picks))

    @property
    def _zoids(self) -> bool:
        return self.encounter.system == ZOIDS.system

    def paint_banner(self, width: int) -> Text:
        title = Text.assemble((f" {say('ui.setup')}  ", self.palette.title), self.encounter.name)
        board = self.encounter.board
        chosen = self.encounter.rules.name, board and (board.name or say("map.blank"))
        rules = listing(filter(None, chosen)) if self._zoids else ""
        return between(title, Text(f"{shorten(rules, 30)} ", self.palette.muted), width)

    def paint_body(self, width: int, height: int) -> Block:
        if self.prompt and self.prompt.tall:
            return self.prompt_panel(width, height, lambda _: height)
        prompt = self.prompt_panel(width, min(12, height - 5))
        return [*self._paint_lineup(width, height - len(prompt)), *prompt]

    def _paint_lineup(self, outer: int, height: int) -> Block:
        shares, width = (10, 23, 8, 24, 19, 15), outer - 2

        def row(mark: str, cells: Sequence[str], style: str) -> Text:
            fitted = (
                fit(cell, min(width, 110) * n // 100 - 1)
                for cell, n in zip(cells, shares, strict=True)
            )
            return fit(Text.assemble(mark, Text(" ").join(fitted)), width, style)

        rows = []
        for number, pick in enumerate(self.encounter.picks):
            dice = say("card.typed_dice" if pick.typed else "card.app_dice")
            dice += f" {say('flag.hidden')}" if pick.hidden else ""
            crew: list[Sheet] = [pick.sheet, pick.pilot] if isinstance(pick, Pick) else [pick.sheet]
            people = " / ".join(filter(None, [*(s.name for s in crew[1:]), person_of(crew[-1])]))
            harm = listing(say(f"damaged.{sheet.kind}") for sheet in crew if is_damaged(sheet))
            cells = pick.team, pick.sheet.name, f"x{pick.count}", people, harm, dice
            here = number == self.cursor
            line = row("> " if here else "  ", cells, self.palette.selected if here else "")
            line.stylize(self.palette.team(self._teams.index(pick.team)), 2, 2 + len(pick.team))
            rows.append(clickable(line, f"row:{number}"))
        what, who = ("form.zoid", "form.pilot") if self._zoids else ("form.trooper", "field.player")
        keys = ("field.team", what, "form.count", who, "field.condition", "form.dice")
        heading = row("  ", [say(key) for key in keys], self.palette.muted)
        shown = window(len(rows), self.cursor, height - 3)
        lines, marker = [heading, *rows[shown]], scroll_marker(shown, len(rows), self.palette)
        title = say("ui.lineup")
        return panel(title, lines, outer, height, self.palette, footer=marker, margin=0)

    def idle_lines(self, width: int) -> list[Text]:
        alone = [Text(say("hint.one_team"), self.palette.warning)] if len(self._teams) == 1 else []
        return [*wrap(Text(say("intro.setup"), self.palette.muted), width), *alone]

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        adding = isinstance(prompt, AddForm)
        return [Command("ctrl+s", "start", self.action_start)] * adding

    def bar_hints(self) -> Sequence[KeyHint]:
        return sorted(super().bar_hints(), key=lambda hint: hint.name != "start")

    def clicked_on(self, kind: str, what: str) -> None:
        if kind == "row" and self.prompt is None:
            self.cursor = int(what)

    def step_selection(self, step: int) -> None:
        self.cursor = (self.cursor + step) % max(1, len(self.encounter.picks))

    def _change(self, **changes: Any) -> None:
        changed = replace(self.encounter, **changes)
        self._keep(changed)  # First, so that the screen never shows what is not stored.
        self.encounter = changed
        self.cursor = max(0, min(self.cursor, len(changed.picks) - 1))

    def _change_row(self, change: Callable[[AnyPick], AnyPick | None]) -> None:
        picks = (change(p) if n == self.cursor else p for n, p in enumerate(self.encounter.picks))
        self._change(picks=tuple(filter(None, picks)))

    def action_add_unit(self) -> None:
        def add(pick: AnyPick | None) -> None:
            if pick:
                self._change(picks=(*self.encounter.picks, pick))
                self.cursor = len(self.encounter.picks) - 1
                self.action_add_unit()

        team = self.encounter.picks[-1].team if self.encounter.picks else None
        self.open(
            AddForm(
                say("command.join"),
                lambda ask: PICKERS[self.encounter.system](ask, self.library, self._teams, team),
                add,
            )
        )

    def action_remove_row(self) -> None:
        self._change_row(lambda pick: None)

    def action_dice(self) -> None:
        self._change_row(lambda pick: replace(pick, typed=not pick.typed))

    def action_switch_team(self) -> None:
        teams = sorted(at_least_two(self._teams))
        self._change_row(lambda pick: replace(pick, team=teams[teams.index(pick.team) - 1]))

    def action_rename(self) -> None:
        name = self.encounter.name
        self.ask(
            say("command.rename"),
            lambda ask: ask.text("name", name),
            lambda new: self._change(name=new),
        )

    def action_house_rules(self) -> None:
        if not self._zoids:
            self.tell(say("problem.no_house_rules"))
            return
        rules, sets = self.encounter.rules, self.library.rules.playable()
        self.ask(
            say("by_hand.rules"),
            lambda ask: ask_rules(ask, rules, sets),
            lambda new: self._change(rules=new),
        )

    def action_choose_map(self) -> None:
        if not self._zoids:
            self.tell(say("map.zoids_only"))
            return
        now, maps = self.encounter.board, self.library.maps()
        self.ask(
            say("by_hand.map"),
            lambda ask: ask_map(ask, now, maps),
            lambda new: self._change(board=new),
        )

    def _need_units(self) -> None:
        if not self.encounter.picks:
            raise UserError("no_units")

    def action_prepare(self) -> None:
        def prepare(name: str) -> None:
            self._prepare(replace(self.encounter, name=name))
            self.dismiss(None)

        self._need_units()
        name = self.encounter.name
        self.ask(say("about.prepare"), lambda ask: ask.text("name", name), prepare)

    def action_simulate(self) -> None:
        battle, _ = opening_position(self.encounter)
        if not isinstance(battle, Battle):
            raise UserError("trial_zoids_only")
        ask_trial(self, battle)

    def action_start(self) -> None:
        if isinstance(form := self.prompt, AddForm) and any(form.entered.values()):
            # A unit that is filled in but not yet added is meant to fight too.
            form.confirm()
            if not form.finished:
                return
        self._need_units()
        header = start_battle(self.library, self.encounter)
        self._keep(None)
        self.dismiss(header.id)

    def action_back(self) -> None:
        self.dismiss(None)

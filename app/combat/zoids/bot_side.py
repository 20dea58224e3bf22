"""The bot's part in the combat pane: its suggestions, and the units that are handed to it."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from textual.timer import Timer

from app.combat.action_form import Plan
from app.combat.zoids.action_menu import DEEDS, deed_label
from app.combat.zoids.odds_form import OddsForm
from app.hexmap.moving import MovePrompt
from app.prompts.fields import Asker
from rules.engine import Action
from rules.zoids.agenda import last_team_standing, phase_step
from rules.zoids.attack import Attack
from rules.zoids.bot.play import decide, due_from
from rules.zoids.movement import Move
from rules.zoids.posture import Pivot
from rules.zoids.state import Battle, Unit
from rules.zoids.turn import Pass
from sheets.battles.session import Seat
from sheets.problems import UserError
from sheets.wording import say

if TYPE_CHECKING:
    from app.combat.zoids.pane import ZoidsPane

SECONDS_BETWEEN_ACTIONS = 0.7
"""Long enough to see what it did."""


class BotSide:
    def __init__(self, pane: "ZoidsPane") -> None:
        self._pane = pane
        self._timer: Timer | None = None
        self._due: tuple[tuple[Battle, list[str]], Action[Battle] | None] | None = None

    @property
    def units(self) -> list[str]:
        session = self._pane.session
        return [unit.id for unit in session.state.in_action if session.seat(unit.id).bot]

    def due(self) -> Action[Battle] | None:
        """With no unit left to a person, the bot also takes the turn from phase to phase."""
        pane, bots = self._pane, self.units
        battle = pane.battle
        over = battle.ended or last_team_standing(battle) is not None
        if over or not (bots and battle.board) or pane.session.waiting or pane.amending:
            return None
        if self._due is None or self._due[0] != (battle, bots):
            alone = len(bots) == len(battle.in_action)
            self._due = (
                (battle, bots),
                due_from(battle, bots) or (phase_step(battle) if alone else None),
            )
        return self._due[1]

    def play(self) -> None:
        if action := self.due():
            self._pane.carry_out([action], joined=isinstance(action, Pass))

    def go_on(self) -> None:
        """After an action, but not after an undo: that would be played again at once."""
        self.pause()
        if self.units:
            passes = isinstance(self.due(), Pass)
            self._timer = self._pane.set_timer(
                0.01 if passes else SECONDS_BETWEEN_ACTIONS, self._tick
            )

    def pause(self) -> None:
        if self._timer:
            self._timer.stop()

    def _tick(self) -> None:
        if self._pane.prompt is None and self._pane.is_current:
            with self._pane.reporting():
                self.play()
            self._pane.repaint()

    def _selected(self) -> Unit:
        unit = self._pane.unit
        if self._pane.battle.board is None:
            raise UserError("bot_needs_a_map")
        if unit is None or not unit.acting.active:
            raise UserError("bot_needs_a_unit")
        return unit

    def hand_over(self) -> None:
        pane, unit = self._pane, self._selected()
        team = [other.id for other in pane.battle.present if other.team == unit.team]

        def build(ask: Asker) -> dict[str, Seat]:
            ask.remarks.append(say("bot.about"))
            chosen = team if ask.yes("whole_team", True) else [unit.id]
            bot = ask.yes("bot", not pane.session.seat(unit.id).bot)
            return {key: replace(pane.session.seat(key), bot=bot) for key in chosen}

        def seat(seats: dict[str, Seat]) -> None:
            pane.session.set_seats(seats)
            self.go_on()

        pane.ask(say("bot.hand_over", unit=unit.name), build, seat)

    def suggest(self) -> None:
        """It opens filled in, to be taken or changed."""
        pane, unit = self._pane, self._selected()
        action, title = decide(pane.battle, unit), say("bot.suggests", unit=unit.name)
        if isinstance(action, Move):
            pane.map.move(unit)
            assert isinstance(pane.prompt, MovePrompt)
            pane.prompt.preset(action)
        elif isinstance(action, Attack):
            aim = {"aim": action.aim} if action.aim else {}
            entered: dict[str, Any] = {"target": action.target, "weapon": action.weapon, "aim": aim}
            scene, deed = pane.scene(unit), DEEDS[action.do]
            title += f" {deed_label(action.do)}"
            pane.open(OddsForm(pane, title, lambda ask: deed.build(ask, scene), entered))
        else:
            words = say("bot.nothing") if isinstance(action, Pass) else deed_label(action.do)
            words += f" ({say(f'side.{action.side}')})" if isinstance(action, Pivot) else ""
            plan: Plan = [action]
            pane.open(OddsForm(pane, f"{title} {words}", lambda ask: plan))

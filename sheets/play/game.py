"""What the controller needs to know about playing each game."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic

from rules.engine import Action, Adjustment
from rules.events import S
from rules.questions import Roll
from sheets.play.plans import Plan
from sheets.play.view import Place, Standing, UnitView
from sheets.store.battle_store import Entry


class Task(Enum):
    PLAY_PLAN = auto()
    OPEN_FORM = auto()
    OPEN_GRID = auto()
    ALL_ATTACKS = auto()
    LET_THE_BOT_PLAY = auto()
    SELECT_NEXT = auto()
    ADD_UNITS = auto()
    END_TURN = auto()
    END_BATTLE = auto()
    UPKEEP = auto()
    EXPORT = auto()


@dataclass(frozen=True)
class NextStep:
    """What the GM most likely wants next."""

    task: Task
    label: str
    plan: Plan = ()
    form: str = ""


@dataclass(frozen=True)
class Moment(Generic[S]):
    """The GM's battle state, with everything else that the suggested next step depends on."""

    battle: S
    entries: Sequence[Entry]
    selected: str | None
    amending: bool = False
    bot_is_due: bool = False
    is_the_gms: bool = False
    """Whether the selected unit is, so that nobody wants to choose each of its attacks."""


class GamePlay(Generic[S]):
    def player_may_submit(self, action: Action[S]) -> bool:
        """Whether a player may submit this action: it sets nothing that only the GM may decide."""
        raise NotImplementedError

    def with_preliminaries(self, battle: S, plan: Plan) -> Plan:
        return plan

    def damage_subjects(self, battle: S, action: Action[S]) -> list[Adjustment]:
        """The damage of this action that the GM may modify."""
        raise NotImplementedError

    def unit_after(self, battle: S, action: Action[S] | None, selected: str | None) -> str | None:
        """The unit to select after this action, or (with None) after an undo or a redo."""
        raise NotImplementedError

    def suggested_step(self, moment: Moment[S]) -> NextStep:
        raise NotImplementedError

    def passing_step(self, moment: Moment[S]) -> NextStep:
        """The step by which the selected unit passes for the rest of this phase."""
        raise NotImplementedError

    def with_attacks_left(self, battle: S) -> list[str]:
        return []

    def bot_is_due(self, battle: S, bots: Sequence[str]) -> bool:
        """Whether `bot_action` would return an action. Much faster than calling it."""
        return False

    def bot_action(self, battle: S, bots: Sequence[str]) -> Action[S] | None:
        return None

    def bot_sequel(self, battle: S, action: Action[S]) -> Action[S] | None:
        """What the bot adds to the action that it has just played, before anybody else acts."""
        return None

    def is_a_pass(self, action: Action[S]) -> bool:
        return False

    def hiding(self, unit_id: str, hidden: bool) -> Action[S]:
        raise NotImplementedError

    def makes_the_roll(self, roll: Roll, rolled: int) -> bool:
        """Whether this total meets the roll's own target, whatever a rival rolls."""
        raise NotImplementedError

    def standing(self, battle: S, *, for_gm: bool) -> Standing:
        raise NotImplementedError

    def unit_view(self, battle: S, unit: Any, *, exact: bool) -> UnitView:
        """The unit's view. Its numbers are included only if `exact`."""
        raise NotImplementedError

    def reach(self, battle: S, unit_id: str) -> tuple[tuple[Place, bool], ...]:
        """The hexes that the unit can move to now, each with whether that needs a check."""
        return ()

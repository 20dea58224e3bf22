"""The form of an action: it shows the targets to come, or why the rules refuse it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rich.text import Text

from app.ui.commands import Command
from app.ui.prompts.base import Prompt, steps
from app.ui.prompts.form import Form
from app.ui.theme import Palette
from rules.engine import Adjustment
from rules.events import State
from rules.questions import Roll
from rules.terms import total
from rules.zoids.checks import DAMAGE, Check
from sheets.battles.dice import percent
from sheets.battles.narration import equation, explain_all, roll_title
from sheets.forms import Asker
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.forms.modifiers import ask_modifier, describe
from sheets.play.plans import Plan, Wanted, acting_unit, preview
from sheets.problems import UserError
from sheets.wording import listing, say


class ModifierForm(Form[Adjustment | None]):
    def __init__(
        self,
        battle: State,
        sign: str,
        subjects: Sequence[Adjustment],
        submit: Callable[[Adjustment], object],
        still_applies: Callable[[], bool],
    ) -> None:
        super().__init__(
            say("command.modifier").capitalize(),
            lambda ask: ask_modifier(ask, battle, sign, subjects),
            lambda adjustment: adjustment and submit(adjustment),
        )
        self._still_applies = still_applies
        self.keep_typing()

    def is_overtaken(self, begun: Sequence[object]) -> bool:
        return not self._still_applies()


class ActionForm(Form[Plan]):
    shows_odds = True
    only: Wanted | None = None

    def __init__(
        self,
        play: Controller[Any],
        open_prompt: Callable[[Prompt], None],
        title: str,
        build: Callable[[Asker], Plan],
        entered: dict[str, Any] | None = None,
    ) -> None:
        self.play, self._open = play, open_prompt
        self._adjustments: tuple[Adjustment, ...] = ()
        self.stepwise = False
        super().__init__(title, build, self._play, entered)

    def _play(self, plan: Plan) -> None:
        self.play.submit(GM, plan, stepwise=self.stepwise, only=self.only)

    def rebuild(self) -> None:
        super().rebuild()
        first, *rest = self.result
        self.action = replace(first, adjust=(*first.adjust, *self._adjustments))
        self.result = [self.action, *rest]
        self.preview = preview(self.play.battle, self.action)
        self.objections = self.preview.objections

    def is_overtaken(self, begun: Sequence[object]) -> bool:
        own = self.action
        alike = (acting_unit(other) for other in begun if isinstance(other, type(own)))
        self.finished |= acting_unit(own) is not None and acting_unit(own) in alike
        return self.finished

    @property
    def may_override(self) -> bool:
        return bool(self.objections) and self.preview.possible

    def commands(self) -> Sequence[Command]:
        confirm, cancel, next_field, *moves = super().commands()
        confirm = replace(confirm, in_bar=not self.objections)
        if self.takes_text:
            return confirm, cancel, next_field, *moves
        rolls = bool(self.subjects()) and not self.objections
        takes_minus = self.field is not None and self.field.limits[0] < 0
        return (
            confirm,
            Command("exclamation_mark", "override", self._override, self.may_override),
            cancel,
            next_field,
            Command("plus", "modifier", partial(self._ask_modifier, "+"), rolls),
            *steps({} if takes_minus else {"minus": "-"}, self._ask_modifier),
            Command("asterisk", "stepwise", self._switch_stepwise, rolls),
            *moves,
        )

    def _override(self) -> None:
        if self.preview.possible and self.is_complete():
            self.submit([replace(self.action, force=bool(self.objections)), *self.result[1:]])

    def _switch_stepwise(self) -> None:
        self.stepwise = not self.stepwise

    def confirm(self) -> None:
        if not self.objections:
            super().confirm()
        elif self.may_override and self.is_complete():
            raise UserError("override_hint")

    def subjects(self) -> list[Adjustment]:
        rolls = [Adjustment(roll.unit, roll.name, nth=roll.nth) for roll in self.preview.checks]
        return [*rolls, *self.play.damage_subjects(self.action)] if self.preview.possible else []

    def _ask_modifier(self, sign: str) -> None:
        def add(adjustment: Adjustment) -> None:
            self._adjustments += (adjustment,)
            self.rebuild()

        if subjects := self.subjects():
            self._open(
                ModifierForm(self.play.battle, sign, subjects, add, lambda: not self.finished)
            )

    def odds_lines(self, palette: Palette) -> list[Text]:
        return []

    def figures(self, palette: Palette) -> list[Text]:
        """Targets that were worked out from a missing value would mislead."""
        if self.objections or any(field.error for field in self.asker.fields):
            return []
        battle, checks, odds = self.play.battle, self.preview.checks, self.odds_lines(palette)
        lines = []
        for roll in checks:
            terms, is_own = roll.terms or (), roll.name in (Check.ATTACK, Check.DODGE)
            name = say(f"roll.{roll.name}").capitalize() if is_own else roll_title(battle, roll)
            needs = min(total(terms), 11) if roll.sides == 6 else total(terms)  # A 12 always fails.
            working = equation(terms, in_full=self.unfolded).removesuffix(f" = {needs}")
            goal = say("goal.of", roll=name, needs=needs)
            lines.append(Text.assemble(goal, (f"  {working}", palette.muted)))
        if lines and not odds and self.shows_odds and (chance := checks[0].chance) is not None:
            odds = [Text(say("chance.succeeds", chance=percent(chance)), palette.good)]
        return [*odds, *lines]

    def footnotes(self, width: int, palette: Palette) -> list[Text]:
        battle, notes = self.play.battle, super().footnotes(width, palette)
        if any(field.error for field in self.asker.fields):
            return notes
        warning = explain_all(battle, self.objections or self.preview.cautions)
        extras = [
            f"{describe(battle, a)} {a.value:+} {a.label}"
            for a in self._adjustments
            if a.roll == DAMAGE
        ]
        extras += [say("ui.stepwise_on")] if self.stepwise else []
        first = Text(warning, palette.warning), Text(listing(extras), palette.good)
        return [*filter(None, first), *notes]


def roll_commands(play: Controller[Any], open_prompt: Callable[[Prompt], None]) -> list[Command]:
    """The commands that add a modifier or spirit to the waiting roll."""
    waiting, question = play.waiting, play.view_for(GM).question
    if not (waiting and question and play.half_done and isinstance(roll := waiting.question, Roll)):
        return []
    own = [Adjustment(roll.unit, roll.name, nth=roll.nth)] if roll.terms is not None else []
    subjects = [*own, *play.damage_subjects(play.half_done)]
    adjust = partial(play.adjust, GM, question.id)

    def ask(sign: str) -> None:
        open_prompt(
            ModifierForm(play.battle, sign, subjects, adjust, lambda: play.waiting is waiting)
        )

    found = [Command("plus", "modifier", partial(ask, "+")), *steps({"minus": "-"}, ask)]
    if own and vars(play.battle.units[roll.unit]).get("spirit"):
        found.append(Command("s", "spirit", partial(adjust, replace(own[0], spirit=1))))
    return found if subjects else []

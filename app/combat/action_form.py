"""The form of an action: it shows the targets to come, or why the rules refuse it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rich.text import Text

from app.combat.modifiers import describe, modifier_form
from app.combat.questions import chance_note
from app.look import Palette
from app.page import Command
from app.prompts.base import Key
from app.prompts.fields import Asker
from app.prompts.form import Form
from rules.engine import Action, Adjustment, objections
from rules.forecast import coming_checks
from sheets.battles.narration import equation, explain_all, roll_title
from sheets.wording import listing, say

if TYPE_CHECKING:
    from app.combat.pane import Pane

Plan = Sequence[Action[Any]]
"""An action, and any that follow it at once, such as the option declared after a move."""


class ActionForm(Form[Plan]):
    def __init__(
        self,
        pane: "Pane[Any]",
        title: str,
        build: Callable[[Asker], Plan],
        entered: dict[str, Any] | None = None,
    ) -> None:
        self._pane = pane
        self._adjustments: tuple[Adjustment, ...] = ()
        self._stepwise = False
        super().__init__(
            title, build, lambda plan: pane.carry_out(plan, stepwise=self._stepwise), entered
        )

    def rebuild(self) -> None:
        super().rebuild()
        battle = self._pane.battle
        first, *rest = self.result
        self.action = replace(first, adjust=(*first.adjust, *self._adjustments))
        self.result = [self.action, *rest]
        self.objections = objections(battle, self.action)
        self._sound = not any(self.action.faults(battle))
        self.checks = coming_checks(battle, self.action) if self._sound else []

    def press(self, key: Key) -> bool:
        if self.takes_text:
            return super().press(key)
        takes_minus = self.field is not None and self.field.limits[0] < 0
        if key.name == "exclamation_mark":
            if self._sound and self.is_complete():
                self.submit([replace(self.action, force=bool(self.objections)), *self.result[1:]])
        elif key.name == "asterisk":
            self._stepwise = not self._stepwise
        elif key.name == "plus" or (key.name == "minus" and not takes_minus):
            self._ask_modifier("+" if key.name == "plus" else "-")
        else:
            return super().press(key)
        return True

    def confirm(self) -> None:
        if not self.objections:
            super().confirm()
        elif self._sound:
            self._pane.tell(say("ui.override_hint"), error=True)

    def subjects(self) -> list[Adjustment]:
        rolls = [Adjustment(roll.unit, roll.name, nth=roll.nth) for roll in self.checks]
        return [*rolls, *self._pane.damage_subjects(self.action)]

    def _ask_modifier(self, sign: str) -> None:
        def add(adjustment: Adjustment) -> None:
            self._adjustments += (adjustment,)
            self.rebuild()

        if subjects := self.subjects():
            self._pane.open(modifier_form(self._pane.battle, sign, subjects, add))

    def hints(self) -> Sequence[Command]:
        confirm, cancel, *moves = super().hints()
        if self.objections:
            return [Command("exclamation_mark", "override"), cancel, *moves]
        dice = [Command("plus", "modifier"), Command("asterisk", "stepwise")]
        return [confirm, cancel, *moves[:1], *(dice if self.subjects() else ()), *moves[1:]]

    def odds_lines(self, palette: Palette) -> list[Text]:
        return []

    def footnotes(self, palette: Palette) -> list[Text]:
        battle = self._pane.battle
        notes = super().footnotes(palette)
        if self.objections:
            return [Text(explain_all(battle, self.objections), palette.warning), *notes]
        if cautions := explain_all(battle, self.action.cautions(battle)):
            notes.insert(0, Text(cautions, palette.warning))
        targets = [
            Text.assemble(
                (f"{roll_title(battle, roll)} ", palette.muted), equation(roll.terms or ())
            )
            for roll in self.checks
        ]
        odds = self.odds_lines(palette)
        if targets and not odds and self._pane.shows_odds:
            targets[0].append_text(chance_note(self.checks[0], palette))
        extras = [
            f"{describe(battle, a)} {a.value:+} {a.label}"
            for a in self._adjustments
            if a.roll == "damage"
        ]
        if self._stepwise:
            extras.append(say("ui.stepwise_on"))
        return [*targets, *odds, *notes, *([Text(listing(extras), palette.good)] if extras else [])]

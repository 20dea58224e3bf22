"""The form of a ZOIDSRPG action, with its odds and those of each other choice in a list."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rich.text import Text

from app.combat.action_form import ActionForm
from app.combat.zoids.odds_text import in_brief, in_full
from app.combat.zoids.odds_worker import ActionOdds, OddsWorker
from app.ui.commands import Command
from app.ui.prompts.base import Prompt
from app.ui.theme import Palette
from rules.zoids.attack.engagement import Engagement
from rules.zoids.state import Battle
from rules.zoids.zoid import Part, Weapon
from sheets.forms import Asker, Field, Item
from sheets.play.controller import Controller
from sheets.play.plans import Plan
from sheets.play.zoids.attack_forms import aim_entries
from sheets.wording import say

_COMPARED = ("target", "weapon", "aim", "leg")


class OddsForm(ActionForm):
    def __init__(
        self,
        play: Controller[Battle],
        open_prompt: Callable[[Prompt], None],
        odds: OddsWorker,
        title: str,
        build: Callable[[Asker], Plan],
        entered: dict[str, Any] | None = None,
    ) -> None:
        self.odds = odds
        super().__init__(play, open_prompt, title, build, entered)

    def commands(self) -> Sequence[Command]:
        first, *rest = super().commands()
        last = Command("N", "last_attack", self._attack_for_the_last_time, not self.objections)
        is_one_attack = isinstance(self.action, Engagement) and not self.only
        return first, *([last] if is_one_attack else []), *rest

    def _attack_for_the_last_time(self) -> None:
        assert isinstance(self.action, Engagement)
        if self.objections:
            self.confirm()
        elif self.is_complete():
            self.submit([replace(self.action, last=True), *self.result[1:]])

    def pick_piece(self, unit_id: str, piece: Part | Weapon) -> None:
        """Pick a clicked piece: the attacker's as the weapon, or the target's as the aim."""
        keys = {field.key for field in self.asker.fields}
        if not isinstance(action := self.action, Engagement):
            if "part" in keys and unit_id == self.watched and isinstance(piece, Part):
                self.set_value("part", piece.name)
        elif unit_id == action.unit and isinstance(piece, Weapon):
            self.set_value("weapon", piece.name)
        elif unit_id == action.target and "aim" in keys:
            for key, value in aim_entries(self.play.battle.units[unit_id], piece).items():
                self.set_value(key, value)

    @property
    def _has_odds(self) -> bool:
        return self.shows_odds and isinstance(self.action, Engagement)

    def _odds_with(self, **changes: Any) -> ActionOdds | None:
        entered, adjust = {**self.entered, **changes}, self.action.adjust
        key = self._build, repr(sorted(entered.items())), adjust
        return self.odds.get(key, lambda: replace(self._build(Asker(entered))[0], adjust=adjust))

    def _odds_of(self, field: Field, item: Item[Any]) -> ActionOdds | None:
        return None if item.greyed else self._odds_with(**{field.key: item.value})

    def item_note(self, field: Field, item: Item[Any], palette: Palette) -> Text:
        if not (self._has_odds and field.key in _COMPARED):
            return super().item_note(field, item, palette)
        found = self._odds_of(field, item)
        odds = in_brief(found, with_out=field.key in ("aim", "leg")) if found else ""
        return Text.assemble(
            (f" {item.brief}".rstrip(), palette.muted), (f" {odds}".rstrip(), palette.good)
        )

    def odds_lines(self, palette: Palette) -> list[Text]:
        if not self._has_odds:
            return []
        if known := self._odds_with():
            return in_full(self.play.battle, known, palette)
        return [Text(say("chance.coming"), palette.muted)]

"""The form of a ZOIDSRPG action, with its odds and those of each other choice in a list."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rich.text import Text

from app.combat.action_form import ActionForm, Plan
from app.combat.zoids.odds_desk import HARMS, Reckoned, first_chance, in_columns, in_full
from app.look import Palette
from app.prompts.comparison import comparison
from app.prompts.fields import Asker, Field, Item
from rules.zoids.engagement import Engagement
from sheets.wording import say

if TYPE_CHECKING:
    from app.combat.zoids.pane import ZoidsPane

_COMPARED = ("weapon", "aim", "leg")


class OddsForm(ActionForm):
    def __init__(
        self,
        pane: "ZoidsPane",
        title: str,
        build: Callable[[Asker], Plan],
        entered: dict[str, Any] | None = None,
    ) -> None:
        self._desk = pane.odds
        super().__init__(pane, title, build, entered)

    @property
    def _has_odds(self) -> bool:
        return self._pane.shows_odds and isinstance(self.action, Engagement)

    def _odds_with(self, **changes: Any) -> Reckoned | None:
        entered, adjust = {**self.entered, **changes}, self.action.adjust
        key = self._build, repr(sorted(entered.items())), adjust
        return self._desk.get(key, lambda: replace(self._build(Asker(entered))[0], adjust=adjust))

    def _odds_of(self, field: Field, item: Item[Any]) -> Reckoned | None:
        return None if item.greyed else self._odds_with(**{field.key: item.value})

    def paint_items(self, width: int, palette: Palette, most: int) -> list[Text]:
        field = self.field
        if not (field and field.key in _COMPARED and self._has_odds):
            return super().paint_items(width, palette, most)

        def figures(item: Item[Any]) -> list[str]:
            return in_columns(found) if (found := self._odds_of(field, item)) else []

        headings = [say(f"chance.{harm}") for harm in HARMS]
        return comparison(field, headings, figures, width, most, palette)

    def item_note(self, field: Field, item: Item[Any], palette: Palette) -> Text:
        note = super().item_note(field, item, palette)
        if self._has_odds and field.key == "target" and (found := self._odds_of(field, item)):
            note.append(f" {first_chance(found)}", palette.good)
        return note

    def odds_lines(self, palette: Palette) -> list[Text]:
        if not self._has_odds:
            return []
        if reckoned := self._odds_with():
            return in_full(self._pane.battle, reckoned, palette)
        return [Text(say("chance.coming"), palette.muted)]

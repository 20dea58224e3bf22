"""The form of a ZOIDSRPG action, with its odds and those of each other choice in a list."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rich.text import Text

from app.combat.action_form import ActionForm, Plan
from app.combat.zoids.odds_desk import Reckoned, in_brief, in_full
from app.look import Palette
from app.prompts.fields import Asker, Field, Item
from rules.zoids.engagement import Engagement
from sheets.wording import say

if TYPE_CHECKING:
    from app.combat.zoids.pane import ZoidsPane

_COMPARED = ("target", "weapon", "aim")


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

    def item_note(self, field: Field, item: Item[Any], palette: Palette) -> Text:
        note = super().item_note(field, item, palette)
        compared = self._has_odds and field.key in _COMPARED and not item.greyed
        if compared and (reckoned := self._odds_with(**{field.key: item.value})):
            note.append(f" {in_brief(reckoned)}", palette.good)
        return note

    def odds_lines(self, palette: Palette) -> list[Text]:
        if not self._has_odds:
            return []
        if reckoned := self._odds_with():
            return in_full(self._pane.battle, reckoned, palette)
        return [Text(say("chance.coming"), palette.muted)]

"""The form that makes all of a unit's attacks, or a squad's. It lists them with their odds."""

from itertools import groupby

from rich.text import Text

from app.combat.zoids.odds_form import OddsForm
from app.ui.theme import Palette
from rules.engine import Adjustment
from rules.zoids.attack.attack import Attack
from sheets.battles.dice import percent
from sheets.battles.public import map_labels
from sheets.play.zoids.volley import is_worthwhile
from sheets.wording import listing, say


class VolleyForm(OddsForm):
    only = staticmethod(is_worthwhile)

    def subjects(self) -> list[Adjustment]:
        return []

    def _told(self, attack: Attack, *, named: bool) -> str:
        name = attack.weapon or say("term.unarmed")
        if not (self.shows_odds and (found := self.odds.get(repr(attack), lambda: attack))):
            return name
        chance = percent(found[1].units[attack.target_ids[0]].hit)
        return f"{name} {chance}" if named else chance

    def figures(self, palette: Palette) -> list[Text]:
        if self.objections:
            return []
        attacks, labels = (
            [a for a in self.result if isinstance(a, Attack)],
            map_labels(self.play.battle),
        )
        is_alone = attacks[0].unit == attacks[-1].unit
        heading = say("volley.with_odds" if self.shows_odds else "volley.count", count=len(attacks))
        lines = [Text(heading, palette.muted)]
        for (unit, target), own in groupby(attacks, lambda a: (a.unit, a.target_ids[0])):
            who = "" if is_alone else say("volley.on", unit=labels[unit], target=labels[target])
            told = listing(self._told(attack, named=is_alone) for attack in own)
            lines.append(Text.assemble(who, (told, palette.good)))
        return lines

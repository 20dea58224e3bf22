"""The forms that spend spirit outside a roll."""

from rules.zoids.attack import Attack
from rules.zoids.feats import great_feat_refusals
from rules.zoids.morale import Encourage, spirit_spent
from rules.zoids.state import Battle
from sheets.play.forms.fields import Asker, Item
from sheets.play.plans import Plan
from sheets.play.zoids.targeting import Scene
from sheets.wording import say


def ask_boost(ask: Asker, battle: Battle, attack: Attack) -> int:
    """Asked only of a pilot who can."""
    unit, each = battle.units[attack.unit], battle.rules.spirit_boost
    if not attack.lands_one_blow or any(great_feat_refusals(unit, each)):
        return 0
    if boost := ask.number("boost", 0, 0, unit.spirit // each):
        ask.remarks.append(say("hint.boosted", damage=1 + boost, cost=boost * each))
    return boost


def encourage_form(ask: Asker, scene: Scene) -> Plan:
    unit = scene.unit
    if not (allies := scene.battle.allies_of(unit)):
        return [Encourage(unit=unit.id, target=unit.id)]
    items = [Item(a.id, a.name, f"{a.spirit}/{a.pilot.spirit}") for a in allies]
    ask.watched = ask.pick("ally", items, max(allies, key=spirit_spent).id)
    step = Encourage(unit=unit.id, target=ask.watched, points=ask.number("points_given", 1, 1, 99))
    ask.remarks.append(
        say("hint.spirit_cost", cost=step.spirit_cost(scene.battle), left=unit.spirit)
    )
    return [step]

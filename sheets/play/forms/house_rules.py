"""Choosing the rules of one battle."""

from collections.abc import Sequence
from dataclasses import replace

from rules.zoids.ruleset import AltitudeDistance, ArmorWear, KnockdownOn, RuleSet
from sheets.forms import Asker, Item
from sheets.wording import say


def ask_rules(ask: Asker, rules: RuleSet, sets: Sequence[RuleSet]) -> RuleSet:
    """One of the rule sets, and its switches for this battle."""
    offered = [rules, *(other for other in sets if other != rules)]
    if len(offered) > 1:
        names = [r.name or say("rules.default") for r in offered]
        names[0] = say("rules.as_now", name=names[0])
        rules = offered[ask.pick("rule_set", [Item(n, name) for n, name in enumerate(names)])]
    ask.remarks.append(say("hint.switches"))
    rears = dict.fromkeys([(4,), (3, 4, 5), rules.rear_arcs])
    return replace(
        rules,
        armor_wear=ask.word("armor_wear", "armor_wear", list(ArmorWear), rules.armor_wear),
        knockdown_on=ask.word(
            "knockdown_on", "knockdown_on", list(KnockdownOn), rules.knockdown_on
        ),
        core_damage_table=ask.yes("core_damage_table", rules.core_damage_table),
        rear_arcs=ask.pick(
            "rear_arcs", [Item(r, ",".join(map(str, r))) for r in rears], rules.rear_arcs
        ),
        large_hexes=ask.yes("large_hexes", rules.large_hexes),
        declare_attacks=ask.yes("declare_attacks", rules.declare_attacks),
        altitude_distance=ask.word(
            "altitude_distance",
            "altitude_distance",
            list(AltitudeDistance),
            rules.altitude_distance,
        ),
        climb_per_turn=ask.number("climb_per_turn", rules.climb_per_turn),
    )

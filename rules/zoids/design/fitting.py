"""Giving a unit its modified numbers, and naming the modifications in a roll's terms."""

from collections.abc import Mapping

from rules.frozen import replace
from rules.terms import Changed, Term, Terms
from rules.zoids.design.tuning import is_stock, tuned
from rules.zoids.formulas import Formulas, ground_speeds
from rules.zoids.modification import G_TOLERANCE
from rules.zoids.state import Tuning, Unit
from rules.zoids.zoid import Trait, Zoid

_NUMBERS_IN = {
    "attack": ("attack",),
    "shooting": ("shooting",),
    "dodge": ("evasion",),
    "struggle": ("mobility", "melee_power"),
    **dict.fromkeys(("brute_force", "melee_power"), ("melee_power",)),
    **dict.fromkeys(("knockdown", "unarmed"), ("mobility",)),
    **dict.fromkeys(("near_range", "far_range", "beyond_sensors"), ("sensor_range",)),
    "sensors": ("sensors",),
    "excess": (G_TOLERANCE,),
}
"""Maps a term's label to the zoid's values that the term is computed from."""


def as_switched(unit: Unit) -> Zoid:
    """The unit's sheet, with its current damage and its equipment switched as in this battle."""
    sheet, switched = unit.sheet, unit.tuning.switched if unit.tuning else {}
    own = tuple(replace(m, active=switched.get(m.id, m.active)) for m in sheet.modifications)
    return replace(sheet, modifications=own, condition=unit.condition)


def fitted_with(
    unit: Unit, sheet: Zoid, formulas: Formulas, switched: Mapping[str, bool] | None = None
) -> Unit:
    zoid, tuning = sheet, None
    if not is_stock(sheet):
        tuning = Tuning(sheet, formulas, switched=switched or {})
        zoid, changed = tuned(as_switched(replace(unit, tuning=tuning)), formulas)
        tuning = replace(tuning, changed=changed)
    on_foot = ground_speeds(zoid, formulas) if Trait.FLYING in zoid.traits else ()
    return replace(unit, zoid=zoid, tuning=tuning, on_foot=on_foot)


def changes_to(unit: Unit, *numbers: str, of: str = "") -> tuple[Changed, ...]:
    changed = unit.tuning.changed if unit.tuning else ()
    return tuple(own for own in changed if own.number in numbers and own.of == of)


def explained(unit: Unit, terms: Terms, piece: str = "") -> Terms:
    """The terms, annotated with modifications' changes. `piece` names the part or the weapon."""
    if unit.tuning is None:
        return terms

    def explain(term: Term) -> Term:
        name = term.text if term.label == "accuracy" else piece
        own = changes_to(unit, term.label, of=name) if name else ()
        own += changes_to(unit, *_NUMBERS_IN.get(term.label, ()))
        return replace(term, changed=own) if own else term

    return tuple(map(explain, terms))

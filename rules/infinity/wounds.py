"""Saves, wounds, and the states that follow."""

from collections.abc import Sequence
from dataclasses import replace

from rules.infinity.ammunition import Save
from rules.infinity.contact import Fight, leave_contact
from rules.infinity.exchange import SAVE
from rules.infinity.state import Health, Unit
from rules.questions import Roll
from rules.terms import total


def suffer_hit(fight: Fight, unit_id: str, saves: Sequence[Save], *, critical: bool) -> None:
    """Roll the saves for one hit. A critical counts as failing the first."""
    for number, save in enumerate(saves):
        failed = (critical and number == 0) or _fails(fight, unit_id, save)
        while failed:
            _suffer(fight, fight.state.units[unit_id], save)
            burning = save.burns and fight.state.units[unit_id].health is not Health.DEAD
            failed = burning and _fails(fight, unit_id, save)


def _fails(fight: Fight, unit_id: str, save: Save) -> bool:
    needs = total(save.terms)
    die = fight.roll(Roll(unit_id, SAVE, 1, 20, save.terms, succeeds=lambda die: die > needs))
    kind = "n3_saved" if die > needs else "n3_unsaved"
    fight.note(kind, unit_id, save.terms, check=SAVE, roll=die, needs=needs)
    return die <= needs


def _suffer(fight: Fight, unit: Unit, save: Save) -> None:
    if save.isolates:
        fight.update(replace(unit, isolated=True), "n3_isolated")
    else:
        hurt = replace(unit, wounds=unit.wounds - save.wounds, killed=unit.killed or save.kills)
        fight.note("n3_wounded", unit.id, wounds=save.wounds)
        change_health(fight, hurt)


def change_health(fight: Fight, changed: Unit) -> None:
    before = fight.state.units[changed.id].health
    fight.update(changed)
    if changed.health is not before:
        fight.note(f"n3_{changed.health}", changed.id)
    if changed.gone:
        leave_contact(fight, changed.id)

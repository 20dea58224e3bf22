"""The GM switches a piece of equipment on or off, or destroys it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine import Reason, because
from rules.frozen import replace
from rules.zoids.action import UnitAction
from rules.zoids.checks import Fight
from rules.zoids.corrections import correct
from rules.zoids.fitting import fitted_with
from rules.zoids.modification import EquipmentWear
from rules.zoids.reasons import Why
from rules.zoids.state import Battle, Unit


@dataclass(frozen=True, kw_only=True)
class SetEquipment(UnitAction):
    """Switching lasts for this battle. Destruction is damage, and so goes home with the sheet."""

    do = "set-equipment"
    equipment: str
    active: bool | None = None
    destroyed: bool | None = None

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        if battle.units[self.unit].sheet.find_modification(self.equipment) is None:
            yield because(Why.UNKNOWN_EQUIPMENT, unit=self.unit, name=self.equipment)

    def _changed(self, unit: Unit) -> Unit:
        own, tuning = unit.sheet.find_modification(self.equipment), unit.tuning
        assert own and tuning
        if self.destroyed is not None:
            wear = {key: w for key, w in unit.condition.modifications.items() if key != own.id}
            wear |= {own.id: EquipmentWear(destroyed=True)} if self.destroyed else {}
            unit = replace(unit, condition=replace(unit.condition, modifications=wear))
        switched = {**tuning.switched, **({} if self.active is None else {own.id: self.active})}
        return fitted_with(unit, tuning.stock, tuning.formulas, switched)

    def perform(self, fight: Fight) -> None:
        own = fight.state.units[self.unit].sheet.find_modification(self.equipment)
        assert own
        for key, value in (("active", self.active), ("destroyed", self.destroyed)):
            if value is not None:
                fight.note("set_on", self.unit, part=own.name, field=key, value=value)
        correct(fight, self.unit, self._changed)

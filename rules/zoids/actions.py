"""Every action of the game, by the name that it has as a step in a battle script."""

from rules.ending import EndBattle
from rules.engine import Action
from rules.notes import Amended, Note
from rules.zoids.charge import Charge
from rules.zoids.corrections import SetHold, SetPart, SetRules, SetUnit, SetWeapon
from rules.zoids.crew import ChangePilot, Refresh
from rules.zoids.crush import Crush
from rules.zoids.declared_attacks import DeclareAttacks
from rules.zoids.dogfight import Chase
from rules.zoids.effects import AddEffect, EndEffect
from rules.zoids.equipment import SetEquipment
from rules.zoids.free_check import FreeCheck
from rules.zoids.harass import Harass
from rules.zoids.holds import Escape, Release
from rules.zoids.initiative import Initiative
from rules.zoids.joining import Join, Remove
from rules.zoids.melee import Melee
from rules.zoids.morale import Encourage, Flee
from rules.zoids.movement import Move
from rules.zoids.options import Declare
from rules.zoids.pin import Pin, Squeeze
from rules.zoids.placing import Place, SetMap
from rules.zoids.posture import Pivot, Stand
from rules.zoids.quick_damage import QuickDamage
from rules.zoids.radar import Radar
from rules.zoids.ram import Ram
from rules.zoids.shooting import Shoot, TakeAim
from rules.zoids.shove import Shove
from rules.zoids.state import Battle
from rules.zoids.sweep import Sweep
from rules.zoids.turn import BeginPhase, EndTurn, Pass

_ALL: tuple[type[Action[Battle]], ...] = (
    *(Initiative, BeginPhase, Pass, EndTurn),
    *(Move, Stand, Pivot, Declare, Harass, Chase),
    *(Melee, Shoot, TakeAim, Pin, Squeeze, Crush, Escape, Release, Ram, Shove, Charge, Sweep),
    *(Join, Remove, QuickDamage, SetUnit, SetPart, SetWeapon, SetHold, SetRules),
    *(SetEquipment, DeclareAttacks, Radar, Flee, Encourage),
    *(SetMap, Place),
    *(FreeCheck, AddEffect, EndEffect, ChangePilot, Refresh, Note, Amended, EndBattle),
)
ACTIONS = {action.do: action for action in _ALL}

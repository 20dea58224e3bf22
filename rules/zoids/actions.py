"""Every action of the game, by the name that it has as a step in a battle script."""

from rules.ending import EndBattle
from rules.engine import Action
from rules.notes import Amended, Note
from rules.zoids.attack.declared_attacks import DeclareAttacks
from rules.zoids.attack.shooting import Shoot, TakeAim
from rules.zoids.gm.corrections import SetEquipment, SetHold, SetPart, SetRules, SetUnit, SetWeapon
from rules.zoids.gm.crew import ChangePilot, Refresh
from rules.zoids.gm.effects import AddEffect, EndEffect
from rules.zoids.gm.free_check import FreeCheck
from rules.zoids.gm.joining import Capture, Join, Remove, Surrender
from rules.zoids.gm.quick_damage import QuickDamage
from rules.zoids.holds import Escape, Release
from rules.zoids.melee import Melee
from rules.zoids.melee.charge import Charge
from rules.zoids.melee.crush import Crush
from rules.zoids.melee.pin import Pin, Squeeze
from rules.zoids.melee.ram import Ram
from rules.zoids.melee.shove import Shove
from rules.zoids.melee.sweep import Sweep
from rules.zoids.movement.dogfight import Chase
from rules.zoids.movement.harass import Harass
from rules.zoids.movement.move import Move
from rules.zoids.movement.options import Declare
from rules.zoids.movement.placing import Place, SetMap
from rules.zoids.movement.posture import Pivot, Radar, Stand
from rules.zoids.state import Battle
from rules.zoids.turn.initiative import Initiative
from rules.zoids.turn.morale import Encourage, Flee
from rules.zoids.turn.steps import BeginPhase, EndTurn, Pass

_ALL: tuple[type[Action[Battle]], ...] = (
    *(Initiative, BeginPhase, Pass, EndTurn),
    *(Move, Stand, Pivot, Declare, Harass, Chase),
    *(Melee, Shoot, TakeAim, Pin, Squeeze, Crush, Escape, Release, Ram, Shove, Charge, Sweep),
    *(Surrender, Capture),
    *(Join, Remove, QuickDamage, SetUnit, SetPart, SetWeapon, SetHold, SetRules),
    *(SetEquipment, DeclareAttacks, Radar, Flee, Encourage),
    *(SetMap, Place),
    *(FreeCheck, AddEffect, EndEffect, ChangePilot, Refresh, Note, Amended, EndBattle),
)
ACTIONS = {action.do: action for action in _ALL}

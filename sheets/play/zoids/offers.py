"""Everything that a unit can do, with its cost, what it does, and why not if it cannot."""

from dataclasses import dataclass
from enum import StrEnum, auto

from rules.engine import objections
from rules.zoids.action import BattleAction, UnitAction
from rules.zoids.allowance import Cost
from rules.zoids.attack.declared_attacks import DeclareAttacks
from rules.zoids.attack.shooting import Shoot
from rules.zoids.holds import Escape, Release
from rules.zoids.melee import Melee
from rules.zoids.melee.charge import Charge
from rules.zoids.melee.crush import Crush
from rules.zoids.melee.ram import Ram
from rules.zoids.melee.shove import Shove
from rules.zoids.melee.sweep import Sweep
from rules.zoids.movement.posture import Radar, Stand
from rules.zoids.state import Option
from rules.zoids.turn.morale import Flee
from sheets.battles.narration import explain_all
from sheets.forms import Asker
from sheets.play.plans import Plan
from sheets.play.zoids.attack_forms import (
    Builder,
    attack_form,
    chase_form,
    declaration_form,
    encourage_form,
    harass_form,
    pin_form,
    squeeze_form,
    take_aim_form,
)
from sheets.play.zoids.move_forms import move_form, option_form, pivot_form
from sheets.play.zoids.targeting import Scene
from sheets.wording import say


class OfferGroup(StrEnum):
    BASIC = auto()
    SPECIAL = auto()
    OPTIONS = auto()
    SPIRIT = auto()


@dataclass(frozen=True)
class MenuForm:
    hotkey: str
    group: OfferGroup
    build: Builder


@dataclass(frozen=True)
class Offer:
    """One thing that a unit might do, with its form's defaults."""

    name: str
    hotkey: str
    group: OfferGroup
    label: str
    cost: str
    about: str
    refusal: str
    action: BattleAction


def _plain(kind: type[UnitAction]) -> Builder:
    return lambda ask, scene: [kind(unit=scene.unit.id)]


def _switch_radar(ask: Asker, scene: Scene) -> Plan:
    return [Radar(unit=scene.unit.id, passive=not scene.unit.passive_radar)]


FORMS = {
    "move": MenuForm("m", OfferGroup.BASIC, move_form),
    "stand": MenuForm("u", OfferGroup.BASIC, _plain(Stand)),
    "melee": MenuForm("a", OfferGroup.BASIC, attack_form(Melee)),
    "shoot": MenuForm("s", OfferGroup.BASIC, attack_form(Shoot)),
    "take-aim": MenuForm("t", OfferGroup.BASIC, take_aim_form),
    "pin": MenuForm("p", OfferGroup.SPECIAL, pin_form),
    "squeeze": MenuForm("q", OfferGroup.SPECIAL, squeeze_form),
    "crush": MenuForm("c", OfferGroup.SPECIAL, attack_form(Crush)),
    "escape": MenuForm("e", OfferGroup.SPECIAL, _plain(Escape)),
    "release": MenuForm("l", OfferGroup.SPECIAL, _plain(Release)),
    "ram": MenuForm("r", OfferGroup.SPECIAL, attack_form(Ram)),
    "shove": MenuForm("v", OfferGroup.SPECIAL, attack_form(Shove)),
    "charge": MenuForm("h", OfferGroup.SPECIAL, attack_form(Charge)),
    "sweep": MenuForm("w", OfferGroup.SPECIAL, attack_form(Sweep)),
    "passing": MenuForm("x", OfferGroup.SPECIAL, attack_form(Melee, passing=True)),
    "focus": MenuForm("f", OfferGroup.SPECIAL, attack_form(Melee, focus=1)),
    "pivot": MenuForm("i", OfferGroup.BASIC, pivot_form),
    **{
        option.value: MenuForm(
            key, OfferGroup.OPTIONS, harass_form if option is Option.HARASS else option_form(option)
        )
        for option, key in zip(Option, "123456789oydbnzg", strict=True)
    },
    "chase": MenuForm("j", OfferGroup.OPTIONS, chase_form),
    "radar": MenuForm("0", OfferGroup.OPTIONS, _switch_radar),
    "declare-attacks": MenuForm("D", OfferGroup.BASIC, declaration_form),
    "flee": MenuForm("F", OfferGroup.SPIRIT, _plain(Flee)),
    "encourage": MenuForm("E", OfferGroup.SPIRIT, encourage_form),
}


def action_label(name: str) -> str:
    label = say(f"option.{name}" if name in list(Option) else f"action.{name}")
    return label[0].upper() + label[1:]


def _cost_text(cost: Cost, spirit: int) -> str:
    if cost.everything:
        return say("cost.everything")
    prices = {"attacks": cost.attacks, "shots": cost.shots, "spirit": spirit}
    return "+".join(say(f"cost.{name}", count=count) for name, count in prices.items() if count)


def _offer(scene: Scene, name: str) -> Offer:
    battle, form = scene.battle, FORMS[name]
    # An option that ends the move comes after a move of 0; its cost and refusals are its own.
    action = form.build(Asker(), scene)[-1]
    assert isinstance(action, BattleAction)
    cost = action.full_cost(battle) if isinstance(action, Crush) else action.cost(battle)
    refusal, about = explain_all(battle, objections(battle, action)), say(f"about_action.{name}")
    label = action_label(name)
    price = _cost_text(cost, action.spirit_cost(battle))
    return Offer(name, form.hotkey, form.group, label, price, about, refusal, action)


def offers(scene: Scene, group: OfferGroup | None = None) -> list[Offer]:
    in_use = (
        name for name in FORMS if name != DeclareAttacks.do or scene.battle.rules.declare_attacks
    )
    found = [_offer(scene, name) for name in in_use if group in (None, FORMS[name].group)]
    return sorted(found, key=lambda offer: list(OfferGroup).index(offer.group))

"""Everything that a unit can do, with its cost, what it does, and why not if it cannot."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from app.combat.zoids.attack_forms import (
    Builder,
    attack_form,
    chase_form,
    harass_form,
    pin_form,
    squeeze_form,
    take_aim_form,
)
from app.combat.zoids.move_forms import move_form, option_form, pivot_form
from app.combat.zoids.odds_desk import OddsDesk, in_brief
from app.combat.zoids.targeting import Scene
from app.prompts.fields import Asker
from app.prompts.menu import Menu, MenuEntry
from rules.engine import objections
from rules.forecast import coming_checks
from rules.zoids.action import BattleAction, UnitAction
from rules.zoids.allowance import Cost
from rules.zoids.charge import Charge
from rules.zoids.crush import Crush
from rules.zoids.dodging import leap_points
from rules.zoids.engagement import Engagement
from rules.zoids.holds import Escape, Release
from rules.zoids.melee import Melee
from rules.zoids.posture import Stand
from rules.zoids.ram import Ram
from rules.zoids.shooting import Shoot
from rules.zoids.shove import Shove
from rules.zoids.state import Battle, Option
from rules.zoids.sweep import Sweep
from sheets.battles.narration import explain_all
from sheets.chances import percent
from sheets.wording import say

GRAPPLE, OPTIONS, OTHER = "grapple", "options", "other"


@dataclass(frozen=True)
class Deed:
    hotkey: str
    group: str
    build: Builder


def _plain(kind: type[UnitAction]) -> Builder:
    return lambda ask, scene: [kind(unit=scene.unit.id)]


DEEDS = {
    "move": Deed("m", OTHER, move_form),
    "stand": Deed("u", OTHER, _plain(Stand)),
    "melee": Deed("a", OTHER, attack_form(Melee)),
    "shoot": Deed("s", OTHER, attack_form(Shoot)),
    "take-aim": Deed("t", OTHER, take_aim_form),
    "pin": Deed("p", GRAPPLE, pin_form),
    "squeeze": Deed("q", GRAPPLE, squeeze_form),
    "crush": Deed("c", GRAPPLE, attack_form(Crush)),
    "escape": Deed("e", GRAPPLE, _plain(Escape)),
    "release": Deed("l", GRAPPLE, _plain(Release)),
    "ram": Deed("r", GRAPPLE, attack_form(Ram)),
    "shove": Deed("v", GRAPPLE, attack_form(Shove)),
    "charge": Deed("h", GRAPPLE, attack_form(Charge)),
    "sweep": Deed("w", GRAPPLE, attack_form(Sweep)),
    "passing": Deed("x", GRAPPLE, attack_form(Melee, passing=True)),
    "focus": Deed("f", GRAPPLE, attack_form(Melee, focus=1)),
    "pivot": Deed("i", OTHER, pivot_form),
    **{
        option.value: Deed(
            key, OPTIONS, harass_form if option is Option.HARASS else option_form(option)
        )
        for option, key in zip(Option, "123456789oydbnzg", strict=True)
    },
    "chase": Deed("j", OPTIONS, chase_form),
}


def deed_label(name: str) -> str:
    label = say(f"option.{name}" if name in list(Option) else f"deed.{name}")
    return label[0].upper() + label[1:]


def _cost_text(cost: Cost) -> str:
    if cost.everything:
        return say("cost.everything")
    prices = {"attacks": cost.attacks, "shots": cost.shots}
    return "+".join(say(f"cost.{name}", count=count) for name, count in prices.items() if count)


def _figures(desk: OddsDesk, battle: Battle, action: BattleAction) -> Callable[[], str] | None:
    if isinstance(action, Engagement):
        return lambda: in_brief(found) if (found := desk.get(repr(action), lambda: action)) else ""
    checks = coming_checks(battle, action, most=1)
    chance = checks[0].chance if checks else None
    return None if chance is None else partial(percent, chance)


def _entry(
    scene: Scene, name: str, choose: Callable[[str], object], desk: OddsDesk | None
) -> MenuEntry:
    battle, deed = scene.battle, DEEDS[name]
    # An option that ends the move comes after a move of 0; its cost and refusals are its own.
    action = deed.build(Asker(), scene)[-1]
    assert isinstance(action, BattleAction)
    cost = action.full_cost(battle) if isinstance(action, Crush) else action.cost(battle)
    refusal = explain_all(battle, objections(battle, action))
    about = say(f"about_deed.{name}")
    figures = _figures(desk, battle, action) if desk and not refusal else None
    label, pick = deed_label(name), partial(choose, name)
    return MenuEntry(deed.hotkey, label, pick, _cost_text(cost), about, refusal, figures)


def action_menu(
    scene: Scene,
    group: str | None,
    choose: Callable[[str], object],
    set_reactions: Callable[[], object],
    desk: OddsDesk | None,
) -> Menu:
    entries = [
        _entry(scene, name, choose, desk)
        for name, deed in DEEDS.items()
        if group in (None, deed.group)
    ]
    if group != OPTIONS:
        unable = "" if leap_points(scene.unit.acting) else say("ui.no_leap", unit=scene.unit.name)
        about = say("about_deed.acrobatic")
        entries.append(
            MenuEntry(
                "k", deed_label("acrobatic"), set_reactions, say("cost.reaction"), about, unable
            )
        )
    legend = say("chance.legend") if any(entry.figures for entry in entries) else ""
    return Menu(say(f"ui.menu_{group or 'all'}", unit=scene.unit.name), entries, legend)

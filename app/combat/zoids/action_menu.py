"""The menu of all that a unit can do, with costs and odds."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from app.combat.zoids.odds_text import in_words
from app.combat.zoids.odds_worker import OddsWorker
from app.ui.prompts.menu import Menu, MenuEntry
from app.ui.theme import Palette
from rules.forecast import coming_checks
from rules.zoids.attack.dodging import leap_points
from rules.zoids.attack.engagement import Engagement
from rules.zoids.state import Battle
from sheets.battles.dice import percent
from sheets.battles.public import map_labels
from sheets.play.zoids.offers import Offer, OfferGroup, action_label, offers
from sheets.play.zoids.targeting import Scene
from sheets.wording import say


def _figures(odds: OddsWorker, battle: Battle, offer: Offer) -> Callable[[Palette], Text] | None:
    action = offer.action
    if isinstance(action, Engagement):
        target = battle.units[action.target_ids[0]]
        name = f"{map_labels(battle)[target.id]} {target.name}"
        return lambda palette: (
            Text.assemble((in_words(found, most=1), palette.good), " ", name)
            if (found := odds.get(repr(action), lambda: action))
            else Text()
        )
    checks = coming_checks(battle, action, most=1)
    if not checks or (chance := checks[0].chance) is None:
        return None
    return lambda palette: Text(say("chance.succeeds", chance=percent(chance)), palette.good)


def action_menu(
    scene: Scene,
    group: OfferGroup | None,
    choose: Callable[[str], object],
    set_reactions: Callable[[], object],
    odds: OddsWorker | None,
) -> Menu:
    offered = offers(scene, group)
    entries = [
        MenuEntry(
            offer.hotkey,
            offer.label,
            partial(choose, offer.name),
            say(f"action_group.{offer.group}") if group is None else "",
            offer.cost,
            offer.about,
            offer.refusal,
            _figures(odds, scene.battle, offer) if odds and not offer.refusal else None,
        )
        for offer in offered
    ]
    if group is not OfferGroup.OPTIONS:
        unable = "" if leap_points(scene.unit.acting) else say("ui.no_leap", unit=scene.unit.name)
        heading = say(f"action_group.{OfferGroup.SPECIAL}") if group is None else ""
        label, about = action_label("acrobatic"), say("about_action.acrobatic")
        place = sum(offer.group in (OfferGroup.BASIC, OfferGroup.SPECIAL) for offer in offered)
        entry = MenuEntry("k", label, set_reactions, heading, say("cost.reaction"), about, unable)
        entries.insert(place, entry)
    return Menu(say(f"ui.menu_{group or 'all'}", unit=scene.unit.name), entries)

"""The GM's menu of changes by hand."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from app.combat.zoids.attack_forms import Builder
from app.combat.zoids.gm_forms import CORRECTIONS
from app.combat.zoids.story_forms import pilot_form, refresh_form
from app.house_rules.switches import ask_rules
from app.prompts.fields import Asker
from app.prompts.menu import Menu, MenuEntry
from rules.zoids.checks import Reaction
from rules.zoids.corrections import SetRules
from rules.zoids.state import Unit
from sheets.battles.lineup import HARASS
from sheets.battles.session import Seat
from sheets.wording import say

if TYPE_CHECKING:
    from app.combat.zoids.pane import ZoidsPane


def by_hand_menu(pane: "ZoidsPane") -> Menu:
    def form(name: str, build: Builder) -> tuple[str, Callable[[], object]]:
        return f"by_hand.{name}", partial(pane.open_form, say(f"by_hand.{name}"), build)

    unit = pane.unit
    entries = {
        hotkey: form(name, build)
        for name, (hotkey, build) in CORRECTIONS.items()
        if unit and (name != "weapon" or unit.zoid.weapons)
    }
    entries |= {
        "c": ("by_hand.condition", pane.action_condition),
        "l": form("pilot", partial(pilot_form, library=pane.library)),
        "u": form("refresh", partial(refresh_form, library=pane.library)),
        "i": ("by_hand.hide", pane.action_hide),
        "o": ("about.note", pane.action_note),
        "m": ("by_hand.map", pane.map.choose),
        **({"a": ("by_hand.save_map", pane.map.save)} if pane.battle.board else {}),
        "y": ("by_hand.players", pane.choose_players),
        "j": ("command.join", pane.action_join),
        "k": ("by_hand.seat", pane.action_reactions),
        "r": ("by_hand.rules", partial(_change_rules, pane)),
        "e": ("command.end_battle", partial(pane.run_named, "end_battle")),
        "b": ("by_hand.battle_name", pane.rename_battle),
    }
    listed = [MenuEntry(hotkey, say(key), choose) for hotkey, (key, choose) in entries.items()]
    return Menu(say("ui.menu_by_hand", unit=unit.name if unit else ""), listed)


def _change_rules(pane: "ZoidsPane") -> None:
    rules, sets = pane.battle.rules, pane.library.rules.playable()
    pane.propose(say("by_hand.rules"), lambda ask: [SetRules(rules=ask_rules(ask, rules, sets))])


def ask_seat(pane: "ZoidsPane", unit: Unit) -> None:
    """Whose dice the unit uses, and which reactions it is asked about."""
    session, seat = pane.session, pane.session.seat(unit.id)

    def build(ask: Asker) -> dict[str, Seat]:
        typed = ask.yes("typed", seat.typed)
        kinds = [*map(str, Reaction), *([HARASS] if pane.battle.board else [])]
        asked = tuple(r for r in kinds if ask.yes(f"ask_{r}", r in seat.reactions))
        team = [other.id for other in pane.battle.present if other.team == unit.team]
        chosen = team if ask.yes("whole_team") else [unit.id]
        return {key: Seat(typed, asked, session.seat(key).bot) for key in chosen}

    pane.ask(say("ask.roll", unit=unit.name, check=say("by_hand.seat")), build, session.set_seats)

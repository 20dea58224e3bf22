"""A controller on a stored battle. The units and their numbers are in `tests/rules/arena.py`."""

from dataclasses import replace
from random import Random

from sheets.battles.session import Seat, seats_data
from sheets.play.access import GM
from sheets.play.controller import Controller
from tests.rules.arena import Arena

TYPED = Seat(typed=True)


class Loaded(Random):
    """Dice that show these faces first, and seeded ones after."""

    def __new__(cls, *faces):
        return super().__new__(cls)

    def __init__(self, *faces):
        super().__init__(1)
        self.faces = list(faces)

    def randint(self, low, high):
        return self.faces.pop(0) if self.faces else super().randint(low, high)


def asked(*reactions):
    """A seat with the app's dice that is asked about these reactions."""
    return Seat(reactions=reactions)


def dice(faces=""):
    """`dice("23 6")` is a 5 on two dice, and then a 6 on one."""
    return Loaded(*map(int, faces.replace(" ", "")))


def store_battle(library, arena=None, *, name="Duel", names=None, **seats):
    """The arena as it stands is the set-up. A unit is named after its id, as in "Cat"."""
    state = (arena or Arena()).state
    units = {
        key: replace(unit, name=(names or {}).get(key, key.capitalize()))
        for key, unit in state.units.items()
    }
    return library.battles.create(name, replace(state, units=units), seats_data(seats)).id


def controlling(library, arena=None, faces="", **details):
    return Controller(library, store_battle(library, arena, **details), dice(faces))


def part(battle, unit_id, name):
    """Its armor and core, or "wrecked"."""
    unit = battle.units[unit_id]
    found = unit.zoid.find_part(name)
    return "wrecked" if unit.wrecked(found) else (unit.armor(found), unit.core(found))


def open_question(play):
    """Whose roll or choice it is waiting for, as in "cat.attack"."""
    return f"{play.waiting.question.unit}.{play.waiting.question.name}" if play.waiting else None


def give(play, *values):
    """The GM answers one question with each."""
    for value in values:
        play.answer(GM, play.view_for(GM).question.id, value)


def done(play):
    return [entry.action.do for entry in play.entries]


def needed(play):
    """What each check of the last action needed."""
    events = play.entries[-1].events
    return {f"{e.unit}.{e.facts['check']}": e.facts["needs"] for e in events if "needs" in e.facts}


def said(play, actor=GM):
    """The latest result, line by line."""
    lines = play.view_for(actor).outcomes[0].lines
    return [" ".join(sentence.text for sentence in line) for line in lines]

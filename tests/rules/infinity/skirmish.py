"""A fight of test troopers: CC 13, BS 11, PH 10, WIP 13, ARM 1, one wound, a blade and a rifle.

`a`, `c` and `d` are blue; `b`, `e` and `f` are red.
"""

from dataclasses import replace
from pathlib import Path

from rules.engine import Done, Refused, resolve
from rules.questions import Answer, Choice, Origin, Recorded, assume
from sheets.battles.narration import explain_all, narrate
from sheets.scripts.reader import read_script
from sheets.wording import LANGUAGES, speaking
from tests.rules.arena import Played

CC = {"skill": "cc-attack", "weapon": "Blade"}
BS = {"skill": "bs-attack", "weapon": "Rifle"}
DODGE = {"skill": "dodge"}


def blade(ammo="N", damage="PH", burst=1):
    weapon = {"name": "Blade", "ammo": [ammo], "damage": damage, "burst": burst}
    return {"weapons": [weapon, {"name": "Rifle", "kind": "bs", "burst": 2, "damage": 13}]}


class Skirmish:
    """`Skirmish("ab cb", a={"cc": 20})` has `a` and `c` in contact with `b`."""

    def __init__(self, contacts="ab", **changes):
        units = [
            {
                "id": key,
                "team": "blue" if key in "acd" else "red",
                "trooper": {"name": key.upper(), **blade(), **changes.get(key, {})},
            }
            for key in "abcdef"
        ]
        self.script = read_script({"system": "infinity", "unit": units}, Path("test.toml"), None)
        self.state = self.script.setup
        for one, other in contacts.split():
            self.do("contact", one, target=other)

    def __getitem__(self, unit_id):
        return self.state.units[unit_id]

    def action(self, do="order", unit="a", **keys):
        step = {"do": do, **({"unit": unit} if unit else {}), **keys}
        return replace(self.script, steps=[step]).step(0).action

    def do(self, do="order", unit="a", dice=None, **keys):
        """`dice` such as `{"a.skill": [12]}` must be just the dice that are rolled."""
        given = [
            Answer(*key.split("."), die, Origin.TYPED)
            for key, faces in (dice or {}).items()
            for die in faces
        ]
        source = Recorded(given, lambda asked: assume(asked) if isinstance(asked, Choice) else None)
        outcome = resolve(self.state, self.action(do, unit, **keys), source)
        assert isinstance(outcome, Done) and not source.unused, (outcome, source.unused)
        for code in LANGUAGES:
            with speaking(code):
                narrate(outcome.state, outcome.events)
        self.state = outcome.state
        return Played(outcome.events)

    def why(self, do="order", unit="a", **keys):
        outcome = resolve(self.state, self.action(do, unit, **keys), Recorded(()))
        if not isinstance(outcome, Refused):
            return []
        explain_all(self.state, outcome.reasons)
        return list(dict.fromkeys(reason.code.value for reason in outcome.reasons))

    def lanes(self, unit="a", **keys):
        """By roller and target, as in "ab": its dice and its target number."""
        exchange = self.action("order", unit, **keys).exchange(self.state)
        return {f"{n.unit}{n.other or ''}": (n.dice, n.target) for n in exchange.lanes}

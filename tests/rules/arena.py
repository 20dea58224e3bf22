"""A battle of the test sheets, played one step at a time.

The tests' numbers are worked out by hand from these:

| Unit      | Team | Size   | Melee | Shot | Dodge | Struggle | Power + piloting | Knockdown |
| cat, kit  | blue | large  | 8     | 8    | 8     | 13       | 20               | 19        |
| bird      | blue | small  | 7     | 8    | 9     | 10       | 14               | 18        |
| wolf, pup | red  | medium | 7     | 7    | 7     | 10       | 15               | 16        |
| rex       | red  | huge   | 7     | 7    | 6     | 16       | 29               | 12        |

The ace (strength 8, spirit 8) flies the blue ones, the rookie (7 and 7) the red ones.
"""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from rules.engine import Done, Refused, resolve
from rules.events import apply_all
from rules.questions import Answer, Choice, Origin, Recorded, answer, assume
from rules.zoids.gm.joining import begin_battle, entrant_of
from sheets.battles.narration import explain_all, narrate
from sheets.scripts.reader import read_script

CASES = Path(__file__).parent.parent / "cases"
CAST = {
    "cat": ("blue", "cat", "ace"),
    "kit": ("blue", "cat", "ace"),
    "bird": ("blue", "bird", "ace"),
    "wolf": ("red", "wolf", "rookie"),
    "pup": ("red", "wolf", "rookie"),
    "rex": ("red", "rex", "rookie"),
}
UNEVENTFUL = {
    **dict.fromkeys(("attack", "dodge"), 12),
    **dict.fromkeys(("core", "knockdown", "g_force", "stand", "search", "dogfight"), 2),
    **dict.fromkeys(("pick", "core_damage"), 1),
}
"""What a roll is when a test does not give it. Any other is a 7, which locates the body."""


def no_stored_sheets(name, kind):
    raise AssertionError(f"{name} is not a file")


def unit_table(unit_id):
    team, zoid, pilot = CAST[unit_id]
    return {"id": unit_id, "team": team, "zoid": f"{zoid}.toml", "pilot": f"{pilot}.toml"}


@cache
def _script():
    data = {"system": "zoids", "unit": [unit_table(unit_id) for unit_id in CAST]}
    return read_script(data, CASES / "sheets" / "arena.toml", no_stored_sheets)


def read_action(step):
    return replace(_script(), steps=[step]).step(0).action


def _entrant(unit_id, changes):
    entrant = replace(entrant_of(_script().setup.units[unit_id]), name="")
    of_zoid = dict(changes)
    own = {key: of_zoid.pop(key) for key in ("speed", "altitude", "team") if key in of_zoid}
    pilot = replace(entrant.pilot, **of_zoid.pop("pilot", {}))
    return replace(entrant, zoid=replace(entrant.zoid, **of_zoid), pilot=pilot, **own)


@dataclass(frozen=True)
class Played:
    events: tuple

    def _rolls(self):
        return [(f"{e.unit}.{e.facts['check']}", e) for e in self.events if "roll" in e.facts]

    @property
    def rolls(self):
        return [key for key, _ in self._rolls()]

    def targets(self, key):
        return [event.facts["needs"] for name, event in self._rolls() if name == key]

    def needs(self, key):
        (target,) = self.targets(key)
        return target

    def hits(self, unit_id):
        return [e.facts["damage"] for e in self.events if (e.kind, e.unit) == ("hit", unit_id)]

    def says(self, kind):
        return any(event.kind == kind for event in self.events)


class Arena:
    """`Arena("rex", cat={"speed": 3})` adds the rex to the cat and the wolf, and changes the cat.

    In a step, a key such as `cat_attack=5` answers that unit's roll or choice of that name.
    """

    def __init__(self, *others, rules=None, **changes):
        ids = dict.fromkeys(("cat", "wolf", *others, *changes))
        rule_set = replace(_script().setup.rules, **(rules or {}))
        self.state = begin_battle(rule_set, [_entrant(i, changes.get(i, {})) for i in ids])

    def __getitem__(self, unit_id):
        return self.state.units[unit_id]

    def _resolve(self, do, unit, keys):
        step, answers = {"do": do} | ({"unit": unit} if unit else {}), []
        for key, given in keys.items():
            unit_id, _, name = key.partition("_")
            if unit_id in CAST:
                values = given if isinstance(given, list) else [given]
                answers += [Answer(unit_id, name, value, Origin.TYPED) for value in values]
            else:
                step[key] = given
        source = Recorded(answers, _uneventful)
        return resolve(self.state, read_action(step), source), source

    def do(self, do, unit=None, /, **keys):
        outcome, source = self._resolve(do, unit, keys)
        assert isinstance(outcome, Done), outcome
        assert not source.unused and not source.misfits, (source.unused, source.misfits)
        assert apply_all(self.state, outcome.events) == outcome.state
        narrate(outcome.state, outcome.events)
        self.state = outcome.state
        return Played(outcome.events)

    def why(self, do, unit=None, /, **keys):
        """The reasons against a step, or none. The step is not kept."""
        outcome, _ = self._resolve(do, unit, keys)
        if not isinstance(outcome, Refused):
            return []
        explain_all(self.state, outcome.reasons)
        return list(dict.fromkeys(reason.code.value for reason in outcome.reasons))

    def cautions(self, do, unit, /, **keys):
        action = read_action({"do": do, "unit": unit, **keys})
        return [reason.code.value for reason in action.cautions(self.state)]

    def then(self, do, unit=None, /, **keys):
        self.do(do, unit, **keys)
        return self

    def move(self, unit, hexes, **keys):
        return self.then("move", unit, hexes=hexes, **keys)

    def declare(self, unit, option, **keys):
        return self.then("option", unit, option=option, **keys)

    def wreck(self, unit, *parts):
        for part in parts:
            self.do("set-part", unit, part=part, wrecked=True)
        return self

    def next_turn(self):
        return self.then("end-turn")

    def claw(self, **keys):
        """The cat at the wolf, for power 7. Standing still, it needs 10 against a dodge of 7."""
        return self.do("melee", "cat", **{**CLAW, **keys})

    def bite(self, **keys):
        """The wolf at the cat, for power 7. Standing still, it needs 9 against a dodge of 8."""
        return self.do("melee", "wolf", **{**BITE, **keys})

    def gun(self, **keys):
        """The wolf at the cat, for power 5. Standing still, at near range, it needs 10."""
        return self.do("shoot", "wolf", **{**GUN, **keys})

    def part(self, unit_id, name):
        """Its armor and core, or "wrecked"."""
        unit = self[unit_id]
        part = unit.zoid.find_part(name)
        return "wrecked" if unit.wrecked(part) else (unit.armor(part), unit.core(part))

    def ammo(self, unit_id, name):
        return self[unit_id].ammo(self[unit_id].zoid.find_weapon(name))

    def destroyed(self, unit_id):
        unit = self[unit_id]
        return [weapon.name for weapon in unit.zoid.weapons if unit.wear(weapon).destroyed]

    def spent(self, unit_id):
        """Its attacks and its shots."""
        return self[unit_id].turn.attacks_spent, self[unit_id].turn.shots_spent


CLAW = {"target": "wolf", "weapon": "Claw"}
BITE = {"target": "cat", "weapon": "Fang"}
GUN = {"target": "cat", "weapon": "Gun"}


def _uneventful(question):
    if isinstance(question, Choice):
        return assume(question)
    return answer(question, UNEVENTFUL.get(question.name, 7), Origin.ROLLED)


def armed(unit_id, weapon, **changes):
    """The changes to a unit that alter one of its weapons."""
    weapons = _script().setup.units[unit_id].zoid.weapons
    return {"weapons": tuple(replace(w, **changes) if w.name == weapon else w for w in weapons)}


def pinned(*others, **changes):
    """The turn after the cat pinned the wolf."""
    return Arena(*others, **changes).then("pin", "cat", target="wolf").next_turn()


def gripped(*others, **changes):
    """The turn after the cat's fang gripped the wolf's left foreleg, now at armor 0 and core 7."""
    grip = {"weapon": "Fang", "cat_attack": 9, "wolf_location": 6}
    return Arena(*others, **changes).then("crush", "cat", target="wolf", **grip).next_turn()


def mapped(*others, terrain=None, **places):
    """`cat=(5, 5, 2)` puts it at 5,5 facing north-east; `terrain={(5, 8): "2"}` paints."""
    arena = Arena(*others)
    rows = [["."] * 12 for _ in range(12)]
    for (column, row), mark in (terrain or {}).items():
        rows[row - 1][column - 1] = mark
    arena.do("map", map={"rows": ["".join(row) for row in rows]})
    for unit, (*at, facing) in {"cat": (5, 9, 1), "wolf": (5, 2, 4), **places}.items():
        arena.do("place", unit, at=at, facing=facing)
    return arena


def north(*rows):
    return [[5, row] for row in rows]

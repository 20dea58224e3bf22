"""Whatever the GM asks for or forces, the engine answers, and the battle stays consistent."""

from random import Random

import pytest

from rules.engine import Done, Refused, resolve
from rules.events import apply_all
from rules.questions import Choice, Origin, answer
from rules.zoids.actions import ACTIONS
from rules.zoids.state import Option, Phase, Status
from rules.zoids.turn import agenda
from rules.zoids.zoid import STATS
from sheets.battles.dice import throw
from sheets.battles.narration import explain_all, narrate
from tests.rules.arena import Arena, read_action

STEPS = [
    do for do in ACTIONS if do not in ("join", "set-rules", "amended", "place", "set-equipment")
]
REQUIRED = {"unit", "target", "option", "choice", "phase", "amount", "text", "units"}


def random_step(battle, random):
    do, pick = random.choice(STEPS), random.choice
    unit, target, third = random.sample(list(battle.units.values()), 3)
    values = {
        **{key: pick((0, 1, 2, 5)) for key in ("hexes", "distance", "altitude", "armor", "core")},
        **{
            key: pick((0, 1, 2))
            for key in ("jumped", "turns", "cut", "focus", "acrobatic", "boost")
        },
        **{key: random.randint(1, 6) for key in ("arc", "from_arc", "rounds", "shots", "ammo")},
        **{key: pick((True, False)) for key in ("passing", "backward", "critical", "down")},
        **{key: pick((True, False)) for key in ("wrecked", "destroyed", "used", "in_sight")},
        **{key: pick(list(Option)).value for key in ("option", "drop_option")},
        "unit": unit.id,
        "target": target.id,
        "targets": [third.id],
        "allies": [third.id],
        "weapon": pick(unit.zoid.weapons).name,
        "part": pick((target if do == "set-hold" else unit).zoid.parts).name,
        "aim": pick(target.zoid.parts).name,
        "aim_weapon": pick(target.zoid.weapons).name,
        "choice": pick(("power", "extra", "accuracy", 3)),
        "phase": pick(list(Phase)).value,
        "status": pick(list(Status)).value,
        "kind": pick(("pin", "grip")),
        "outcome": pick(("wreck-both", "maximum")),
        "mode": pick(("each", "teams")),
        "stats": {pick(STATS): pick((0, 9))},
        "text": "smoke",
        "units": [unit.id, third.id],
        "value": "agility",
        "modifier": pick((-3, 2)),
        "amount": random.randint(0, 15),
    }
    fields = ACTIONS[do].__dataclass_fields__
    needed = REQUIRED | {{"set-part": "part", "set-weapon": "weapon"}.get(do)}
    keys = [key for key in values if key in fields and (key in needed or random.random() < 0.3)]
    step = {"do": do, "force": random.random() < 0.5} | {key: values[key] for key in keys}
    return step | {"option": "guard"} if step.get("option") == "harass" else step


@pytest.mark.parametrize("seed", range(20))
def test_random_steps_never_crash_and_holds_stay_mutual(seed):
    random = Random(seed)

    def source(question):
        if isinstance(question, Choice):
            return answer(question, random.choice(question.options), Origin.CHOSEN)
        return throw(question, random)

    battle = Arena("rex", "kit", bird={"altitude": 2, "speed": 9}).state
    for _ in range(120):
        action = read_action(random_step(battle, random))
        if not any(action.faults(battle)):
            explain_all(battle, action.cautions(battle))
        outcome = resolve(battle, action, source)
        if isinstance(outcome, Refused):
            assert outcome.invalid or not action.force
            explain_all(battle, outcome.reasons)
            continue
        assert isinstance(outcome, Done) and apply_all(battle, outcome.events) == outcome.state
        battle = outcome.state
        narrate(battle, outcome.events)
        agenda.due(battle), agenda.up_next(battle)
        for unit in battle.units.values():
            if hold := unit.hold:
                assert battle.units[hold.holder].hold == battle.units[hold.held].hold == hold

"""A simple player to measure the bot against: it closes in, and uses its strongest weapon."""

from collections.abc import Iterator
from random import Random

from rules.engine import Action, objections
from rules.questions import Answer, Choice, assume
from rules.zoids.attack.shooting import Shoot
from rules.zoids.bot.play import due_from, react
from rules.zoids.map.hexes import distance
from rules.zoids.melee import Melee
from rules.zoids.movement.move import least_move
from rules.zoids.state import Battle, Phase, Unit
from rules.zoids.turn.agenda import duty_before_moving, phase_step, up_next
from rules.zoids.turn.steps import Pass
from rules.zoids.zoid import WeaponKind
from sheets.battles.trials.playing import TrialResult, outcome_of, steps
from sheets.play.zoids.route import RoutePlanner


def _wishes(battle: Battle, unit: Unit) -> Iterator[Action[Battle] | None]:
    enemies = sorted(battle.enemies_of(unit), key=lambda enemy: distance(unit.at, enemy.at))
    if battle.moving:
        yield duty_before_moving(battle, unit)
        route = RoutePlanner(battle, unit)
        if enemies and (safe := [at for at, strains in route.needs_a_check.items() if not strains]):
            route.go_to(min(safe, key=lambda at: abs(distance(at, enemies[0].at) - 1)))
            yield route.move
        yield least_move(battle, unit)
    for weapon in () if battle.moving else sorted(unit.zoid.weapons, key=lambda w: -w.power):
        kind = Melee if weapon.kind is WeaponKind.MELEE else Shoot
        yield from (kind(unit=unit.id, target=enemy.id, weapon=weapon.name) for enemy in enemies)


def baseline_action(battle: Battle) -> Action[Battle]:
    if battle.phase not in (Phase.MOVEMENT, Phase.ATTACK) or not (unit := up_next(battle)):
        return phase_step(battle)
    legal = (
        action for action in _wishes(battle, unit) if action and not objections(battle, action)
    )
    return next(legal, Pass(unit=unit.id))


def against_the_baseline(battle: Battle, team: str, random: Random) -> TrialResult:
    """The bot plays this team, and the baseline the rest."""
    ours = [unit.id for unit in battle.present if unit.team == team]

    def choose(choice: Choice) -> Answer:
        is_ours = next(iter(choice.reactors), choice.unit) in ours
        return react(choice) if is_ours else assume(choice)

    played = steps(
        battle,
        random,
        propose=lambda now: [due_from(now, ours) or baseline_action(now)],
        choose=choose,
    )
    return outcome_of(battle, played)

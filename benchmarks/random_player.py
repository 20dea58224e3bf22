"""A player that picks among the legal actions at random, for the bot to be measured against."""

from collections.abc import Callable, Iterator
from random import Random

from rules.engine import Action, objections
from rules.zoids.agenda import duty_before_moving, phase_step, up_next
from rules.zoids.bot.play import due_from
from rules.zoids.hexes import DIRECTIONS, step, turned
from rules.zoids.melee import Melee
from rules.zoids.movement import Move, reach
from rules.zoids.shooting import Shoot
from rules.zoids.state import Battle, Phase, Unit
from rules.zoids.turn import Pass


def _moves(unit: Unit, random: Random) -> Iterator[Move]:
    for _ in range(20):
        path, heading = [unit.at or ()], unit.facing
        for _ in range(random.randint(0, reach(unit))):
            heading = turned(heading, random.choice((-1, 0, 0, 1)))
            path.append(step(path[-1], heading))
        yield Move(unit=unit.id, path=tuple(path[1:]), facing=random.choice(DIRECTIONS))
    yield Move(unit=unit.id)


def _attacks(battle: Battle, unit: Unit, random: Random) -> list[Action[Battle]]:
    weapons = [None, *(weapon.name for weapon in unit.zoid.weapons)]
    attacks: list[Action[Battle]] = [
        kind(unit=unit.id, target=enemy.id, weapon=weapon)
        for kind in (Melee, Shoot)
        for enemy in battle.enemies_of(unit)
        for weapon in weapons
    ]
    return random.sample(attacks, len(attacks))


def against_the_bot(bot_id: str, random: Random) -> Callable[[Battle], Action[Battle]]:
    """A player for both sides: the bot for `bot_id`, and random legal actions for the rest."""

    def play(battle: Battle) -> Action[Battle]:
        if action := due_from(battle, [bot_id]):
            return action
        unit = up_next(battle) if battle.phase in (Phase.MOVEMENT, Phase.ATTACK) else None
        if unit is None:
            return phase_step(battle)
        tried = _moves(unit, random) if battle.moving else _attacks(battle, unit, random)
        legal = next((action for action in tried if not objections(battle, action)), None)
        return duty_before_moving(battle, unit) or legal or Pass(unit=unit.id)

    return play

"""Who is giving a command, and which commands are theirs to give."""

from dataclasses import dataclass

from sheets.problems import UserError


class CommandRefusedError(UserError):
    """The controller turned a command down, and changed nothing. `code` says why."""


@dataclass(frozen=True)
class Actor:
    """The GM, a player with some units, or a spectator with none."""

    units: frozenset[str] = frozenset()
    is_gm: bool = False
    teams: tuple[str, ...] = ()
    """The teams whose numbers the actor may see. Empty means the players' teams."""

    def plays(self, unit_id: str | None) -> bool:
        return self.is_gm or unit_id in self.units


GM = Actor(is_gm=True)
SPECTATOR = Actor()


def player(*unit_ids: str) -> Actor:
    return Actor(frozenset(unit_ids))


def require_gm(actor: Actor) -> None:
    if not actor.is_gm:
        raise CommandRefusedError("gm_only")

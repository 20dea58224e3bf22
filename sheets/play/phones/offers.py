"""The time that a player has to take a reaction, before anybody else may act and so end it."""

from dataclasses import dataclass
from time import monotonic
from typing import Any

from sheets.play.access import Actor
from sheets.play.controller import Controller

SECONDS_TO_REACT = 12.0


@dataclass
class Offer:
    about: object
    deadline: float
    is_declined: bool = False

    @property
    def seconds_left(self) -> float:
        return 0 if self.is_declined else max(0, self.deadline - monotonic())


class Offers:
    def __init__(self, play: Controller[Any]) -> None:
        self._play = play
        self._latest: dict[Actor, Offer] = {}
        self._present: dict[Actor, Offer | None] = {}

    def battle_changed(self) -> None:
        self._present = {}

    def to(self, actor: Actor) -> Offer | None:
        """Its clock starts once no dice are being rolled."""
        if actor not in self._present:
            self._present[actor] = self._find(actor)
        return self._present[actor]

    def _find(self, actor: Actor) -> Offer | None:
        play = self._play
        reactions = [] if play.amendment else play.late_reactions(actor)
        is_rolling = reactions and play.waiting and play.view_for(actor).question
        if not reactions or is_rolling or not all(r.entries_back for r in reactions):
            self._latest.pop(actor, None)
            return None
        about = [(r.kind, r.unit, play.entries[-r.entries_back].id) for r in reactions]
        if actor not in self._latest or self._latest[actor].about != about:
            self._latest[actor] = Offer(about, monotonic() + SECONDS_TO_REACT)
        return self._latest[actor]

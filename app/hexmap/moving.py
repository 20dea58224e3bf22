"""Moving a unit on the map: the keys and the painting of a `RoutePlanner`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text

from app.hexmap.cursor import FacingPrompt
from app.hexmap.drawing import Counter, Picture, Tint
from app.ui.commands import Command
from app.ui.drawing import clickable, flowed, wrap
from app.ui.prompts.base import Key, steps
from app.ui.theme import Palette
from rules.zoids.map.hexes import Hex
from rules.zoids.movement.move import Move
from sheets.play.plans import Plan
from sheets.play.zoids.move_forms import declaration_label
from sheets.play.zoids.route import Gait, RoutePlanner
from sheets.wording import say


def reach_tints(needs_a_check: Mapping[Hex, bool], palette: Palette) -> dict[Hex, Tint]:
    checked, free = ("G", palette.washes[1]), (".", palette.washes[0])
    return {place: checked if needed else free for place, needed in needs_a_check.items()}


class MovePrompt(FacingPrompt):
    offers_options = True

    def __init__(
        self, route: RoutePlanner, counter: Counter, submit: Callable[[Plan], object]
    ) -> None:
        assert route.battle.board
        super().__init__(route.battle.board, route.destination)
        self.route, self.counter, self._submit = route, counter, submit

    @property
    def title(self) -> str:
        return say("ask.roll", unit=self.route.unit.name, check=say(f"map.{self.route.gait}"))

    @property
    def facing(self) -> int:
        return self.route.facing

    def go_to(self, place: Hex) -> None:
        self.cursor = place
        self.route.go_to(place)

    def turn_to(self, facing: int) -> None:
        self.route.turn_to(facing)

    def commands(self) -> Sequence[Command]:
        route, usual = self.route, super().commands()
        walks = not route.flies
        options = [
            Command("tab,o", "option", partial(route.step_option, 1)),
            *steps({"shift+tab": -1}, route.step_option),
        ]
        return (
            *(own for own in usual if own.name != "cancel"),
            *(options if self.offers_options else ()),
            Command("plus", "climb", partial(route.climb, 1), route.can_climb),
            *steps({"minus": -1}, route.climb),
            Command(
                "j",
                "jump",
                partial(route.switch_gait, Gait.JUMP),
                walks and route.unit.stat("jump") > 0,
            ),
            Command("b", "back_up", partial(route.switch_gait, Gait.BACK), walks),
            Command("space", "waypoint", route.add_waypoint, walks),
            Command("backspace", "waypoint", route.drop_waypoint, in_bar=False),
            Command("escape", "cancel", self.close),
            Command("h", "harass", route.switch_watchers),
        )

    def is_overtaken(self, begun: Sequence[object]) -> bool:
        return any(isinstance(move, Move) and move.unit == self.route.unit.id for move in begun)

    def click(self, what: str) -> None:
        self.press(Key(what))

    def confirm(self) -> None:
        self._submit(self.route.plan())
        self.finished = True

    def decorate(self, picture: Picture, palette: Palette) -> Picture:
        route = self.route
        tints = reach_tints(route.needs_a_check, palette)
        path = route.move.path if route.move else ()
        tints |= {place: (str(n), palette.path) for n, place in enumerate(path, 1)}
        picture = replace(
            super().decorate(picture, palette), tint=tints.get, tints_mean=say("map.reach_tints")
        )
        ghost = replace(self.counter, facing=route.facing, altitude=route.altitude)
        return self.with_ghost(picture, ghost) if route.move else picture

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        route, pieces = self.route, []
        if route.move is None:
            verdict = Text(route.why_out_of_reach(self.where()), palette.warning)
        else:
            cost, refusal, checks = route.summary(route.move)
            pieces.append(Text(cost, "bold"))
            style = palette.bad if refusal else palette.warning if checks else palette.muted
            verdict = Text(refusal or checks or say("map.pointing"), style)
        if self.offers_options:
            option = declaration_label(route.declare) if route.declare else say("word.none")
            pieces.append(clickable(Text(f"{say('form.option')} <{option}>"), "prompt:tab"))
        if route.altitude or route.unit.altitude:
            pieces.append(Text(say("map.altitude", altitude=route.altitude)))
        pieces += [Text(say("map.watched"), palette.warning)] if route.watchers else []
        return [*flowed(pieces, width), *wrap(verdict, width)]

"""Moving a unit on the map: where it can go, the path and its cost, and its final facing."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rich.text import Text

from app.combat.action_form import Plan
from app.combat.zoids.move_forms import declaration_label, move_with, open_declarations
from app.drawing import clickable, flowed, wrap
from app.hexmap.cursor import TURN_KEYS, FacingPrompt
from app.hexmap.drawing import Counter, Picture, Tint
from app.look import Palette
from app.page import Command
from app.prompts.base import Key
from rules.engine import objections
from rules.zoids.g_force import excess
from rules.zoids.hexes import DIRECTIONS, Hex, direction, distance, sixths_between
from rules.zoids.movement import Move, immobility, reach, slowest
from rules.zoids.options import Declare
from rules.zoids.pathfinding import Arrival, Arrivals, in_the_air, on_foot, with_a_jump
from rules.zoids.state import Battle, Option, Unit
from rules.zoids.zoid import Trait
from sheets.battles.narration import explain_all
from sheets.problems import UserError
from sheets.wording import say

FORWARD, JUMP, BACK = "forward", "jump", "back"


class MovePrompt(FacingPrompt):
    offers_options = True

    def __init__(
        self,
        battle: Battle,
        unit: Unit,
        counter: Counter,
        watchers: Sequence[str],
        submit: Callable[[Plan], object],
    ) -> None:
        assert battle.board and unit.at
        super().__init__(battle.board, unit.at)
        self.battle, self.unit, self.counter, self._submit = battle, unit, counter, submit
        self._start, self._watchers = unit.at, tuple(watchers)
        self.gait, self.altitude = FORWARD, unit.altitude
        self._declare: Declare | None = None
        self._by_way_of: list[Arrivals] = []
        self._wanted_facing: int | None = None
        self.move: Move | None = None
        self._search()

    def _bare_move(self) -> Move:
        altitude = None if self.altitude == self.unit.altitude else self.altitude
        return Move(unit=self.unit.id, altitude=altitude, backward=self.gait == BACK)

    @property
    def _as_declared(self) -> Battle:
        """Hovering is declared before the move, and changes what the terrain does."""
        if not (self._declare and self._declare.option is Option.HOVER):
            return self.battle
        return replace(
            self.battle,
            units={**self.battle.units, self.unit.id: replace(self.unit, hovering=True)},
        )

    def _search(self) -> None:
        unit, ground = self.unit, self._bare_move().footing(self._as_declared)
        start = self._start, unit.facing
        points = 0 if any(immobility(self.battle, unit)) else reach(unit)
        if ground.flies:
            most = points // (1 + unit.turn.harass_cost)
            lengths = sorted(range(slowest(unit), most + 1), key=lambda n: abs(n - unit.speed))
            self._arrivals = in_the_air(ground, start, lengths)
        else:
            starts = self._by_way_of[-1] if self._by_way_of else {start: Arrival(0)}
            most = unit.stat("acceleration") // 2 if self.gait == BACK else points
            self._arrivals = on_foot(ground, starts, points, most)
            if self.gait == JUMP:
                jumps = unit.stat("jump"), points, points and unit.stat("top_speed")
                self._arrivals = with_a_jump(ground, self._arrivals, *jumps)
        self._flies, self._checked = ground.flies, dict[Hex, bool]()
        for (place, _), arrival in self._arrivals.items():
            hexes = sum(map(distance, (self._start, *arrival.path), arrival.path))
            checked = bool(excess(unit, hexes) or (ground.flies and arrival.price))
            self._checked[place] = checked and self._checked.get(place, True)
        self.go_to(self.cursor)

    def _usual_facing(self, here: dict[int, Arrival]) -> int:
        """Of the cheapest, the one that looks at the nearest enemy."""
        enemies = [enemy.at for enemy in self.battle.enemies_of(self.unit) if enemy.at]
        near = min(enemies, key=lambda place: distance(place, self.cursor), default=self.cursor)
        wanted = self.unit.facing if near == self.cursor else direction(self.cursor, near)
        return min(here, key=lambda way: (here[way].price, sixths_between(way, wanted)))

    def go_to(self, place: Hex) -> None:
        self._wanted_facing = self._wanted_facing if place == self.cursor else None
        self.cursor = place
        here = {way: found for way in DIRECTIONS if (found := self._arrivals.get((place, way)))}
        if not here:
            self.move, self.facing = None, self.unit.facing
            return
        self.facing = self._wanted_facing or self._usual_facing(here)
        path = (here.get(self.facing) or here[self._usual_facing(here)]).path
        turns = path or self.facing != self.unit.facing
        self.move = replace(
            self._bare_move(),
            path=path,
            facing=self.facing if turns else None,
            jumped=int(self.gait == JUMP),
            watchers=self._watchers if path else (),
        )

    def preset(self, move: Move) -> None:
        hops = map(distance, (self._start, *move.path), move.path)
        jumps = move.jumped or (move.path and max(hops) > 1)
        self.gait = BACK if move.backward else JUMP if jumps else FORWARD
        self.altitude = self.unit.altitude if move.altitude is None else move.altitude
        self.cursor, self._wanted_facing = (self._start, *move.path)[-1], move.facing
        self._search()
        self.facing = move.facing or self.unit.facing
        self.move = replace(move, watchers=self._watchers if move.path else ())

    def turn_to(self, facing: int) -> None:
        self._wanted_facing = facing
        self.go_to(self.cursor)

    def _measured(self, move: Move) -> Move:
        return move.measured(move.route(self._as_declared))

    def _next_option(self, step: int) -> None:
        options = [
            None,
            *open_declarations(self.battle, self._measured(self.move or self._bare_move())),
        ]
        now = options.index(self._declare) if self._declare in options else 0
        self._declare = options[(now + step) % len(options)]

    def other_key(self, key: Key) -> bool:
        flyer = Trait.FLYING in self.unit.zoid.traits or self.unit.altitude > 0
        if key.name in ("j", "b") and not self._flies:
            gait = JUMP if key.name == "j" else BACK
            self.gait = FORWARD if self.gait == gait else gait
            self._by_way_of = [] if gait == BACK else self._by_way_of
        elif key.name in ("plus", "minus") and flyer:
            self.altitude = max(0, self.altitude + (1 if key.name == "plus" else -1))
            self.gait, self._by_way_of = FORWARD, []
        elif key.name == "space" and self.move and not self._flies and self.gait != JUMP:
            self._by_way_of.append({s: a for s, a in self._arrivals.items() if s[0] == self.cursor})
        elif key.name == "backspace" and self._by_way_of:
            self._by_way_of.pop()
        elif key.name in ("tab", "shift+tab", "o") and self.offers_options:
            self._next_option(-1 if key.name == "shift+tab" else 1)
        elif key.name == "h":
            enemies = self.battle.enemies_of(self.unit)
            self._watchers = () if self._watchers else tuple(enemy.id for enemy in enemies)
        else:
            return super().other_key(key)
        self._search()
        return True

    def click(self, what: str) -> None:
        self.press(Key(what))

    def confirm(self) -> None:
        if self.move is None:
            raise UserError("out_of_reach")
        self._submit(move_with(self.move, self._declare))
        self.finished = True

    def _why_not(self) -> str:
        if stuck := list(immobility(self.battle, self.unit)):
            return explain_all(self.battle, stuck)
        if self.gait == JUMP and not self.unit.stat("jump"):
            return say("map.no_jump", unit=self.unit.name)
        where = say("map.out_of_reach", where=self.where())
        if self._flies and (least := slowest(self.unit)):
            return f"{where} {say('map.must_fly', hexes=least)}"
        return where

    def decorate(self, picture: Picture, palette: Palette) -> Picture:
        path = {place: n for n, place in enumerate(self.move.path if self.move else (), 1)}

        def tint(place: Hex) -> Tint | None:
            if place in path:
                return str(path[place]), palette.path
            if place not in self._checked:
                return None
            return ("G", palette.washes[1]) if self._checked[place] else (".", palette.washes[0])

        picture = replace(super().decorate(picture, palette), tint=tint)
        ghost = replace(self.counter, facing=self.facing, altitude=self.altitude)
        return self.with_ghost(picture, ghost) if self.move else picture

    def hints(self) -> Sequence[Command]:
        ways = [Command("plus", "climb")] if Trait.FLYING in self.unit.zoid.traits else []
        if not self._flies:
            ways += [Command("j", "jump")] if self.unit.stat("jump") else []
            ways += [Command("b", "back_up"), Command("space", "waypoint")]
        first = Command("enter", "confirm"), TURN_KEYS
        ways = [Command("tab", "option"), *ways] if self.offers_options else ways
        return [*first, *ways, Command("escape", "cancel"), Command("h", "harass")]

    def _verdict(self, move: Move, palette: Palette) -> Text:
        if why := explain_all(self.battle, objections(self._as_declared, move)):
            return Text(why, palette.bad)
        numbers, unit = self._measured(move), self.unit
        warnings = []
        if excess(unit, numbers.hexes):
            warnings.append(say("map.g_force", before=unit.speed, now=numbers.hexes))
        if numbers.cut:
            warnings.append(say("map.cut", cut=numbers.cut))
        return (
            Text(" ".join(warnings), palette.warning)
            if warnings
            else Text(say("map.pointing"), palette.muted)
        )

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        title = Text(
            say("ask.roll", unit=self.unit.name, check=say(f"map.{self.gait}")), palette.title
        )
        option = declaration_label(self._declare) if self._declare else say("word.none")
        pieces = [title]
        if self.offers_options:
            pieces.append(clickable(Text(f"{say('form.option')} <{option}>"), "prompt:tab"))
        if self.altitude or self.unit.altitude:
            pieces.append(Text(say("map.altitude", altitude=self.altitude)))
        pieces += [Text(say("map.watched"), palette.warning)] if self._watchers else []
        if self.move is None:
            verdict = Text(self._why_not(), palette.warning)
        else:
            numbers, unit = self._measured(self.move), self._as_declared.units[self.unit.id]
            cost = {"hexes": numbers.hexes, "points": numbers.points(unit), "most": reach(unit)}
            pieces.insert(1, Text(say("map.cost", **cost, facing=say(f"compass.{self.facing}"))))
            verdict = self._verdict(self.move, palette)
        return [*flowed(pieces, width), *wrap(verdict, width)]

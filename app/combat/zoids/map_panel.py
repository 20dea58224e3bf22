"""The map in the ZOIDSRPG pane: what it shows, and the commands that work on it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual.geometry import Region

from app.combat.action_form import ActionForm
from app.combat.layout import WIDE, PaneLayout
from app.combat.pane import Pane, PanePart
from app.hexmap.cursor import MapPrompt, PaintPrompt, PlacePrompt
from app.hexmap.drawing import Counter, Picture, Tint, counters
from app.hexmap.moving import MovePrompt
from app.hexmap.viewport import SCROLLS, Gesture
from app.ui.commands import Command
from app.ui.panels import Block
from app.ui.prompts.base import Key, Prompt
from app.ui.theme import Palette
from rules.engine import Action
from rules.zoids.attack.attack import Attack
from rules.zoids.map.board import Board
from rules.zoids.map.hexes import Hex, distance
from rules.zoids.movement.harass import Harass
from rules.zoids.movement.move import Move
from rules.zoids.movement.options import Declare
from rules.zoids.movement.placing import Place, SetMap
from rules.zoids.state import Battle, Status, Unit
from sheets.battles.public import team_names
from sheets.files.maps import MAP
from sheets.files.writing import plain
from sheets.forms import Asker
from sheets.play.access import GM
from sheets.play.forms.maps import ask_map
from sheets.play.open_battle import Change
from sheets.play.plans import Plan
from sheets.play.zoids.offers import action_label
from sheets.play.zoids.ranges import weapon_bands
from sheets.play.zoids.route import RoutePlanner, watchers_of
from sheets.problems import UserError
from sheets.store.documents import Document
from sheets.wording import say

_SECONDS_FOR_THE_FRAME = 0.02


def _after(current: str | None, several: list[str]) -> str:
    return several[(several.index(current) + 1) % len(several) if current in several else 0]


def weapon_tint(battle: Battle, attack: Attack, palette: Palette) -> Callable[[Hex], Tint | None]:
    band_at = weapon_bands(battle, attack)

    def tint(place: Hex) -> Tint | None:
        band = band_at(place)
        return band and (band[0], "" if band[1] is None else palette.washes[band[1]])

    return tint


class MapPanel(PanePart[Battle]):
    def __init__(self, pane: Pane[Battle]) -> None:
        super().__init__(pane)
        self._map_wanted = True
        """On a small terminal: the map rather than the diagram."""
        self._fills_screen = False
        self._ranges: tuple[tuple[object, ...], Callable[[Hex], Tint | None]] | None = None
        self._followed: tuple[object, ...] = ()

    def commands(self) -> list[Command]:
        return [
            Command("F", "full_map", self.action_full_map, in_bar=False),
            Command("z", "zoom", self.action_zoom, in_bar=False),
            Command("w", "swap", self.action_swap, in_bar=False),
            Command("f,home", "find_unit", self.action_find_unit, in_bar=False),
            Command("P", "place", self.action_place, in_bar=False),
            Command("T", "paint_map", self.action_paint_map, in_bar=False),
        ]

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        if isinstance(prompt, MapPrompt):
            return [replace(command, in_bar=True) for command in self.commands()[:2]]
        return ()

    def intercept(self, key: Key) -> bool:
        if scrolls := key.name in SCROLLS and not isinstance(self.pane.prompt, MapPrompt):
            self.pane.viewport.scroll_by(*SCROLLS[key.name])
        return scrolls

    def battle_changed(self, change: Change) -> None:
        self.pane.set_timer(_SECONDS_FOR_THE_FRAME, self._think_ahead)

    def _think_ahead(self) -> None:
        """Fill the path cache, so that the next move prompt opens without a search."""
        if self.pane.selected and not self.pane.prompt:
            self.play.game.reach(self.battle, self.pane.selected)

    # Painting

    def _map_shows(self, width: int) -> bool:
        """Whether to show the map. If only one fits, the card of a unit just struck wins."""
        if width >= WIDE or self._fills_screen or isinstance(self.pane.prompt, MapPrompt):
            return True
        choosing = isinstance(self.pane.prompt, ActionForm)
        return self._map_wanted and (choosing or not (self.pane.watched or self.play.waiting))

    def arrange(self, layout: PaneLayout, width: int) -> PaneLayout:
        board = self.battle.board
        self.pane.viewport.region = Region()
        if board is None or not self._map_shows(width):
            return layout
        draw, is_pointing = partial(self._paint_map, board), isinstance(self.pane.prompt, MapPrompt)
        return replace(layout, map=draw, only_the_map=self._fills_screen, is_pointing=is_pointing)

    def _paint_map(self, board: Board, where: Region) -> Block:
        prompt, palette, attack = self.pane.prompt, self.pane.palette, self._attack()
        picture = Picture(board, counters(self.pane.view.units, self.pane.selected, palette))
        if isinstance(prompt, MapPrompt):
            picture, places = prompt.decorate(picture, palette), [prompt.cursor]
        elif attack:
            if self._ranges is None or self._ranges[0] != (self.battle, attack, palette):
                tint = weapon_tint(self.battle, attack, palette)
                self._ranges = (self.battle, attack, palette), tint
            places = self._places(attack.target_ids[0], attack.unit)
            picture = replace(
                picture, tint=self._ranges[1], cursor=places[0], tints_mean=say("map.weapon_tints")
            )
        else:
            places = self._places(self.pane.selected, self._opponent())
        # Scroll to these places only when they change, so that manual scrolling is kept.
        if (followed := (type(prompt), places, where.width)) != self._followed:
            same_prompt = isinstance(prompt, MapPrompt) and self._followed[:1] == (type(prompt),)
            (self.pane.viewport.keep_in_view if same_prompt else self.pane.viewport.centre_on)(
                *places
            )
            self._followed = followed
        return self.pane.viewport.paint(picture, where, palette, show_both=attack is not None)

    def _places(self, *unit_ids: str | None) -> list[Hex]:
        units = (self.battle.units.get(unit_id or "") for unit_id in unit_ids)
        return [unit.at for unit in units if unit and unit.at]

    def _opponent(self) -> str | None:
        """The unit just struck, or else the selected one's nearest enemy."""
        unit = self.battle.units.get(self.pane.selected or "")
        if self.pane.watched or unit is None or unit.at is None:
            return self.pane.watched
        away = {e.id: distance(unit.at, e.at) for e in self.battle.enemies_of(unit) if e.at}
        return min(away, key=away.__getitem__, default=None)

    def _attack(self) -> Attack | None:
        """The attack whose form is open, if any."""
        prompt = self.pane.prompt
        action = (
            prompt.action if isinstance(prompt, ActionForm) and prompt.preview.possible else None
        )
        if isinstance(action, Harass):
            return action.attack(self.battle)
        return action if isinstance(action, Attack) else None

    # Commands

    def _board(self) -> Board:
        if (board := self.battle.board) is None:
            raise UserError("no_map")
        return board

    def _show_map(self) -> None:
        self._board()
        self._map_wanted, self.pane.watched = True, None

    def action_swap(self) -> None:
        shown = bool(self.pane.viewport.region)
        self._show_map()
        self._map_wanted, self._fills_screen = not shown, False

    def action_full_map(self) -> None:
        self._show_map()
        self._fills_screen = not self._fills_screen

    def action_zoom(self) -> None:
        self._show_map()
        self.pane.viewport.zoomed_out = not self.pane.viewport.zoomed_out

    def action_find_unit(self) -> None:
        self._show_map()
        self.pane.viewport.zoomed_out, self._followed = False, ()

    def _counter(self, unit: Unit) -> Counter:
        return counters(self.pane.view.units, unit.id, self.pane.palette)[unit.at or ()][0]

    def begin_move(
        self, unit: Unit, preset: Move | None = None, option: Declare | None = None
    ) -> None:
        self.play.require_free(GM)
        route = RoutePlanner(self.battle, unit, watchers_of(self.battle, unit, self.play.seat))
        if preset:
            route.declare = option
            route.preset(preset)
        title = say("ask.roll", unit=unit.name, check=action_label(Move.do))
        self.pane.open(
            MovePrompt(route, self._counter(unit), lambda plan: self.pane.do(title, *plan))
        )

    def rework(self, action: Action[Battle], go_on: Callable[[Action[Battle]], None]) -> None:
        unit = self.battle.units.get(action.unit) if isinstance(action, Move) else None
        if not (isinstance(action, Move) and unit and unit.at and unit.active):
            go_on(action)
            return

        def moved(plan: Plan) -> None:
            changed = next(step for step in plan if isinstance(step, Move))
            go_on(replace(changed, adjust=action.adjust, force=action.force))

        route = RoutePlanner(self.battle, unit, action.watchers)
        route.preset(action)
        prompt = MovePrompt(route, self._counter(unit), moved)
        prompt.cancel, prompt.offers_options = self.pane.abandon_amendment, False
        self.pane.open(prompt)

    def action_place(self) -> None:
        board, unit = self._board(), self.pane.selected_unit()

        def place(at: Hex, facing: int) -> None:
            self.pane.do(say("about.place"), Place(unit=unit.id, at=at, facing=facing))

        if unit.at and unit.status is not Status.WITHDRAWN:
            self.pane.open(PlacePrompt(board, unit.at, unit.name, self._counter(unit), place))

    def action_paint_map(self) -> None:
        board = self._board()

        def done(painted: Board) -> None:
            if painted != board:
                self.pane.do(say("about.paint"), SetMap(map=painted))

        self.play.require_free(GM)
        self.pane.open(
            PaintPrompt(
                board,
                (*self._places(self.pane.selected), (1, 1))[0],
                done,
                teams=team_names(self.battle),
            )
        )

    def choose_map(self) -> None:
        now, maps = self.battle.board, self.library.maps()
        self.pane.propose(say("by_hand.map"), lambda ask: [SetMap(map=ask_map(ask, now, maps))])

    def save_map(self) -> None:
        board = self._board()

        def store(name: str) -> None:
            self.library.documents.save(Document(MAP, name, plain(replace(board, name=name))))
            self.pane.tell(say("ui.sheet_saved", name=name))

        self.pane.ask(
            say("by_hand.save_map"), partial(Asker.text, key="name", default=board.name), store
        )

    def clicked_hex(self, gesture: Gesture, place: Hex) -> None:
        """A click selects a unit, cycling through a stack, or picks an attack form's target."""
        prompt, unit = self.pane.prompt, self.battle.units.get(self.pane.selected or "")
        here = [other.id for other in self.battle.present if other.at == place]
        if isinstance(prompt, MapPrompt):
            prompt.click_hex(gesture, place)
        elif gesture is not Gesture.CLICK:
            return
        elif isinstance(prompt, ActionForm) and here:
            self.pane.clicked_on("unit", _after(prompt.watched, here))
        elif prompt is None and here:
            self.pane.select(_after(self.pane.selected, here))
        elif self.pane.viewport.zoomed_out:
            self.pane.viewport.zoomed_out = False
            self.pane.viewport.look_at(place)
        elif prompt is None and self.battle.moving and unit and unit.active and unit.at:
            self.begin_move(unit)
            if isinstance(self.pane.prompt, MapPrompt):
                self.pane.prompt.go_to(place)

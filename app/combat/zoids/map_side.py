"""The map's part in the combat pane: what it shows, where, and the commands that work on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from app.combat.action_form import ActionForm, Plan
from app.combat.zoids.action_menu import deed_label
from app.hexmap.canvas import MapCanvas
from app.hexmap.choosing import ask_map
from app.hexmap.cursor import MapPrompt, PaintPrompt, PlacePrompt
from app.hexmap.drawing import Counter, Picture, Tint, counters
from app.hexmap.moving import MovePrompt
from app.hexmap.ranges import weapon_tint
from app.prompts.fields import Asker
from rules.zoids.attack import Attack
from rules.zoids.board import Board
from rules.zoids.harass import Harass
from rules.zoids.hexes import Hex, distance
from rules.zoids.movement import Move
from rules.zoids.placing import Place, SetMap
from rules.zoids.state import Status, Unit
from sheets.battles.lineup import HARASS
from sheets.files.writing import plain
from sheets.maps import MAP
from sheets.problems import UserError
from sheets.store.documents import Document
from sheets.wording import say

if TYPE_CHECKING:
    from app.combat.zoids.pane import ZoidsPane

SIDE_BY_SIDE, ALL_BESIDE_A_CURSOR = 118, 140
"""The terminal's widths from which the map fits beside the diagram, and stays so while moving."""


class MapSide:
    def __init__(self, pane: "ZoidsPane") -> None:
        self._pane = pane
        self.canvas = MapCanvas(self.picture)
        self.wanted = True
        """On a small terminal: the map rather than the diagram."""
        self._ranges: tuple[tuple[object, ...], Callable[[Hex], Tint | None]] | None = None
        self._arranged: tuple[object, ...] = ()
        self._followed: tuple[object, ...] = ()

    def picture(self) -> Picture | None:
        pane, prompt = self._pane, self._pane.prompt
        battle, palette = pane.battle, pane.palette
        if battle.board is None:
            return None
        picture = Picture(battle.board, counters(battle, pane.selected, palette))
        if isinstance(prompt, MapPrompt):
            return prompt.decorate(picture, palette)
        if attack := self._attack():
            cursor = battle.units[attack.target_ids[0]].at
            if self._ranges is None or self._ranges[0] != (battle, attack, palette):
                self._ranges = (battle, attack, palette), weapon_tint(battle, attack, palette)
            return replace(picture, tint=self._ranges[1], cursor=cursor)
        return picture

    def _attack(self) -> Attack | None:
        """The one whose form is open."""
        prompt, battle = self._pane.prompt, self._pane.battle
        action = prompt.action if isinstance(prompt, ActionForm) else None
        if isinstance(action, Attack | Harass) and not any(action.faults(battle)):
            return action.attack(battle) if isinstance(action, Harass) else action
        return None

    def _of_interest(self) -> tuple[Hex | None, ...]:
        """An attack's target and its maker, or else the selected unit and its nearest enemy."""
        battle, unit = self._pane.battle, self._pane.unit
        if battle.board and (attack := self._attack()):
            return battle.units[attack.target_ids[0]].at, attack.actor(battle).at
        if unit is None or unit.at is None:
            return ()
        enemies = (enemy.at for enemy in battle.enemies_of(unit) if enemy.at and enemy.active)
        return unit.at, min(enemies, key=partial(distance, unit.at), default=None)

    def shown(self) -> tuple[bool, bool, bool]:
        """Whether the units, the cards and the map show. After a blow, the card comes first."""
        pane, prompt = self._pane, self._pane.prompt
        width = pane.app.size.width
        if pane.battle.board is None:
            return True, True, False
        if isinstance(prompt, MapPrompt):
            return width >= SIDE_BY_SIDE, width >= ALL_BESIDE_A_CURSOR, True
        if width >= SIDE_BY_SIDE:
            return True, True, True
        map_first = self.wanted and not (pane.watched and prompt is None)
        return True, not map_first, map_first

    def arrange(self) -> bool:
        """Whether the layout has changed."""
        pane, shown = self._pane, self.shown()
        mapped = pane.battle.board is not None
        pointing = isinstance(pane.prompt, MapPrompt) and not shown[1]
        if self._arranged == (shown, pointing, mapped) or not self.canvas.is_attached:
            return False
        self._arranged = shown, pointing, mapped
        for name, visible in zip(("#units", "#cards", "#map"), shown, strict=True):
            pane.query_one(name).display = visible
        top, bottom = pane.query_one("#top"), pane.query_one("#bottom")
        top.update_classes({"mapped": mapped, "beside": all(shown[1:]), "pointing": pointing})
        bottom.set_class(pointing, "pointing")
        return True

    def follow(self) -> None:
        """The view goes with the cursor or the selected unit, but stays where it was scrolled."""
        prompt = self._pane.prompt
        places = (prompt.cursor,) if isinstance(prompt, MapPrompt) else self._of_interest()
        if places and (followed := (type(prompt), places)) != self._followed:
            if not self._followed and places[0]:
                self.canvas.centre_on(places[0])
            self.canvas.keep_in_view(*places)
            self._followed = followed

    def _board(self) -> Board:
        if (board := self._pane.battle.board) is None:
            raise UserError("no_map")
        return board

    def swap(self) -> None:
        self._board()
        self.wanted, self._pane.watched = not self.shown()[2], None

    def zoom(self) -> None:
        self._board()
        self.canvas.zoomed_out, self.wanted = not self.canvas.zoomed_out, True
        self._pane.watched = None

    def jump(self) -> None:
        if (unit := self._pane.unit) and unit.at:
            self.canvas.centre_on(unit.at)
            self.canvas.zoomed_out, self.wanted, self._pane.watched = False, True, None

    def _counter(self, unit: Unit) -> Counter:
        return counters(self._pane.battle, unit.id, self._pane.palette)[unit.at or ()][0]

    def move(self, unit: Unit) -> None:
        self.canvas.centre_on(unit.at or (1, 1))
        self._begin_move(unit)

    def _begin_move(self, unit: Unit) -> None:
        pane = self._pane
        enemies = pane.battle.enemies_of(unit)
        watchers = [
            enemy.id for enemy in enemies if HARASS in pane.session.seat(enemy.id).reactions
        ]
        title = say("ask.roll", unit=unit.name, check=deed_label("move"))
        pane.open(
            MovePrompt(
                pane.battle,
                unit,
                self._counter(unit),
                watchers,
                lambda plan: pane.propose(title, lambda ask: plan),
            )
        )

    def move_again(
        self, move: Move, go_on: Callable[[Move], None], cancel: Callable[[], None]
    ) -> None:
        """A past move, with its path on the map to be changed."""

        def moved(plan: Plan) -> None:
            changed = next(action for action in plan if isinstance(action, Move))
            go_on(replace(changed, adjust=move.adjust, force=move.force))

        unit = self._pane.battle.units[move.unit]
        prompt = MovePrompt(self._pane.battle, unit, self._counter(unit), move.watchers, moved)
        prompt.preset(move)
        prompt.cancel, prompt.offers_options = cancel, False
        self._pane.open(prompt)

    def place(self) -> None:
        board, pane = self._board(), self._pane
        if (unit := pane.unit) and unit.at and unit.status is not Status.WITHDRAWN:

            def place(at: Hex, facing: int) -> None:
                pane.do(say("about.place"), Place(unit=unit.id, at=at, facing=facing))

            pane.open(PlacePrompt(board, unit.at, unit.name, self._counter(unit), place))

    def paint(self) -> None:
        board, unit = self._board(), self._pane.unit

        def done(painted: Board) -> None:
            if painted != board:
                self._pane.do(say("about.paint"), SetMap(map=painted))

        self._pane.open(PaintPrompt(board, unit.at if unit and unit.at else (1, 1), done))

    def choose(self) -> None:
        pane, maps = self._pane, self._pane.library.maps()
        pane.propose(
            say("by_hand.map"), lambda ask: [SetMap(map=ask_map(ask, pane.battle.board, maps))]
        )

    def save(self) -> None:
        board, pane = self._board(), self._pane

        def store(name: str) -> None:
            pane.library.documents.save(Document(MAP, name, plain(replace(board, name=name))))
            pane.tell(say("ui.sheet_saved", name=name))

        pane.ask(
            say("by_hand.save_map"), partial(Asker.text, key="name", default=board.name), store
        )

    def clicked(self, kind: str, place: Hex) -> None:
        """A click selects a unit, the next of several; in an attack's form it picks the target."""
        pane, prompt = self._pane, self._pane.prompt
        here = [unit.id for unit in pane.battle.present if unit.at == place]
        if isinstance(prompt, MapPrompt):
            prompt.click_hex(kind, place)
        elif kind != "hex":
            return
        elif isinstance(prompt, ActionForm) and here:
            prompt.entered["target"] = _after(prompt.watched, here)
            prompt.rebuild()
        elif prompt is None and here:
            pane.select(_after(pane.selected, here))
        elif self.canvas.zoomed_out:
            self.canvas.zoomed_out = False
            self.canvas.centre_on(place)
        elif prompt is None and pane.battle.moving and (unit := pane.unit) and unit.active:
            self._begin_move(unit)
            if isinstance(pane.prompt, MapPrompt):
                pane.prompt.go_to(place)


def _after(current: str | None, several: list[str]) -> str:
    return several[(several.index(current) + 1) % len(several) if current in several else 0]

"""Where the panels of a battle go, for the GM's pane and the players' screen alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rich.text import Text
from textual.geometry import Region

from app.combat.board import StatusBoard
from app.combat.log import log_panel
from app.ui.drawing import between, shorten
from app.ui.panels import Block, beside
from app.ui.theme import Palette
from sheets.play.view import BattleView
from sheets.wording import say

WIDE = 118
"""The terminal's width from which the map fits beside the board and a card."""
_LEAST_LOG, _LEAST_CARD, _CARD_WIDTH, _LEAST_TOP = 3, 8, 36, 5
_USUAL_CARD = 12

PanelPainter = Callable[[int, int], Block]
PromptPainter = Callable[[int, int, Callable[[int], int]], Block]


def banner(view: BattleView, width: int, palette: Palette) -> Text:
    now = view.standing.phase
    phases = Text(" ▸ ", palette.muted).join(
        Text(f"[{phase.upper() if len(view.standing.phases) > 1 else phase}]", palette.key)
        if phase == now
        else Text(phase, palette.muted)
        for phase in view.standing.phases
    )
    stage = Text(say("ending.short").upper(), palette.key) if view.ended else phases
    right = Text.assemble((f" {say('word.turn', turn=view.turn)}  ", "bold"), stage, " ")
    name = Text(f" {shorten(view.name, width - right.cell_len - 1)}", palette.title)
    return between(name, right, width)


@dataclass(frozen=True)
class PaneLayout:
    """The layout, in screen coordinates: the body begins on the second line."""

    board: StatusBoard
    cards: Sequence[PanelPainter]
    """The last is the one to keep where only one fits."""
    prompt: PromptPainter
    map: Callable[[Region], Block] | None = None
    only_the_map: bool = False
    prompt_is_tall: bool = False
    prompt_may_grow: bool = False
    card_width: int = 37

    def _log(self, width: int, height: int) -> Block:
        return log_panel(self.board.view.outcomes, self.board.palette, width, height)

    def _prompt(self, width: int, height: int, top: int) -> tuple[Block, int, int]:
        """The prompt's panel, and the heights left for the top and the log.

        The top keeps its height while it can, so that the map does not jump with each prompt.
        """

        def filled(wanted: int) -> int:
            left = height - wanted
            if left < (_LEAST_TOP if top else _LEAST_LOG):
                return height
            return wanted + left - top if 0 < left - top < _LEAST_LOG else wanted

        most = height if self.prompt_may_grow or not top else max(height - top, min(11, height - 7))
        prompt = self.prompt(width, max(3, most), filled)
        top = min(top, height - len(prompt))
        return prompt, top, height - len(prompt) - top

    def _cards_across(self, width: int, height: int) -> Block:
        cards = self.cards[-max(1, width // _CARD_WIDTH) :]
        cuts = [width * n // len(cards) for n in range(len(cards) + 1)]
        return beside(*(card(cuts[n + 1] - cuts[n], height) for n, card in enumerate(cards)))

    def _units_height(self, width: int) -> int:
        return max(21, self.board.height_wanted(width // 2))

    def _units(self, width: int, height: int) -> Block:
        cards = max(self.card_width, width - 60 if width >= WIDE else width * 2 // 5)
        cards = min(cards, width - 24) if self.cards else 0
        right = self._cards_across(cards, height) if cards else []
        return beside(self.board.paint(width - cards, height), right)

    def _side_column(self, width: int, height: int) -> Block:
        board = min(height, self.board.height_wanted(width))
        room = height - board
        if not self.cards or (room < _LEAST_CARD and height < 3 * _LEAST_CARD):
            return self.board.paint(width, height)
        room = max(room, _USUAL_CARD)
        cards = self.cards[-2:] if room >= 3 * _LEAST_CARD else self.cards[-1:]
        cuts = [room * n // len(cards) for n in range(len(cards) + 1)]
        below = (card(width, cuts[n + 1] - cuts[n]) for n, card in enumerate(cards))
        return [*self.board.paint(width, height - room), *(ln for block in below for ln in block)]

    def paint(self, width: int, height: int) -> Block:
        if self.prompt_is_tall:
            return self._with_a_tall_prompt(width, height)
        if self.map and (self.only_the_map or width < WIDE):
            return self._narrow_with_map(self.map, width, height)
        side = min(62, width * 2 // 5) if self.map else 0
        top = height - (10 if height < 30 else 13)
        top = top if self.map else min(top, self._units_height(width))
        prompt, top, log = self._prompt(width - side, height, max(_LEAST_TOP, top))
        below = [*self._log(width - side, log), *prompt]
        if self.map:
            hexes = self.map(Region(side, 1, width - side, top))
            return beside(self._side_column(side, height), [*hexes, *below])
        return [*self._units(width, top), *below]

    def _with_a_tall_prompt(self, width: int, height: int) -> Block:
        """The prompt takes what it needs. The units show if that leaves room for them and a log."""
        prompt, _, left = self._prompt(width, height, 0)
        top = min(self._units_height(width), left - 2 * _LEAST_LOG)
        units = self._units(width, top) if top >= _USUAL_CARD else []
        return [*units, *self._log(width, left - len(units)), *prompt]

    def _narrow_with_map(self, draw: Callable[[Region], Block], width: int, height: int) -> Block:
        most = height if self.prompt_may_grow else min(11, height - _LEAST_TOP)
        prompt = self.prompt(width, most, partial(max, 4 * self.only_the_map))
        top, side = height - len(prompt), 0 if self.only_the_map else min(44, width * 5 // 9)
        board = min(self.board.height_wanted(side) - 1, top - _LEAST_TOP) if side else 0
        board = board if board >= _LEAST_TOP - 1 else top
        left = [*self.board.paint(side, board), *self._log(side, top - board)] if side else []
        return [*beside(left, draw(Region(side, 1, width - side, top))), *prompt]

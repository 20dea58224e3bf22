"""Where the panels of a battle go, for the GM's pane and the players' screen alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.text import Text
from textual.geometry import Region

from app.combat.board import ALWAYS_IN_SIGHT, StatusBoard
from app.combat.log import log_panel
from app.ui.drawing import between, shorten
from app.ui.panels import Block, beside
from app.ui.theme import Palette
from sheets.play.view import BattleView
from sheets.wording import say

WIDE = 118
"""The terminal's width from which the map fits beside the board and a card."""
_LEAST_LOG, _CARD_WIDTH, _USUAL_CARD, _SLIM_BOARD = 3, 34, 12, 26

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
    is_pointing: bool = False
    """The prompt has a cursor on the map, which then gets most of a narrow screen."""
    prompt_is_tall: bool = False
    """It goes beside the board, and not under it."""
    log_comes_first: bool = False
    card_width: int = _CARD_WIDTH

    def _log(self, width: int, height: int) -> Block:
        return log_panel(self.board.view.outcomes, self.board.palette, width, height)

    def _cards_across(self, width: int, height: int) -> Block:
        cards = self.cards[-max(1, width // _CARD_WIDTH) :]
        cuts = [width * n // len(cards) for n in range(len(cards) + 1)]
        return beside(*(card(cuts[n + 1] - cuts[n], height) for n, card in enumerate(cards)))

    def _board_over(self, width: int, height: int, below: PanelPainter, least: int) -> Block:
        """Nothing goes under the board unless ten units still show."""
        wanted = self.board.height_wanted()
        own = min(wanted, max(ALWAYS_IN_SIGHT + 2, height - 2 * least))
        own = own if height - own >= least else height
        return [
            *self.board.paint(width, own),
            *(below(width, height - own) if height > own else ()),
        ]

    def _cards_down(self, width: int, height: int) -> Block:
        cards = self.cards[-2:] if height >= 2 * _USUAL_CARD else self.cards[-1:] or [self._log]
        cuts = [height * n // len(cards) for n in range(len(cards) + 1)]
        return [ln for n, card in enumerate(cards) for ln in card(width, cuts[n + 1] - cuts[n])]

    def _prompt(self, width: int, height: int, top: int) -> tuple[Block, int]:
        """The prompt's panel, and the height of what is above the log.

        That keeps its height while it can, so that the map does not jump with each prompt.
        """
        least = min(self.board.height_wanted(), ALWAYS_IN_SIGHT + 2, height - 6)
        prompt = self.prompt(width, max(height - top, min(14, height - max(5, least))), int)
        left = height - len(prompt)
        return prompt, top if left - top >= _LEAST_LOG else left

    def paint(self, width: int, height: int) -> Block:
        if self.prompt_is_tall:
            side = _SLIM_BOARD if width < WIDE else 56
            prompt = self.prompt(width - side, height, lambda _: height)
            return beside(self._board_over(side, height, self._log, _LEAST_LOG), prompt)
        if self.map and (self.only_the_map or width < WIDE):
            prompt, top = self._prompt(width, height, height - 4)
            side = 0 if self.only_the_map else _SLIM_BOARD if self.is_pointing else width * 23 // 40
            left = self._board_over(side, top, self._log, _LEAST_LOG) if side else []
            return [*beside(left, self.map(Region(side, 1, width - side, top))), *prompt]
        side = min(62, width * 2 // 5) if self.map else 0
        top = height - (10 if height < 30 else 14)
        top = top if self.map else min(top, max(21, self.board.height_wanted()))
        prompt, top = self._prompt(width - side, height, max(5, top))
        below = [*self._log(width - side, height - top - len(prompt)), *prompt]
        if self.map:
            hexes = self.map(Region(side, 1, width - side, top))
            return beside(self._board_over(side, height, self._cards_down, 8), [*hexes, *below])
        cards = min(max(self.card_width, width - 66), width - _SLIM_BOARD) if self.cards else 0
        has_no_log = self.log_comes_first and len(below) == len(prompt)
        right = (self._log if has_no_log else self._cards_across)(cards, top) if cards else []
        return [*beside(self.board.paint(width - cards, top), right), *below]

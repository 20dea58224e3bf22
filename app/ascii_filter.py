"""Swaps borders, blocks and arrows for ASCII, for terminals that draw them two cells wide."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = dict.fromkeys(range(0x2500, 0x2580), "+") | dict.fromkeys(range(0x2580, 0x25A0), "#")
_STAND_INS |= (
    {ord(sign): "-" for sign in "─═╌╴╶"} | {ord("━"): "#"} | {ord(sign): "|" for sign in "│┃║▏▕▊▎"}
)
_STAND_INS |= dict(zip(map(ord, "░▁▃▅►▸▾✓←→↑↓…·×°■□"), "-_.:>>v=<>^v~.xo#-", strict=True))


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_STAND_INS), *rest) for text, *rest in segments]  # type: ignore[arg-type]

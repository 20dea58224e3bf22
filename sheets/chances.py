"""Formatting probabilities as percentages and histograms."""

from collections.abc import Mapping

DIGITS = 12
_BARS = "▁▃▅█"


def percent(chance: float) -> str:
    """A whole percentage, with "<1%" and ">99%" for what would round to 0% or 100%."""
    chance = round(chance, DIGITS)
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def histogram(chances: Mapping[int, float], most_bars: int = 14) -> str:
    """A one-line histogram, with the lowest and highest values at its ends."""
    low, high = min(chances), max(chances)
    if low == high:
        return str(low)
    step = (high - low) // most_bars + 1
    starts = range(low, high + 1, step)
    bars = [sum(chances.get(start + n, 0) for n in range(step)) for start in starts]
    heights = (round((len(_BARS) - 1) * bar / max(bars)) if bar else None for bar in bars)
    return f"{low} {''.join(' ' if height is None else _BARS[height] for height in heights)} {high}"

"""The themes, their colours for hand-painted text, and the filter for ASCII-only terminals."""

from collections.abc import Mapping
from dataclasses import dataclass

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

_COLOURS = (
    *("primary", "secondary", "accent", "warning", "error", "success"),
    *("foreground", "background", "panel"),
)
DARK = Theme(
    name="zoid-dark",
    primary="#5aa9e6",
    secondary="#b48ead",
    accent="#f2b84b",
    warning="#f2b84b",
    error="#f26d6d",
    success="#6cc98a",
    foreground="#dfe5ec",
    background="#12161c",
    surface="#1a2029",
    panel="#28313e",
)
LIGHT = Theme(
    name="zoid-light",
    primary="#1b62a5",
    secondary="#7b3f98",
    accent="#9a5b00",
    warning="#9a5b00",
    error="#b3261e",
    success="#1d7040",
    foreground="#1c2430",
    background="#fafaf7",
    surface="#efefea",
    panel="#dcdfe2",
    dark=False,
)


def offered_themes(themes: Mapping[str, Theme]) -> list[str]:
    """Our themes, then Textual's, except the ANSI ones, whose colours cannot be blended."""
    ours = [DARK.name, LIGHT.name]
    return ours + sorted(name for name in themes if name not in ours and "ansi" not in name)


@dataclass(frozen=True, eq=False)
class Palette:
    """The Rich styles derived from one theme."""

    text: str
    muted: str
    title: str
    key: str
    good: str
    warning: str
    bad: str
    cursor: str
    selected: str
    plate: str
    armor: str
    core: str
    spent: str
    wreck: str
    holed: str
    note: str
    field: str
    border: str
    focus: str
    teams: tuple[str, ...]
    grid: str
    wall: str
    water: str
    woods: str
    rough: str
    washes: tuple[str, str, str]
    """Tints for hexes, from the best to the worst."""
    path: str
    marked: str
    counters: tuple[tuple[str, str], ...]

    def team(self, number: int) -> str:
        return self.teams[number % len(self.teams)]

    def counter(self, team: int, *, lit: bool) -> str:
        return self.counters[team % len(self.counters)][lit]


_PALETTES: dict[str, Palette] = {}


def palette_of(theme: Theme) -> Palette:
    if theme.name not in _PALETTES:
        colours = theme.to_color_system().generate()
        named = {name: Color.parse(colours[name]).hex6 for name in _COLOURS}
        _PALETTES[theme.name] = _mixed(Theme(theme.name, **named))  # type: ignore[arg-type]
    return _PALETTES[theme.name]


def _mixed(theme: Theme) -> Palette:
    ground = Color.parse(str(theme.background))

    def tint(colour: str | None, share: float) -> str:
        return ground.blend(Color.parse(str(colour)), share).hex

    text = str(theme.foreground)
    teams = tuple(map(str, (theme.primary, theme.error, theme.success, theme.secondary)))

    def wash(colour: str | None, share: float) -> str:
        return f"{tint(text, 0.6)} on {tint(colour, share)}"

    return Palette(
        text=text,
        muted=tint(text, 0.62),
        title=f"bold {theme.primary}",
        key=f"bold {theme.accent}",
        good=str(theme.success),
        warning=str(theme.warning),
        bad=f"bold {theme.error}",
        cursor=f"bold {theme.background} on {theme.primary}",
        selected=f"bold on {tint(theme.primary, 0.28)}",
        plate=f"{text} on {theme.panel}",
        armor=f"{text} on {tint(theme.primary, 0.45)}",
        core=f"{text} on {tint(theme.success, 0.42)}",
        spent=f"{text} on {tint(theme.error, 0.2)}",
        wreck=f"bold {text} on {tint(theme.error, 0.5)}",
        holed=f"bold {theme.error}",
        note=Color.parse(str(theme.secondary)).blend(Color.parse(text), 0.35).hex,
        field=f"{text} on {tint(theme.primary, 0.2)}",
        border=tint(text, 0.3),
        focus=str(theme.accent),
        teams=teams,
        grid=tint(text, 0.3),
        wall=wash(text, 0.3),
        water=f"{theme.primary} on {tint(theme.primary, 0.14)}",
        woods=f"{theme.success} on {tint(theme.success, 0.1)}",
        rough=tint(theme.warning, 0.7),
        washes=(wash(theme.success, 0.2), wash(theme.warning, 0.18), wash(theme.error, 0.16)),
        path=f"bold {theme.background} on {theme.accent}",
        marked=f"bold {theme.background} on {theme.accent}",
        counters=tuple(
            (f"bold {text} on {tint(team, 0.5)}", f"bold {theme.background} on {team}")
            for team in teams
        ),
    )


_STAND_INS = dict.fromkeys(range(0x2500, 0x2580), "+") | dict.fromkeys(range(0x2580, 0x25A0), "#")
_STAND_INS |= (
    {ord(sign): "-" for sign in "─═╌╴╶"} | {ord("━"): "#"} | {ord(sign): "|" for sign in "│┃║▏▕▊▎"}
)
_STAND_INS |= {ord(sign): " " for sign in "▀▄"}
_STAND_INS |= dict(zip(map(ord, "░▁▃▅►▸▾✓←→↑↓…·×°■□"), "-_.:>>v=<>^v~.xo#-", strict=True))


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_STAND_INS), *rest) for text, *rest in segments]  # type: ignore[arg-type]

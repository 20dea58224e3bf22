"""The themes, and their colours for text that is drawn by hand."""

from dataclasses import dataclass
from functools import cache

from textual.color import Color
from textual.theme import Theme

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
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}


@dataclass(frozen=True)
class Palette:
    """Rich styles."""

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
    rule: str
    teams: tuple[str, ...]
    grid: str
    wall: str
    water: str
    woods: str
    rough: str
    washes: tuple[str, str, str]
    """Laid over hexes, from the best to the worst."""
    path: str
    marked: str
    counters: tuple[tuple[str, str], ...]
    veiled: bool = False
    """Gauges show a word in place of their numbers."""

    def team(self, number: int) -> str:
        return self.teams[number % len(self.teams)]

    def counter(self, team: int, *, lit: bool) -> str:
        return self.counters[team % len(self.counters)][lit]


@cache
def palette_of(theme_name: str) -> Palette:
    theme = THEMES.get(theme_name, DARK)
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
        rule=tint(text, 0.25),
        teams=teams,
        grid=tint(text, 0.3),
        wall=wash(text, 0.3),
        water=f"{theme.primary} on {tint(theme.primary, 0.14)}",
        woods=f"{theme.success} on {tint(theme.success, 0.1)}",
        rough=tint(theme.warning, 0.7),
        washes=(wash(theme.success, 0.3), wash(theme.warning, 0.25), wash(theme.error, 0.2)),
        path=f"bold {theme.background} on {theme.accent}",
        marked=f"bold {theme.background} on {theme.accent}",
        counters=tuple(
            (f"bold {text} on {tint(team, 0.5)}", f"bold {theme.background} on {team}")
            for team in teams
        ),
    )

"""Remakes docs/pictures/ from the real app: `.venv/bin/python -m docs.pictures [NAME...]`."""

import asyncio
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from rich.cells import cell_len
from rich.style import Style
from textual.strip import Strip
from textual.widgets import Input

from sheets.library import Library
from sheets.wording import LANGUAGES, say
from tests.app.driver import running, until

FOLDER = Path(__file__).parent / "pictures"


@dataclass(frozen=True)
class Picture:
    keys: str
    """Pressed on a first run, separated by spaces."""
    shows: str
    """Words on the English screen. They catch keys or dice that have come to lead elsewhere."""
    size: tuple[int, int] = (100, 30)
    seed: int = 1
    languages: Sequence[str] = ("en",)
    """Both for the READMEs and the GM's guide, which have Japanese twins."""


TO_HAYATE = "down " * 12
NO_MAP = "f h m 1 enter"
# The ready battle without its map: initiative, 3 hexes for each unit, and on to the attacks.
TO_THE_ATTACKS = f"{NO_MAP} enter enter " + "3 enter " * 4 + "enter"

PICTURES = {
    "combat": Picture(
        f"{TO_THE_ATTACKS} a enter a enter a", "HIT!", (132, 34), seed=4, languages=LANGUAGES
    ),
    "actions": Picture(f"{TO_THE_ATTACKS} space", "Melee attack", languages=LANGUAGES),
    "grid": Picture(
        f"{NO_MAP} enter enter 3 enter 4 right right",
        "With no check",
        (80, 24),
        languages=LANGUAGES,
    ),
    "infinity": Picture(
        "3 N tab 1 enter right right right enter ctrl+f enter enter enter", "Face to Face", (90, 24)
    ),
    "rules": Picture("5 c right right enter t a i l enter", "yours", (80, 24)),
    "map": Picture("f a enter down s", "to hit", (150, 36), seed=4, languages=LANGUAGES),
    "moving": Picture("f down m up up right right right", "facing", (80, 24)),
    "odds": Picture("f w a tab", "to hit", (80, 24)),
    "sheets": Picture("", "Starters", languages=LANGUAGES),
    "campaign": Picture("1 down down enter", "Easy for", (100, 24), languages=LANGUAGES),
    "sheet": Picture(
        f"{TO_HAYATE} enter d 1 2 enter down down enter 3 enter",
        "Cannon: needs",
        (120, 36),
        languages=LANGUAGES,
    ),
    "workshop": Picture(f"{TO_HAYATE} w b e c m enter", "Buy ECM", (120, 30), languages=LANGUAGES),
    "editor": Picture("e", "Mobility", languages=LANGUAGES),
}

CELL_WIDTH, CELL_HEIGHT, BASELINE, MARGIN = 9, 19, 14, 8
FONTS = (
    "Menlo, Consolas, 'DejaVu Sans Mono', 'Hiragino Sans', 'BIZ UDGothic', "
    "'Noto Sans Mono CJK JP', monospace"
)


def _colours(style: Style) -> tuple[str, str]:
    ink = style.color.get_truecolor().hex if style.color else "#ffffff"
    paper = style.bgcolor.get_truecolor().hex if style.bgcolor else "#000000"
    return (paper, ink) if style.reverse else (ink, paper)


def _letters(text: str, left: int) -> Iterator[str]:
    """Each is centred on its own cells, so that columns line up in whatever font a reader has."""
    for letter in text:
        width = cell_len(letter) * CELL_WIDTH
        if not letter.isspace():
            yield f'<text x="{left + width / 2:g}">{escape(letter)}</text>'
        left += width


def svg(lines: Sequence[Strip], ground: str, language: str) -> str:
    """Textual's own export fetches a web font, and misplaces double-width text."""
    papers, inks = [], []
    for row, line in enumerate(lines):
        left, top = MARGIN, MARGIN + row * CELL_HEIGHT
        for segment in line.simplify():
            style, width = segment.style or Style(), segment.cell_length * CELL_WIDTH
            ink, paper = _colours(style)
            if paper != ground:
                box = f'x="{left}" y="{top}" width="{width}" height="{CELL_HEIGHT}"'
                papers.append(f'<rect {box} fill="{paper}"/>')
            if letters := "".join(_letters(segment.text, left)):
                look = f'fill="{ink}"' + ' font-weight="bold"' * bool(style.bold)
                look += ' text-decoration="line-through"' * bool(style.strike)
                inks.append(f'<g transform="translate(0 {top + BASELINE})" {look}>{letters}</g>')
            left += width
    width = lines[0].cell_length * CELL_WIDTH + 2 * MARGIN
    height = len(lines) * CELL_HEIGHT + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" xml:lang="{language}" '
            f'width="{width}" height="{height}" viewBox="0 0 {width} {height}">',
            f'<rect width="{width}" height="{height}" rx="{MARGIN}" fill="{ground}"/>',
            '<g shape-rendering="crispEdges">',
            *papers,
            f'</g><g font-family="{FONTS}" font-size="15" text-anchor="middle">',
            *inks,
            "</g></svg>\n",
        ]
    )


async def take(name: str, language: str, library: Library) -> str:
    picture = PICTURES[name]
    async with running(library, picture.size, language, Random(picture.seed)) as driver:
        for key in picture.keys.split():
            await driver.press(key)
        await driver.wait_for_odds()
        await until(driver, lambda: say("encounter.trying") not in driver.text)
        for field in driver.screen.query(Input):
            field.cursor_blink = False
        await driver.pilot.pause()
        if language == "en" and picture.shows not in driver.text:
            raise LookupError("\n".join([f"{name} does not show {picture.shows}:", *driver.lines]))
        ground = str(driver.app.current_theme.background).lower()
        return svg(driver.screen._compositor.render_strips(), ground, language)


def main(names: Sequence[str]) -> None:
    if unknown := [name for name in names if name not in PICTURES]:
        sys.exit(f"No picture is called {unknown[0]}. There are: {', '.join(PICTURES)}.")
    os.environ.pop("NO_COLOR", None)
    FOLDER.mkdir(exist_ok=True)
    for name in names or PICTURES:
        for language in PICTURES[name].languages:
            with TemporaryDirectory() as folder:
                library = Library(Path(folder) / "zoidsheet.db")
                drawn = asyncio.run(take(name, language, library))
                library.close()
            path = FOLDER / f"{name}-{language}.svg"
            path.write_text(drawn, encoding="utf-8")
            print(path)


if __name__ == "__main__":
    main(sys.argv[1:])

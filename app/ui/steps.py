"""The way through making a character, for a banner."""

from rich.text import Text

from app.ui.theme import Palette
from sheets.wording import say


def steps(now: str, palette: Palette) -> Text:
    names = enumerate(("pilot", "zoid", "workshop", "sheet"), 1)
    return Text(" ") + Text(" ▸ ", palette.muted).join(
        Text(f"[{n} {say(f'step.{name}')}]", palette.title)
        if name == now
        else Text(say(f"step.{name}"), palette.muted)
        for n, name in names
    )

"""A picture in the terminal, two pixels to a cell."""

from functools import lru_cache

from rich.color import Color
from rich.style import Style
from rich.text import Text

from sheets.files.pictures import image_of


@lru_cache(maxsize=16)
def thumbnail(picture: str, width: int, height: int) -> tuple[Text, ...]:
    """It keeps its shape within these cells. What is transparent is left blank."""
    image = image_of(picture)
    image.thumbnail((max(1, width), 2 * max(1, height)))
    pixels = image.tobytes()

    def colour(x: int, y: int) -> Color | None:
        at = 4 * (y * image.width + x)
        red, green, blue, alpha = pixels[at : at + 4] or bytes(4)
        return Color.from_rgb(red, green, blue) if alpha > 127 else None

    def cell(upper: Color | None, lower: Color | None) -> tuple[str, Style]:
        if upper is None:
            return ("▄" if lower else " "), Style(color=lower)
        return "▀", Style(color=upper, bgcolor=lower)

    return tuple(
        Text.assemble(*(cell(colour(x, y), colour(x, y + 1)) for x in range(image.width)))
        for y in range(0, image.height, 2)
    )

"""Remakes the picture of a printed sheet: `python docs/print_picture.py`."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pdfplumber

from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Condition, PartDamage, WeaponWear, Zoid
from sheets.exports.formats import FORMATS
from sheets.exports.pages import Page
from sheets.files.starters import find_starter


def main() -> None:
    zoid, pilot = find_starter("Shield Liger"), find_starter("Ace")
    assert isinstance(zoid, Zoid) and isinstance(pilot, Pilot)
    _, body, foreleg, *_ = zoid.parts
    condition = Condition(
        {body.id: PartDamage(armor_lost=7, core_lost=4), foreleg.id: PartDamage(wrecked=True)},
        {zoid.weapons[-1].id: WeaponWear(rounds_spent=3)},
    )
    content = FORMATS["pdf"].content([Page(replace(zoid, condition=condition), pilot, True)])
    with pdfplumber.open(BytesIO(content)) as pdf:
        picture = pdf.pages[0].to_image(resolution=120, antialias=True)
        picture.save(Path(__file__).parent / "pictures" / "sheet.png")


if __name__ == "__main__":
    main()

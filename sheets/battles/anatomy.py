"""The position and wear of each part in a zoid's damage diagram, on screen and in print."""

from rules.zoids.state import Unit
from rules.zoids.zoid import Part, PartKind, Side, Zoid

SPINE = (PartKind.HEAD, PartKind.BODY, PartKind.TAIL)
WEAR_WORDS = ("intact", "scratched", "holed", "wrecked")
_TOP_TO_BOTTOM = (*SPINE[:2], PartKind.WING, PartKind.ARM, PartKind.LEG, PartKind.TAIL)


def spine_order(kind: str) -> int:
    return _TOP_TO_BOTTOM.index(PartKind(kind))


def part_columns(zoid: Zoid) -> tuple[list[Part], list[Part], list[Part]]:
    """The parts in three columns: left, centre and right. A part with no side is in the centre."""
    left, spine, right = (
        [part for part in zoid.parts if part.side is side] for side in (Side.LEFT, None, Side.RIGHT)
    )
    return left, sorted(spine, key=lambda part: spine_order(part.kind)), right


def wear_word(unit: Unit, part: Part) -> str:
    harms = (True, unit.armor(part) < part.armor, unit.core(part) < part.core, unit.wrecked(part))
    return [word for word, suffered in zip(WEAR_WORDS, harms, strict=True) if suffered][-1]

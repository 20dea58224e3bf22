"""Where a zoid's parts go in a picture of it, on the screen and on paper alike."""

from rules.zoids.zoid import Part, PartKind, Side, Zoid

SPINE = (PartKind.HEAD, PartKind.BODY, PartKind.TAIL)


def part_columns(zoid: Zoid) -> tuple[list[Part], list[Part], list[Part]]:
    """The parts in three columns: left, centre and right. A sideless limb joins the shorter."""
    parts = zoid.parts
    left, right = ([part for part in parts if part.side is side] for side in Side)
    spine = [part for kind in SPINE for part in parts if part.kind is kind and not part.side]
    for part in parts:
        if not part.side and part.kind not in SPINE:
            min(left, right, key=len).append(part)
    return left, spine, right

"""One awkward, damaged zoid and its pilot, for every export format."""

from dataclasses import replace

from rules.zoids.pilot import Pilot, PilotCondition
from sheets.exports.pages import Page
from sheets.files.sheet_reader import read_sheets

HOSTILE = ("=SUM(1)", "<script>alert(1)</script>", "#panic()", "a|b", "{x}", "../x", "@x", "+1")
"""Text that means something to one format or another."""

(AWKWARD,), _ = read_sheets(
    {
        "kind": "zoid",
        "name": "[/] *Liger* <b> ゼロ",
        "attack": 8,
        "mobility": 6,
        "notes": "# not a heading\n- not a list\n1. nor this\n[link](x)",
        "extra": {"paint|job": "red\nwhite", "kills": [1, 2]},
        "parts": [
            {"name": "胴体|改", "kind": "body", "armor": 8, "core": 18},
            {"name": "[bold]Tail", "kind": "tail", "armor": 5, "core": 7},
        ],
        "weapons": [
            {"name": "Gun_1", "range": 9, "ammo": 12, "accuracy": 1},
            {"name": "Blade", "part": "[bold]Tail"},
            {"name": "長" * 60},
        ],
        "condition": {
            "parts": {
                "胴体|改": {"armor_lost": 8, "core_lost": 4},
                "[bold]Tail": {"wrecked": True},
            },
            "weapons": {"Gun_1": {"rounds_spent": 5}, "長" * 60: {"destroyed": True}},
            "losses": {"mobility": 1},
        },
    }
)
MINA = Pilot("Mina", piloting=9, spirit=8, condition=PilotCondition(spirit_spent=3))

PAGE = Page(
    replace(AWKWARD, id="liger", pilot="=SUM(1)", pilot_id="mina"),
    replace(MINA, id="mina", name="=SUM(1)", skills={"{x}": 8, "-1": 9}, gear=HOSTILE),
    with_pilot=True,
)
"""What the golden tests export."""

"""A rule set quite unlike the default, and a zoid for it."""

ROWS = {str(total): ["fin", "tail"] for total in range(2, 13)}
RULES = {
    "kind": "rules",
    "name": "Deep sea",
    "armor_wear": "none",
    "kinds": {"fin": "leg"},
    "aim": {"fin": -1},
    "location": ROWS | {"7": ["critical"], "8": ["text:The cockpit floods, [/]"]},
    "critical": ROWS | {"2": ["part:Head", "weapon"]},
    "core_damage": {"fin": {"1": {"top_speed": 3, "text": "It lists"}}},
    "variants": [
        {"side": "rear", "location": {roll: ["part:Tail"] for roll in ROWS}},
        {"plan": "fish", "side": "rear", "location": {roll: ["body"] for roll in ROWS}},
    ],
}
SHARK = {
    "kind": "zoid",
    "name": "Shark",
    "plan": "fish",
    "parts": [
        {"name": "Head"},
        {"name": "Body"},
        {"name": "Left fin", "kind": "fin", "side": "left"},
        {"name": "Right fin", "kind": "Fin", "side": "right"},
    ],
}

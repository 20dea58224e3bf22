"""The zoid editor."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from rich.text import Text
from textual import on
from textual.widget import Widget
from textual.widgets import Button, Static

from app.drawing import fit, shorten
from app.editors.editor import Editor, heading, number_grid
from app.editors.lines import (
    Cell,
    FieldLine,
    FieldRows,
    Raw,
    choice,
    entry,
    passage,
    remove_button,
    ticks,
)
from app.widgets.choosers import Cycler
from app.widgets.dialogs import Offer, Picker
from rules.terms import total
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import (
    BODY_PLANS,
    COMBAT_VALUES,
    RATINGS,
    Condition,
    Part,
    PartKind,
    Side,
    Size,
    Tag,
    Trait,
    Weapon,
    WeaponKind,
    Zoid,
    fitted,
)
from sheets.battles.narration import working
from sheets.exports.record import derived_targets, seated
from sheets.exports.rule_tables import worded
from sheets.files.reading import Reader
from sheets.files.writing import plain
from sheets.files.zoid_checks import OwnKinds
from sheets.kinds import Sheet
from sheets.starters import is_starter
from sheets.store.codec import adapter
from sheets.store.sheet_store import new_id
from sheets.wording import say

_PART_COLUMNS = {"name": 22, "kind": 9, "side": 9, "armor": 7, "core": 10}
_WEAPON_LABELS = (8, 9, 6, 12)


def _part_lines(raw: Raw, own_kinds: OwnKinds) -> list[FieldLine]:
    widths = _PART_COLUMNS
    kinds = [(str(kind), worded("part_kind", kind)) for kind in (*PartKind, *own_kinds)]
    return [
        FieldLine(
            entry(raw, "name", widths["name"], 0),
            Cell("kind", Cycler(kinds, raw["kind"], widths["kind"]), 0),
            choice(raw, "side", "side", ("", *Side), widths["side"], 0),
            entry(raw, "armor", widths["armor"], 0),
            entry(raw, "core", widths["core"], 0),
            after=[remove_button()],
        )
    ]


class ZoidEditor(Editor):
    """Weapons refer to their parts by id here, so that renaming a part keeps them on it."""

    sheet: Zoid
    _pilot: Pilot | None = None

    def raw_of(self, sheet: Sheet) -> dict[str, Any]:
        raw = super().raw_of(sheet)
        ids = {part["name"]: part["id"] for part in raw["parts"]}
        return {
            **raw,
            # While editing, `kind` holds a custom kind; `own_kinds` maps it to a standard one.
            "own_kinds": {p["own_kind"]: p["kind"] for p in raw["parts"] if p["own_kind"]},
            "parts": [
                {**p, "kind": p["own_kind"] or p["kind"], "own_kind": ""} for p in raw["parts"]
            ],
            "weapons": [{**weapon, "part": ids[weapon["part"]]} for weapon in raw["weapons"]],
        }

    def form(self) -> Iterator[Widget]:
        raw = self.raw
        self._pilot = self.library.usual_pilot(
            Zoid("", pilot=raw["pilot"], pilot_id=raw["pilot_id"])
        )
        self._own_kinds = {**self.library.rules.own_kinds(), **raw.get("own_kinds", {})}
        plans = dict.fromkeys(
            [
                "",
                *BODY_PLANS,
                raw.get("plan", ""),
                *(v.plan for rules in self.library.rules.playable() for v in rules.variants),
            ]
        )
        plan = Cycler(
            [(p, worded("plan", p) or say("ui.plan_by_parts")) for p in plans],
            raw.get("plan", ""),
            22,
        )
        label = Static(say("field.pilot"), classes="label")
        yield FieldLine(
            entry(raw, "name", "1fr"),
            after=[label, Button(self._pilot_label(), id="pilot", compact=True)],
        )
        yield FieldLine(choice(raw, "size", "size", Size), ticks(raw, "traits", "trait", Trait))
        yield heading("record.ratings")
        yield from number_grid(raw, RATINGS)
        yield heading("record.combat_values")
        yield from number_grid(raw, COMBAT_VALUES)
        yield heading("field.parts")
        columns = (fit(say(f"field.{key}"), width) for key, width in _PART_COLUMNS.items())
        yield Static(Text("  ").join(columns), classes="muted")
        yield FieldRows(
            "parts",
            raw["parts"],
            partial(_part_lines, own_kinds=self._own_kinds),
            lambda: plain(Part("", PartKind.LEG, id=new_id())),
        )
        yield FieldLine(Cell("plan", plan))
        yield heading("field.weapons")
        yield Static(say("ui.weapons_hint"), classes="muted")
        yield FieldRows("weapons", raw["weapons"], self._weapon_lines, self._blank_weapon)
        yield heading("field.notes")
        yield FieldLine(passage(raw, "notes"))

    def _mounts(self, mount: str) -> list[tuple[str, str]]:
        """A weapon whose part was removed shows an error until it is given another part."""
        options = [(part["id"], part["name"]) for part in self.raw["parts"]]
        return options if mount in dict(options) else [(mount, "?"), *options]

    def _blank_weapon(self) -> Raw:
        bodies = (part["id"] for part in self.raw["parts"] if part["kind"] == PartKind.BODY)
        weapon: Raw = plain(Weapon("", part=next(bodies, "?"), id=new_id()))
        return weapon

    def _weapon_lines(self, raw: Raw) -> list[FieldLine]:
        mount = Cell("part", Cycler(self._mounts(raw["part"]), raw["part"], 15))

        def numbers(*keys: str) -> list[Cell]:
            return [
                entry(raw, key, 5, width) for key, width in zip(keys, _WEAPON_LABELS, strict=False)
            ]

        return [
            FieldLine(
                entry(raw, "name", "1fr", _WEAPON_LABELS[0]),
                choice(raw, "kind", "weapon_kind", WeaponKind, 8, 0),
                mount,
                after=[remove_button()],
            ),
            FieldLine(*numbers("accuracy", "power", "weight", "cost")),
            FieldLine(*numbers("range", "min_range", "ammo")),
            FieldLine(ticks(raw, "arcs", None, range(1, 7), _WEAPON_LABELS[0])),
            FieldLine(ticks(raw, "tags", "tag", Tag, _WEAPON_LABELS[0])),
        ]

    def read(self, reader: Reader, raw: Raw) -> Any:
        ids = {part["id"] for part in raw["parts"]}
        weapons = []
        for number, weapon in enumerate(raw["weapons"]):
            if weapon["part"] not in ids:
                reader.fail(("weapons", number, "part"), "required")
            weapons.append({**weapon, "part": weapon["part"] if weapon["part"] in ids else ""})
        parts = [
            {**p, "kind": self._own_kinds[p["kind"]], "own_kind": p["kind"]}
            if p["kind"] in self._own_kinds
            else p
            for p in raw["parts"]
        ]
        design = {key: value for key, value in raw.items() if key not in ("own_kinds", "condition")}
        zoid = super().read(reader, {**design, "parts": parts, "weapons": weapons})
        return replace(
            zoid, condition=fitted(adapter(Condition).validate_python(raw["condition"]), zoid)
        )

    def check(self) -> None:
        super().check()
        for row in self.lists["weapons"].rows:
            mount = row.lines[0].cells[-1].control
            assert isinstance(mount, Cycler)
            if (mounts := self._mounts(mount.value)) != mount.options:
                mount.offer(mounts, mount.value)

    def derived(self) -> list[tuple[str, str]]:
        unit = seated(replace(self.sheet, condition=Condition()), self._pilot)
        targets = [
            (say(f"derived.{name}"), f"{total(terms)} = {working(terms)}")
            for name, terms in derived_targets(unit).items()
        ]
        return targets if self._pilot else [*targets, ("", say("ui.assumed_pilot"))]

    def _pilot_label(self) -> Text:
        return Text(shorten(self.raw["pilot"], 22) or say("word.none"))

    @on(Button.Pressed, "#pilot")
    def _pick_pilot(self) -> None:
        def pilots(query: str) -> list[Offer[str]]:
            found = self.library.search(query, Pilot.kind, 100)
            offers = [
                Offer(p.id, p.name, say("ui.starter") if is_starter(p.id) else "") for p in found
            ]
            return offers if query else [*offers, Offer("", say("word.none"))]

        def take(pilot_id: str | None) -> None:
            if pilot_id is None:
                return
            pilot = self.library.get(pilot_id)
            self._pilot = pilot if isinstance(pilot, Pilot) else None
            self.raw = {**self.raw, "pilot": pilot.name if pilot else "", "pilot_id": pilot_id}
            self.query_one("#pilot", Button).label = self._pilot_label()
            self.check()
            self._keep_quietly()

        self.app.push_screen(Picker(say("field.pilot"), pilots), take)

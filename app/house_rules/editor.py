"""The editor of one rule set. Every change is stored at once, also while it is incomplete."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from rich.text import Text

from app.house_rules.outline import Outline, OutlineEntry, Raw, ask_counts_as, value_at
from app.ui.commands import REMOVE, Command
from app.ui.drawing import between, clickable, fit, window, wrap
from app.ui.panels import Block, panel, scroll_marker
from app.ui.prompts.screen import PromptScreen
from rules.zoids.zoid import BODY_PLANS, PartKind, Quarter
from sheets.files.reading import Reader
from sheets.files.rule_sets import TABLES, TWO_DICE, default_rules, read_house_rules
from sheets.files.writing import plain
from sheets.forms import Asker, Item
from sheets.problems import Place, Problem, UserError
from sheets.record.rule_tables import worded
from sheets.store.documents import Document
from sheets.wording import say

MISSING = "row_missing"


def _changed(raw: Raw, place: Place, value: Any) -> Raw:
    """A copy of `raw` with `value` at `place`. None deletes that entry."""
    changed = deepcopy(raw)
    holder = value_at(changed, place[:-1])
    if value is None:
        del holder[place[-1]]
    else:
        holder[place[-1]] = value
    return changed


def _read(raw: Raw) -> tuple[Any, list[Problem]]:
    reader = Reader()
    return read_house_rules(reader, raw, ()), reader.problems


class RulesEditor(PromptScreen):
    INTRO = "intro.rules"

    def commands(self) -> Sequence[Command]:
        return (
            Command("enter", "change", self.action_change),
            Command("t", "add_table", self.action_add_table),
            Command("k", "add_kind", self.action_add_kind),
            Command("c", "clear_table", self.action_clear_table),
            Command(REMOVE, "reset", self.action_reset),
            Command("n", "rename", self.action_rename),
            Command("pagedown,right", "next_table", self.action_next_table, in_bar=False),
            Command("pageup,left", "previous_table", self.action_previous_table, in_bar=False),
            Command("escape", "back", self.action_back),
        )

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.cursor = 1
        self._take(document)

    def _take(self, document: Document) -> None:
        self.document = document
        self.raw: Raw = {**plain(default_rules()), **document.data}
        self.problems = _read(self.raw)[1]
        self.rows = list(Outline(self.raw).rows())
        self.cursor = min(self.cursor, len(self.rows) - 1)

    def reword(self) -> None:
        super().reword()
        self._take(self.document)

    def paint_banner(self, width: int) -> Text:
        title = Text.assemble(
            (f" {say('kind.rules').capitalize()}  ", self.palette.title), self.document.name
        )
        if self.problems:
            state = Text(f"{say('rules.incomplete', count=len(self.problems))} ", self.palette.bad)
        else:
            state = Text(f"{say('rules.complete')} ", self.palette.good)
        return between(title, state, width)

    def _line(self, number: int, width: int) -> Text:
        row, palette, here = self.rows[number], self.palette, number == self.cursor
        if row.heading:
            return Text(row.label, palette.title)
        wrong = next((p for p in self.problems if p.place == row.place), None)
        whose = Text(
            say(f"whose.{row.whose}"), palette.good if row.whose == "yours" else palette.muted
        )
        value = Text(f"! {wrong.message}", palette.bad) if wrong else Text(row.value)
        left = Text.assemble("> " if here else "  ", fit(row.label, 29), " ", value)
        line = between(left, Text.assemble(" ", whose), width)
        return clickable(fit(line, width, palette.selected if here else ""), f"row:{number}")

    def paint_body(self, width: int, height: int) -> Block:
        prompt, palette = self.prompt_panel(width, min(10, height - 5)), self.palette
        height -= len(prompt)
        shown = window(len(self.rows), self.cursor, height - 2)
        lines = [self._line(number, min(width - 4, 110)) for number in range(len(self.rows))[shown]]
        marker = scroll_marker(shown, len(self.rows), palette)
        return [*panel(self._table_title(), lines, width, height, palette, footer=marker), *prompt]

    def idle_lines(self, width: int) -> list[Text]:
        row = self.rows[self.cursor]
        empty = any(p.place == row.place and p.code == MISSING for p in self.problems)
        about = say("rules.fill_in" if empty else f"whose.{row.whose}_means")
        return wrap(Text(about, self.palette.muted), width)

    def _table_title(self) -> str:
        """The heading above the cursor, which may have scrolled out of view."""
        return next(row.label for row in self.rows[self.cursor :: -1] if row.heading)

    def _row_title(self) -> str:
        row = self.rows[self.cursor]
        in_a_table = row.place and isinstance(row.place[-1], int)
        return f"{self._table_title()} {row.label}" if in_a_table else row.label

    def clicked_on(self, kind: str, what: str) -> None:
        if kind == "row" and self.prompt is None:
            if self.cursor == int(what):
                self.action_change()
            self.cursor = int(what)

    def step_selection(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.rows)
        if self.rows[self.cursor].heading:
            self.step_selection(step)

    def _go_to(self, starts: list[int]) -> None:
        self.cursor = starts[0] + 1 if starts else self.cursor

    def action_next_table(self) -> None:
        self._go_to([n for n, row in enumerate(self.rows) if row.heading and n > self.cursor])

    def action_previous_table(self) -> None:
        self._go_to([n for n, row in enumerate(self.rows[: self.cursor - 1]) if row.heading][::-1])

    def _new_fault(self, raw: Raw) -> str:
        """The message of the first problem that `raw` would add. An empty row is not one."""
        faults = (p for p in _read(raw)[1] if p.code != MISSING and p not in self.problems)
        return next((fault.message for fault in faults), "")

    def _store(self, raw: Raw) -> None:
        if fault := self._new_fault(raw):
            raise UserError("rules_fault", cause=fault)
        data = plain(_read(raw)[0])
        self._take(
            self.library.documents.save(replace(self.document, name=data["name"], data=data))
        )

    def action_change(self) -> None:
        row: OutlineEntry = self.rows[self.cursor]
        if (ask_value := row.ask) is None:
            self.tell(say("whose.book_means"))
            return

        def store(value: Any) -> None:
            self._store(_changed(self.raw, row.place, value))
            self.step_selection(1)
            if any(problem.place == self.rows[self.cursor].place for problem in self.problems):
                self.action_change()

        self.ask(self._row_title(), ask_value, store)

    def action_rename(self) -> None:
        name = self.document.name
        self.ask(
            say("command.rename"),
            lambda ask: ask.text("name", name),
            lambda new: self._store({**self.raw, "name": new}),
        )

    def action_add_kind(self) -> None:
        def build(ask: Asker) -> tuple[str, str]:
            return ask.text("name"), ask_counts_as(ask)

        def add(kind: tuple[str, str]) -> None:
            self._store(_changed(self.raw, ("kinds", kind[0]), kind[1]))
            self._show(("kinds", kind[0]))

        self.ask(say("about.add_kind"), build, add)

    def _show(self, place: Place) -> None:
        inside = (
            n for n, r in enumerate(self.rows) if r.place[: len(place)] == place and not r.heading
        )
        self.cursor = next(inside, self.cursor)

    def _ask_table(self, ask: Asker) -> tuple[Place, Raw]:
        tables: list[Item[Place]] = [Item((name,), say(f"table.{name}")) for name in TABLES]
        tables += [
            Item(("core_damage", kind), say("table.core_damage", kind=worded("part_kind", kind)))
            for kind in (*map(str, PartKind), *self.raw["kinds"])
        ]
        table = ask.pick("table", tables)
        plans = [Item(plan, say(f"plan.{plan}")) for plan in BODY_PLANS]
        plan = ask.pick(
            "for_plan", [Item("", say("rules.any")), *plans, Item("?", say("rules.other"))]
        )
        plan = ask.text("plan") if plan == "?" else plan
        sides = [Item(side.value, say(f"quarter.{side}")) for side in Quarter]
        side = ask.pick("struck_side", [Item("", say("rules.any")), *sides])
        return table, {"plan": plan, **({"side": side} if side else {})}

    def action_add_table(self) -> None:
        def add(wanted: tuple[Place, Raw]) -> None:
            table, variant = wanted
            raw, place = deepcopy(self.raw), tuple[str | int, ...]()
            if any(variant.values()):
                known = [(v["plan"], v.get("side")) for v in raw["variants"]]
                if (key := (variant["plan"], variant.get("side"))) not in known:
                    raw["variants"].append({**variant, "core_damage": {}})
                place = ("variants", [*known, key].index(key))
            if not value_at(raw, (*place, *table)):
                counted = (*table[:-1], raw["kinds"].get(table[-1], table[-1]))
                start = value_at(raw, table) or value_at(raw, counted) or {}
                self._store(_changed(raw, (*place, *table), deepcopy(start)))
            self._show((*place, *table))

        self.ask(say("about.add_table"), self._ask_table, add)

    def action_clear_table(self) -> None:
        """Empty the table under the cursor, so that it can be typed in from the book."""
        table = self.rows[self.cursor].place[:-1]
        if not table or table[-1] not in TABLES:
            self.tell(say("rules.not_in_a_table"), error=True)
            return

        def clear(sure: bool) -> None:
            if sure:
                self._store(_changed(self.raw, table, {roll: [] for roll in TWO_DICE}))
                self._show(table)
                self.action_change()

        self.ask(say("about.clear_table"), lambda ask: ask.yes("sure", True), clear)

    def action_reset(self) -> None:
        """Reset the row to its default, or remove it if the house rules added it."""
        place = self.rows[self.cursor].place
        default = plain(default_rules())
        added = place[:1] == ("core_damage",) and place[1] not in default["core_damage"]
        title = say("rules.reset_row", row=self._row_title())
        if added or place[:1] == ("variants",):
            place, title = place[:-1], say("rules.remove_table", table=self._table_title())
        elif place[:1] == ("kinds",):
            title = say("rules.remove_kind", kind=place[1])
        if not place or (value_at(self.raw, place) is None and place[0] != "core_damage"):
            return
        usual = None if place[0] == "variants" else value_at(default, place)
        raw = _changed(
            self.raw,
            place,
            {} if usual is None and len(place) == 3 and place[0] == "core_damage" else usual,
        )
        raw["variants"] = [v for v in raw["variants"] if any(map(v.get, (*TABLES, "core_damage")))]

        def reset(sure: bool) -> None:
            if sure:
                self._store(raw)
                self.step_selection(-1)
                self.step_selection(1)

        self.ask(title, lambda ask: ask.yes("sure", True), reset)

    def action_back(self) -> None:
        self.dismiss()

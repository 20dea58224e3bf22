"""The sheet view: its keys, its cursor and its prompts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text

from app.combat.log import outcome_lines
from app.editor.opening import edit_sheet
from app.sheet.history import history
from app.sheet.layout import Arranged, SheetPanel, arrange, sheet_panels
from app.sheet.pieces import boxes
from app.sheet.prompts import ask_number, ask_roll
from app.transfer.export import export_sheets
from app.ui.commands import Command, KeyHint
from app.ui.drawing import clickable, wrap
from app.ui.panels import Block
from app.ui.prompts.base import Key
from app.ui.prompts.menu import Menu, MenuEntry
from app.ui.prompts.review import Review
from app.ui.prompts.screen import PromptScreen
from app.ui.screen import BaseScreen
from app.ui.spots import ARROWS, neighbour
from app.ui.widgets.dialogs import Viewer
from app.upkeep import open_upkeep
from app.workshop.screen import open_workshop
from rules.zoids.pilot import Pilot
from sheets.exports.pages import Page
from sheets.exports.terminal import RecordView
from sheets.forms import Asker
from sheets.play.live.forms import FORMS
from sheets.play.live.marks import marking, wrecking
from sheets.play.live.sheet import LiveSheet, SheetChange
from sheets.play.live.view import Spot
from sheets.play.view import Outcome
from sheets.problems import UserError
from sheets.record.sheet import record_of
from sheets.store.sheet_store import Stored
from sheets.text import whole_number
from sheets.wording import language, say

_SECONDS_BETWEEN_REFRESHES = 2
_LEAST_SHEET = 7
_PARTS = ("armor", "core")


def open_sheet(screen: BaseScreen, sheet_id: str, closed: Callable[[str | None], None]) -> None:
    live = LiveSheet(screen.library, sheet_id, screen.shell.random)
    screen.app.push_screen(SheetScreen(live), closed)


class SheetScreen(PromptScreen):
    """Dismisses with the sheet's id, which is a new one if a starter was marked."""

    INTRO = "intro.sheet"
    WHEEL_STEPS = True

    def commands(self) -> Sequence[Command]:
        hidden = partial(Command, in_bar=False)
        return (
            Command("enter", "use", self.action_use),
            Command("minus", "mark_less", partial(self.action_mark_by, -1)),
            hidden("plus,=", "mark_more", partial(self.action_mark_by, 1)),
            Command("d", "take_hit", self.action_take_hit),
            Command("c,C", "roll_skill", partial(self.open_form, "check")),
            Command("u,ctrl+z", "undo", self.action_undo),
            Command("e", "edit", self.action_edit),
            Command("escape", "back", self.action_back),
            Command("n", "new_turn", partial(self.action_mark, "hexes:", 0)),
            Command("W", "workshop", self.action_workshop),
            Command("L", "ledger", self.action_ledger),
            Command("x", "export", self.action_export),
            Command("v", "whole_sheet", self.action_view),
            Command("r,ctrl+y", "redo", self.action_redo),
            Command("p", "pilots_sheet", self.action_pilot),
            Command("l", "all_rolls", self.action_rolls),
            hidden("w", "wreck", self.action_wreck),
            hidden("s", "reroll", self.action_reroll),
            hidden("k", "dice", self.action_dice),
            hidden("D", "core_damage", partial(self.open_form, "core_damage")),
            hidden("R", "repair", self.action_repair),
            hidden("h", "history", lambda: history(self, self._stored(), self.refresh_sheet)),
        )

    def __init__(self, live: LiveSheet) -> None:
        super().__init__()
        self.live = live
        self.cursor: str | None = next((weapon.key for weapon in live.view.weapons), None)
        self._arranged, self._rolls_room = Arranged([], {}, []), (0, 0)

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_REFRESHES, self._refresh_when_idle)

    def on_screen_resume(self) -> None:
        self._refresh_when_idle()

    def _refresh_when_idle(self) -> None:
        if self.is_active and self.prompt is None:
            self.refresh_sheet()

    def refresh_sheet(self) -> None:
        label = self.spot and self.spot.label
        with self.reporting():
            self.live.refresh()
        if self.spot is None or self.spot.label != label:
            # The parts or weapons were reordered, so find the cursor's spot again by its label.
            same = (key for key, spot in self.live.view.spots.items() if spot.label == label)
            self.cursor = next(same, self.cursor)
        self.repaint()

    def reopener(self) -> Callable[[BaseScreen], None]:
        return lambda first: open_sheet(first, self.live.sheet.id, lambda _: None)

    @property
    def spot(self) -> Spot | None:
        return self.live.view.spots.get(self.cursor or "")

    def paint_banner(self, width: int) -> Text:
        view, palette = self.live.view, self.palette
        return Text.assemble((f" {view.title}  ", palette.title), view.subtitle)

    def _roll_lines(self, width: int, height: int) -> list[Text]:
        """The recent results, latest first. Older ones are shown only if they fit whole."""
        lines, self._rolls_room = list[Text](), (width, height)
        for entry in self.live.notes.rolls:
            told, rolls = outcome_lines(entry[language()], width - 1, self.palette)
            if lines and len(lines) + len(told) > height:
                break
            lines += [*told, *(rolls if len(lines) + len(told) + len(rolls) <= height else ())]
        return lines or wrap(Text(say("live.no_rolls"), self.palette.muted), width - 1)

    def _arrange(self, width: int, height: int) -> Arranged:
        left, right = sheet_panels(self.live.view, self.palette)
        dice = say("card.typed_dice" if self.live.notes.real_dice else "card.app_dice")
        switch = clickable(Text.assemble(("k ", self.palette.key), dice), "key:k")
        rolls = SheetPanel(say("live.rolls"), self._roll_lines, switch, fills=True)
        return arrange((left, [*right, rolls]), width, height, self.cursor, self.palette)

    def paint_body(self, width: int, height: int) -> Block:
        if self.prompt and self.prompt.tall:
            return self.prompt_panel(width, height, lambda _: height)
        prompt = self.prompt_panel(
            width, height - _LEAST_SHEET, lambda own: max(own, min(4, height - _LEAST_SHEET))
        )
        self._arranged = self._arrange(width, height - len(prompt))
        if self.prompt is None and (shown := self._shown_spot()) != self.cursor:
            self.cursor = shown
            return self.paint_body(width, height)
        return [*self._arranged.block, *prompt]

    def _shown_spot(self) -> str | None:
        """The spot to highlight: the cursor's, else its wrecked part's core, else the first."""
        places = self._arranged.places
        wanted = self.cursor or "", (self.cursor or "").replace("armor:", "core:", 1)
        return next((key for key in (*wanted, *places) if key in places), None)

    def idle_title(self) -> str:
        return self.spot.label if self.spot else ""

    def idle_lines(self, width: int) -> list[Text]:
        spot, palette = self.spot, self.palette
        if spot is None:
            return []

        def button(key: str, name: str) -> Text:
            return clickable(Text.assemble((f" {key} ", f"{palette.plate} bold")), f"key:{name}")

        needs = spot.rolls and not spot.forbidden
        target = "goal.target" if spot.key.startswith(("dodge", "struggle")) else "n3.needs"
        line = (
            Text.assemble((say(target, needs=spot.value), palette.key), " = ") if needs else Text()
        )
        line.append(
            f"{spot.note}  " if spot.note else "", palette.warning if spot.forbidden else ""
        )
        if spot.now is not None:
            left = f"{spot.now}/{spot.most}" if spot.boxes else spot.value
            marks = Text.assemble(
                button("-", "minus"), (f" {left} ", "bold"), button("+", "plus"), "  "
            )
            room = width - line.cell_len - marks.cell_len
            line = Text.assemble(line, marks, boxes(spot, room, palette))
        how = "choice" if spot.words else "open" if spot.now is None else "number"
        how = "roll" if spot.rolls else how
        hint = Text(say(f"live.how_to_{how}"), palette.muted)
        below = Text(self.live.view.notice, palette.warning) or hint
        return [*wrap(line, width), *(() if self.message else wrap(below, width))]

    def bar_hints(self) -> Sequence[KeyHint]:
        if self.prompt or (spot := self.spot) is None:
            return super().bar_hints()
        own = [KeyHint("enter", "roll")] if spot.rolls else []
        if spot.now is not None:
            own.append(KeyHint("minus", "mark_less"))
        if self.live.spirit_uses:
            own.append(KeyHint("s", "reroll"))
        if spot.key.startswith(_PARTS):
            own.append(KeyHint("w", "wreck"))
        lacking = {
            "take_hit": isinstance(self.live.sheet, Pilot),
            "roll_skill": not self.live.view.checks,
            "pilots_sheet": len(self.live.crew) < 2,
            "ledger": not isinstance(self.live.crew[-1], Pilot),
            **dict.fromkeys(("new_turn", "workshop"), self.live.view.targets is None),
        }
        return [*own, *(hint for hint in super().bar_hints()[2:] if not lacking.get(hint.name))]

    def idle_key(self, key: Key) -> None:
        places, firsts = self._arranged.places, self._arranged.firsts
        if self.cursor not in places:
            return
        if key.name in ARROWS:
            self.cursor = neighbour(places, self.cursor, key.name) or self.cursor
        elif key.name in ("tab", "shift+tab"):
            order = list(places)
            here = sum(order.index(first) <= order.index(self.cursor) for first in firsts) - 1
            self.cursor = firsts[(here + (1 if key.name == "tab" else -1)) % len(firsts)]
        elif whole_number(key.text) is not None:
            self._ask_number(key.text)

    def clicked_on(self, kind: str, what: str) -> None:
        if self.prompt:
            return
        if kind == "set":
            value, _, self.cursor = what.partition(":")
            self.action_mark(self.cursor, int(value))
        elif kind == "plate":
            self.cursor = f"armor:{what}"
        elif kind == "spot" and what != self.cursor:
            self.cursor = what
        elif kind == "spot" and (spot := self.spot):
            self.action_mark_by(-1) if spot.boxes and not spot.rolls else self.action_use()

    def apply(self, change: SheetChange) -> None:
        self.carry_on(partial(self.live.apply, change))

    def carry_on(self, step: Callable[[], object]) -> None:
        """Run the step, then ask for real dice or report that a starter was copied."""
        before = [sheet.id for sheet in self.live.crew]
        rolls = self.live.notes.rolls
        step()
        if roll := self.live.waiting:
            self.open(ask_roll(self.live, roll, self.carry_on))
        elif copies := [sheet.name for sheet in self.live.crew if sheet.id not in before]:
            self.tell(say("live.copied", name=copies[0]))
        elif self.live.notes.rolls[:1] != rolls[:1]:
            self._tell_if_cut(self.live.notes.rolls[0][language()])

    def _tell_if_cut(self, result: Outcome) -> None:
        """Show the result under the sheet too, if its panel is too small for all of it."""
        width, height = self._rolls_room
        if len(outcome_lines(result, max(4, width - 1), self.palette)[0]) > height:
            self.tell(say("word.space").join(own.text for line in result.lines for own in line))

    def action_mark(self, key: str, value: int) -> None:
        self.apply(marking(self.live, key, value))

    def _markable(self) -> tuple[Spot, int]:
        if (spot := self.spot) is None or spot.now is None:
            raise UserError("nothing_to_mark")
        return spot, spot.now

    def action_mark_by(self, step: int) -> None:
        spot, now = self._markable()
        value = (now + step) % len(spot.words) if spot.words else max(0, min(spot.most, now + step))
        if value != now:
            self.action_mark(spot.key, value)

    def _ask_number(self, typed: str) -> None:
        spot, _ = self._markable()
        if not spot.words:
            self.open(ask_number(spot, typed, partial(self.action_mark, spot.key)))

    def action_use(self) -> None:
        if (spot := self.spot) and spot.rolls:
            kind, _, which = spot.key.partition(":")
            self.open_form(kind, which, spot.label)
        elif spot and spot.key.startswith("workshop:"):
            self.action_workshop()
        elif spot and spot.key == "ledger:":
            self.action_ledger()
        elif spot and spot.words:
            self.action_mark_by(1)
        else:
            self._ask_number("")

    def open_form(self, kind: str, which: str = "", title: str = "") -> None:
        def build(ask: Asker) -> SheetChange:
            return FORMS[kind](ask, self.live, which)

        self.ask(title or say(f"live.{kind}_title"), build, self.apply)

    def action_take_hit(self) -> None:
        kind, _, which = (self.cursor or "").partition(":")
        self.open_form("hit", which if kind in _PARTS else "")

    def action_wreck(self) -> None:
        self.apply(wrecking(self.live, self.cursor or ""))

    def action_reroll(self) -> None:
        entries = [
            MenuEntry(str(n), label, partial(self.carry_on, partial(self.live.use_spirit, name)))
            for n, (name, label) in enumerate(self.live.spirit_uses.items(), 1)
        ]
        if not entries:
            raise UserError("no_reroll")
        self.open(Menu(say("about.reroll"), entries))

    def action_dice(self) -> None:
        notes = self.live.notes
        self.apply(SheetChange(notes=replace(notes, real_dice=not notes.real_dice)))

    def action_undo(self) -> None:
        self.tell(say("live.undone" if self.live.undo() else "live.nothing_to_undo"))

    def action_redo(self) -> None:
        self.tell(say("ui.redone" if self.live.redo() else "live.nothing_to_redo"))

    def action_rolls(self) -> None:
        self.open(Review(say("live.rolls"), lambda _: self._roll_lines(self.size.width - 4, 999)))

    @property
    def _page(self) -> Page:
        sheet, *pilots = self.live.crew
        return Page(sheet, next((pilot for pilot in pilots if isinstance(pilot, Pilot)), None))

    def _stored(self) -> Stored:
        if not (stored := self.library.sheets.get(self.live.sheet.id)):
            raise UserError("starter_has_no_history")
        return stored

    def action_view(self) -> None:
        record = record_of(self.live.sheet, self._page.pilot, self.library.rules.current())
        self.app.push_screen(Viewer(RecordView(record, self.palette.title, self.palette.muted)))

    def action_export(self) -> None:
        export_sheets(self, [self._page])

    def action_pilot(self) -> None:
        if (pilot := self._page.pilot) is None:
            raise UserError("no_pilot", name=self.live.sheet.name)
        open_sheet(self, pilot.id, lambda _: None)

    def _come_back(self, sheet_id: str | None) -> None:
        if sheet_id and sheet_id != self.live.sheet.id:
            self.live = LiveSheet(self.library, sheet_id, self.shell.random)
        self.refresh_sheet()

    def action_edit(self) -> None:
        edit_sheet(self, self.live.sheet.id, self._come_back)

    def action_workshop(self) -> None:
        open_workshop(self, self.live.sheet.id, self._come_back)

    def action_repair(self) -> None:
        open_upkeep(self, [self.live.sheet.id], closed=self.refresh_sheet)

    def action_ledger(self) -> None:
        if not isinstance(pilot := self.live.crew[-1], Pilot):
            raise UserError("no_pilot", name=pilot.name)
        back = self._come_back if pilot is self.live.sheet else lambda _: None
        edit_sheet(self, pilot.id, back, ("ledger", len(pilot.ledger)))

    def action_back(self) -> None:
        self.dismiss(self.live.sheet.id)

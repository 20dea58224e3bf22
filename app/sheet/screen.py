"""The sheet view: its keys, its cursor and its prompts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text

from app.combat.log import outcome_lines
from app.sheet.layout import Arranged, SheetPanel, arrange, sheet_panels
from app.sheet.pieces import boxes
from app.sheet.prompts import ask_number, ask_roll
from app.sheet_commands import SheetCommands
from app.ui.commands import REMOVE, Command, KeyHint
from app.ui.drawing import clickable, wrap
from app.ui.panels import Block
from app.ui.prompts.base import Key
from app.ui.prompts.menu import Menu, MenuEntry
from app.ui.prompts.review import Review
from app.ui.prompts.screen import PromptScreen
from app.ui.screen import BaseScreen
from app.ui.spots import ARROWS, neighbour
from app.ui.widgets.dialogs import Viewer
from app.workshop.screen import open_workshop
from rules.zoids.pilot import Pilot
from sheets.exports.pages import page_of, records_of
from sheets.exports.terminal import RecordView
from sheets.forms import Asker
from sheets.kinds import is_damaged
from sheets.play.live.forms import FORMS
from sheets.play.live.marks import marking, new_turn, wrecking
from sheets.play.live.sheet import LiveSheet, SheetChange
from sheets.play.live.view import Spot
from sheets.problems import UserError
from sheets.text import whole_number
from sheets.wording import language, say

_SECONDS_BETWEEN_REFRESHES = 2
_LEAST_SHEET, _ROOM_FOR_ROLLS = 7, 26
_PARTS = ("armor", "core")


def open_sheet(screen: BaseScreen, sheet_id: str, closed: Callable[[str | None], None]) -> None:
    live = screen.shell.reopened(LiveSheet, sheet_id) or LiveSheet(
        screen.library, sheet_id, screen.shell.random
    )
    live.refresh()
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
            Command("N", "new_turn", self.action_new_turn),
            Command("M", "hexes_moved", self.action_hexes),
            Command("u,ctrl+z", "undo", self.action_undo),
            *self._shared.all("copy_card", "edit", "repair", "export", "picture", "gear"),
            Command("w", "workshop", self.action_workshop),
            Command("escape", "back", self.action_back),
            Command("o", "roll_skill", partial(self.open_form, "check")),
            Command("v", "whole_sheet", self.action_view),
            Command("r,ctrl+y", "redo", self.action_redo),
            Command("p", "pilots_sheet", self.action_pilot),
            Command("l", "all_rolls", self.action_rolls),
            hidden(REMOVE, "wreck", self.action_wreck),
            hidden("s", "reroll", self.action_reroll),
            hidden("k", "dice", self.action_dice),
            hidden("D", "core_damage", partial(self.open_form, "core_damage")),
        )

    def __init__(self, live: LiveSheet) -> None:
        self._shared = SheetCommands(self, lambda: self.live.sheet.id, self._come_back)
        super().__init__()
        self.live = live
        self.cursor: str | None = next((weapon.key for weapon in live.view.weapons), None)
        self._arranged = Arranged([], {}, [])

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
        lines = list[Text]()
        for entry in self.live.notes.rolls:
            told, rolls = outcome_lines(entry[language()], width - 1, self.palette)
            if len(lines) + len(told) > height:
                return lines
            lines += [*told, *(rolls if len(lines) + len(told) + len(rolls) <= height else ())]
        return lines or wrap(Text(say("live.no_rolls"), self.palette.muted), width - 1)

    def _arrange(self, width: int, height: int) -> Arranged:
        left, right = sheet_panels(self.live.view, self.palette)
        if height >= _ROOM_FOR_ROLLS:
            right.append(SheetPanel(say("live.rolls"), self._roll_lines, fills=True))
        return arrange((left, right), width, height, self.cursor, self.palette)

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
            Text.assemble((say(target, needs=spot.value), palette.key), " = " * bool(spot.note))
            if needs
            else Text()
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
        below = wrap(Text(self.live.view.notice, palette.warning) or hint, width)
        if rolls := self.live.notes.rolls:
            told, dice = outcome_lines(rolls[0][language()], width, palette)
            latest = [] if self.message else [*told, *(() if spot.rolls else dice)]
            below = [*(below if self.live.view.notice else ()), *latest]
        elif self.message:
            below = []
        return [*wrap(line, width), *below]

    def idle_aside(self) -> Text:
        dice = say("card.typed_dice" if self.live.notes.real_dice else "card.app_dice")
        return clickable(Text.assemble(("k ", self.palette.key), dice), "key:k")

    def bar_hints(self) -> Sequence[KeyHint]:
        if self.prompt or (spot := self.spot) is None:
            return super().bar_hints()
        own = [KeyHint("enter", "roll")] if spot.rolls else []
        if spot.now is not None:
            own.append(KeyHint("minus", "mark_less"))
        if self.live.spirit_uses:
            own.append(KeyHint("s", "reroll"))
        if spot.key.startswith(_PARTS):
            own.append(KeyHint(REMOVE, "wreck"))
        lacking = {
            "take_hit": isinstance(self.live.sheet, Pilot),
            "roll_skill": not self.live.view.checks,
            "pilots_sheet": len(self.live.crew) < 2,
            "gear": not isinstance(self.live.crew[-1], Pilot),
            "repair": not any(map(is_damaged, self.live.crew)),
            **dict.fromkeys(
                ("new_turn", "hexes_moved", "workshop"), self.live.view.targets is None
            ),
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
        step()
        if roll := self.live.waiting:
            self.open(ask_roll(self.live, roll, self.carry_on))
        elif copies := [sheet.name for sheet in self.live.crew if sheet.id not in before]:
            self.tell(say("live.copied", name=copies[0]))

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
        elif spot and spot.key == "ledger:":
            self._shared.edit_pilots("ledger")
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

    def action_new_turn(self) -> None:
        self.apply(new_turn(self.live))
        self.tell(say("live.new_turn"))

    def action_hexes(self) -> None:
        self.cursor = "hexes:" if "hexes:" in self.live.view.spots else self.cursor
        self._ask_number("")

    def action_wreck(self) -> None:
        self.apply(wrecking(self.live, self.cursor or ""))

    def action_reroll(self) -> None:
        entries = [
            MenuEntry(str(n), label, partial(self.carry_on, partial(self.live.use_spirit, name)))
            for n, (name, label) in enumerate(self.live.spirit_uses.items(), 1)
        ]
        if not entries:
            raise UserError("no_reroll")
        is_second = say("live.second_shrug") in self.live.spirit_uses.values()
        self.open(Menu(say("live.second_shrug_is" if is_second else "about.reroll"), entries))

    def action_dice(self) -> None:
        notes = self.live.notes
        self.apply(SheetChange(notes=replace(notes, real_dice=not notes.real_dice)))

    def action_undo(self) -> None:
        self.tell(say("live.undone" if self.live.undo() else "live.nothing_to_undo"))

    def action_redo(self) -> None:
        self.tell(say("ui.redone" if self.live.redo() else "live.nothing_to_redo"))

    def action_rolls(self) -> None:
        self.open(Review(say("live.rolls"), lambda _: self._roll_lines(self.size.width - 4, 999)))

    def action_view(self) -> None:
        pages = [page_of(self.library, self.live.sheet)]
        (record,) = records_of(pages, self.library.rules.current())
        self.app.push_screen(Viewer(RecordView(record, self.palette.title, self.palette.muted)))

    def action_pilot(self) -> None:
        if len(self.live.crew) < 2:
            raise UserError("no_pilot", name=self.live.sheet.name)
        open_sheet(self, self.live.crew[1].id, lambda _: None)

    def _come_back(self, sheet_id: str | None) -> None:
        if sheet_id and sheet_id != self.live.sheet.id:
            self.live = LiveSheet(self.library, sheet_id, self.shell.random)
        self.refresh_sheet()

    def action_workshop(self) -> None:
        open_workshop(self, self.live.sheet.id, self._come_back)

    def action_back(self) -> None:
        self.shell.keep_open(self.live, self.live.sheet.id)
        self.dismiss(self.live.sheet.id)

"""The workshop's keys, and its forms with their previews."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from app.editor.opening import edit_sheet
from app.ui.commands import Command
from app.ui.drawing import between, flowed, window, wrap
from app.ui.panels import Block, beside, panel, scroll_marker
from app.ui.prompts.form import Form
from app.ui.prompts.screen import PromptScreen
from app.ui.screen import BaseScreen
from app.ui.theme import Palette
from app.workshop import catalogue as dialogs
from app.workshop.painting import budget_lines, changed_lines, effect_of, item_lines
from rules.zoids.zoid import Weapon
from sheets.campaign.workshop import forms
from sheets.campaign.workshop.bench import Bench, Deal
from sheets.campaign.workshop.catalogue import CatalogueItem, Fitting, catalogue, keep
from sheets.files.starters import is_starter
from sheets.forms import Asker
from sheets.play.live.view import battle_notice
from sheets.problems import UserError
from sheets.record.sheet import zoid_subtitle
from sheets.wording import say

_LEAST_BODY, _WIDEST_SIDE = 6, 56


def open_workshop(screen: BaseScreen, zoid_id: str, closed: Callable[[str | None], None]) -> None:
    screen.app.push_screen(WorkshopScreen(Bench(screen.library, zoid_id)), closed)


class DealForm(Form[Deal]):
    """A form that shows a preview of the deal under its fields."""

    bench: Bench

    def footnotes(self, width: int, palette: Palette) -> list[Text]:
        preview = self.bench.preview(self.result)
        lines = flowed([Text(budget, "bold") for budget in preview.budgets], width, gap=3)
        lines += [Text(f"? {warning}", palette.warning) for warning in preview.warnings]
        lines += flowed([Text(change, palette.good) for change in preview.numbers], width, gap=3)
        return [*lines, *(Text(remark, palette.muted) for remark in self.asker.remarks)]


class WorkshopScreen(PromptScreen):
    """Dismisses with the zoid's id, which is a new one if a starter was changed."""

    INTRO = "intro.workshop"
    WHEEL_STEPS = True

    def commands(self) -> Sequence[Command]:
        hidden = partial(Command, in_bar=False)
        return (
            Command("b", "buy", self.action_buy),
            Command("t", "raise_rating", partial(self.offer, "raise_rating", forms.raise_form)),
            Command("s", "sell", partial(self.offer_for_piece, "sell", forms.sell_form)),
            Command("enter,space", "stow", partial(self.offer_for_piece, "stow", forms.stow_form)),
            Command("l", "level_up", partial(self.offer, "level_up", forms.level_form)),
            Command("u,ctrl+z", "undo", self.action_undo),
            Command("escape", "back", lambda: self.dismiss(self.bench.zoid.id)),
            Command(
                "R", "pay_for_repair", partial(self.offer, "pay_for_repair", forms.repair_form)
            ),
            Command("n", "own_item", partial(self.offer, "own_item", forms.own_form)),
            Command("m", "move_item", partial(self.offer_for_piece, "move_item", forms.move_form)),
            Command("e", "edit", self.action_edit),
            Command("L", "ledger", self.action_ledger),
            Command("p", "choose_pilot", partial(self.offer, "choose_pilot", forms.pilot_form)),
            hidden("r,ctrl+y", "redo", self.action_redo),
            hidden("k", "keep_item", self.action_keep),
            hidden("x", "export_catalogue", partial(dialogs.export_catalogue, self)),
            hidden("i", "import_catalogue", partial(dialogs.import_catalogue, self)),
            hidden("D", "delete_item", partial(dialogs.delete_item, self)),
        )

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.bench, self.cursor = bench, 0

    def on_mount(self) -> None:
        if notice := battle_notice(self.library, self.bench.zoid.id):
            self.tell(notice)

    def on_screen_resume(self) -> None:
        if self.prompt is None:
            with self.reporting():
                self.bench.load(self.bench.zoid.id)

    def reopener(self) -> Callable[[BaseScreen], None]:
        return lambda first: open_workshop(first, self.bench.zoid.id, lambda _: None)

    @property
    def pieces(self) -> list[Fitting]:
        return [*self.bench.zoid.weapons, *self.bench.zoid.modifications]

    @property
    def piece(self) -> Fitting | None:
        self.cursor = max(0, min(self.cursor, len(self.pieces) - 1))
        return self.pieces[self.cursor] if self.pieces else None

    def paint_banner(self, width: int) -> Text:
        zoid, palette = self.bench.zoid, self.palette
        title = Text.assemble((f" {say('workshop.title')}  ", palette.title), f"{zoid.name}  ")
        title.append(zoid_subtitle(zoid, self.bench.pilot), palette.muted)
        return between(title, Text(), width)

    def _side(self, width: int, height: int) -> Block:
        palette, totals = self.palette, budget_lines(self.bench, width - 4, self.palette)
        above = len(totals) + 2 if height - len(totals) >= 5 else height
        changed = changed_lines(self.bench, width - 4, palette)
        marker = scroll_marker(slice(0, height - above - 2), len(changed), palette)
        title = say("workshop.changed_title").removeprefix("* ")
        return [
            *panel(say("workshop.budgets"), totals, width, above, palette),
            *panel(title, changed, width, height - above, palette, footer=marker),
        ]

    def paint_body(self, width: int, height: int) -> Block:
        prompt = self.prompt_panel(width, height - _LEAST_BODY, lambda own: max(own, 4))
        height, side, palette = (
            height - len(prompt),
            min(_WIDEST_SIDE, width * 42 // 100),
            self.palette,
        )
        heading, *rows = item_lines(
            self.bench.zoid, self.pieces, self.cursor, width - side - 2, palette
        )
        shown = window(len(rows), self.cursor, height - 3)
        lines, marker = [heading, *rows[shown]], scroll_marker(shown, len(rows), palette)
        items = panel(
            say("workshop.owned"), lines, width - side, height, palette, footer=marker, margin=0
        )
        return [*beside(items, self._side(side, height)), *prompt]

    def idle_title(self) -> str:
        return self.piece.name if self.piece else ""

    def idle_lines(self, width: int) -> list[Text]:
        if (piece := self.piece) is None:
            return wrap(Text(say("intro.workshop"), self.palette.muted), width)
        notes = wrap(Text(piece.notes, self.palette.muted), width) if piece.notes else []
        return [*flowed([Text(effect_of(piece))], width), *notes[:3]]

    def step_selection(self, step: int) -> None:
        self.cursor = (self.cursor + step) % max(1, len(self.pieces))

    def clicked_on(self, kind: str, what: str) -> None:
        if kind == "row" and self.prompt is None:
            self.cursor = int(what)

    def _open(self, title: str, build: Callable[[Asker], Deal]) -> None:
        self.bench.load(self.bench.zoid.id)
        form = DealForm(title, build, self._accept)
        form.bench = self.bench
        if form.asker.refusal and not form.asker.fields:
            self.tell(form.asker.refusal, error=True)
            return
        self.open(form)

    def _accept(self, deal: Deal) -> None:
        before, was_starter = {piece.id for piece in self.pieces}, is_starter(self.bench.zoid.id)
        try:
            self.bench.accept(deal)
        except UserError:
            if isinstance(self.prompt, Form):
                self.prompt.rebuild()  # Rebuild it from the current sheets.
            raise
        self.cursor = next(
            (n for n, p in enumerate(self.pieces) if p.id not in before), self.cursor
        )
        copied = was_starter and not is_starter(self.bench.zoid.id)
        self.tell(say("live.copied", name=deal.zoid.name) if copied else deal.done)

    def offer(self, name: str, form: Callable[[Asker, Bench], Deal]) -> None:
        self._open(say(f"about.{name}"), lambda ask: form(ask, self.bench))

    def _chosen(self) -> Fitting:
        if (piece := self.piece) is None:
            raise UserError("nothing_owned")
        return piece

    def offer_for_piece(self, name: str, form: Callable[[Asker, Bench, Fitting], Deal]) -> None:
        self.bench.load(self.bench.zoid.id)
        piece = self._chosen()
        is_away = piece.stowed if isinstance(piece, Weapon) else not piece.active
        title = say(
            f"workshop.{'mount' if name == 'stow' and is_away else name}_title", name=piece.name
        )
        self._open(title, lambda ask: forms.for_piece(ask, self.bench, piece, form))

    def action_buy(self) -> None:
        def buy(item: CatalogueItem) -> None:
            title = say("workshop.buy_title", name=item.piece.name)
            self._open(title, lambda ask: forms.buy_form(ask, self.bench, item))

        dialogs.pick_item(self, say("workshop.catalogue"), catalogue(self.library), buy)

    def action_keep(self) -> None:
        piece = self._chosen()
        self.tell(
            say(
                "workshop.kept" if keep(self.library, [piece]) else "workshop.known",
                name=piece.name,
            )
        )

    def action_undo(self) -> None:
        self.tell(say("live.undone" if self.bench.history.undo() else "live.nothing_to_undo"))

    def action_redo(self) -> None:
        self.tell(say("ui.redone" if self.bench.history.redo() else "live.nothing_to_redo"))

    def action_edit(self) -> None:
        zoid, piece = self.bench.zoid, self.piece
        is_weapon = isinstance(piece, Weapon)
        place = (
            ("weapons", self.cursor)
            if is_weapon
            else ("modifications", self.cursor - len(zoid.weapons))
        )
        edit_sheet(self, zoid.id, lambda saved: self.bench.load(saved) if saved else None, place)

    def action_ledger(self) -> None:
        if (pilot := self.bench.pilot) is None:
            raise UserError("no_pilot", name=self.bench.zoid.name)
        edit_sheet(self, pilot.id, lambda _: None, ("ledger", len(pilot.ledger)))

"""The workshop's keys, and its forms with their previews."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from app.sheet_commands import SheetCommands
from app.ui.commands import REMOVE, Command
from app.ui.drawing import between, flowed, window, wrap
from app.ui.panels import Block, beside, panel, scroll_marker
from app.ui.prompts.form import Form
from app.ui.prompts.menu import Menu, MenuEntry
from app.ui.prompts.screen import PromptScreen
from app.ui.screen import BaseScreen
from app.ui.steps import steps
from app.ui.theme import Palette
from app.workshop import catalogue as dialogs
from app.workshop.painting import budget_lines, changed_lines, figure_lines, item_lines
from rules.zoids.zoid import Weapon
from sheets.campaign.workshop import forms, refit
from sheets.campaign.workshop.bench import Bench, Deal
from sheets.campaign.workshop.catalogue import CatalogueItem, Fitting, catalogue, effect_of, keep
from sheets.files.starters import is_starter
from sheets.forms import Asker
from sheets.play.live.view import battle_notice
from sheets.problems import Place, UserError
from sheets.record.sheet import zoid_subtitle
from sheets.wording import say

_LEAST_BODY, _WIDEST_SIDE, _LEAST_EXTRA = 6, 56, 10


def open_workshop(
    screen: BaseScreen,
    zoid_id: str,
    closed: Callable[[str | None], None],
    *,
    is_a_step: bool = False,
) -> None:
    bench = screen.shell.reopened(Bench, zoid_id) or Bench(screen.library, zoid_id)
    bench.load(zoid_id)
    screen.app.push_screen(WorkshopScreen(bench, is_a_step=is_a_step), closed)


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
        shared = SheetCommands(self, lambda: self.bench.zoid.id, self._come_back)
        own = shared.all("gear", "repair", "edit", edit_at=self._place_in_the_editor)
        return (
            *([Command("ctrl+s", "next_step", self.action_back)] if self._is_a_step else []),
            Command("b", "buy", self.action_buy),
            Command("t", "raise_rating", partial(self.offer, "raise_rating", forms.raise_form)),
            Command(REMOVE, "sell", partial(self.offer_for_piece, "sell", forms.sell_form)),
            Command("enter", "stow", partial(self.offer_for_piece, "stow", forms.stow_form)),
            Command("u,ctrl+z", "undo", self.action_undo),
            Command("escape", "back", self.action_back, not self._is_a_step),
            *own,
            Command("G", "level_up", partial(self.offer, "level_up", forms.level_form)),
            Command("a", "own_item", partial(self.offer, "own_item", forms.own_form)),
            Command("m", "move_item", partial(self.offer_for_piece, "move_item", forms.move_form)),
            Command("P", "choose_pilot", partial(self.offer, "choose_pilot", forms.pilot_form)),
            Command("K", "own_catalogue", self.action_own_catalogue),
            Command("r,ctrl+y", "redo", self.action_redo, in_bar=False),
        )

    def __init__(self, bench: Bench, *, is_a_step: bool = False) -> None:
        self._is_a_step = is_a_step
        super().__init__()
        self.bench, self.cursor = bench, 0
        self._catalogue = catalogue(bench.library)

    def _come_back(self, zoid_id: str | None) -> None:
        with self.reporting():
            self.bench.load(zoid_id or self.bench.zoid.id)
        self._catalogue = catalogue(self.library)
        self.repaint()

    def action_back(self) -> None:
        self.shell.keep_open(self.bench, self.bench.zoid.id)
        self.dismiss(self.bench.zoid.id)

    def reword(self) -> None:
        super().reword()
        self._catalogue = catalogue(self.library)

    def on_mount(self) -> None:
        if notice := battle_notice(self.library, self.bench.zoid.id):
            self.tell(notice)
        elif self._is_a_step:
            self.tell(say("step.workshop_intro"))

    def on_screen_resume(self) -> None:
        if self.prompt is None:
            self._come_back(None)

    def reopener(self) -> Callable[[BaseScreen], None]:
        return lambda first: open_workshop(first, self.bench.zoid.id, lambda _: None)

    @property
    def pieces(self) -> list[Fitting]:
        return refit.pieces(self.bench.zoid)

    @property
    def piece(self) -> Fitting | None:
        self.cursor = max(0, min(self.cursor, len(self.pieces) - 1))
        return self.pieces[self.cursor] if self.pieces else None

    def paint_banner(self, width: int) -> Text:
        zoid, palette = self.bench.zoid, self.palette
        title = Text.assemble((f" {say('workshop.title')}  ", palette.title), f"{zoid.name}  ")
        title.append(zoid_subtitle(zoid, self.bench.pilot), palette.muted)
        if self._is_a_step:
            return between(steps("workshop", palette), Text(f"{zoid.name} "), width)
        return between(title, Text(), width)

    def _side(self, width: int, height: int) -> Block:
        palette, totals = self.palette, budget_lines(self.bench, width - 4, self.palette)
        above = len(totals) + 2 if height - len(totals) >= 5 else height
        changed = changed_lines(self.bench, width - 4, palette)
        marker = scroll_marker(slice(0, height - above - 2), len(changed), palette)
        title, figures = (
            say("workshop.changed_title").removeprefix("* "),
            figure_lines(self.bench, width - 2, palette),
        )
        spare = height - above - len(changed) - 2
        spare = spare if spare >= _LEAST_EXTRA else 0
        return [
            *panel(say("workshop.budgets"), totals, width, above, palette),
            *panel(title, changed, width, height - above - spare, palette, footer=marker),
            *panel(say("workshop.as_it_is"), figures, width, spare, palette, margin=0),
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
        spare = height - len(lines) - 3 if height - len(lines) - 3 >= _LEAST_EXTRA else 0
        items = panel(
            say("workshop.owned"),
            lines,
            width - side,
            height - spare,
            palette,
            footer=marker,
            margin=0,
        )
        if spare:
            pieces = [item.piece for item in self._catalogue[: spare - 3]]
            lines = item_lines(self.bench.zoid, pieces, -1, width - side - 2, palette, "buy")
            more = Text(say("workshop.more_items", count=len(self._catalogue)), palette.muted)
            title = say("workshop.catalogue")
            items = [
                *items,
                *panel(title, lines, width - side, spare, palette, footer=more, margin=0),
            ]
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
        elif kind == "buy" and self.prompt is None:
            self._buy(self._catalogue[int(what)])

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
        is_away = refit.is_put_away(piece)
        title = say(
            f"workshop.{'mount' if name == 'stow' and is_away else name}_title", name=piece.name
        )
        self._open(title, lambda ask: forms.for_piece(ask, self.bench, piece, form))

    def _buy(self, item: CatalogueItem) -> None:
        title = say("workshop.buy_title", name=item.piece.name)
        self._open(title, lambda ask: forms.buy_form(ask, self.bench, item))

    def action_buy(self) -> None:
        dialogs.pick_item(self, say("workshop.catalogue"), catalogue(self.library), self._buy)

    def action_own_catalogue(self) -> None:
        ways = (
            ("k", "keep_item", self.action_keep),
            ("x", "export_catalogue", partial(dialogs.export_catalogue, self)),
            ("i", "import_catalogue", partial(dialogs.import_catalogue, self)),
            ("X", "delete_item", partial(dialogs.delete_item, self)),
        )
        entries = [
            MenuEntry(key, say(f"command.{name}"), run, about=say(f"about.{name}"))
            for key, name, run in ways
        ]
        self.open(Menu(say("about.own_catalogue"), entries))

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

    def _place_in_the_editor(self) -> Place:
        if isinstance(self.piece, Weapon):
            return "weapons", self.cursor
        return "modifications", self.cursor - len(self.bench.zoid.weapons)

"""The upkeep of some sheets, or of the whole party: a form, and what it has left them as."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from app.ui.commands import Command
from app.ui.drawing import fit, wrap
from app.ui.panels import Block, panel
from app.ui.prompts.form import Form
from app.ui.prompts.screen import PromptScreen
from app.ui.screen import BaseScreen
from rules.zoids.zoid import Zoid
from sheets.campaign.party import fitness, party
from sheets.forms import Asker
from sheets.history import History
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.play.live.view import battle_notice
from sheets.play.upkeep import Upkeep, ask_upkeep, carry_out
from sheets.text import money_text
from sheets.wording import say


def party_ids(library: Library) -> list[str]:
    return [member.sheet.id for member in party(library)]


def needs_upkeep(library: Library, ids: Sequence[str], salvage: Sequence[Zoid] = ()) -> bool:
    ask_upkeep(ask := Asker(), library, list(filter(None, map(library.get, ids))), salvage)
    return bool(ask.fields)


def open_upkeep(
    screen: BaseScreen,
    ids: Sequence[str],
    salvage: Callable[[], Sequence[Zoid]] = tuple,
    closed: Callable[[], None] = lambda: None,
) -> None:
    if needs_upkeep(screen.library, ids, salvage()):
        screen.app.push_screen(UpkeepScreen(ids, salvage), lambda _: closed())
    else:
        screen.tell(say("upkeep.nothing"))


class UpkeepScreen(PromptScreen):
    def commands(self) -> Sequence[Command]:
        return (
            Command("enter,escape", "done", self.dismiss),
            Command("u,ctrl+z", "undo", partial(self._step, self._history.undo)),
            Command("r,ctrl+y", "redo", partial(self._step, self._history.redo)),
            Command("e", "upkeep_again", self.action_ask),
        )

    def __init__(self, ids: Sequence[str], salvage: Callable[[], Sequence[Zoid]]) -> None:
        super().__init__()
        self._ids, self._salvage = list(ids), salvage
        self._history = History(self._carry_out)
        self._rows: list[tuple[str, ...]] = []

    def on_mount(self) -> None:
        self._look()
        self.action_ask()

    @property
    def _sheets(self) -> list[Sheet]:
        return list(filter(None, map(self.library.get, self._ids)))

    def _look(self) -> None:
        self._rows = []
        for sheet in self._sheets:
            pilot = self.library.usual_pilot(sheet) if isinstance(sheet, Zoid) else None
            crew = [sheet, *filter(None, [pilot])]
            states = (text for own in crew for text in (own.name, say(f"fitness.{fitness(own)}")))
            self._rows.append((*states, *([money_text(pilot.money)] if pilot else [])))

    def _carry_out(self, upkeep: Upkeep) -> Upkeep:
        try:
            return carry_out(self.library, upkeep)
        finally:
            self._ids += [zoid.id for zoid in upkeep.kept if zoid.id not in self._ids]
            self._look()

    def action_ask(self) -> None:
        def build(ask: Asker) -> Upkeep:
            ask.remarks += filter(None, [battle_notice(self.library, *self._ids)])
            return ask_upkeep(ask, self.library, self._sheets, self._salvage())

        def accept(upkeep: Upkeep) -> None:
            try:
                self._history.record(self._carry_out(upkeep))
            finally:
                form.rebuild()
            self.tell(say("upkeep.done"))

        form = Form(say("upkeep.title"), build, accept)
        form.cancel = lambda: self._history.done or self.dismiss()
        if form.asker.fields:
            self.open(form)
        else:
            self.tell(say("upkeep.nothing"))

    def _step(self, step: Callable[[], object]) -> None:
        self.tell(say("upkeep.stepped" if step() else "live.nothing_to_undo"))

    def paint_banner(self, width: int) -> Text:
        return Text(f" {say('upkeep.title')}", self.palette.title)

    def idle_lines(self, width: int) -> list[Text]:
        return [] if self.message else wrap(Text(say("upkeep.done"), self.palette.muted), width)

    def paint_body(self, width: int, height: int) -> Block:
        prompt = self.prompt_panel(width, height - min(len(self._rows) + 2, height // 3))
        sizes = [min(width - 4, 100) * share // 100 for share in (28, 16, 26, 16, 14)]
        lines = [Text().join(map(fit, row, sizes)) for row in self._rows]
        return [
            *panel(say("tab.sheets"), lines, width, height - len(prompt), self.palette),
            *prompt,
        ]

"""The editor of an encounter. Its changes are kept as a draft until they are saved or discarded."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rich.text import Text
from textual.geometry import Region

from app.combat.opening import open_battle
from app.encounter.painting import lineup_panel, notes_panel, opening_map, placing_picture
from app.encounter.summary import balance_lines, pick_name
from app.encounter.trial import Trial
from app.encounter.verdicts import Verdicts
from app.hexmap.cursor import PlacePrompt
from app.hexmap.drawing import Counter
from app.hexmap.viewport import Gesture, MapScreen
from app.ui.briefing import briefing_lines
from app.ui.commands import REMOVE, Command
from app.ui.drawing import between, shorten
from app.ui.panels import Block, beside, panel
from app.ui.prompts.base import Key, Prompt
from app.ui.prompts.form import Form
from app.ui.screen import BaseScreen
from app.ui.widgets.dialogs import Ask
from rules.zoids.map.hexes import Hex
from rules.zoids.state import Battle
from sheets.battles.lineup import AnyPick, Pick, player_of, players_side
from sheets.campaign.encounter import (
    Encounter,
    add_encounter,
    doubts,
    encounter_from,
    opening_position,
    start_battle,
)
from sheets.campaign.party import party_picks
from sheets.files.writing import plain
from sheets.games import ZOIDS
from sheets.history import History
from sheets.play.forms.house_rules import ask_rules
from sheets.play.forms.lineup import PICKERS, Sides, ask_briefing, at_least_two
from sheets.play.forms.maps import ask_map
from sheets.problems import UserError
from sheets.store.documents import Document
from sheets.wording import listing, say

_LINEUP_WIDTH = 80


def start_after_asking(
    screen: BaseScreen,
    encounter: Encounter,
    document_id: str,
    first: Callable[[], BaseScreen] | None = None,
) -> None:
    """`first` is called once it is sure to start, and gives the screen to open the battle over."""

    def start(answer: str | None = "start") -> None:
        with screen.reporting():
            if answer == "start":
                battle_id = start_battle(screen.library, encounter, document_id).id
                open_battle(first() if first else screen, battle_id)

    opening_position(encounter)
    if found := list(doubts(encounter)):
        screen.app.push_screen(
            Ask(say("encounter.start_anyway"), ["cancel", "start"], "\n".join(found)), start
        )
    else:
        start()


def open_encounter(
    screen: BaseScreen,
    document: Document | None,
    closed: Callable[[str | None], None],
    system: str = ZOIDS.system,
) -> None:
    library = screen.library
    name = say("ui.battle_number", number=len(library.battles.headers()) + 1)
    blank = Encounter(name, rules=library.rules.current(), system=system)
    saved = encounter_from(library, document.data) if document else blank
    key = f"setup_draft:{document.id if document else system}"
    shown = encounter_from(library, draft) if (draft := library.settings.get(key)) else saved
    screen.app.push_screen(EncounterScreen(screen, document, saved, shown, key), closed)


class AddForm(Form[AnyPick | None]):
    """Reopens after each added unit, so Esc means "done adding" rather than "cancel"."""

    def commands(self) -> Sequence[Command]:
        _, _, *moves = super().commands()
        ends = (
            Command("enter", "add_unit", self.confirm),
            Command("escape", "to_lineup", self.close),
        )
        return *ends, *moves

    def type(self, key: Key) -> bool:
        return key.name != "question_mark" and super().type(key)


class EncounterScreen(MapScreen):
    """Dismisses with the encounter's id if it was saved."""

    INTRO = "intro.encounter"

    def commands(self) -> Sequence[Command]:
        hidden = partial(Command, in_bar=False)
        return (
            Command("a", "add_unit", self.action_add_unit),
            Command("p", "add_party", self.action_add_party),
            Command("enter,e", "edit", self.action_edit_row),
            Command("n", "briefing", self.action_briefing),
            Command("m", "choose_map", self.action_choose_map),
            Command("ctrl+s", "save", self.action_save),
            Command("f,ctrl+f", "start", self.action_start),
            Command(REMOVE, "remove_row", partial(self._change_row, None)),
            Command("P", "place", self.action_place),
            Command("u,ctrl+z", "undo", self._history.undo),
            hidden("r,ctrl+y", "redo", self._history.redo),
            hidden("H", "hide", partial(self._switch, "hidden")),
            hidden("B", "hand_over", partial(self._switch, "bot")),
            hidden("k", "dice", partial(self._switch, "typed")),
            hidden("t", "switch_team", self.action_switch_team),
            hidden("s", "simulate", self.action_simulate),
            hidden("h", "house_rules", self.action_house_rules),
            hidden("escape", "back", self.action_back),
        )

    def __init__(
        self,
        opener: BaseScreen,
        document: Document | None,
        saved: Encounter,
        shown: Encounter,
        draft_key: str,
    ) -> None:
        super().__init__()
        self._opener, self._document, self._draft_key = opener, document, draft_key
        self._saved, self.encounter, self.cursor = saved, shown, 0
        self._history, self._verdicts = History(self._show), Verdicts(self, self.repaint)

    def on_mount(self) -> None:
        if self.encounter != self._saved:
            self.tell(say("encounter.draft_is_back"))
        elif not (self.encounter.picks or party_picks(self.library, self.encounter.system)):
            self.action_add_unit()

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        ends = (
            Command("ctrl+s", "save", self.action_save),
            Command("ctrl+f", "start", self.action_start),
        )
        return ends if isinstance(prompt, AddForm) else ()

    # Painting

    def paint_banner(self, width: int) -> Text:
        encounter, palette, board = self.encounter, self.palette, self.encounter.board
        title = Text.assemble((f" {say('encounter.title')}  ", palette.title), encounter.name)
        chosen = [encounter.rules.name, board and (board.name or say("map.blank"))]
        chosen += [say("ui.unsaved")] if encounter != self._saved else []
        return between(
            title, Text(f"{shorten(listing(filter(None, chosen)), 36)} ", palette.muted), width
        )

    def paint_body(self, width: int, height: int) -> Block:
        encounter, palette, prompt = self.encounter, self.palette, self.prompt
        self.viewport.region = Region()
        if prompt and prompt.tall:
            return self.prompt_panel(width, height, lambda _: height)
        below = self.prompt_panel(width, min(15, height - 5))
        height -= len(below)
        if isinstance(prompt, PlacePrompt):
            picture = prompt.decorate(placing_picture(encounter, self.cursor, palette), palette)
            self.viewport.keep_in_view(prompt.cursor)
            return [*self.viewport.paint(picture, Region(0, 1, width, height), palette), *below]
        top = max(len(encounter.picks) + 3, 5, height - 14)
        top = height if height < 11 else min(top, height - 6)
        balance = balance_lines(encounter, self._verdicts.of(encounter), palette)
        told = briefing_lines(encounter.briefing, palette) or [
            Text(say("encounter.no_briefing"), palette.muted)
        ]
        notes = (
            notes_panel(say("encounter.balance"), balance, width // 2, height - top, palette),
            notes_panel(say("encounter.briefing"), told, width - width // 2, height - top, palette),
        )
        drawn = opening_map(encounter, width - _LINEUP_WIDTH - 4, top - 2, palette)
        above = lineup_panel(
            encounter, self.cursor, _LINEUP_WIDTH if drawn else width, top, palette
        )
        if drawn:
            above = beside(
                above, panel(say("by_hand.map"), drawn, width - _LINEUP_WIDTH, top, palette)
            )
        return [*above, *beside(*notes), *below]

    def idle_lines(self, width: int) -> list[Text]:
        return [] if self.message else [Text(say("encounter.keys"), self.palette.muted)]

    def clicked_on(self, kind: str, what: str) -> None:
        if kind == "row" and self.prompt is None:
            was_here, self.cursor = self.cursor == int(what), int(what)
            if was_here:
                self.action_edit_row()

    def clicked_hex(self, gesture: Gesture, place: Hex) -> None:
        if isinstance(self.prompt, PlacePrompt):
            self.prompt.click_hex(gesture, place)

    def step_selection(self, step: int) -> None:
        self.cursor = (self.cursor + step) % max(1, len(self.encounter.picks))

    # Changing

    def _show(self, changed: Encounter) -> Encounter:
        # Stored first, so that the screen never shows what a crash would lose.
        self.library.settings.set(
            self._draft_key, plain(changed) if changed != self._saved else None
        )
        left, self.encounter = self.encounter, changed
        self.cursor = max(0, min(self.cursor, len(changed.picks) - 1))
        return left

    def _change(self, **changes: Any) -> None:
        self._history.record(self._show(replace(self.encounter, **changes)))

    @property
    def _row(self) -> AnyPick:
        if not self.encounter.picks:
            raise UserError("no_units")
        return self.encounter.picks[self.cursor]

    def _change_row(self, changed: AnyPick | None) -> None:
        picks = (changed if n == self.cursor else own for n, own in enumerate(self.encounter.picks))
        self._change(picks=tuple(filter(None, picks)))

    def _switch(self, key: str) -> None:
        if not hasattr(self._row, key):
            raise UserError("trial_zoids_only")
        self._change_row(replace(self._row, **{key: not getattr(self._row, key)}))  # type: ignore[arg-type]

    @property
    def _sides(self) -> Sides:
        picks = self.encounter.picks
        teams = list(dict.fromkeys(pick.team for pick in picks))
        taken = [pick.sheet.id for pick in picks if player_of(pick)]
        return Sides(teams, players_side(picks) if len(teams) > 1 or taken else [], True, taken)

    def action_add_unit(self) -> None:
        def add(pick: AnyPick | None) -> None:
            if pick:
                self._change(picks=(*self.encounter.picks, pick))
                self.cursor = len(self.encounter.picks) - 1
                self.action_add_unit()

        picker, sides = PICKERS[self.encounter.system], self._sides
        self.open(
            AddForm(say("command.join"), lambda ask: picker(ask, self.library, sides, None), add)
        )

    def action_edit_row(self) -> None:
        picker, sides, row = PICKERS[self.encounter.system], self._sides, self._row
        self.ask(
            pick_name(row),
            lambda ask: picker(ask, self.library, sides, row),
            lambda changed: self._change_row(changed or row),
        )

    def action_add_party(self) -> None:
        picks, present = self.encounter.picks, {pick.sheet.id for pick in self.encounter.picks}
        party = party_picks(self.library, self.encounter.system, self._sides.of_players)
        if missing := [pick for pick in party if pick.sheet.id not in present]:
            self._change(picks=(*missing, *picks))
        else:
            self.tell(say("encounter.party_is_here" if party else "encounter.no_party"))

    def action_switch_team(self) -> None:
        teams = sorted(at_least_two(self._sides.teams))
        self._change_row(replace(self._row, team=teams[teams.index(self._row.team) - 1]))

    def action_briefing(self) -> None:
        """Each key is kept in the draft, so not even Esc loses what was typed."""
        before = self.encounter
        form = self.ask(
            say("encounter.briefing"),
            lambda ask: ask_briefing(ask, before),
            lambda _: self._history.record(before),
        )
        form.on_edit, form.cancel = (
            lambda: self._show(form.result),
            partial(self._close_briefing, before),
        )

    def _close_briefing(self, before: Encounter) -> None:
        if self.encounter != before:
            self._history.record(before)
            self.tell(say("encounter.typing_is_kept"))

    def _require_zoids(self, otherwise: str) -> bool:
        if self.encounter.system != ZOIDS.system:
            self.tell(say(otherwise))
        return self.encounter.system == ZOIDS.system

    def action_house_rules(self) -> None:
        if self._require_zoids("problem.no_house_rules"):
            build = partial(
                ask_rules, rules=self.encounter.rules, sets=self.library.rules.playable()
            )
            self.ask(say("by_hand.rules"), build, lambda new: self._change(rules=new))

    def action_choose_map(self) -> None:
        if self._require_zoids("map.zoids_only"):
            build = partial(ask_map, now=self.encounter.board, maps=self.library.maps())
            self.ask(say("by_hand.map"), build, lambda new: self._change(board=new))

    def action_place(self) -> None:
        row, board = self._row, self.encounter.board
        if not (isinstance(row, Pick) and board):
            raise UserError("place_needs_a_map")
        at = row.at if row.at and row.at in board else (board.width // 2 + 1, board.height // 2 + 1)
        counter = Counter("**", row.facing, self.palette.marked)

        def place(at: Hex, facing: int) -> None:
            self._change_row(replace(row, at=at, facing=facing))

        self.open(PlacePrompt(board, at, pick_name(row), counter, place))

    def action_simulate(self) -> None:
        battle, _ = opening_position(self.encounter)
        if not isinstance(battle, Battle):
            raise UserError("trial_zoids_only")
        self._verdicts.stop()
        self.open(Trial(self, battle, players_side(self.encounter.picks)))

    # Leaving

    def _takes_the_open_unit(self) -> bool:
        """A unit that is filled in but not yet added is meant to fight too."""
        if isinstance(form := self.prompt, AddForm) and any(form.entered.values()):
            form.confirm()
            return form.finished
        return True

    def _leave(self, *, saves: bool) -> BaseScreen:
        document, library = self._document, self.library
        with library.database.writing():
            if saves and document:
                changes = {"name": self.encounter.name, "data": plain(self.encounter)}
                document = library.documents.save(replace(document, **changes))
            elif saves:
                document = add_encounter(library, self.encounter)
            library.settings.set(self._draft_key, None)
        self.dismiss(document and document.id)
        return self._opener

    def action_save(self) -> None:
        if self._takes_the_open_unit():
            self._leave(saves=True)

    def action_start(self) -> None:
        """A stored encounter is saved as it starts. One made for this battle alone is not kept."""
        if self._takes_the_open_unit():
            leave = partial(
                self._leave, saves=bool(self._document) and self.encounter != self._saved
            )
            start_after_asking(
                self, self.encounter, self._document.id if self._document else "", leave
            )

    def action_back(self) -> None:
        def decide(answer: str | None) -> None:
            with self.reporting():
                if answer in ("save", "discard"):
                    self._leave(saves=answer == "save")

        if self.encounter == self._saved:
            self.dismiss(None)
        else:
            question = say("encounter.save_question", name=self.encounter.name)
            self.app.push_screen(Ask(question, ["save", "discard", "cancel"]), decide)

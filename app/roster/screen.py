"""The roster: every sheet, with search and a preview. The app opens here."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, OptionList

from app.editor.drafts import drafts, drop_drafts
from app.roster.sheet_list import SheetList, group_order
from app.sheet.layout import small_form
from app.ui.commands import Command
from app.ui.drawing import between, clickable, fit, wrap
from app.ui.list_screen import NoticeScreen
from app.ui.widgets.canvas import Canvas
from app.ui.widgets.dialogs import Ask
from app.ui.widgets.scrolling_text import ScrollingText
from rules.zoids.zoid import Zoid
from sheets.exports.pages import Page
from sheets.files.starters import is_starter, own_copy
from sheets.kinds import Sheet, is_damaged, person_of
from sheets.play.live.notes import read_notes
from sheets.play.live.seating import battle_of
from sheets.play.live.view import crew_of, sheet_view
from sheets.problems import UserError
from sheets.record.blocks import Passage
from sheets.store.battle_store import Header
from sheets.store.sheet_store import Listed, Stored
from sheets.wording import language, listing, say

PAGE_SIZE, MOST_FOUND = 200, 50
_SECONDS_TO_PREVIEW = 0.08


class RosterScreen(NoticeScreen):
    """Other screens are imported when they are opened, which takes a fifth off the start."""

    AUTO_FOCUS = "#sheets"
    INTRO = "intro.roster"

    def commands(self) -> Sequence[Command]:
        return (
            Command("enter", "open_sheet", self.action_open_sheet),
            Command("n", "new", self.action_new),
            Command("e", "edit", self.action_edit),
            Command("w", "workshop", self.action_workshop),
            Command("b", "battles", self.action_battles),
            Command("i", "import", self.action_import),
            Command("x", "export", self.action_export),
            Command("c", "duplicate", self.action_duplicate),
            Command("d,delete", "delete", self.action_delete),
            Command("slash", "search", self.action_search),
            Command("space", "mark", self.action_mark),
            Command("r", "repair", self.action_repair),
            Command("h", "history", self.action_history),
            Command("R", "rule_sets", self.action_rule_sets),
            Command("M", "maps", self.action_maps),
            Command("B", "bin", self.action_bin),
            Command("f", "fight", self.action_fight, in_bar=False),
            Command("q", "quit", self.action_quit),
        )

    def __init__(self) -> None:
        super().__init__()
        self._list = SheetList()
        self._latest: Header | None = None
        self._wanted: str | None = None
        self._query = ""
        self._found: list[Listed] = []
        self._previewed: Listed | None = None

    def compose(self) -> ComposeResult:
        yield Canvas(self._paint_banner, id="banner")
        yield Canvas(self._paint_offer, id="offer")
        with Horizontal():
            with Vertical(id="side", classes="panel"):
                yield Input(placeholder=say("ui.search"), compact=True, id="search")
                yield self._list
            yield ScrollingText(id="preview").add_class("panel")
        yield self.notice_line()
        yield self.key_bar()

    def _paint_banner(self, width: int, height: int) -> list[Text]:
        other = Text.assemble(
            ("F2 ", self.palette.key), "日本語 " if language() == "en" else "English "
        )
        title = Text.assemble(
            (" zoidsheet  ", self.palette.title), (say("ui.tagline"), self.palette.muted)
        )
        if self._list.marked:
            title = Text(" " + say("ui.marked", count=len(self._list.marked)), self.palette.title)
        return [between(title, clickable(other, "key:f2"), width)]

    def _paint_offer(self, width: int, height: int) -> list[Text]:
        latest = self._latest
        offer = (
            say(
                "ui.review_offer" if latest.ended else "ui.resume_offer",
                name=latest.name,
                turn=latest.turn,
            )
            if latest
            else say("ui.ready_offer")
        )
        return [clickable(fit(Text.assemble((" f ", self.palette.key), offer), width), "key:f")]

    def reword(self) -> None:
        self._put_titles()
        self.reload()

    def _put_titles(self) -> None:
        self.query_one("#search", Input).placeholder = say("ui.search")
        self.query_one("#side").border_title = say("ui.sheets")
        self.query_one("#preview").border_title = say("ui.record_sheet")

    def on_screen_resume(self) -> None:
        self.reload()

    def on_screen_suspend(self) -> None:
        self.clear_notice()

    @property
    def sheet(self) -> Sheet | None:
        return self.library.get(row.id) if (row := self._list.row) else None

    def show(self, sheet_id: str | None) -> None:
        """Put the cursor on this sheet."""
        if sheet_id:
            self._wanted = sheet_id
            self._query = self.query_one("#search", Input).value = ""
        self.reload()

    def on_mount(self) -> None:
        self._put_titles()
        # Watch the value, not the message, so the list updates in the same frame as the text.
        self.watch(self.query_one("#search"), "value", self._search, init=False)

    def _search(self, query: str) -> None:
        if query == self._query:
            return
        self._query = query
        with self.reporting():
            found = self._matches()
            if not found or found != self._found:
                self._fill(found, None)
            self._follow_cursor()

    def reload(self) -> None:
        wanted, self._wanted = self._wanted or (self._list.row.id if self._list.row else None), None
        with self.reporting():
            self._latest = next(iter(self.library.battles.headers(1)), None)
            self._list.with_drafts = {draft.sheet_id for draft in drafts(self.library)}
            found = self._matches()
            missing = wanted and all(row.id != wanted for row in found)
            if missing and (sheet := self.library.get(wanted or "")):
                found.insert(
                    0, Listed(sheet.kind, sheet.id, sheet.name, person_of(sheet), is_damaged(sheet))
                )
            self._fill(found, wanted)
        self._preview()
        self.repaint()

    @property
    def _most(self) -> int:
        return MOST_FOUND if self._query else PAGE_SIZE

    def _matches(self) -> list[Listed]:
        return self.library.search(self._query, limit=self._most)

    def _fill(self, found: list[Listed], wanted: str | None) -> None:
        self._found, damaged = found, any(row.damaged for row in found)
        self.query_one("#side").border_subtitle = say("ui.damaged_key") if damaged else ""
        self._list.fill(found, self._most, wanted, self.palette)

    @on(OptionList.OptionHighlighted)
    def _follow_cursor(self) -> None:
        # The preview takes longer to draw than the list, so it waits for a pause in typing.
        if self._list.row and self.query_one("#search").has_focus:
            self.set_timer(_SECONDS_TO_PREVIEW, partial(self._preview_if_still, self._query))
        else:
            self._preview_if_still(self._query)

    def _preview_if_still(self, query: str) -> None:
        if query == self._query and (self._list.row is None or self._list.row != self._previewed):
            self._preview()

    def _preview(self) -> None:
        self._previewed, preview = self._list.row, self.query_one(ScrollingText)
        with self.reporting():
            if (sheet := self.sheet) is None:
                nothing = Text(say("ui.nothing_found", query=self.query_one(Input).value))
                preview.show(lambda width: wrap(nothing, max(2, width)))
                return
            library, crew = self.library, crew_of(self.library, sheet)
            battle = battle_of(
                library.rules.current(), crew, read_notes(library, sheet.id).situation
            )
            view = sheet_view(library, crew, battle)
            battles = library.battles.headers(of_sheet=sheet.id)
            if battles and not is_starter(sheet.id):
                fought = Passage(say("group.battles"), listing(battle.name for battle in battles))
                view = replace(view, details=(*view.details, fought))
            preview.show(lambda width: small_form(view, width, self.palette))

    def _page(self, sheet: Sheet) -> Page:
        return Page(sheet, self.library.usual_pilot(sheet) if isinstance(sheet, Zoid) else None)

    def on_key(self, event: events.Key) -> None:
        search = self.query_one("#search", Input)
        if event.key == "escape" and (search.has_focus or search.value):
            search.value = ""
            self._list.focus()
        elif event.key == "escape":
            self._list.marked.clear()
            self._list.focus()
            self.reload()
        elif search.has_focus and event.key == "down":
            self._list.focus()

    @on(Input.Submitted)
    def _leave_search(self) -> None:
        self._list.focus()
        self._preview_if_still(self._query)

    def action_search(self) -> None:
        self.set_focus(self.query_one("#search", Input))

    def action_mark(self) -> None:
        self._list.switch_mark(self.palette)
        self.repaint()

    def action_fight(self) -> None:
        from app.combat.opening import open_battle
        from sheets.campaign.encounter import ready_encounter, start_battle

        with self.reporting():
            ready = ready_encounter(self.library.rules.current())
            open_battle(self, (self._latest or start_battle(self.library, ready)).id)

    def action_battles(self) -> None:
        from app.roster.battles import BattlesScreen

        self.app.push_screen(BattlesScreen())

    def action_new(self) -> None:
        from app.editor.opening import new_sheet

        with self.reporting():
            new_sheet(self, self.show)

    def action_open_sheet(self) -> None:
        from app.sheet.screen import open_sheet

        if row := self._list.row:
            with self.reporting():
                open_sheet(self, row.id, partial(self._come_back, row.id))

    def action_workshop(self, *, to_repair: bool = False) -> None:
        from app.workshop.screen import open_workshop

        if row := self._list.row:
            open_workshop(self, row.id, partial(self._come_back, row.id), to_repair=to_repair)

    def _come_back(self, opened: str, shown: str | None) -> None:
        """The cursor moves only if a starter has become a sheet of the user's own."""
        self.show(shown if shown != opened else None)

    def action_edit(self) -> None:
        from app.editor.opening import edit_sheet

        if row := self._list.row:
            with self.reporting():
                edit_sheet(self, row.id, self.show)

    def action_duplicate(self) -> None:
        with self.reporting():
            if sheet := self.sheet:
                name = (
                    sheet.name if is_starter(sheet.id) else say("ui.copy_of", name=sheet.name[:190])
                )
                self.show(self.library.sheets.save(replace(own_copy(sheet), name=name)).sheet.id)

    def action_delete(self) -> None:
        if (row := self._list.row) is None:
            return
        if is_starter(row.id):
            self.tell(say("ui.starters_stay"))
            return
        neighbour = self._list.neighbour_of(row)

        def decide(answer: str | None) -> None:
            if answer == "delete":
                with self.reporting():
                    self.library.sheets.delete(row.id)
                    drop_drafts(self.library, row.id)
                    self._list.marked.pop(row.id, None)
                    self._wanted = neighbour
                self.reload()

        self.app.push_screen(
            Ask(say("ui.delete_question", name=row.name), ["cancel", "delete"]), decide
        )

    def _stored(self) -> Stored:
        if not (stored := self._list.row and self.library.sheets.get(self._list.row.id)):
            raise UserError("starter_has_no_history")
        return stored

    def action_repair(self) -> None:
        from app.sheet.upkeep import repair, repair_several

        if self._list.marked:
            marked = filter(None, map(self.library.sheets.get, self._list.marked))
            repair_several(self, list(marked), self.reload)
        else:
            repair(self, self._stored(), self.reload, partial(self.action_workshop, to_repair=True))

    def action_history(self) -> None:
        from app.sheet.upkeep import history

        history(self, self._stored(), self.reload)

    def action_bin(self) -> None:
        from app.roster.bin import open_bin

        with self.reporting():
            open_bin(self, self.reload)

    def action_rule_sets(self) -> None:
        from app.house_rules.sets import RuleSetsScreen

        self.app.push_screen(RuleSetsScreen())

    def action_maps(self) -> None:
        from app.hexmap.library import MapsScreen

        self.app.push_screen(MapsScreen())

    def action_import(self) -> None:
        from app.transfer.importer import import_files

        def show_first_new() -> None:
            found = self.library.sheets.search("", None, None)
            new = sorted((row for row in found if row.id not in before), key=group_order)
            self.show(new[0].id if new else None)

        with self.reporting():
            before = {row.id for row in self.library.sheets.search("", None, None)}
            import_files(self, show_first_new)

    def action_export(self) -> None:
        from app.transfer.export import export_sheets

        with self.reporting():
            marked = list(filter(None, map(self.library.get, self._list.marked)))
            if sheets := marked or list(filter(None, [self.sheet])):
                export_sheets(self, [self._page(sheet) for sheet in sheets])

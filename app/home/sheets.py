"""Sheets on the home screen: the party's, the GM's own and the starters.

Other screens are imported when they are opened, which takes a fifth off the start.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rich.text import Text

from app.editor.drafts import drafts, drop_drafts
from app.home.campaigns import copy_to_a_campaign
from app.sheet.layout import small_form
from app.sheet_commands import SheetCommands
from app.ui.commands import REMOVE, Command
from app.ui.drawing import fit
from app.ui.list_screen import Entry, Heading, ListScreen
from rules.infinity.trooper import Trooper
from rules.zoids.zoid import Zoid
from sheets.campaign.party import Member, fitness
from sheets.exports.pages import page_of, sheets_of
from sheets.files.starters import is_starter, own_copy
from sheets.kinds import KINDS, Sheet, is_damaged, person_of
from sheets.library import Library
from sheets.play.live.notes import read_notes
from sheets.play.live.view import crew_of, sheet_view
from sheets.problems import UserError
from sheets.record.blocks import Passage
from sheets.store.sheet_store import Listed
from sheets.text import money_text
from sheets.wording import listing, say

PAGE_SIZE, MOST_FOUND = 200, 50


class SheetsScreen(ListScreen):
    """What the entries of sheets need of their screen."""

    def __init__(self) -> None:
        super().__init__()
        self.marked: dict[str, None] = {}
        self.wanted = ""
        """A sheet to list even if it is past the first page."""

    def show(self, sheet_id: str | None) -> None:
        """Put the cursor on this sheet."""
        if sheet_id and all(entry.key != sheet_id for entry in self.tab.entries()):
            self.wanted = sheet_id
            self.go_to("sheets", sheet_id)
        else:
            self.reload(sheet_id)


def listed_as(sheet: Sheet) -> Listed:
    return Listed(sheet.kind, sheet.id, sheet.name, person_of(sheet), is_damaged(sheet))


class SheetEntry(Entry):
    def __init__(self, home: SheetsScreen, row: Listed, notes: Sequence[str] = ()) -> None:
        super().__init__(home)
        self.home, self.row, self._notes = home, row, notes
        self.key, self.title = row.id, row.name

    @property
    def sheet(self) -> Sheet:
        if (sheet := self.library.get(self.key)) is None:
            raise UserError("sheet_gone")
        return sheet

    def line(self, width: int) -> Text:
        row, palette = self.row, self.palette
        return Text.assemble(
            ("* " if row.id in self.home.marked else "", palette.key),
            f"{row.name}  ",
            (f"{say(f'damaged.{row.kind}')} " if row.damaged else "", palette.warning),
            (" ".join(filter(None, [row.person, *self._notes])), palette.muted),
        )

    def preview(self, width: int, height: int) -> list[Text]:
        library, sheet = self.library, self.sheet
        view = sheet_view(library, crew_of(library, sheet), read_notes(library, sheet.id).situation)
        battles = library.battles.headers(of_sheet=sheet.id)
        if battles and not is_starter(sheet.id):
            fought = Passage(say("group.battles"), listing(battle.name for battle in battles))
            view = replace(view, details=(*view.details, fought))
        return small_form(view, width, self.palette)

    def commands(self) -> Sequence[Command]:
        shared = SheetCommands(
            self.home, lambda: self.key, self._come_back, lambda: [*self.home.marked]
        )
        return (
            Command("enter", "open_sheet", self.action_open),
            *shared.all("edit", "export", *(["repair"] if self.row.damaged else [])),
            Command("w", "workshop", self.action_workshop, self.row.kind == Zoid.kind),
            Command("c", "duplicate", self.action_duplicate, in_bar=False),
            Command(REMOVE, "delete", self.action_delete, in_bar=False),
            Command("space", "mark", self.action_mark, in_bar=False),
            Command("T", "copy_to", self.action_copy_to, in_bar=False),
        )

    def _come_back(self, shown: str | None) -> None:
        """The cursor moves only if a starter has become a sheet of the user's own."""
        self.home.show(shown if shown != self.key else None)

    def action_open(self) -> None:
        from app.sheet.screen import open_sheet

        open_sheet(self.home, self.key, self._come_back)

    def action_workshop(self) -> None:
        from app.workshop.screen import open_workshop

        open_workshop(self.home, self.key, self._come_back)

    def action_mark(self) -> None:
        if self.home.marked.pop(self.key, True):
            self.home.marked[self.key] = None
        if any(isinstance(e, SheetEntry) for e in self.home.entries[self.home.cursor + 1 :][:1]):
            self.home.step_selection(1)

    def action_copy_to(self) -> None:
        from sheets.campaign.importing import Decision, arrivals, store_arrivals

        marked = list(filter(None, map(self.library.get, self.home.marked))) or [self.sheet]
        pages = [page_of(self.library, sheet, with_pilot=True) for sheet in marked]
        sheets = [s for s in sheets_of(pages) if not is_starter(s.id)] or [self.sheet]

        def store(other: Library) -> None:
            store_arrivals(other, arrivals(other, sheets), Decision.KEEP_BOTH)

        copy_to_a_campaign(self.home, listing(sheet.name for sheet in sheets), store)

    def action_duplicate(self) -> None:
        sheet = self.sheet
        name = sheet.name if is_starter(sheet.id) else say("ui.copy_of", name=sheet.name[:190])
        self.home.show(self.library.sheets.save(replace(own_copy(sheet), name=name)).sheet.id)

    def action_delete(self) -> None:
        def delete() -> None:
            self.library.sheets.delete(self.key)
            drop_drafts(self.library, self.key)
            self.home.marked.pop(self.key, None)

        if is_starter(self.key):
            self.home.tell(say("ui.starters_stay"))
        else:
            self.home.confirm_delete(self.title, delete)


class MemberEntry(SheetEntry):
    def __init__(self, home: SheetsScreen, member: Member) -> None:
        super().__init__(home, listed_as(member.sheet))
        self._member = member

    def line(self, width: int) -> Text:
        person, zoid, palette = self._member.person, self._member.zoid, self.palette
        state = "dead" if fitness(person) == "dead" else fitness(self._member.sheet)
        styles = {"ready": palette.good, "worn": palette.warning}
        money = money_text(person.money) if hasattr(person, "money") else ""
        room = max(8, width - 16)
        return Text.assemble(
            fit(("* " if self.key in self.home.marked else "") + person.name, room * 2 // 5),
            fit(f" {zoid.name}" if zoid else "", room - room * 2 // 5),
            fit(f" {say(f'fitness.{state}')}", 7, styles.get(state, palette.bad)),
            fit(money, 8, align="right"),
        )


def _group_of(row: Listed, in_the_party: set[str]) -> str:
    if is_starter(row.id):
        return "infinity_starters" if row.kind == Trooper.kind else "starters"
    return "party" if row.id in in_the_party else "own"


def sheet_entries(home: SheetsScreen, *, only: Sequence[str] = ()) -> list[Entry]:
    """Starters fold away once there are sheets of one's own, and Infinity's until it is used."""
    library, query = home.library, home.query_text
    most = MOST_FOUND if query else PAGE_SIZE
    found, party = library.search(query, limit=most), library.sheets.party(PAGE_SIZE)
    entries: list[Entry] = []
    if sum(not is_starter(row.id) for row in found) >= most:
        entries.append(Heading(home, say("ui.more_sheets", count=most)))
    if not query:
        wanted = [listed_as(sheet) for sheet in [library.get(home.wanted)] if sheet]
        found = list(dict.fromkeys([*party, *found, *wanted]))
    own = [row for row in found if not is_starter(row.id)]
    usual = {"starters": bool(own), "infinity_starters": all(r.kind != Trooper.kind for r in own)}
    groups: dict[str, list[Listed]] = {key: [] for key in ("party", "own", *usual)}
    in_the_party, with_drafts = {row.id for row in party}, {own.sheet_id for own in drafts(library)}
    for row in sorted(found, key=lambda row: list(KINDS).index(row.kind)):
        groups[_group_of(row, in_the_party)].append(row)
    alike = Counter[Any]((row.kind, row.name, row.person) for row in own)
    for key, rows in (
        (key, rows) for key, rows in groups.items() if rows and key in (only or groups)
    ):
        if query:
            entries.append(Heading(home, say(f"group.{key}")))
        else:
            home.folded.setdefault(key, usual.get(key, False))
            entries.append(Heading(home, say(f"group.{key}"), key, len(rows)))
        for row in rows if query or not home.folded[key] else ():
            is_a_twin = alike[row.kind, row.name, row.person] > 1 and not is_starter(row.id)
            notes = (
                say("ui.draft") if row.id in with_drafts else "",
                f"#{row.id[:4]}" if is_a_twin else "",
            )
            entries.append(SheetEntry(home, row, notes))
    return entries

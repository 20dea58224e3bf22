"""The home screen: a campaign at a glance, and a tab for each kind of thing in it."""

from collections.abc import Sequence
from functools import cached_property, partial

from rich.text import Text

from app.encounter.verdicts import Verdicts
from app.home.campaigns import CampaignsScreen, start_the_ready_campaign
from app.home.encounters import EncounterEntry, encounter_entries, new_encounter
from app.home.journal import journal_entries, open_battle, past, under_way, write_in_the_journal
from app.home.sheets import MemberEntry, SheetsScreen, sheet_entries
from app.phones.host import host_of
from app.ui.commands import Command
from app.ui.drawing import between, clickable, shorten
from app.ui.list_screen import Entry, Heading, Invitation, Search, Tab
from sheets.campaign.campaigns import name_of
from sheets.campaign.encounter import start_battle, unplayed
from sheets.campaign.party import party
from sheets.campaign.ready import ready_encounter
from sheets.games import INFINITY
from sheets.kinds import KINDS
from sheets.wording import language, say

_LATEST, _PARTYS_SHEETS = 5, 24


class HomeScreen(SheetsScreen):
    INTRO = "intro.home"

    def __init__(self) -> None:
        self._verdicts = Verdicts(self, self.refresh_preview)
        self._name_shown = ""
        super().__init__()

    def tabs(self) -> Sequence[Tab]:
        return self._tabs

    @cached_property
    def _tabs(self) -> Sequence[Tab]:
        new_sheet = [Command("n", "new", self.action_new)]
        prepare = (
            Command("n", "new", partial(new_encounter, self)),
            Command("N", "new_infinity", partial(new_encounter, self, INFINITY.system)),
            Command("F", "ready_battle", self.action_ready_battle, in_bar=False),
        )
        write = [Command("n", "new", partial(write_in_the_journal, self))]
        return (
            Tab("home", self._overview, new_sheet, 52),
            Tab("sheets", partial(sheet_entries, self), new_sheet, 38),
            Tab("encounters", partial(encounter_entries, self, self._verdicts), prepare, 38),
            Tab("journal", partial(journal_entries, self), write, 48),
            Tab("library", self._library, [Command("n", "new", self.action_new_map)], 38),
        )

    def screen_commands(self) -> Sequence[Command]:
        hidden = partial(Command, in_bar=False)
        tabs = (
            hidden(
                str(number),
                f"tab_{tab.name}",
                partial(self.go_to, tab.name),
            )
            for number, tab in enumerate(self._tabs, 1)
        )
        return (
            Command("i", "import", self.action_import),
            Command("slash", "search", self.action_search),
            Command("f", "fight", self.action_fight),
            Command("C", "campaigns", lambda: self.app.push_screen(CampaignsScreen())),
            hidden("Q", "table", self.action_table),
            hidden("U", "upkeep", self.action_upkeep),
            hidden("B", "bin", self.action_bin),
            hidden("escape", "back", self.action_back),
            *tabs,
            hidden("q", "quit", self.action_quit),
        )

    def reload(self, wanted: str | None = None) -> None:
        self._name_shown = name_of(self.library)
        super().reload(wanted)

    def on_mount(self) -> None:
        """The cursor starts on what is to be played next."""
        with self.reporting():
            self.reload()
            next_up = (
                own
                for own in self.entries
                if isinstance(own, EncounterEntry) or own.key == self._going_on
            )
            self.reload(next((own.key for own in next_up if own.key), None))

    def on_screen_suspend(self) -> None:
        self.message = None
        self._verdicts.stop()

    @property
    def _going_on(self) -> str:
        return next((own.id for own in self.library.battles.headers(1) if not own.ended), "")

    def _overview(self) -> list[Entry]:
        """Only what there is: a player who keeps one character sees no encounters or journal."""
        library, entries = self.library, list[Entry]()
        members, to_come, journal = (
            party(library, _PARTYS_SHEETS),
            unplayed(library),
            past(self)[:_LATEST],
        )
        going_on = under_way(self, _LATEST)
        if not (library.sheets.search(limit=1) or to_come):
            entries += [
                Heading(self, say("group.welcome")),
                Invitation(self, "character", self.action_make_a_character),
                *(
                    []
                    if going_on
                    else [Invitation(self, "ready_battle", self.action_ready_battle, "f")]
                ),
                Invitation(self, "ready_campaign", partial(start_the_ready_campaign, self)),
                Invitation(self, "language", self.action_language, "F2"),
            ]
        if members:
            entries += [
                Heading(self, say("group.party")),
                *(MemberEntry(self, own) for own in members),
            ]
        entries += going_on
        if to_come:
            entries += [
                Heading(self, say("group.next")),
                EncounterEntry(self, to_come[0], self._verdicts),
            ]
        entries += [Heading(self, say("tab.journal")), *journal] if journal else []
        return entries + ([] if members else sheet_entries(self, only=("own", "starters")))

    def _library(self) -> list[Entry]:
        from app.home.library import library_entries

        return library_entries(self)

    def paint_banner(self, width: int) -> Text:
        palette, tabs = self.palette, Text()
        for number, tab in enumerate(self._tabs, 1):
            label = say(f"tab.{tab.name}")
            shown = (
                (f"[{label}]", palette.title) if tab is self.tab else (f"{label} ", palette.muted)
            )
            tabs += clickable(
                Text.assemble((f" {number}", palette.key), " "[: tab is not self.tab], shown),
                f"key:{number}",
            )
        other = Text.assemble(("F2 ", palette.key), "日本語 " if language() == "en" else "English ")
        if width - tabs.cell_len - other.cell_len > 30:
            tabs += clickable(Text.assemble("  ", other), "key:f2")
        if host_of(self).hosting:
            tabs = clickable(Text(f"{say('phones.is_open')} ", palette.good), "key:Q") + tabs
        name = say("ui.marked", count=len(self.marked)) if self.marked else self._name_shown
        title = Text(f" {shorten(name, max(4, width - tabs.cell_len - 3))} ▾", palette.title)
        return between(clickable(title, "key:C"), tabs, width)

    def action_search(self) -> None:
        if self.tab.name != "sheets":
            self.go_to("sheets")
        self.open(Search(self))

    def action_back(self) -> None:
        if self.query_text:
            self.go_to(self.tab.name, self.entry.key if self.entry else None)
        elif self.marked:
            self.marked.clear()
        else:
            self.go_to("home")

    def action_ready_battle(self) -> None:
        ready = ready_encounter(self.library.rules.current())
        open_battle(self, start_battle(self.library, ready).id)

    def action_fight(self) -> None:
        """The battle that is going on, or the next encounter, or the last or the ready battle."""
        latest, to_come = self.library.battles.headers(1), unplayed(self.library)
        if to_come and not self._going_on:
            EncounterEntry(self, to_come[0], self._verdicts).action_start()
        elif latest:
            open_battle(self, latest[0].id)
        else:
            self.action_ready_battle()

    def action_new(self) -> None:
        from app.home.new_sheet import new_sheet

        new_sheet(self, self.show)

    def action_make_a_character(self) -> None:
        from app.home.new_sheet import make_a_character

        make_a_character(self, self.show)

    def action_new_map(self) -> None:
        from app.home.library import edit_new_map

        edit_new_map(self)

    def action_upkeep(self) -> None:
        from app.upkeep import open_upkeep, party_ids

        open_upkeep(self, party_ids(self.library))

    def action_table(self) -> None:
        from app.phones.screen import show_table

        show_table(self)

    def follow_table(self, secret: str | None) -> None:
        """Show what phones have repaired and bought, and who is asking for a seat."""
        hosting = host_of(self).hosting
        if hosting and secret is None and self.is_active and self.prompt is None:
            with self.reporting():
                self.reload()
            for call in hosting.calls()[:1]:
                self.tell(f"Q: {call}")

    def action_bin(self) -> None:
        from app.home.bin import open_bin

        open_bin(self, self.reload)

    def action_import(self) -> None:
        from app.transfer.importer import import_files

        def show_first_new() -> None:
            new = [row for row in self.library.sheets.search() if row.id not in before]
            self.show(min(new, key=lambda row: list(KINDS).index(row.kind)).id if new else None)

        before = {row.id for row in self.library.sheets.search()}
        import_files(self, show_first_new)

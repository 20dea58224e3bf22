"""The journal: the battles by date, and the GM's own entries."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rich.text import Text

from app.ui.commands import REMOVE, Command
from app.ui.drawing import between
from app.ui.list_screen import Entry, Heading, Invitation, ListScreen
from app.ui.prompts.kept_form import KeptForm
from sheets.battles.public import account_of, players_teams
from sheets.campaign.ledger import today
from sheets.exports.recap import recap_of
from sheets.forms import Asker
from sheets.store.battle_store import Header
from sheets.store.documents import Document
from sheets.text import money_text
from sheets.wording import listing, say

JOURNAL = "journal"
_LONGEST_RECAP = 3000
"""In actions. A longer battle would take a moment to read."""


def open_battle(screen: ListScreen, battle_id: str) -> None:
    from app.combat import opening

    opening.open_battle(screen, battle_id)


class BattleEntry(Entry):
    def __init__(self, screen: ListScreen, header: Header) -> None:
        super().__init__(screen)
        self._header, self.key, self.title = header, header.id, header.name
        self.date = time.strftime("%Y-%m-%d", time.localtime(header.began))

    def line(self, width: int) -> Text:
        header, palette = self._header, self.palette
        if not header.ended:
            return between(
                Text(self.title),
                Text(f" {say('word.turn', turn=header.turn)} ", palette.key),
                width,
            )
        outcomes: dict[str | None, str] = dict.fromkeys(players_teams(header), "won")
        outcomes |= {None: "over", "": "drawn"}
        ending = self.library.battles.ending(header)
        pay = max((row.money for row in ending.awards.values()), default=0) if ending else 0
        outcome = say(f"journal.{outcomes.get(header.winner, 'lost')}")
        aside = f" {outcome} {money_text(pay) if pay else ''}"
        name = Text.assemble((f"{self.date[5:]} ", palette.muted), self.title)
        return between(name, Text(f"{aside.rstrip()} ", palette.muted), width)

    def preview(self, width: int, height: int) -> list[Text]:
        store, header, palette = self.library.battles, self._header, self.palette
        entries = store.entries(header, 32)
        battle, lines = store.state_after(header, entries), [Text(self.date, palette.muted)]
        for team in header.teams:
            names = listing(unit.name for unit in battle.present if unit.team == team)
            lines.append(Text.assemble((f"{team}  ", palette.title), names))
        if header.ended and entries[-1].number < _LONGEST_RECAP:
            recap = recap_of(account_of(store, header, with_secrets=True))
            lines += [
                Text(),
                Text(recap.result, "bold"),
                *map(Text, (*recap.moments, "", *recap.closing)),
            ]
        return self.paragraphs(width, *lines)

    def commands(self) -> Sequence[Command]:
        delete = partial(self.library.battles.delete, self.key)
        return (
            Command("enter", "resume", partial(open_battle, self.screen, self.key)),
            Command("x", "export", self.action_export),
            Command(
                REMOVE, "delete", partial(self.screen.confirm_delete, self.title, delete), False
            ),
        )

    def action_export(self) -> None:
        from app.transfer.export import export_battle

        export_battle(self.screen, self._header)


def write_in_the_journal(screen: ListScreen, document: Document | None = None) -> None:
    old = document or Document(JOURNAL, "", {"date": today(), "text": ""})

    def build(ask: Asker) -> Document:
        name, text = ask.text("title", old.name), ask.prose("entry", old.data["text"])
        ask.remarks.append(say("journal.is_private"))
        return replace(
            old, name=name, data={"date": ask.text("date", old.data["date"]), "text": text}
        )

    def save(changed: Document) -> None:
        screen.reload(screen.library.documents.save(changed).id)

    key = f"journal_draft:{document.id if document else ''}"
    screen.open(KeptForm(screen.library, key, say("offer.new_entry"), build, save))


class NoteEntry(Entry):
    def __init__(self, screen: ListScreen, document: Document) -> None:
        super().__init__(screen)
        self._document, self.key, self.title = document, document.id, document.name
        self.date = str(document.data["date"])

    def line(self, width: int) -> Text:
        return Text.assemble(
            (f"{self.date[-5:]} ", self.palette.muted), (self.title, self.palette.note)
        )

    def preview(self, width: int, height: int) -> list[Text]:
        return self.paragraphs(
            width, Text(self.date, self.palette.muted), self._document.data["text"]
        )

    def commands(self) -> Sequence[Command]:
        delete = partial(self.library.documents.delete, self.key)
        return (
            Command("enter,e", "edit", partial(write_in_the_journal, self.screen, self._document)),
            Command(REMOVE, "delete", partial(self.screen.confirm_delete, self.title, delete)),
        )


def under_way(screen: ListScreen, most: int | None = None) -> list[Entry]:
    headers = [header for header in screen.library.battles.headers() if not header.ended][:most]
    battles = [BattleEntry(screen, header) for header in headers]
    return [Heading(screen, say("group.under_way")), *battles] if battles else []


def past(screen: ListScreen) -> list[Any]:
    """The latest first."""
    library = screen.library
    headers = sorted((h for h in library.battles.headers() if h.ended), key=lambda h: -h.began)
    found: list[Any] = [NoteEntry(screen, own) for own in library.documents.of_kind(JOURNAL)]
    found += [BattleEntry(screen, header) for header in headers]
    return sorted(found, key=lambda entry: entry.date, reverse=True)


def journal_entries(screen: ListScreen) -> list[Entry]:
    write = Invitation(screen, "new_entry", partial(write_in_the_journal, screen), "n")
    going_on = under_way(screen)
    return [
        *going_on,
        *([Heading(screen, say("tab.journal"))] if going_on else []),
        *past(screen),
        write,
    ]

"""The entry point to one database: its sheets, battles and settings, plus the starters."""

from pathlib import Path

from rules.zoids.map.board import Board
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Size, Zoid
from sheets.files.maps import MAP, SHIPPED, board_from, shipped_map
from sheets.files.starters import find_starter, is_starter, starters_matching
from sheets.kinds import Sheet
from sheets.problems import UserError
from sheets.store.battle_store import BattleStore, Header
from sheets.store.database import Database
from sheets.store.documents import DocumentStore
from sheets.store.exchanges import ExchangeStore
from sheets.store.rule_store import RuleStore
from sheets.store.settings import Settings
from sheets.store.sheet_store import Listed, SheetStore
from sheets.store.versions import VersionStore
from sheets.text import clean_line
from sheets.wording import fold, listing, say


class Library:
    def __init__(self, path: Path, *, read_only: bool = False, check: bool = True) -> None:
        self.database = Database(path, read_only=read_only, check=check)
        self.documents = DocumentStore(self.database)
        self.sheets = SheetStore(self.database)
        self.exchanges = ExchangeStore(self.database)
        self.settings = Settings(self.database)
        self.versions = VersionStore(self.database)
        self.rules = RuleStore(self.documents, self.settings)
        self.battles = BattleStore(self.database)

    def close(self) -> None:
        self.database.close()

    def search(
        self, query: str = "", kind: str | None = None, limit: int | None = None
    ) -> list[Listed]:
        """The sheets that match the query: the user's own, then the starters."""
        offered = (sheet for sheet in starters_matching(query) if kind in (None, sheet.kind))
        return self.sheets.search(query, kind, limit) + [
            Listed(s.kind, s.id, s.name) for s in offered
        ]

    def get(self, sheet_id: str) -> Sheet | None:
        if is_starter(sheet_id):
            return find_starter(sheet_id)
        stored = self.sheets.get(sheet_id)
        return stored.sheet if stored else None

    def find(self, key: str, kind: str | None = None) -> Sheet:
        """The sheet with this id or name. A stored one wins over a starter of the same name."""
        key = clean_line(key)
        sheet = self.get(key)
        if sheet is None or kind not in (None, sheet.kind):
            named = self.sheets.named(key, kind)
            if len(named) > 1:
                lines = (f"  {s.id}  {say(f'kind.{s.kind}')}  {s.name}" for s in named)
                raise UserError("ambiguous", name=key, matches="\n".join(lines))
            sheet = self.get(named[0].id) if named else find_starter(key)
        if sheet is None or kind not in (None, sheet.kind):
            raise UserError("no_such_sheet", name=key)
        return sheet

    def usual_pilot(self, zoid: Zoid) -> Pilot | None:
        """By its id alone, if it has one: a namesake is somebody else."""
        pilot = self.get(zoid.pilot_id) if zoid.pilot_id else None
        if zoid.pilot and not zoid.pilot_id:
            try:
                pilot = self.find(zoid.pilot, Pilot.kind)
            except UserError:
                return None
        return pilot if isinstance(pilot, Pilot) else None

    def size_flown_by(self, pilot: Pilot) -> Size | None:
        """A pilot who has several zoids pays points for the largest."""
        return max(self.sheets.flown_by(pilot).values(), key=list(Size).index, default=None)

    def maps(self) -> list[Board]:
        """Every map: the user's own, then the built-in ones."""
        own = (board_from(document.data) for document in self.documents.of_kind(MAP))
        return [*own, *map(shipped_map, SHIPPED)]

    def find_battle(self, key: str | None) -> Header:
        """The battle with this id or name; with no key, the one last played."""
        headers = self.battles.headers()
        found = (
            [h for h in headers if key == h.id or fold(key) == fold(h.name)] if key else headers[:1]
        )
        if len(found) > 1:
            lines = (f"  {h.id}  {h.name}  {say('word.turn', turn=h.turn)}" for h in found)
            raise UserError("ambiguous", name=key, matches="\n".join(lines))
        if not found:
            raise UserError("no_such_battle" if key else "no_battles", name=key)
        return found[0]


def listed_note(row: Listed) -> str:
    if is_starter(row.id):
        return say("ui.starter")
    return listing(filter(None, [row.person, say(f"damaged.{row.kind}") if row.damaged else ""]))

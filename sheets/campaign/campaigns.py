"""The campaigns. Each is one database, in the folder of the first."""

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sheets.campaign.proofreading import blaming, proofread
from sheets.files.limits import MAX_LINE
from sheets.files.preferences import APPEARANCE, Preferences
from sheets.files.saving import portable_name
from sheets.library import Library
from sheets.problems import UserError
from sheets.store.backups import copy_database, writing_to
from sheets.store.location import FIRST_FILE
from sheets.store.settings import PHONE_BATTLE, PHONE_GUESTS, PHONE_LINK, setting_in
from sheets.store.soundness import stored_revision
from sheets.text import clean_line, slug, sort_key, unused
from sheets.wording import fold, listing, say

NAME, _PUT_AWAY, _PREFIX = "campaign_name", "put_away", "campaign-"


@dataclass(frozen=True)
class Campaign:
    name: str
    file: Path
    is_put_away: bool = False


def _name(stored: object, file: Path) -> str:
    is_the_first = not file.name.startswith(_PREFIX)
    return str(stored or (say("campaign.first") if is_the_first else file.stem[len(_PREFIX) :]))


def name_of(library: Library) -> str:
    return _name(library.settings.get(NAME), library.database.path)


class Campaigns:
    def __init__(self, first: Path) -> None:
        self._first, self._preferences = first, Preferences(first.parent)

    def all(self) -> list[Campaign]:
        put_away = self._preferences.read().get(_PUT_AWAY) or []
        files = {self._first, self._first.with_name(FIRST_FILE)}
        files |= {*self._first.parent.glob(f"{_PREFIX}*.db")}
        found = []
        for file in filter(Path.is_file, files):
            stored = None
            with suppress(UserError):  # A damaged one is still listed, and says so when opened.
                stored = setting_in(file, NAME)
            found.append(Campaign(_name(stored, file), file, file.name in put_away))
        return sorted(found, key=lambda own: (own.file != self._first, sort_key(own.name)))

    def find(self, name: str, *, make: bool = False) -> Campaign:
        known = self.all()
        if found := next((own for own in known if fold(own.name) == fold(clean_line(name))), None):
            return found
        if not make:
            names = listing(own.name for own in known) or "-"
            raise UserError("no_such_campaign", name=name, names=names)
        return self.make(name)

    def _new(self, name: str) -> Campaign:
        if not (name := clean_line(name)) or len(name) > MAX_LINE:
            raise UserError("campaign_name", most=MAX_LINE)
        taken = {fold(own.name) for own in self.all()}
        name += unused(fold(name), taken, " ").removeprefix(fold(name))
        stems = {file.name.partition(".")[0] for file in self._first.parent.glob(f"{_PREFIX}*")}
        stem = unused(portable_name(_PREFIX + slug(name[:40], "new")).replace(".", "-"), stems)
        return Campaign(name, self._first.with_name(f"{stem}.db"))

    def make(self, name: str) -> Campaign:
        campaign = self._new(name)
        with closing(Library(campaign.file)) as library:
            library.settings.set(NAME, campaign.name)
        return campaign

    def check_name(self, name: str, own: Path | None = None) -> None:
        if any(fold(other.name) == fold(name) and other.file != own for other in self.all()):
            raise UserError("campaign_exists", name=name)

    def rename(self, campaign: Campaign, name: str) -> None:
        self.check_name(name, campaign.file)
        with closing(Library(campaign.file, check=False)) as library:
            library.settings.set(NAME, name)

    def put_away(self, campaign: Campaign, *, away: bool) -> None:
        others = {own.file.name for own in self.all() if own.is_put_away} - {campaign.file.name}
        self._preferences.set(_PUT_AWAY, sorted(others | {campaign.file.name} if away else others))

    def add(self, file: Path, name: str | None = None) -> Campaign:
        """Another GM's campaign. What belongs to that GM's person or computer is left out."""
        if stored_revision(file) is None:
            raise UserError("empty_file", file=file)
        with TemporaryDirectory() as folder, writing_to(self._first):
            copy_database(file, copy := Path(folder) / "campaign.db")
            with blaming(file), closing(Library(copy)) as library:
                proofread(library)
                settings = library.settings
                campaign = self._new(name or settings.get(NAME) or file.stem[:MAX_LINE])
                seats = (PHONE_BATTLE + key for key in settings.starting_with(PHONE_BATTLE))
                for key in (*APPEARANCE, PHONE_LINK, PHONE_GUESTS, *seats):
                    settings.set(key, None)
                settings.set(NAME, campaign.name)
            self._first.parent.mkdir(parents=True, exist_ok=True)
            copy_database(copy, campaign.file)
        return campaign

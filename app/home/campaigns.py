"""The list of campaigns: making, switching, naming, putting away and handing over."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from rich.text import Text

from app.transfer.paths import typed_path
from app.ui.commands import REMOVE, Command
from app.ui.list_screen import Entry, Heading, Invitation, ListScreen, Tab
from app.ui.prompts.screen import PromptScreen
from sheets.campaign.campaigns import Campaign, Campaigns
from sheets.campaign.encounter import stored_encounters
from sheets.campaign.party import party
from sheets.campaign.ready import fill_with_the_ready_campaign
from sheets.forms import Asker, Item
from sheets.library import Library
from sheets.problems import UserError
from sheets.store.backups import copy_database
from sheets.text import slug
from sheets.wording import listing, say


def copy_to_a_campaign(screen: PromptScreen, what: str, store: Callable[[Library], object]) -> None:
    here = screen.library.database.path
    others = [own for own in Campaigns(screen.shell.first_file).all() if own.file != here]
    if not others:
        raise UserError("no_other_campaign")

    def copy(campaign: Campaign) -> None:
        with closing(Library(campaign.file)) as other:
            store(other)
        screen.tell(say("campaign.copied", what=what, name=campaign.name))

    items = [Item(own, own.name) for own in sorted(others, key=lambda own: own.is_put_away)]
    screen.ask(say("campaign.copy", what=what), lambda ask: ask.pick("campaign", items), copy)


def start_the_ready_campaign(screen: ListScreen) -> None:
    """In the campaign that is open, if there is nothing in it yet."""
    library = screen.library
    if library.sheets.search(limit=1) or stored_encounters(library):
        campaign = Campaigns(screen.shell.first_file).make(say("ready.campaign"))
        with closing(Library(campaign.file)) as other:
            fill_with_the_ready_campaign(other)
        screen.shell.open_campaign(campaign.file)
    else:
        fill_with_the_ready_campaign(library)
        screen.shell.open_campaign(library.database.path)


class CampaignEntry(Entry):
    def __init__(self, screen: "CampaignsScreen", campaign: Campaign) -> None:
        super().__init__(screen)
        self._campaigns, self._campaign = screen.campaigns, campaign
        self.key, self.title = str(campaign.file), campaign.name
        self._is_open = campaign.file == self.library.database.path

    def line(self, width: int) -> Text:
        return Text.assemble(
            self.title, (f"  {say('campaign.open')}" if self._is_open else "", self.palette.key)
        )

    def preview(self, width: int, height: int) -> list[Text]:
        try:
            with closing(Library(self._campaign.file, read_only=True)) as library:
                names = listing(member.person.name for member in party(library)) or "-"
                counts = len(library.battles.headers()), len(stored_encounters(library))
            told = say("campaign.holds", party=names, battles=counts[0], encounters=counts[1])
        except UserError as error:
            told = str(error)
        return self.paragraphs(width, told, "", Text(self.key, self.palette.muted))

    def commands(self) -> Sequence[Command]:
        return (
            Command(
                "enter", "resume", partial(self.screen.shell.open_campaign, self._campaign.file)
            ),
            Command("e", "rename", self.action_rename),
            Command("x", "hand_on", self.action_hand_over),
            Command(
                REMOVE,
                "bring_back" if self._campaign.is_put_away else "put_away",
                self.action_put_away,
            ),
        )

    def action_rename(self) -> None:
        def rename(name: str) -> None:
            self._campaigns.rename(self._campaign, name)
            self.screen.reload()

        self.screen.ask(say("command.rename"), lambda ask: ask.text("name", self.title), rename)

    def action_put_away(self) -> None:
        if self._is_open and not self._campaign.is_put_away:
            raise UserError("campaign_is_open")
        self._campaigns.put_away(self._campaign, away=not self._campaign.is_put_away)
        self.screen.reload()

    def action_hand_over(self) -> None:
        def build(ask: Asker) -> Path:
            ask.remarks.append(say("campaign.is_whole"))
            return typed_path(ask.text("file", f"{slug(self.title, 'campaign')}.db", most=4096))

        def save(file: Path) -> None:
            copy_database(self._campaign.file, file)
            self.screen.tell(say("ui.exported", file=file.absolute()))

        self.screen.ask(say("about.hand_on"), build, save)


class CampaignsScreen(ListScreen):
    INTRO = "intro.campaigns"

    @property
    def campaigns(self) -> Campaigns:
        return Campaigns(self.shell.first_file)

    def tabs(self) -> Sequence[Tab]:
        commands = Command("n", "new", self.action_new), Command("i", "import", self.action_import)
        return [Tab("campaigns", self._entries, commands)]

    def on_mount(self) -> None:
        self.reload(str(self.library.database.path))

    def _entries(self) -> list[Entry]:
        known, folded = self.campaigns.all(), self.folded.setdefault("put_away", True)
        away = [CampaignEntry(self, own) for own in known if own.is_put_away]
        return [
            *(CampaignEntry(self, own) for own in known if not own.is_put_away),
            Invitation(self, "new_campaign", self.action_new, "n"),
            Invitation(self, "ready_campaign", partial(start_the_ready_campaign, self)),
            *([Heading(self, say("group.put_away"), "put_away", len(away))] if away else []),
            *([] if folded else away),
        ]

    def paint_banner(self, width: int) -> Text:
        return Text(" zoidsheet", self.palette.title)

    def action_new(self) -> None:
        def make(name: str) -> None:
            self.campaigns.check_name(name)
            self.shell.open_campaign(self.campaigns.make(name).file)

        self.ask(say("offer.new_campaign"), lambda ask: ask.text("name"), make)

    def action_import(self) -> None:
        from app.transfer.importer import import_files

        import_files(self, self.reload)

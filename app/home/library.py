"""The library: a campaign's maps and rule sets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text

from app.hexmap.drawing import Picture, View
from app.hexmap.editor import MapEditor
from app.home.campaigns import copy_to_a_campaign
from app.house_rules.editor import MISSING, RulesEditor
from app.house_rules.outline import Outline
from app.transfer.export import export_file
from app.ui.commands import REMOVE, Command
from app.ui.list_screen import Entry, Heading, Invitation, ListScreen
from app.ui.panels import Segments
from rules.zoids.map.board import Board
from rules.zoids.ruleset import RuleSet
from sheets.exports.formats import Export
from sheets.files.maps import MAP, SHIPPED, blank_board, board_from, map_text, shipped_map
from sheets.files.rule_sets import RULES, default_rules, rules_from, rules_text
from sheets.files.writing import plain
from sheets.library import Library
from sheets.play.forms.maps import USUAL_SIZE
from sheets.problems import InputError, UserError
from sheets.store.documents import Document
from sheets.text import unused
from sheets.wording import say


def _add_map(library: Library, board: Board) -> Document:
    name = unused(board.name[:190], {known.name for known in library.maps()}, " ")
    return library.documents.save(Document(MAP, name, plain(replace(board, name=name))))


def edit_new_map(screen: ListScreen, board: Board | None = None) -> None:
    added = _add_map(screen.library, board or blank_board(*USUAL_SIZE, say("map.blank")))
    screen.app.push_screen(MapEditor(added), lambda _: screen.reload(added.id))


class _DocumentEntry(Entry):
    """One that is built in has no id, and is edited as a copy."""

    def __init__(self, screen: ListScreen, document: Document) -> None:
        super().__init__(screen)
        self.document, self.title = document, document.name
        self.key = document.id or f"{document.kind}:{document.name}"

    def edit(self, document: Document) -> None:
        raise NotImplementedError

    def add_to(self, library: Library, name: str) -> Document:
        raise NotImplementedError

    def text(self) -> str:
        raise NotImplementedError

    def commands(self) -> Sequence[Command]:
        edit = partial(self.edit, self.document) if self.document.id else self.action_duplicate
        add = partial(self.add_to, name=self.title)
        return (
            Command("enter,e", "edit", edit),
            Command("c", "duplicate", self.action_duplicate),
            Command("x", "export", self.action_export),
            Command(REMOVE, "delete", self.action_delete, bool(self.document.id)),
            Command(
                "T", "copy_to", partial(copy_to_a_campaign, self.screen, self.title, add), False
            ),
        )

    def action_duplicate(self) -> None:
        is_the_default = self.document.kind == RULES and not self.document.id
        name = say("rules.new_name") if is_the_default else say("ui.copy_of", name=self.title[:190])
        self.screen.reload((copy := self.add_to(self.library, name)).id)
        self.edit(copy)

    def action_export(self) -> None:
        content = self.text().encode()
        export_file(self.screen, self.title, self.document.kind, Export("toml", lambda _: content))

    def action_delete(self) -> None:
        if self.document.id:
            self.screen.confirm_delete(self.title, partial(self.library.documents.delete, self.key))
        else:
            self.screen.tell(
                say("map.ships" if self.document.kind == MAP else "rules.default_stays")
            )


class MapEntry(_DocumentEntry):
    def line(self, width: int) -> Text:
        rows = self.document.data["rows"]
        note = f"  {len(rows[0])}x{len(rows)}  {'' if self.document.id else say('ui.starter')}"
        return Text.assemble(self.title, (note, self.palette.muted))

    def preview(self, width: int, height: int) -> list[Segments]:
        board = board_from(self.document.data)
        return View.whole(board, width, height).draw(Picture(board), width, height, self.palette)

    def edit(self, document: Document) -> None:
        self.screen.app.push_screen(MapEditor(document))

    def add_to(self, library: Library, name: str) -> Document:
        return _add_map(library, replace(board_from(self.document.data), name=name))

    def text(self) -> str:
        return map_text(board_from(self.document.data))


class RulesEntry(_DocumentEntry):
    @property
    def _rules(self) -> RuleSet:
        try:
            return rules_from(self.document.data, self.title)
        except InputError as error:
            if any(problem.code != MISSING for problem in error.problems):
                raise
            raise UserError(
                "rules_unfinished", name=self.title, count=len(error.problems)
            ) from None

    def line(self, width: int) -> Text:
        try:
            note = say("rules.in_use") if self._rules == self.library.rules.current() else ""
        except UserError:
            note = say("rules.unfinished")
        return Text.assemble(self.title, (f"  {note}", self.palette.key))

    def preview(self, width: int, height: int) -> list[Text]:
        """What differs from the default rules."""
        usual = plain(default_rules())
        before = {own.place: own.value for own in Outline(usual).rows()}
        changed = [
            Text.assemble((f"{own.label}  ", self.palette.muted), own.value)
            for own in Outline({**usual, **self.document.data}).rows()
            if own.place and before.get(own.place) != own.value
        ]
        hints = (
            Text(say(key), self.palette.muted) for key in ("rules.list_hint", "rules.use_hint")
        )
        return self.paragraphs(width, *(changed or [Text(say("rules.as_default"))]), "", *hints)

    def commands(self) -> Sequence[Command]:
        edit, *rest = super().commands()
        return edit, Command("U", "use_rules", self.action_use), *rest

    def action_use(self) -> None:
        _ = self._rules
        self.library.rules.choose(self.document.id or None)
        self.screen.reload()

    def edit(self, document: Document) -> None:
        self.screen.app.push_screen(RulesEditor(document))

    def add_to(self, library: Library, name: str) -> Document:
        return library.rules.add(replace(self._rules, name=name))

    def text(self) -> str:
        return rules_text(replace(self._rules, name=self.title))


def library_entries(screen: ListScreen) -> list[Entry]:
    shipped = (
        Document(MAP, board.name, plain(board), id="") for board in map(shipped_map, SHIPPED)
    )
    default = Document(RULES, say("rules.default"), {}, id="")
    return [
        Heading(screen, say("about.rule_sets")),
        *(RulesEntry(screen, own) for own in (default, *screen.library.rules.stored())),
        Heading(screen, say("about.maps")),
        *(MapEntry(screen, own) for own in (*screen.library.documents.of_kind(MAP), *shipped)),
        Invitation(screen, "new_map", partial(edit_new_map, screen), "n"),
    ]

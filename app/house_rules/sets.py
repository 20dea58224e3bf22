"""The list of rule sets."""

from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text
from textual import on
from textual.widgets import OptionList

from app.house_rules.editor import MISSING, RulesEditor
from app.transfer.export import export_file
from app.transfer.importer import import_files
from app.ui.commands import Command
from app.ui.list_screen import ListScreen
from rules.zoids.ruleset import RuleSet
from sheets.files.rule_sets import RULES, rules_from, rules_text
from sheets.problems import InputError, UserError
from sheets.store.documents import Document
from sheets.wording import say


def _finished(document: Document) -> RuleSet:
    try:
        return rules_from(document.data, document.name)
    except InputError as error:
        if any(problem.code != MISSING for problem in error.problems):
            raise
        raise UserError("rules_unfinished", name=document.name, count=len(error.problems)) from None


class RuleSetsScreen(ListScreen[Document]):
    TITLE_KEY = "about.rule_sets"
    INTRO = "intro.rule_sets"

    def commands(self) -> Sequence[Command]:
        return (
            Command("enter,e", "edit", self.action_edit),
            Command("n", "duplicate", self.action_duplicate),
            Command("u", "use_rules", self.action_use_rules),
            Command("i", "import", self.action_import),
            Command("x", "export", self.action_export),
            Command("d,delete", "delete", self.action_delete),
            Command("escape", "back", self.action_back),
        )

    def listed(self) -> list[tuple[Document | None, Text]]:
        current = self.library.rules.current()

        def line(document: Document) -> Text:
            try:
                note = say("rules.in_use") if rules_from(document.data) == current else ""
            except UserError:
                note = say("rules.unfinished")
            return Text.assemble("  ", (document.name, "bold"), "  ", (note, self.palette.key))

        default = Document(RULES, say("rules.default"), {}, id="")
        sets = [(document, line(document)) for document in (default, *self.library.rules.stored())]
        hints = ("rules.list_hint", "rules.use_hint") if len(sets) > 1 else ("rules.list_hint",)
        return [*sets, (None, Text()), *((None, Text(f"  {say(hint)}")) for hint in hints)]

    @on(OptionList.OptionSelected)
    def action_edit(self) -> None:
        """Open the rule set's editor. The default set is edited as a new copy."""
        if self.row and self.row.id:
            self.app.push_screen(RulesEditor(self.row))
        else:
            self.action_duplicate()

    def action_duplicate(self) -> None:
        with self.reporting():
            if row := self.row:
                name = row.name if row.id else say("rules.new_name")
                copy = self.library.rules.add(replace(_finished(row), name=name))
                self.app.push_screen(RulesEditor(copy))

    def action_use_rules(self) -> None:
        with self.reporting():
            if row := self.row:
                _finished(row)
                self.library.rules.choose(row.id or None)
                self.reload(keep_place=True)

    def action_import(self) -> None:
        with self.reporting():
            import_files(self, self.reload)

    def action_export(self) -> None:
        with self.reporting():
            if row := self.row:
                rules = replace(_finished(row), name=row.name)
                export_file(self, row.name, RULES, "toml", rules_text(rules))

    def action_delete(self) -> None:
        if (row := self.row) and row.id:
            self.confirm_delete(row.name, lambda: self.library.documents.delete(row.id))
        else:
            self.tell(say("rules.default_stays"))

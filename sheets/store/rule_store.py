"""The group's named rule sets, and which of them new battles begin with."""

from contextlib import suppress
from dataclasses import replace

from rules.zoids.ruleset import RuleSet
from rules.zoids.zoid import PartKind
from sheets.files.rule_sets import RULES, default_rules, rules_from
from sheets.files.writing import plain
from sheets.problems import UserError
from sheets.store.documents import Document, DocumentStore
from sheets.store.settings import Settings
from sheets.text import unused


class RuleStore:
    """The stored rule sets. An unfinished one is kept, but cannot be used in a battle."""

    def __init__(self, documents: DocumentStore, settings: Settings) -> None:
        self._documents, self._settings = documents, settings
        self.given: RuleSet | None = None
        """The set named on the command line, which overrides the chosen one."""

    def stored(self) -> list[Document]:
        return self._documents.of_kind(RULES)

    def _complete(self) -> dict[str, RuleSet]:
        found = {}
        for document in self.stored():
            with suppress(UserError):
                found[document.id] = rules_from(document.data)
        return found

    def playable(self) -> list[RuleSet]:
        return [*filter(None, [self.given]), default_rules(), *self._complete().values()]

    @property
    def chosen_id(self) -> str | None:
        chosen: str | None = self._settings.get(RULES)
        return chosen

    def choose(self, document_id: str | None) -> None:
        self._settings.set(RULES, document_id)
        self.given = None

    def current(self) -> RuleSet:
        chosen = self.chosen_id
        return self.given or (chosen and self._complete().get(chosen)) or default_rules()

    def own_kinds(self) -> dict[str, PartKind]:
        sets = [*self.playable(), self.current()]
        return {kind: counts_as for rules in sets for kind, counts_as in rules.kinds.items()}

    def add(self, rules: RuleSet) -> Document:
        """Store a rule set, with a number added to its name if that is taken."""
        name = unused(rules.name, {document.name for document in self.stored()}, " ")
        return self._documents.save(Document(RULES, name, plain(replace(rules, name=name))))

    def has(self, rules: RuleSet) -> bool:
        alike = (
            replace(other, name=rules.name)
            for other in self._complete().values()
            if other.name.startswith(rules.name)
        )
        return rules in alike

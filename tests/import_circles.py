"""The import-linter contract `no_circles`, which pyproject.toml loads from here.

The built-in contracts forbid circles between packages. This one forbids them between modules, so
two packages may use each other's modules as long as no module leads back to itself.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output


def circles(graph: ImportGraph) -> Iterator[list[str]]:
    """The shortest circle in each group of modules that all import each other."""
    unseen = set(graph.modules)
    while unseen:
        module = min(unseen)
        group = graph.find_upstream_modules(module) & graph.find_downstream_modules(module)
        unseen -= {module, *group}
        found = [
            [importer, *chain]
            for importer in sorted(group)
            for imported in sorted(graph.find_modules_directly_imported_by(importer))
            if imported != importer and (chain := graph.find_shortest_chain(imported, importer))
        ]
        if found:
            yield min(found, key=len)


class NoCircles(Contract):
    def check(self, graph: ImportGraph, verbose: bool, **_: Any) -> ContractCheck:
        found = [
            [
                graph.get_import_details(importer=importer, imported=imported)[0]
                for importer, imported in pairwise(circle)
            ]
            for circle in circles(graph)
        ]
        return ContractCheck(kept=not found, metadata={"circles": found})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for circle in check.metadata["circles"]:
            output.print_error("These imports form a circle:", bold=True)
            for link in circle:
                output.print_error(
                    "- {importer} -> {imported} (l.{line_number})".format(**link), bold=False
                )
            output.new_line()

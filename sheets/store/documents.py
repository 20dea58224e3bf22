"""Stored documents, such as encounters, maps and rule sets, by kind and name."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sheets.store.database import Database
from sheets.store.sheet_store import new_id
from sheets.store.soundness import ConflictError
from sheets.text import sort_key

_COLUMNS = "kind, name, data, id, revision, binned"


@dataclass(frozen=True)
class Document:
    kind: str
    name: str
    data: dict[str, Any]
    id: str = field(default_factory=new_id)
    revision: int = 0
    binned: float | None = None


class DocumentStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_kind(self, kind: str) -> list[Document]:
        return self._where("kind = ? AND binned IS NULL", kind)

    def binned(self) -> list[Document]:
        return self._where("binned IS NOT NULL")

    def _where(self, condition: str, *values: str) -> list[Document]:
        with self._database.link() as link:
            rows = link.execute(f"SELECT {_COLUMNS} FROM document WHERE {condition}", values)
            found = [
                Document(kind, name, json.loads(data), *rest) for kind, name, data, *rest in rows
            ]
        return sorted(found, key=lambda document: sort_key(document.name))

    def save(self, document: Document) -> Document:
        return self.save_all([document])[0]

    def save_all(self, documents: Sequence[Document]) -> list[Document]:
        saved = [replace(document, revision=document.revision + 1) for document in documents]
        put = f"""
            INSERT INTO document ({_COLUMNS}) VALUES (:kind, :name, :data, :id, :revision, :binned)
            ON CONFLICT (id) DO UPDATE
            SET kind = :kind, name = :name, data = :data, revision = :revision, binned = :binned
        """
        with self._database.link(writing=True) as link:
            for document in saved:
                present = link.execute("SELECT revision FROM document WHERE id = ?", (document.id,))
                if (present.fetchone() or (0,))[0] != document.revision - 1:
                    raise ConflictError("sheet_changed", name=document.name)
                link.execute(put, vars(document) | {"data": json.dumps(document.data)})
        return saved

    def delete(self, document_id: str) -> None:
        """Move the document to the bin."""
        change = "UPDATE document SET binned = ?, revision = revision + 1 WHERE id = ?"
        with self._database.link(writing=True) as link:
            link.execute(change, (time.time(), document_id))

    def erase(self, document_id: str) -> None:
        with self._database.link(writing=True) as link:
            link.execute("DELETE FROM document WHERE id = ? AND binned", (document_id,))

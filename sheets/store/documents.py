"""Stored documents, such as encounters, maps and rule sets, by kind and name."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlmodel import col, select

from sheets.ids import new_id
from sheets.store.database import Database
from sheets.store.soundness import ConflictError
from sheets.store.tables import DocumentRow
from sheets.text import sort_key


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
        return self._where(DocumentRow.kind == kind, col(DocumentRow.binned).is_(None))

    def binned(self) -> list[Document]:
        return self._where(col(DocumentRow.binned).is_not(None))

    def _where(self, *conditions: Any) -> list[Document]:
        with self._database.reading() as session:
            rows = session.exec(select(DocumentRow).where(*conditions))
            found = [Document(r.kind, r.name, r.data, r.id, r.revision, r.binned) for r in rows]
        return sorted(found, key=lambda document: sort_key(document.name))

    def save(self, document: Document) -> Document:
        return self.save_all([document])[0]

    def save_all(self, documents: Sequence[Document]) -> list[Document]:
        saved = [replace(document, revision=document.revision + 1) for document in documents]
        with self._database.writing() as session:
            for document in saved:
                present = session.get(DocumentRow, document.id)
                if (present.revision if present else 0) != document.revision - 1:
                    raise ConflictError("sheet_changed", name=document.name)
                session.merge(DocumentRow(**vars(document)))
        return saved

    def delete(self, document_id: str) -> None:
        """Move the document to the bin."""
        with self._database.writing() as session:
            if row := session.get(DocumentRow, document_id):
                row.binned, row.revision = time.time(), row.revision + 1

    def erase(self, document_id: str) -> None:
        with self._database.writing() as session:
            if (row := session.get(DocumentRow, document_id)) and row.binned:
                session.delete(row)

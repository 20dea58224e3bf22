"""Ids for ledger rows and abilities, exchanged versions, and a record of each ending."""

import json
from collections import Counter, defaultdict
from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from alembic import op

from sheets.store.migrations.columns import columns, key, owner

revision = "0009"
down_revision = "0008"

_FIELDS = {"ability": "name level cost notes", "ledger": "date title gm experience money notes"}


def _derived_id(*facts: object) -> str:
    digits = sha256(json.dumps(facts).encode()).hexdigest()
    return "abcd"[int(digits[0], 16) % 4] + digits[1:12]


def _rows(query: str, **values: object) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query), values).mappings())


def _run(statement: str, rows: list[dict[str, Any]]) -> None:
    if rows:
        op.get_bind().execute(sa.text(statement), rows)


def _give_ids(table: str) -> None:
    """From content and order, so that two computers give the same row the same id."""
    op.add_column(table, sa.Column("id", sa.String, nullable=False, server_default=""))
    seen, ids = Counter[Any](), []
    for row in _rows(f"SELECT * FROM {table} ORDER BY pilot_id, position"):
        content = tuple(row[name] for name in _FIELDS[table].split())
        ids.append({**row, "id": _derived_id(*content, seen[row["pilot_id"], content])})
        seen[row["pilot_id"], content] += 1
    _run(f"UPDATE {table} SET id = :id WHERE pilot_id = :pilot_id AND position = :position", ids)


def _paid_row(pilot_id: str, entry: dict[str, Any], taken: set[str]) -> str:
    """The id of the ledger row that a battle added, even if it has been edited since."""
    ledger = _rows("SELECT * FROM ledger WHERE pilot_id = :id ORDER BY position DESC", id=pilot_id)
    for names in (_FIELDS["ledger"], "date title", "date money experience", "title"):
        for row in ledger:
            if row["id"] not in taken and all(row[name] == entry[name] for name in names.split()):
                return str(row["id"])
    return _derived_id(*(entry[name] for name in _FIELDS["ledger"].split()), 0)


def _keep_endings() -> None:
    endings = defaultdict[str, dict[str, Any]](lambda: {"write_back": [], "awards": {}})
    written = defaultdict[tuple[str, str], dict[str, Any]](dict)
    taken = defaultdict[str, set[str]](set)
    for row in _rows("SELECT * FROM write_back"):
        endings[row["battle_id"]]["write_back"].append(row["sheet_id"])
        written[row["battle_id"], row["sheet_id"]] |= {
            "before": row["before"],
            "condition": json.dumps(json.loads(row["left"])["condition"]),
        }
    for row in _rows("SELECT * FROM award"):
        pilot, entry = row["sheet_id"], json.loads(row["entry"])
        endings[row["battle_id"]]["awards"][pilot] = entry
        own = written[row["battle_id"], pilot]
        if row["given"]:
            own |= {"award": row["entry"], "award_id": _paid_row(pilot, entry, taken[pilot])}
            taken[pilot].add(own["award_id"])
    _run(
        "INSERT INTO ending VALUES (NULL, :battle, '', :write_back, :awards)",
        [{"battle": b, **{k: json.dumps(v) for k, v in own.items()}} for b, own in endings.items()],
    )
    blank = dict.fromkeys(("before", "condition", "award"))
    _run(
        "INSERT INTO written VALUES (:battle, :sheet, :before, :condition, :award, :award_id)",
        [
            {
                **blank,
                "battle": battle,
                "sheet": sheet,
                "award_id": _derived_id(battle, sheet),
                **own,
            }
            for (battle, sheet), own in written.items()
        ],
    )


def upgrade() -> None:
    for table in _FIELDS:
        _give_ids(table)
    op.create_table(
        "exchange",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("sheet_id", sa.String, nullable=False, index=True),
        *columns(sa.String, "forebears"),
        *columns(sa.Float, "imported", nullable=True),
        *columns(sa.JSON, "data"),
        *columns(sa.JSON, "stored", nullable=True),
    )
    op.create_table(
        "ending",
        sa.Column("id", sa.Integer, primary_key=True),
        owner("battle", index=True),
        *columns(sa.String, "key"),
        *columns(sa.JSON, "write_back awards"),
    )
    op.create_table(
        "written",
        owner("battle", primary_key=True),
        key("sheet_id"),
        *columns(sa.JSON, "before condition award", nullable=True),
        *columns(sa.String, "award_id"),
    )
    _keep_endings()
    op.drop_table("write_back")
    op.drop_table("award")
    # Choosing a pilot in the workshop used to leave the former one's name.
    op.execute(
        "UPDATE zoid SET pilot = (SELECT name FROM pilot WHERE pilot.id = zoid.pilot_id)"
        " WHERE pilot_id IN (SELECT id FROM pilot)"
    )

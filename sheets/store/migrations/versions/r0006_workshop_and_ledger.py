"""Modifications, levels, abilities, profiles, the ledger, and the pay of a battle."""

import sqlalchemy as sa
from alembic import op

from sheets.store.migrations.columns import columns, key, owner, piece

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for table, name, kind, default in (
        ("zoid", "level", sa.Integer(), "0"),
        ("zoid", "experience", sa.Integer(), "0"),
        ("weapon", "price", sa.Integer(), "0"),
        ("weapon", "stowed", sa.Boolean(), "0"),
        ("weapon", "notes", sa.String(), ""),
        ("pilot", "level", sa.Integer(), "0"),
        ("pilot", "profile", sa.JSON(), "{}"),
        ("pilot", "secret_notes", sa.String(), ""),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    op.add_column("pilot", sa.Column("points", sa.Integer, nullable=True))
    op.create_table(
        "modification",
        *piece(),
        *columns(sa.JSON, "changes"),
        *columns(sa.String, "part weapon notes"),
        *columns(sa.Integer, "points price weight level"),
        *columns(sa.Boolean, "active"),
    )
    for table, texts, numbers in (
        ("ability", "name notes", "level cost"),
        ("ledger", "date title gm notes", "experience money"),
    ):
        op.create_table(
            table,
            owner("pilot", primary_key=True),
            sa.Column("position", sa.Integer, primary_key=True),
            *columns(sa.String, texts),
            *columns(sa.Integer, numbers),
        )
    op.create_table(
        "award",
        owner("battle", primary_key=True),
        key("sheet_id"),
        *columns(sa.JSON, "entry"),
        *columns(sa.Boolean, "given"),
    )

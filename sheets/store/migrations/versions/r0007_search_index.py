"""The search index."""

import sqlite3

import sqlalchemy as sa
from alembic import op

from sheets.store import search_index
from sheets.store.migrations.columns import columns

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "listing",
        sa.Column("place", sa.Integer, primary_key=True),
        sa.Column("id", sa.String, nullable=False, index=True, unique=True),
        *columns(sa.String, "sort_name kind words"),
        sa.Index("ix_listing_order", "sort_name", "id"),
    )
    options = "content = '', detail = none, columnsize = 0, tokenize = ascii"
    op.execute(f"CREATE VIRTUAL TABLE gram USING fts5(tokens, {options})")
    op.create_index("ix_pilot_name", "pilot", ["name"])
    op.create_index("ix_zoid_pilot", "zoid", ["pilot"])
    link = op.get_bind().connection.driver_connection
    assert isinstance(link, sqlite3.Connection)
    search_index.rebuild(link)

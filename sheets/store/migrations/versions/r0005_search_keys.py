"""Names in natural order, and a search that ignores accents and the kind of kana."""

import sqlalchemy as sa
from alembic import op

from sheets.text import search_key, sort_key

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    link = op.get_bind()
    for table, person in (("zoid", "pilot"), ("pilot", "player"), ("trooper", "player")):
        op.add_column(table, sa.Column("sort_name", sa.String, nullable=False, server_default=""))
        rows = link.execute(sa.text(f"SELECT id, name, {person} FROM {table}")).all()
        keys = [
            {"id": key, "order": sort_key(name), "words": search_key(f"{name} {who}")}
            for key, name, who in rows
        ]
        if keys:
            change = f"UPDATE {table} SET sort_name = :order, keywords = :words WHERE id = :id"
            link.execute(sa.text(change), keys)
        op.create_index(f"ix_{table}_sort_name", table, ["sort_name"])

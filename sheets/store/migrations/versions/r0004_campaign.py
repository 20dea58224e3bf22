"""Earlier versions, the bin, writing back, and a group's own kinds of part."""

import json

import sqlalchemy as sa
from alembic import op

from sheets.store.migrations.columns import columns, key, owner

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for table, name, kind, default in (
        ("zoid", "plan", sa.String(), ""),
        ("part", "own_kind", sa.String(), ""),
        ("battle", "sheets", sa.JSON(), "[]"),
        ("battle", "ended", sa.Boolean(), "0"),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    for table in ("battle", "document"):
        op.add_column(table, sa.Column("binned", sa.Float, nullable=True))
    op.create_table(
        "version",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("sheet_id", sa.String, nullable=False, index=True),
        *columns(sa.String, "kind name cause"),
        *columns(sa.Integer, "revision"),
        *columns(sa.Float, "until"),
        *columns(sa.JSON, "data"),
    )
    op.create_table(
        "write_back",
        owner("battle", primary_key=True),
        key("sheet_id"),
        *columns(sa.JSON, "before left"),
    )
    link = op.get_bind()
    for battle_id, state in link.execute(sa.text("SELECT battle_id, state FROM setup")).all():
        units = json.loads(state)["units"].values()
        ids = {unit[k]["id"] for unit in units for k in ("zoid", "pilot", "trooper") if k in unit}
        link.execute(
            sa.text("UPDATE battle SET sheets = :sheets WHERE id = :id"),
            {"sheets": json.dumps(sorted(ids - {""})), "id": battle_id},
        )

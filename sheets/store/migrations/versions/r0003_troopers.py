"""Infinity's troopers."""

import sqlalchemy as sa
from alembic import op

from sheets.store.migrations.columns import columns, piece, sheet

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "trooper",
        *sheet(),
        *columns(sa.String, "player type mov"),
        *columns(sa.Integer, "cc bs ph wip arm bts wounds base"),
        *columns(sa.Boolean, "structure"),
        *columns(sa.JSON, "skills"),
    )
    op.create_table(
        "armament",
        *piece("trooper"),
        *columns(sa.Integer, "burst"),
        *columns(sa.JSON, "damage ammo"),
    )

"""Indexes on pilots' names. As released it also made a full-text index, which 0008 drops."""

from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_index("ix_pilot_name", "pilot", ["name"])
    op.create_index("ix_zoid_pilot", "zoid", ["pilot"])

"""Pictures, and the gear that has a price."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for table in ("pilot", "zoid"):
        op.add_column(table, sa.Column("picture", sa.String, nullable=False, server_default=""))
    op.add_column("pilot", sa.Column("belongings", sa.JSON, nullable=False, server_default="[]"))

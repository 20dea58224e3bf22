"""A battle's date, result and encounter."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("battle", sa.Column("began", sa.Float, nullable=False, server_default="0"))
    op.add_column("battle", sa.Column("winner", sa.String, nullable=True))
    op.add_column("battle", sa.Column("encounter", sa.String, nullable=False, server_default=""))
    op.add_column("setup", sa.Column("briefing", sa.JSON, nullable=False, server_default="{}"))
    op.execute("UPDATE battle SET began = updated")

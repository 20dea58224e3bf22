"""A flyer's speeds on the ground."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for name in ("ground_acceleration", "ground_top_speed"):
        op.add_column("zoid", sa.Column(name, sa.Integer, nullable=True))

"""Drops the full-text index, even where SQLite lacks the module that made it."""

from alembic import op
from sqlalchemy.exc import OperationalError

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    try:
        op.execute("DROP TABLE IF EXISTS gram")
    except OperationalError:
        op.execute("PRAGMA writable_schema = ON")
        op.execute("DELETE FROM sqlite_master WHERE name = 'gram'")
        op.execute("PRAGMA writable_schema = RESET")
    for table in ("gram_data", "gram_idx", "gram_config", "listing"):
        op.execute(f"DROP TABLE IF EXISTS {table}")

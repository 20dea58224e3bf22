"""Alembic migrations. Add the new revision to `database.REVISIONS` too."""

"""Alembic migrations. Add each new revision to `soundness.REVISIONS` too."""

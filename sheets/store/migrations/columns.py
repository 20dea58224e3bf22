"""Columns that several migrations share. Released migrations use them, so they never change."""

from typing import Any

import sqlalchemy as sa


def columns(kind: Any, names: str, *, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names.split()]


def key(name: str = "id") -> sa.Column[str]:
    return sa.Column(name, sa.String, primary_key=True)


def owner(table: str, **options: Any) -> sa.Column[str]:
    link = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(f"{table}_id", sa.String, link, nullable=False, **options)


def sheet() -> list[sa.Column[Any]]:
    return [
        key(),
        sa.Column("folded_name", sa.String, nullable=False, index=True),
        *columns(sa.String, "name keywords notes"),
        *columns(sa.Integer, "revision"),
        *columns(sa.JSON, "extra condition"),
    ]


def piece(of: str = "zoid") -> list[sa.Column[Any]]:
    return [
        owner(of, primary_key=True),
        key(),
        *columns(sa.Integer, "position"),
        *columns(sa.String, "name kind"),
    ]

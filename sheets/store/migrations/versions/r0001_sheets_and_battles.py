"""Pilots, zoids and battles."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _columns(kind: Any, names: str, *, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names.split()]


def _key(name: str = "id") -> sa.Column[str]:
    return sa.Column(name, sa.String, primary_key=True)


def _owner(table: str, **options: Any) -> sa.Column[str]:
    link = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(f"{table}_id", sa.String, link, nullable=False, **options)


def _sheet() -> list[sa.Column[Any]]:
    return [
        _key(),
        sa.Column("folded_name", sa.String, nullable=False, index=True),
        *_columns(sa.String, "name keywords notes"),
        *_columns(sa.Integer, "revision"),
        *_columns(sa.JSON, "extra condition"),
    ]


def _piece() -> list[sa.Column[Any]]:
    return [
        _owner("zoid", primary_key=True),
        _key(),
        *_columns(sa.Integer, "position"),
        *_columns(sa.String, "name kind"),
    ]


def upgrade() -> None:
    op.create_table(
        "pilot",
        *_sheet(),
        *_columns(sa.String, "player"),
        *_columns(sa.Integer, "strength agility perception intellect spirit charm"),
        *_columns(sa.Integer, "initiative piloting dodge gunnery command search"),
        *_columns(sa.JSON, "skills gear"),
    )
    op.create_table(
        "zoid",
        *_sheet(),
        *_columns(sa.String, "size pilot"),
        sa.Column("pilot_id", sa.String, nullable=False, index=True),
        *_columns(sa.JSON, "traits"),
        *_columns(sa.Integer, "shooting_rating melee_rating mobility armor_rating load reaction"),
        *_columns(sa.Integer, "sensors output attack shooting evasion melee_power attacks shots"),
        *_columns(sa.Integer, "acceleration top_speed jump sensor_range"),
    )
    op.create_table(
        "part",
        *_piece(),
        *_columns(sa.String, "side", nullable=True),
        *_columns(sa.Integer, "armor core"),
    )
    op.create_table(
        "weapon",
        *_piece(),
        *_columns(sa.String, "part"),
        *_columns(sa.Integer, "accuracy power weight cost min_range"),
        *_columns(sa.Integer, "range ammo", nullable=True),
        *_columns(sa.JSON, "arcs tags"),
    )
    op.create_table(
        "battle",
        _key(),
        *_columns(sa.String, "name system"),
        *_columns(sa.Integer, "revision turn"),
        *_columns(sa.Float, "updated"),
        *_columns(sa.Integer, "head", nullable=True),
        *_columns(sa.String, "pending", nullable=True),
        *_columns(sa.JSON, "teams redo seats"),
    )
    op.create_table("setup", _owner("battle", primary_key=True), *_columns(sa.String, "state"))
    op.create_table(
        "entry",
        sa.Column("id", sa.Integer, primary_key=True),
        _owner("battle", index=True),
        *_columns(sa.Integer, "parent undo_to", nullable=True),
        *_columns(sa.Integer, "number turn"),
        *_columns(sa.String, "action answers events"),
        *_columns(sa.String, "checkpoint", nullable=True),
    )
    op.create_table("setting", _key("key"), *_columns(sa.String, "value"))

"""Pilots, zoids and battles."""

import sqlalchemy as sa
from alembic import op

from sheets.store.migrations.columns import columns, key, owner, piece, sheet

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "pilot",
        *sheet(),
        *columns(sa.String, "player"),
        *columns(sa.Integer, "strength agility perception intellect spirit charm"),
        *columns(sa.Integer, "initiative piloting dodge gunnery command search"),
        *columns(sa.JSON, "skills gear"),
    )
    op.create_table(
        "zoid",
        *sheet(),
        *columns(sa.String, "size pilot"),
        sa.Column("pilot_id", sa.String, nullable=False, index=True),
        *columns(sa.JSON, "traits"),
        *columns(sa.Integer, "shooting_rating melee_rating mobility armor_rating load reaction"),
        *columns(sa.Integer, "sensors output attack shooting evasion melee_power attacks shots"),
        *columns(sa.Integer, "acceleration top_speed jump sensor_range"),
    )
    op.create_table(
        "part",
        *piece(),
        *columns(sa.String, "side", nullable=True),
        *columns(sa.Integer, "armor core"),
    )
    op.create_table(
        "weapon",
        *piece(),
        *columns(sa.String, "part"),
        *columns(sa.Integer, "accuracy power weight cost min_range"),
        *columns(sa.Integer, "range ammo", nullable=True),
        *columns(sa.JSON, "arcs tags"),
    )
    op.create_table(
        "battle",
        key(),
        *columns(sa.String, "name system"),
        *columns(sa.Integer, "revision turn"),
        *columns(sa.Float, "updated"),
        *columns(sa.Integer, "head", nullable=True),
        *columns(sa.String, "pending", nullable=True),
        *columns(sa.JSON, "teams redo seats"),
    )
    op.create_table("setup", owner("battle", primary_key=True), *columns(sa.String, "state"))
    op.create_table(
        "entry",
        sa.Column("id", sa.Integer, primary_key=True),
        owner("battle", index=True),
        *columns(sa.Integer, "parent undo_to", nullable=True),
        *columns(sa.Integer, "number turn"),
        *columns(sa.String, "action answers events"),
        *columns(sa.String, "checkpoint", nullable=True),
    )
    op.create_table("setting", key("key"), *columns(sa.String, "value"))

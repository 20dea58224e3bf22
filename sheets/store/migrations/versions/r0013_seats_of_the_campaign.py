"""Phones' seats move from each battle to the campaign."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_STORE = sa.text("INSERT OR REPLACE INTO setting (key, value) VALUES (:key, :value)")
_SEATED = sa.text(
    "SELECT battle.id, value FROM setting JOIN battle ON key = 'phones:' || battle.id"
    " ORDER BY updated"
)


def upgrade() -> None:
    link, guests = op.get_bind(), dict[str, Any]()
    for battle, text in link.execute(_SEATED).all():
        stored = json.loads(text) | {"prepared": []}
        for secret, own in stored.pop("guests").items():
            seats = guests.get(secret, {}).get("seats", [])
            guests[secret] = {
                "name": own["name"],
                "seats": [*seats, *(f"{battle}/{unit}" for unit in own["units"])],
                "wanted": own["wanted"] and f"{battle}/{own['wanted']}",
                "draft": own["draft"],
            }
            stored["prepared"] += own["units"]
        link.execute(_STORE, {"key": f"phones:{battle}", "value": json.dumps(stored)})
    if guests:
        link.execute(_STORE, {"key": "phone_guests", "value": json.dumps({"guests": guests})})

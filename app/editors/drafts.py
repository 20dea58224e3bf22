"""Unsaved editor contents, kept across restarts."""

from dataclasses import asdict, dataclass
from typing import Any

from sheets.store.settings import Settings

_PREFIX = "draft:"


@dataclass(frozen=True)
class Draft:
    raw: dict[str, Any]
    revision: int
    """The revision of the stored sheet that the draft began from; 0 for a new sheet."""


def keep_draft(settings: Settings, sheet_id: str, draft: Draft | None) -> None:
    settings.set(_PREFIX + sheet_id, draft and asdict(draft))


def drafts(settings: Settings) -> dict[str, Draft]:
    return {key: Draft(**data) for key, data in settings.starting_with(_PREFIX).items()}

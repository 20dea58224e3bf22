"""A battle as a report, turn by turn."""

from sheets.store.battle_store import BattleStore, Header


def markdown_report(store: BattleStore, header: Header) -> str:
    raise NotImplementedError


def html_report(store: BattleStore, header: Header) -> str:
    raise NotImplementedError

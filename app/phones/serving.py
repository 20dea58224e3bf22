"""Serving a campaign to phones with no GM and no terminal UI."""

from collections.abc import Callable
from random import Random
from typing import Any

from rich.console import Console
from rich.text import Text

from app.phones.link import Link
from app.phones.qr import qr_code
from app.phones.server import TableServer
from sheets.campaign.campaigns import name_of
from sheets.library import Library
from sheets.play.controller import Controller
from sheets.play.phones.evening import opening_battle
from sheets.play.phones.seats import teams_with_players
from sheets.play.phones.table import Table
from sheets.play.phones.umpire import Umpire
from sheets.problems import UserError
from sheets.wording import say


def _printed(*lines: str | Text) -> str:
    # Even with NO_COLOR: in the terminal's own colours the code may not scan.
    console = Console(highlight=False, markup=False, emoji=False, no_color=False)
    with console.capture() as captured:
        for line in lines:
            console.print(line, soft_wrap=True)
    return captured.get()


def _opening(library: Library, url: str) -> str:
    # The code without block characters is made of coloured spaces, which a pipe would lose.
    blocks = not (library.settings.get("ascii") and Console().color_system)
    is_open = f"{say('phones.serving', campaign=name_of(library))} {say('phones.not_encrypted')}"
    return _printed(url, *qr_code(url, blocks=blocks), is_open)


def _who_is_seated(table: Table) -> str:
    seats = ((guest.name, table.names_of(guest.seats)) for guest in table.guests.values())
    seated = [name if name == own else f"{name} ({own})" for name, own in seats if own]
    return say("phones.seated", who="; ".join(seated)) if seated else ""


def _progress(table: Table) -> list[str]:
    if table.fight:
        return [say("phones.fighting", battle=table.fight.play.header.name)]
    coming, lines = table.next_encounter(), []
    if table.seating and (last := table.seating.play.header).ended:
        key = "phones.ended_won" if last.winner else "phones.ended"
        lines.append(say(key, battle=last.name, team=last.winner))
    return [*lines, say("phones.next_up", name=coming.name) if coming else say("phone.no_more")]


async def serve(
    library: Library,
    battle: str | None,
    link: Link,
    write: Callable[[str], object],
    complain: Callable[[str], object],
    random: Random | None = None,
) -> None:
    """Serve the campaign until cancelled, from the battle or encounter of this name."""
    table, told = Table(library, has_gm=False), list[str]()
    server = TableServer(table, link)

    def tell_the_news(secret: str | None = None) -> None:
        if secret is None:
            nobody = say("phones.nobody_seated" if told else "phones.what_to_check")
            lines = [*_progress(table), _who_is_seated(table) or nobody]
            write(_printed(*(line for line in lines if line not in told)))
            told[:] = lines if table.guests else [*lines, say("phones.nobody_seated")]

    await server.start()
    try:
        if header := opening_battle(library, battle):
            play: Controller[Any] = Controller(library, header.id, random)
            teams = teams_with_players(play)
            if not (header.ended or any(unit.team in teams for unit in play.battle.present)):
                raise UserError("no_players_units")
            table.follow(play)
        table.settle_requests()
        write(_opening(library, server.link.url))
        tell_the_news()
        table.subscribe(tell_the_news)
        await Umpire(table, complain, random).run()
    finally:
        await server.stop()
        table.close()

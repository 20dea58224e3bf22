"""Serving a battle to phones with no GM and no terminal UI."""

from collections.abc import Callable
from typing import Any

from rich.console import Console
from rich.text import Text

from app.phones.link import Link
from app.phones.qr import qr_code
from app.phones.server import TableServer
from sheets.play.controller import Controller
from sheets.play.phones.phone import Phone
from sheets.play.phones.seating import Seating
from sheets.play.phones.umpire import Umpire
from sheets.problems import UserError
from sheets.wording import listing, say


def _printed(*lines: str | Text) -> str:
    # Even with NO_COLOR: in the terminal's own colours the code may not scan.
    console = Console(highlight=False, markup=False, emoji=False, no_color=False)
    with console.capture() as captured:
        for line in lines:
            console.print(line, soft_wrap=True)
    return captured.get()


def _opening(play: Controller[Any], url: str) -> str:
    # The code without block characters is made of coloured spaces, which a pipe would lose.
    blocks = not (play.library.settings.get("ascii") and Console().color_system)
    is_open = f"{say('phones.serving', battle=play.header.name)} {say('phones.not_encrypted')}"
    return _printed(url, *qr_code(url, blocks=blocks), is_open)


def _who_is_seated(seating: Seating) -> str:
    names = {key: unit.name for key, unit in seating.play.battle.units.items()}
    seated = [
        f"{guest.name} ({listing(names.get(unit, unit) for unit in guest.units)})"
        for guest in seating.guests.values()
        if guest.units
    ]
    return say("phones.seated", who="; ".join(seated)) if seated else ""


def _result(seating: Seating) -> str:
    battle = seating.play.battle
    standing = {unit.team for unit in battle.present if unit.active}
    result = not battle.ended and len(standing) < 2 and Phone(seating, "").page().result
    return say("phones.decided", result=result) if result else ""


async def serve(
    play: Controller[Any],
    link: Link,
    write: Callable[[str], object],
    complain: Callable[[str], object],
) -> None:
    """Serve the battle until cancelled."""
    if play.battle.ended:
        raise UserError("nothing_to_serve", battle=play.header.name)
    if not any(unit.team in play.players_teams for unit in play.battle.present):
        raise UserError("no_players_units")
    seating, told = Seating(play, has_gm=False), list[str]()
    server = TableServer(seating, link)

    def tell_the_news(secret: str | None = None) -> None:
        if secret is None:
            nobody = say("phones.nobody_seated" if told else "phones.what_to_check")
            lines = [_who_is_seated(seating) or nobody, _result(seating)]
            write(_printed(*(line for line in lines if line and line not in told)))
            told[:] = lines

    await server.start()
    try:
        write(_opening(play, server.link.url))
        tell_the_news()
        seating.subscribe(tell_the_news)
        await Umpire(seating, complain).run()
    finally:
        await server.stop()
        seating.close()

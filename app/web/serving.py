"""A table with no GM and no screen."""

from collections.abc import Callable
from typing import Any

from rich.console import Console

from app.web.link import Link
from app.web.qr import qr_code
from app.web.server import TableServer
from sheets.phones.seating import Seating
from sheets.phones.umpire import Umpire
from sheets.play.controller import Controller
from sheets.problems import UserError
from sheets.wording import listing, say


async def serve(play: Controller[Any], link: Link, complain: Callable[[str], object]) -> None:
    """Until it is cancelled."""
    seating, told = Seating(play, has_gm=False), ""
    if not play.battle.ended and not any(u.team in play.players_teams for u in play.battle.present):
        raise UserError("no_players_units")
    server, console = (
        TableServer(seating, link),
        Console(highlight=False, markup=False, emoji=False),
    )

    def tell(*lines: object) -> None:
        for line in lines:
            console.print(line, soft_wrap=True)

    def tell_who_is_seated(_: object = None) -> None:
        nonlocal told
        names = {key: unit.name for key, unit in play.battle.units.items()}
        seated = [
            f"{guest.name} ({listing(names.get(unit, unit) for unit in guest.units)})"
            for guest in seating.guests.values()
            if guest.units
        ]
        line = (
            say("phones.seated", who="; ".join(seated)) if seated else say("phones.what_to_check")
        )
        if line != told:
            tell(told := line)

    await server.start()
    try:
        blocks = console.encoding.startswith("utf") and not play.library.settings.get("ascii")
        tell(server.link.url, *qr_code(server.link.url, blocks=blocks))
        tell(say("phones.serving", battle=play.header.name), say("phones.not_encrypted"))
        tell_who_is_seated()
        seating.subscribe(tell_who_is_seated)
        await Umpire(seating, complain).run()
    finally:
        await server.stop()
        seating.close()

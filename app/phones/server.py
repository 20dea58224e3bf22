"""The table's server. It runs on the caller's event loop, beside the controller."""

import errno
import logging
import socket
from contextlib import suppress
from dataclasses import replace

from aiohttp import web

from app.phones.guard import LARGEST_BODY, Guard, add_headers
from app.phones.link import Link, store_link
from app.phones.routes import Routes
from sheets.play.phones.seating import Seating
from sheets.problems import UserError, os_cause

_SECONDS_TO_STOP = 0.05
_LOG = logging.getLogger("zoidsheet.web")
# The GM need not hear of malformed requests, and a traceback would print over the screen.
_LOG.addHandler(logging.NullHandler())
_LOG.propagate = False


class TableServer:
    def __init__(self, seating: Seating, link: Link) -> None:
        self.seating, self.link = seating, link
        self._routes = Routes(seating)
        self._runner: web.AppRunner | None = None

    @property
    def is_listening(self) -> bool:
        return self._runner is not None

    async def start(self, *more_names: str) -> None:
        """`more_names` are host names that lead here besides the link's."""
        link, guard = self.link, Guard(self.link, self.seating, more_names)
        app = web.Application(middlewares=[guard.check], client_max_size=LARGEST_BODY)
        app.add_routes(self._routes.table(guard))
        app.on_response_prepare.append(add_headers)
        app.on_shutdown.append(self._routes.streams.end)
        runner = web.AppRunner(
            app,
            access_log=None,
            logger=_LOG,
            handler_cancellation=True,
            shutdown_timeout=_SECONDS_TO_STOP,
            lingering_time=1,
            auto_decompress=False,
        )
        await runner.setup()
        try:
            await web.TCPSite(runner, link.host, link.port).start()
        except (OSError, UnicodeError) as error:
            await runner.cleanup()
            raise _explained(error, link) from None
        self._runner, self.link = runner, replace(link, port=runner.addresses[0][1])
        # Keep serving if the disk is full. The only loss is that the link changes on restart.
        with suppress(UserError):
            store_link(self.seating.play.library.settings, self.link)

    async def stop(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            await runner.cleanup()


def _explained(error: Exception, link: Link) -> UserError:
    if not isinstance(error, OSError) or isinstance(error, socket.gaierror):
        return UserError("not_our_address", host=link.host)
    if error.errno == errno.EADDRINUSE:
        return UserError("port_taken", port=link.port)
    if error.errno in (errno.EADDRNOTAVAIL, None):
        return UserError("not_our_address", host=link.host)
    return UserError("cannot_listen", port=link.port, cause=os_cause(error))

"""The table's server. It runs on the caller's event loop, beside the controller."""

import asyncio
import errno
import logging
import socket
from contextlib import suppress
from dataclasses import replace

from aiohttp import web

from app.phones.guard import LARGEST_BODY, Guard, add_headers
from app.phones.link import Link, store_link
from app.phones.routes import Routes
from sheets.play.phones.table import Table
from sheets.problems import UserError, os_cause

_SECONDS_TO_STOP, SECONDS_A_TICK = 0.05, 0.25
_LOG = logging.getLogger("zoidsheet.web")
# The GM need not hear of malformed requests, and a traceback would print over the screen.
_LOG.addHandler(logging.NullHandler())
_LOG.propagate = False


class TableServer:
    def __init__(self, table: Table, link: Link) -> None:
        self.table, self.link = table, link
        self._routes = Routes(table)
        self._clock: asyncio.Task[None] | None = None
        self._runner: web.AppRunner | None = None

    @property
    def is_listening(self) -> bool:
        return self._runner is not None

    async def start(self, *more_names: str) -> None:
        """`more_names` are host names that lead here besides the link's."""
        if self.link.host.strip("[]0:") == "":
            raise UserError("no_ipv6_wildcard")
        link, guard = self.link, Guard(self.link, self.table, more_names)
        app = web.Application(middlewares=[guard.check], client_max_size=LARGEST_BODY)
        app.add_routes(self._routes.definitions(guard))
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
            store_link(self.table.library.settings, self.link)
        self._clock = asyncio.create_task(self._keep_time())

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_A_TICK)
            with suppress(UserError):
                self.table.tick()

    async def stop(self) -> None:
        if self._clock:
            self._clock.cancel()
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

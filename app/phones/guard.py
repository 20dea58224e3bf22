"""The checks that every request passes before it reaches the battle."""

import asyncio
import re
from contextlib import suppress
from secrets import compare_digest
from time import monotonic

from aiohttp import web
from aiohttp.typedefs import Handler

from app.phones.link import Link
from sheets.play.phones.table import Table
from sheets.wording import translations

COOKIE = "zoidsheet"
LARGEST_BODY = 8192
BURST, REQUESTS_A_SECOND = 100, 15
_SECRET = re.compile(r"[0-9a-f]{32}")
_SECONDS_SHUT_OUT, _MOST_CALLERS = 0.25, 1000
_GONE = "\n".join(translations("phone.link_gone").values())
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Server": "zoidsheet",
}


def secret_of(request: web.Request) -> str:
    """The secret in the browser's cookie; "" if it is missing or malformed."""
    secret = request.cookies.get(COOKIE, "")
    return secret if _SECRET.fullmatch(secret) else ""


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


class Guard:
    def __init__(self, link: Link, table: Table, more_names: tuple[str, ...]) -> None:
        self._code, self._names = link.code.encode(), {*link.names, *more_names}
        self._table, self._due = table, dict[str, float]()

    def admits(self, request: web.Request, cost: int = 1) -> bool:
        """Rate-limit each guest separately, so that a flood blocks only its sender."""
        secret, now = secret_of(request), monotonic()
        caller = secret if secret in self._table.guests else request.remote or ""
        if len(self._due) > _MOST_CALLERS:
            self._due = {key: due for key, due in self._due.items() if due > now}
        due = max(now, self._due.get(caller, 0)) + cost / REQUESTS_A_SECOND
        if allowed := due - now <= BURST / REQUESTS_A_SECOND:
            self._due[caller] = due
        return allowed

    def _is_for_us(self, request: web.Request) -> bool:
        name, _, port = (host := request.headers.get("Host", "").lower()).rpartition(":")
        own_port = request.get_extra_info("sockname", (None, None))[1]
        if own_port == 80 and not port.isdigit():
            name, port = host, "80"
        return name.strip("[]") in self._names and port == str(own_port)

    def _refusal(self, request: web.Request) -> web.HTTPException | None:
        origin, changes = request.headers.get("Origin"), request.method not in ("GET", "HEAD")
        code = request.path.lstrip("/").partition("/")[0].encode(errors="replace")
        if not self.admits(request):
            return web.HTTPTooManyRequests(headers={"Retry-After": "1"})
        if not self._is_for_us(request):
            return web.HTTPForbidden(text="403: Wrong Host")
        if (origin or changes) and origin != f"http://{request.host}":
            return web.HTTPForbidden(text="403: Wrong Origin")
        if (size := request.content_length or 0) > LARGEST_BODY:
            return web.HTTPRequestEntityTooLarge(LARGEST_BODY, size)
        return None if compare_digest(code, self._code) else web.HTTPNotFound(text=_GONE)

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if (refusal := self._refusal(request)) is None:
            return await handler(request)
        if refusal.status != web.HTTPTooManyRequests.status_code:
            raise refusal
        # Reply at once, then stall the connection briefly, so it cannot keep the loop busy.
        response = web.Response(status=refusal.status, text=refusal.text, headers=refusal.headers)
        with suppress(ConnectionError):
            await response.prepare(request)
            await response.write_eof()
        await asyncio.sleep(_SECONDS_SHUT_OUT)
        return response

"""The HTTP routes of the phone server."""

import asyncio
from contextlib import AbstractContextManager
from importlib.resources import files
from secrets import token_hex
from urllib.parse import quote

from aiohttp import web

from app.phones.guard import COOKIE, Guard, secret_of
from app.phones.map_drawing import terrain_picture
from app.phones.pages import live_part, whole_page
from app.phones.streams import Streams
from sheets.exports.formats import FORMATS, file_name
from sheets.play.phones.between_battles import phone_at
from sheets.play.phones.names import in_own_language
from sheets.play.phones.phone import Phone
from sheets.play.phones.table import Table
from sheets.problems import UserError
from sheets.wording import LANGUAGES, language, speaking

DOWNLOADS = {"toml": "application/toml", "pdf": "application/pdf"}
_STATIC = {"phone.css": "text/css", "phone.js": "text/javascript"}
_STATUS = {"no_seat": 403, "no_cookie": 403, "question_closed": 409}
_LANGUAGE_COOKIE, _A_YEAR, _DOWNLOADS_COST = "zoidsheet_lang", 365 * 24 * 3600, 20


def _language(request: web.Request) -> str:
    accepted = (
        tag.strip()[:2].lower() for tag in request.headers.get("Accept-Language", "").split(",")
    )
    wishes = request.query.get("lang"), request.cookies.get(_LANGUAGE_COOKIE), *accepted
    return next((wish for wish in wishes if wish in LANGUAGES and wish), language())


def _speaking(request: web.Request) -> AbstractContextManager[None]:
    return speaking(_language(request))


def _base(request: web.Request) -> str:
    return f"/{request.match_info['code']}/"


class Routes:
    def __init__(self, table: Table) -> None:
        self._table, self.streams = table, Streams(table)
        self._printing = asyncio.Lock()

    def definitions(self, guard: Guard) -> list[web.RouteDef]:
        async def download(request: web.Request) -> web.Response:
            if not guard.admits(request, _DOWNLOADS_COST):
                raise web.HTTPTooManyRequests
            return await self._download(request)

        return [
            web.get("/{code}", self._page),
            web.get("/{code}/", self._page),
            web.post("/{code}/", self._tap),
            web.get("/{code}/events", self._events, allow_head=False),
            web.get("/{code}/seconds", self._seconds),
            web.get("/{code}/terrain.svg", self._terrain),
            web.get("/{code}/sheet.{format:toml|pdf}", download),
            web.get("/{code}/{file:phone[.](?:css|js)}", self._static),
        ]

    def _phone(self, request: web.Request) -> Phone:
        self._table.hear_from(secret := secret_of(request))
        return phone_at(self._table, secret)

    async def _page(
        self, request: web.Request, notice: str = "", status: int = 200
    ) -> web.Response:
        with _speaking(request):
            html = whole_page(self._phone(request).page(), _base(request), notice)
        response = web.Response(text=html, content_type="text/html", status=status)
        cookies = {COOKIE: secret_of(request) or token_hex(16)}
        cookies |= {_LANGUAGE_COOKIE: _language(request)} if "lang" in request.query else {}
        for name, value in cookies.items():
            response.set_cookie(
                name,
                value,
                max_age=_A_YEAR,
                httponly=True,
                samesite="Lax",
                path=_base(request).rstrip("/"),
            )
        return response

    def _live(self, request: web.Request) -> str:
        with _speaking(request):
            return live_part(self._phone(request).page(), _base(request))

    async def _events(self, request: web.Request) -> web.StreamResponse:
        return await self.streams.follow(request, secret_of(request), lambda: self._live(request))

    async def _tap(self, request: web.Request) -> web.Response:
        """Handle a tap. A JavaScript request gets the new view, and a plain form post the page."""
        if request.content_type != "application/x-www-form-urlencoded":
            raise web.HTTPUnsupportedMediaType
        try:
            posted = {name: str(value) for name, value in (await request.post()).items()}
        except (ValueError, LookupError):
            raise web.HTTPBadRequest from None
        notice, status = "", 200
        with _speaking(request):
            try:
                if not secret_of(request):
                    raise UserError("no_cookie")
                self._phone(request).tap(posted)
            except UserError as error:
                notice, status = str(error), _STATUS.get(error.code, 422)
        if request.headers.get("Accept") == "application/json":
            with _speaking(request):
                page = self._phone(request).page()
                view, notice = live_part(page, _base(request)), in_own_language(notice, page.names)
            return web.json_response({"view": view, "notice": notice}, status=status)
        if not notice:
            raise web.HTTPSeeOther(_base(request))
        return await self._page(request, notice, status)

    async def _seconds(self, request: web.Request) -> web.Response:
        return web.json_response(round(self._phone(request).seconds_left(), 1))

    async def _terrain(self, request: web.Request) -> web.Response:
        fight = self._table.fight
        if (board := getattr(fight and fight.play.seen, "board", None)) is None:
            raise web.HTTPNotFound
        picture = await asyncio.to_thread(terrain_picture, board)
        return web.Response(text=picture, content_type="image/svg+xml")

    async def _static(self, request: web.Request) -> web.Response:
        name = request.match_info["file"]
        text = files("data").joinpath("templates", "phone", name).read_text(encoding="utf-8")
        return web.Response(text=text, content_type=_STATIC[name])

    async def _download(self, request: web.Request) -> web.Response:
        ending = request.match_info["format"]
        with _speaking(request):
            try:
                page, options = self._phone(request).sheet(request.query.get("unit", ""))
            except UserError as error:
                raise web.HTTPForbidden(text=str(error)) from None
            async with self._printing:
                content = await asyncio.to_thread(FORMATS[ending].content, [page], options)
        name = quote(file_name(page.sheet.name, ending))
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return web.Response(body=content, content_type=DOWNLOADS[ending], headers=headers)

"""The GM's screen for the table: the QR code, the link, and who has connected."""

from collections.abc import Sequence
from typing import Any

from rich.text import Text

from app.phones.hosting import Hosting
from app.phones.link import addresses, new_code
from app.phones.qr import qr_code
from app.ui.commands import Command
from app.ui.drawing import between, clickable, fit, shorten, window, wrap
from app.ui.panels import Block, beside, panel, segments_of
from app.ui.prompts.screen import PromptScreen
from sheets.forms import Asker, Item
from sheets.play.phones.seating import Guest
from sheets.problems import UserError
from sheets.wording import say

_LEAST_BESIDE_THE_CODE = 30


class TableScreen(PromptScreen):
    """Dismisses with whether the server stays open."""

    def __init__(self, hosting: Hosting) -> None:
        super().__init__()
        self.hosting, self.seating = hosting, hosting.seating
        self._chosen: str | None = None

    def commands(self) -> Sequence[Command]:
        return (
            Command("escape,Q", "to_battle", lambda: self.dismiss(True)),
            Command("enter", "accept_seat", self.action_accept),
            Command("m", "move_seat", self.action_move),
            Command("x", "end_seat", self.action_end),
            Command("a", "address", self.action_address),
            Command("c", "close_table", lambda: self.dismiss(False)),
            Command("n", "new_link", self.action_new_link),
        )

    # Seats

    @property
    def chosen(self) -> str | None:
        """The guest under the cursor. Defaults to the first who is waiting for a seat."""
        guests = self.seating.guests
        asking = (secret for secret, guest in guests.items() if guest.wanted)
        return self._chosen if self._chosen in guests else next(asking, next(iter(guests), None))

    def _guest(self) -> tuple[str, Guest]:
        if self.chosen is None:
            raise UserError("nobody_has_asked")
        return self.chosen, self.seating.guests[self.chosen]

    def step_selection(self, step: int) -> None:
        if self.chosen:
            secrets = list(self.seating.guests)
            self._chosen = secrets[(secrets.index(self.chosen) + step) % len(secrets)]

    def clicked_on(self, kind: str, what: str) -> None:
        if kind == "guest":
            self._chosen = next(iter(list(self.seating.guests)[int(what) :]), None)

    def action_accept(self) -> None:
        secret, guest = self._guest()
        if not guest.wanted:
            raise UserError("nobody_has_asked")
        self.seating.accept(secret)
        self._chosen = None

    def action_end(self) -> None:
        """Reject the guest's request for a seat, or if there is none, unseat the guest."""
        secret, guest = self._guest()
        self.seating.seat(secret, guest.units if guest.wanted else [])

    def action_move(self) -> None:
        secret, guest = self._guest()
        items = [Item(u.id, u.name) for u in self.seating.play.battle.present if not u.hidden]

        def build(ask: Asker) -> list[str]:
            unit = ask.pick("unit", items, guest.wanted or next(iter(guest.units), None))
            return [*guest.units, unit] if guest.units and ask.yes("keeps_units") else [unit]

        def move(units: list[str]) -> None:
            if secret in self.seating.guests:
                self.seating.seat(secret, units)

        if items:
            self.ask(say("ask.roll", unit=guest.name, check=say("command.move_seat")), build, move)

    # The link

    def _listen(self, changes: dict[str, Any]) -> None:
        self.app.run_worker(self.hosting.listen(**changes))

    def action_address(self) -> None:
        link = self.hosting.link
        items = [Item(host, host) for host in dict.fromkeys((link.host, *addresses()))]

        def build(ask: Asker) -> dict[str, Any]:
            return {
                "host": ask.pick("address", items),
                "port": ask.number("port", link.port, 1, 65535),
            }

        self.ask(say("about.address"), build, self._listen)

    def action_new_link(self) -> None:
        def renew(_: None) -> None:
            self.seating.clear()
            self._listen({"code": new_code()})

        remark = say("phones.new_link_ends_seats")
        self.ask(
            say("command.new_link").capitalize(), lambda ask: ask.remarks.append(remark), renew
        )

    # Painting

    def paint_banner(self, width: int) -> Text:
        name = shorten(self.seating.play.header.name, width // 2)
        title = Text(f" {say('phones.title', battle=name)}", self.palette.title)
        return between(title, Text(f"{say('phones.not_encrypted')} ", self.palette.muted), width)

    def _guest_lines(self, width: int, height: int) -> list[Text]:
        seating, palette, lines = self.seating, self.palette, []
        for number, (secret, guest) in enumerate(seating.guests.items()):
            here = seating.streams[secret]
            state = "asks" if guest.wanted else "connected" if here else "away"
            style = palette.key if guest.wanted else palette.good if here else palette.muted
            units = self.hosting.unit_names([guest.wanted] if guest.wanted else guest.units)
            right = Text(f" {say(f'phones.{state}')}", style)
            mark = "▸" if secret == self.chosen else " "
            left = fit(f"{mark}{guest.name}: {units}", width - right.cell_len)
            line = Text.assemble(left, right, style=palette.selected * (secret == self.chosen))
            lines.append(clickable(line, f"guest:{number}"))
        place = list(seating.guests).index(self.chosen) if self.chosen else 0
        watchers = sum(n for secret, n in seating.streams.items() if secret not in seating.guests)
        below = [Text(say("phones.watching", count=watchers), palette.muted)] if watchers else []
        if not seating.streams:
            below = wrap(
                Text(say("phones.nobody_yet" if not lines else "phones.nobody_now")), width
            )
            below += wrap(Text(say("phones.what_to_check"), palette.muted), width)
        shown = lines[window(len(lines), place, max(1, height - 1))]
        return [*shown, *([Text()] if shown and below else []), *below]

    def idle_lines(self, width: int) -> list[Text]:
        if trouble := self.hosting.trouble:
            return wrap(Text(f"{trouble} {say('phones.press_a')}", self.palette.bad), width)
        return wrap(Text(say("phones.scan")), width)

    def _code(self, width: int, height: int) -> Block:
        """The QR code, or nothing if it does not fit, since a cut code would not scan."""
        code = qr_code(self.hosting.link.url, blocks=not self.shell.ascii_only)
        size = code[0].cell_len
        if len(code) > height or size + _LEAST_BESIDE_THE_CODE > width:
            return []
        lines = [*code, *[Text()] * (height - len(code))]
        return [segments_of(Text.assemble(" ", line), size + 2) for line in lines]

    def paint_body(self, width: int, height: int) -> Block:
        palette, listening = self.palette, self.hosting.server.is_listening
        link = wrap(Text(f" {self.hosting.link.url}" * listening, palette.key), width)
        code = self._code(width, height - len(link)) if listening else []
        if listening and not code:
            link += wrap(Text(f" {say('phones.code_needs_room')}", palette.warning), width)
        rest = height - len(link)
        side = width - (sum(segment.cell_length for segment in code[0]) if code else 0)
        prompt = self.prompt_panel(side, rest - 4)
        room = rest - len(prompt)
        guests = panel(
            say("phones.seats"), self._guest_lines(side - 4, room - 2), side, room, palette
        )
        right = [*guests, *prompt]
        return [
            *(segments_of(line, width) for line in link),
            *(beside(code, right) if code else right),
        ]

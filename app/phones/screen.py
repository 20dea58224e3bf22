"""The GM's screen for the table: the QR code, the link, and who has connected."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.text import Text

from app.phones.host import host_of
from app.phones.hosting import Hosting
from app.phones.link import LOOPBACK, addresses
from app.phones.qr import qr_code
from app.ui.commands import Command
from app.ui.drawing import between, clickable, fit, shorten, window, wrap
from app.ui.panels import Block, beside, panel, segments_of
from app.ui.prompts.screen import PromptScreen
from app.ui.screen import BaseScreen
from sheets.campaign.campaigns import name_of
from sheets.forms import Asker, Item
from sheets.play.phones.guests import Guest
from sheets.problems import UserError
from sheets.wording import say

_LEAST_BESIDE_THE_CODE = 30


def show_table(screen: BaseScreen, opened: Callable[[], object] = lambda: None) -> None:
    """Open the campaign's table if it is closed, and show its screen."""

    async def come_back(stays_open: object) -> None:
        if not stays_open:
            with screen.reporting():
                await shell.close_table()
                screen.tell(say("phones.closed"))

    shell = host_of(screen)
    if shell.hosting is None:
        shell.hosting = Hosting(screen.library)
        shell.hosting.table.subscribe(shell.table_changed)
        opened()
        screen.app.run_worker(shell.hosting.listen())
    screen.app.push_screen(TableScreen(shell.hosting), come_back)


class TableScreen(PromptScreen):
    """Dismisses with whether the server stays open."""

    def __init__(self, hosting: Hosting) -> None:
        super().__init__()
        self.hosting, self.table = hosting, hosting.table
        self._chosen: str | None = None
        """A secret. None leaves the choice to `chosen`, and "" is nobody."""

    def commands(self) -> Sequence[Command]:
        return (
            Command("escape,Q", "leave_table", lambda: self.dismiss(True)),
            Command("enter", "accept_seat", self.action_accept),
            Command("m", "move_seat", self.action_move),
            Command("x", "end_seat", self.action_end),
            Command("a", "address", self.action_address),
            Command("c", "close_table", lambda: self.dismiss(False)),
            Command("n", "new_link", self.action_new_link),
        )

    def follow_table(self, secret: str | None) -> None:
        self.repaint()

    # Seats

    @property
    def _asking(self) -> str | None:
        return next((secret for secret, guest in self.table.guests.items() if guest.wanted), None)

    @property
    def chosen(self) -> str | None:
        """The guest under the cursor. At first, the first who is waiting for a seat."""
        if self._chosen is None:
            return self._asking or next(iter(self.table.guests), None)
        return self._chosen if self._chosen in self.table.guests else None

    def _guest(self) -> tuple[str, Guest]:
        if self.chosen is None:
            raise UserError("choose_a_guest" if self.table.guests else "nobody_has_asked")
        return self.chosen, self.table.guests[self.chosen]

    def step_selection(self, step: int) -> None:
        if secrets := list(self.table.guests):
            place = secrets.index(self.chosen) + step if self.chosen else min(step, 0)
            self._chosen = secrets[place % len(secrets)]

    def clicked_on(self, kind: str, what: str) -> None:
        if kind == "guest":
            self._chosen = next(iter(list(self.table.guests)[int(what) :]), None)

    def _warning(self, secret: str, key: str | None) -> list[str]:
        """That giving this seat would take it from somebody else."""
        if (holder := self.table.holder(key)) in (None, secret):
            return []
        name, seat = self.table.guests[str(holder)].name, self.table.names_of([str(key)])
        return [say("phones.takes_it_from", name=name, seat=seat)]

    def action_accept(self) -> None:
        def accept(_: None = None) -> None:
            if secret in table.guests and table.guests[secret].wanted == wanted:
                table.accept(secret)
            self._chosen = None

        table, chosen = self.table, self.chosen
        if (
            secret := chosen if chosen and table.guests[chosen].wanted else self._asking or ""
        ) == "":
            raise UserError("nobody_has_asked")
        wanted = table.guests[secret].wanted
        if warning := self._warning(secret, wanted):
            title = say(
                "phones.asks_for",
                name=table.guests[secret].name,
                unit=table.names_of([str(wanted)]),
            )
            self.ask(title, lambda ask: ask.remarks.extend(warning), accept)
        else:
            accept()

    def action_end(self) -> None:
        """Reject the guest's request for a seat, or if there is none, unseat the guest."""
        secret, guest = self._guest()
        self._chosen = ""  # Or a second press would end the next guest's seat.
        if guest.wanted:
            self.table.refuse(secret)
        else:
            self.table.move(secret, [])

    def action_move(self) -> None:
        (secret, guest), table = self._guest(), self.table
        items = [Item(seat.key, seat.name) for seat in table.open_seats()]
        if fight := table.fight:
            units = (unit for unit in fight.play.stored_state.present if not unit.hidden)
            items = [Item(fight.keys[unit.id], unit.name) for unit in units]

        def build(ask: Asker) -> list[str]:
            key = ask.pick("unit", items, guest.wanted or next(iter(guest.seats), None))
            ask.remarks += self._warning(secret, key)
            return [*guest.seats, key] if guest.seats and ask.yes("keeps_units") else [key]

        def move(keys: list[str]) -> None:
            if secret in table.guests:
                table.move(secret, keys)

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
                "is_chosen": link.is_chosen or ask.entered.get("address", link.host) != link.host,
            }

        self.ask(say("about.address"), build, self._listen)

    def action_new_link(self) -> None:
        def renew(_: None) -> None:
            self.hosting.revoke_link()
            self._listen({})

        remark = say("phones.new_link_ends_seats")
        self.ask(
            say("command.new_link").capitalize(), lambda ask: ask.remarks.append(remark), renew
        )

    # Painting

    def paint_banner(self, width: int) -> Text:
        name = shorten(name_of(self.table.library), width // 2)
        title = Text(f" {say('phones.title', campaign=name)}", self.palette.title)
        return between(title, Text(f"{say('phones.not_encrypted')} ", self.palette.muted), width)

    def _guest_lines(self, width: int, height: int) -> list[Text]:
        table, palette, lines = self.table, self.palette, []
        for number, (secret, guest) in enumerate(table.guests.items()):
            here = table.streams[secret]
            state = "asks" if guest.wanted else "connected" if here else "away"
            style = palette.key if guest.wanted else palette.good if here else palette.muted
            units = table.names_of([guest.wanted] if guest.wanted else guest.seats) or "-"
            right = Text(f" {say(f'phones.{state}')}", style)
            mark = "▸" if secret == self.chosen else " "
            left = fit(f"{mark}{guest.name}: {units}", width - right.cell_len)
            line = Text.assemble(left, right, style=palette.selected * (secret == self.chosen))
            lines.append(clickable(line, f"guest:{number}"))
        place = list(table.guests).index(self.chosen) if self.chosen else 0
        watchers = sum(n for secret, n in table.streams.items() if secret not in table.guests)
        below = [Text(say("phones.watching", count=watchers), palette.muted)] if watchers else []
        if not table.streams:
            below = wrap(
                Text(say("phones.nobody_yet" if not lines else "phones.nobody_now")), width
            )
            below += wrap(Text(say("phones.what_to_check"), palette.muted), width)
        shown = lines[window(len(lines), place, max(1, height - 1))]
        return [*shown, *([Text()] if shown and below else []), *below]

    def idle_lines(self, width: int) -> list[Text]:
        if trouble := self.hosting.trouble:
            return wrap(Text(f"{trouble} {say('phones.press_a')}", self.palette.bad), width)
        is_local = self.hosting.link.names[0] == LOOPBACK
        return wrap(Text(say("phones.only_here" if is_local else "phones.scan")), width)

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

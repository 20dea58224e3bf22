"""The app as the holder of the phones' table. Importing this does not load the web server."""

from typing import TYPE_CHECKING, Protocol, cast

from app.ui.screen import BaseScreen

if TYPE_CHECKING:
    from app.phones.hosting import Hosting


class Host(Protocol):
    hosting: "Hosting | None"

    async def close_table(self) -> None: ...
    def table_changed(self, secret: str | None) -> None: ...


def host_of(screen: BaseScreen) -> Host:
    return cast(Host, screen.app)

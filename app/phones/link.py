"""The table's address and secret code. They are stored, so that one link lasts."""

import os
from dataclasses import asdict, dataclass, field, replace
from ipaddress import ip_address
from secrets import token_urlsafe

import ifaddr

from sheets.store.settings import PHONE_LINK, Settings

LOOPBACK, USUAL_PORT = "127.0.0.1", 8642
_EVERYWHERE = "0.0.0.0"
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox"),
    *("tun", "wg", "tailscale", "virtual"),
)


def new_code() -> str:
    return token_urlsafe(16)


def addresses() -> list[str]:
    """This machine's IP addresses, the likeliest to be on the local Wi-Fi first."""

    def rank(address: str, adapter: str) -> tuple[bool, ...]:
        ip, virtual = ip_address(address), any(word in adapter.lower() for word in _VIRTUAL)
        return ip.is_loopback, ip.is_link_local, virtual, not address.startswith("192.168.")

    found = {
        ip.ip: rank(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    return sorted(found, key=found.__getitem__) or [LOOPBACK]


@dataclass(frozen=True)
class Link:
    host: str
    """What the server listens on."""
    port: int = USUAL_PORT
    code: str = field(default_factory=new_code)
    is_chosen: bool = False
    """Whether the GM picked the host. A guess is made anew each time."""

    @property
    def names(self) -> list[str]:
        """The host names that a browser may use for this server, the one to print first."""
        names = addresses() if self.host == _EVERYWHERE else [self.host.lower()]
        return [*names, "localhost"] if LOOPBACK in names else names

    @property
    def url(self) -> str:
        name = f"[{self.names[0]}]" if ":" in self.names[0] else self.names[0]
        return f"http://{name}:{self.port}/{self.code}/"


def stored_link(settings: Settings, host: str | None = None, port: int | None = None) -> Link:
    """The last link, at the best address, or at the one that the GM chose while it exists."""
    own = addresses()
    link = Link(**settings.get(PHONE_LINK, {"host": "", "port": USUAL_PORT}))
    host = host or os.environ.get("ZOIDSHEET_HOST")
    if host or not (link.is_chosen and link.host in own):
        link = replace(link, host=host or own[0], is_chosen=False)
    return link if port is None else replace(link, port=port)


def store_link(settings: Settings, link: Link) -> None:
    settings.set(PHONE_LINK, asdict(link))

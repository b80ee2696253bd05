"""Which links the server may fetch for someone: those that lead out to the public web."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_network
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from planner.core.errors import Refused
from planner.core.i18n import gettext as _

Address = IPv4Address | IPv6Address
LONGEST_LINK = 2000
_PORTS = {"http": 80, "https": 443}
_PUBLIC_V6 = ip_network("2000::/3")
# Reserved ranges, tunnels into IPv4 and a cloud's own services, which some versions of Python call global.
_SPECIAL = tuple(
    map(
        ip_network,
        ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2001::/23", "2002::/16", "3fff::/20"),
    )
)


class Link(NamedTuple):
    secure: bool
    host: str
    port: int
    target: str
    """The path and query, as a request names them."""


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address) and address not in _PUBLIC_V6:
        return False
    return address.is_global and not address.is_multicast and not any(address in net for net in _SPECIAL)


def with_scheme(url: str) -> str:
    """People leave out the https://."""
    url = url.strip()
    return f"https://{url}" if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", url) else url


def read_link(url: str) -> Link:
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        port = parts.port or _PORTS[parts.scheme]
        target = quote((parts.path or "/") + (f"?{parts.query}" if parts.query else ""), "%/?=&:@!$'()*+,;")
    except (ValueError, KeyError):
        host = ""
    if (
        not host
        or parts.scheme not in _PORTS
        or len(url) > LONGEST_LINK
        or not host.isprintable()
        or " " in host
    ):
        raise Refused(_("Only links that start with http:// or https:// can be fetched."), "bad_link")
    if parts.username is not None:
        raise Refused(_("A link with a user name or password in it cannot be fetched."), "bad_link")
    return Link(parts.scheme == "https", host, port, target)

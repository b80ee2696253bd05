"""Fetches a link for someone, without letting the link reach into the server's own network."""

import socket
import ssl
import threading
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import quote, urljoin

from django.utils.translation import gettext as _

from planner.core import limits
from planner.core.addresses import Address, Link, is_public, read_link
from planner.core.errors import Refused, TooLarge

SECONDS = 20
MOST_REDIRECTS = 5
_CONNECT_SECONDS = 5
_REDIRECTS = (301, 302, 303, 307, 308)
_HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; Weekplate)",
    "Accept": "text/html,application/ld+json,application/json;q=0.9,*/*;q=0.5",
    "Accept-Encoding": "gzip",
}
Rule = Callable[[Address], bool]

# A name's look-up has no time limit of its own.
_resolver = ThreadPoolExecutor(4, thread_name_prefix="resolver")


class Fetched(NamedTuple):
    url: str
    """After redirects."""
    content: bytes


def fetch(url: str, allowed: Rule = is_public, seconds: float = SECONDS) -> Fetched:
    """It connects to the very address that it checked, and so never through a proxy."""
    deadline = time.monotonic() + seconds
    for _hop in range(MOST_REDIRECTS + 1):
        link = read_link(url)
        try:
            answer = _get(link, _addresses(link, allowed, deadline), deadline)
            _time_left(deadline)
            if isinstance(answer, bytes):
                return Fetched(url, answer)
            url = urljoin(url, answer)
        except (OSError, HTTPException, zlib.error, ValueError) as error:
            _time_left(deadline)
            raise Refused(
                _("%(site)s could not be reached. Check the link, or paste the recipe’s text instead.")
                % {"site": link.host},
                "unreachable",
            ) from error
    raise Refused(_("The link redirects too many times."), "unreachable")


def _time_left(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise Refused(_("The site took too long to answer. Paste the recipe’s text instead."), "unreachable")
    return left


def _addresses(link: Link, allowed: Rule, deadline: float) -> list[Address]:
    look_up = _resolver.submit(socket.getaddrinfo, link.host, link.port, type=socket.SOCK_STREAM)
    addresses = [ip_address(found[4][0]) for found in look_up.result(_time_left(deadline))]
    if not all(map(allowed, addresses)):
        raise Refused(_("Only pages on the public web can be fetched."), "private_address")
    return addresses


def _connect(addresses: list[Address], port: int, deadline: float) -> socket.socket:
    for address in addresses[:-1]:
        with suppress(OSError):
            return socket.create_connection((str(address), port), min(_CONNECT_SECONDS, _time_left(deadline)))
    return socket.create_connection((str(addresses[-1]), port), _time_left(deadline))


def _get(link: Link, addresses: list[Address], deadline: float) -> bytes | str:
    """The content, or where to look next."""
    with _connect(addresses, link.port, deadline) as plain, plain.dup() as handle:
        plain.settimeout(_time_left(deadline))
        # A socket's timeout starts afresh with each byte, so a site that drips them is cut off from outside.
        alarm = threading.Timer(_time_left(deadline), _cut, [handle])
        alarm.start()
        try:
            return _exchange(link, plain)
        finally:
            alarm.cancel()


def _cut(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def _exchange(link: Link, plain: socket.socket) -> bytes | str:
    with closing(HTTPConnection(link.host, link.port)) as connection:
        connection.sock = plain
        if link.secure:
            connection.default_port = 443
            connection.sock = ssl.create_default_context().wrap_socket(plain, server_hostname=link.host)
        connection.request("GET", link.target, headers=_HEADERS)
        with connection.getresponse() as response:
            if response.status in _REDIRECTS and (location := response.getheader("Location")):
                return quote(location, "%/?#=&:@!$'()*+,;[]", "latin-1")
            if response.status != 200:
                raise Refused(
                    _("The site answered with error %(status)s. Save the page and import that file instead.")
                    % {"status": response.status},
                    "unreachable",
                )
            return _content(response)


def _content(response: HTTPResponse) -> bytes:
    content = response.read(limits.PAGE_BYTES + 1)
    if len(content) <= limits.PAGE_BYTES and "gzip" in response.getheader("Content-Encoding", "").lower():
        content = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(content, limits.PAGE_BYTES + 1)
    if len(content) > limits.PAGE_BYTES:
        raise TooLarge(_("A page can have %(limit)s MB.") % {"limit": limits.PAGE_BYTES // 1024**2})
    return content

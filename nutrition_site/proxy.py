"""What a reverse proxy leaves out of a request is filled in from SITE_URL."""

from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host

Handler = Callable[[HttpRequest], HttpResponse]


def behind_proxy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        if settings.SITE_URL.startswith("https://"):
            # Only a proxy that says the visitor came over plain HTTP earns a redirect. Silence would loop.
            meta.setdefault("HTTP_X_FORWARDED_PROTO", "https")
            # Proxies drop the port, or put their own name for this server in the visitor's place.
            hosts = (
                split_domain_port(meta.get(name, ""))[0] for name in ("HTTP_HOST", "HTTP_X_FORWARDED_HOST")
            )
            if any(validate_host(host, settings.ALLOWED_HOSTS) for host in hosts):
                meta["HTTP_HOST"] = urlsplit(settings.SITE_URL).netloc
        if visitor := _visitor(meta):
            meta["REMOTE_ADDR"] = str(visitor)
        return get_response(request)

    return middleware


def _visitor(meta: dict[str, str]) -> IPv4Address | IPv6Address | None:
    """The address that our outermost proxy saw. Whatever stands before it, the visitor wrote."""
    peer = _address(meta.get("REMOTE_ADDR", ""))
    if not settings.PROXY_COUNT or (peer and peer.is_global):
        return None
    chain = meta.get("HTTP_X_FORWARDED_FOR") or meta.get("HTTP_X_REAL_IP", "")
    return _address(chain.split(",")[-settings.PROXY_COUNT :][0].strip())


def _address(text: str) -> IPv4Address | IPv6Address | None:
    for candidate in (text, split_domain_port(text)[0].strip("[]")):
        try:
            return ip_address(candidate)
        except ValueError:
            continue
    return None

from ipaddress import ip_address

import pytest

from planner.core.addresses import Link, is_public, read_link
from planner.core.errors import Refused

INSIDE = """127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1 192.0.0.192
198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1
::10.0.0.1 64:ff9b::a00:1 2002:a00:1:: 2001::1 2001:db8::1"""


@pytest.mark.parametrize("address", INSIDE.split())
def test_an_address_that_could_lead_inside_is_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["93.184.216.34", "172.32.0.1", "2a00:1450::1"])
def test_an_ordinary_address_is_public(address):
    assert is_public(ip_address(address))


def test_a_link_is_taken_apart_for_a_request():
    link = read_link("HTTPS://Piñas.example/puré de?a=%20#top")
    assert link == Link(True, "xn--pias-hqa.example", 443, "/pur%C3%A9%20de?a=%20")


@pytest.mark.parametrize(
    "url",
    [
        "file:///a",
        "ftp://example.org:21/",
        "http://",
        "http://a:b@example.org",
        "http://[",
        "http://a:x",
        "http://a b",
    ],
)
def test_any_other_link_is_refused(url):
    with pytest.raises(Refused):
        read_link(url)

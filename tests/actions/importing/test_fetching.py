import socket

import pytest
import trustme

from planner.actions.importing.fetching import fetch
from planner.core.errors import Refused
from tests.recipe_site import PAGE, only_loopback, recipe_site


@pytest.fixture
def server():
    with recipe_site() as server:
        yield server


def test_a_page_is_fetched_through_redirects(server):
    assert fetch(f"{server.url}/moved", only_loopback) == (f"{server.url}/soup", PAGE)


@pytest.mark.parametrize(
    ("name", "is_trusted", "is_fetched"),
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("recipes.example.org", True, False)],
)
def test_https_needs_a_trusted_certificate_for_that_host(name, is_trusted, is_fetched, tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(tmp_path / "site.pem")
    (authority if is_trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    with recipe_site(tmp_path / "site.pem") as server:
        if is_fetched:
            assert fetch(f"{server.url}/moved", only_loopback) == (f"{server.url}/soup", PAGE)
        else:
            with pytest.raises(Refused, match="could not be reached"):
                fetch(f"{server.url}/soup", only_loopback)
            assert server.asked == []


def test_a_refused_address_is_never_asked(server):
    with pytest.raises(Refused, match="public web"):
        fetch(f"{server.url}/soup", lambda address: False)
    assert server.asked == []


def test_each_redirect_is_checked(server):
    verdicts = iter([True, False])
    with pytest.raises(Refused, match="public web"):
        fetch(f"{server.url}/moved", lambda address: next(verdicts))
    assert server.asked == ["/moved"]


def test_a_name_is_looked_up_once_so_it_cannot_change_after_the_check(server, monkeypatch):
    looked_up, real = [], socket.getaddrinfo

    def look_up(host, *args, **options):
        looked_up.append(host)
        return real("127.0.0.1", *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    assert fetch(f"http://recipes.test:{server.server_port}/soup", only_loopback).content == PAGE
    assert looked_up == ["recipes.test", "127.0.0.1"]


def test_a_proxy_in_the_environment_is_not_used(server, monkeypatch):
    with recipe_site() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        assert fetch(f"{server.url}/soup", only_loopback).content == PAGE
        assert proxy.asked == []


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("round", "too many times"),
        ("to-a-file", "Only links"),
        ("long", "10 MB"),
        ("bomb", "10 MB"),
        ("gone", "404"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(server, path, message):
    with pytest.raises(Refused, match=message):
        fetch(f"{server.url}/{path}", only_loopback)


def test_a_site_that_drips_its_answer_is_cut_off(server):
    with pytest.raises(Refused, match="too long"):
        fetch(f"{server.url}/drip", only_loopback, seconds=0.3)

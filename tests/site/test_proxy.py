import runpy

import pytest
from django.test import Client

import nutrition_site.settings
from tests.factories import PASSWORD

SITE = "https://meals.example.org:8443"
_FROM_SITE_URL = ("SITE_URL", "SECURE_", "ALLOWED_HOSTS", "CSRF_", "SESSION_COOKIE", "PROXY_COUNT")


@pytest.fixture(autouse=True)
def _https_site(settings, monkeypatch, bare_account):
    monkeypatch.setenv("SITE_URL", f"{SITE}/")
    for name, value in runpy.run_path(nutrition_site.settings.__file__).items():
        if name.startswith(_FROM_SITE_URL):
            setattr(settings, name, value)


@pytest.mark.parametrize(
    "sent",
    [
        {"Host": "meals.example.org:8443", "X-Forwarded-Proto": "https"},
        {"Host": "meals.example.org"},
        {"Host": "127.0.0.1:8000"},
        {"Host": "web:8000", "X-Forwarded-Host": "meals.example.org"},
    ],
)
@pytest.mark.parametrize("source", [{"Origin": SITE}, {"Referer": f"{SITE}/"}])
def test_forms_work_whatever_the_proxy_leaves_out(bare_account, sent, source):
    browser = Client(enforce_csrf_checks=True, headers=sent | source)
    assert browser.get("/accounts/login/").status_code == 200
    fields = {"login": bare_account.email, "password": PASSWORD}

    done = browser.post(
        "/accounts/login/", fields | {"csrfmiddlewaretoken": browser.cookies["csrftoken"].value}
    )

    assert (done.status_code, done["Location"]) == (302, "/")
    assert done.cookies["sessionid"]["secure"]
    assert "Strict-Transport-Security" in done


def test_plain_http_is_sent_on_with_the_port_and_other_hosts_are_refused(client):
    plain = client.get("/week/?a=1", headers={"Host": "meals.example.org", "X-Forwarded-Proto": "http"})

    assert (plain.status_code, plain["Location"]) == (301, f"{SITE}/week/?a=1")
    assert client.get("/accounts/login/", headers={"Host": "other.example.org"}).status_code == 400


@pytest.mark.parametrize(
    ("proxies", "sent", "visitor"),
    [
        (1, {"X-Forwarded-For": "198.51.100.1, 203.0.113.7"}, "203.0.113.7"),
        (1, {"X-Forwarded-For": "[2001:db8::7]:4711"}, "2001:db8::7"),
        (1, {"X-Real-IP": "203.0.113.7"}, "203.0.113.7"),
        (1, {"X-Forwarded-For": "unknown"}, "127.0.0.1"),
        (2, {"X-Forwarded-For": "198.51.100.1, 203.0.113.7, 10.0.0.2"}, "203.0.113.7"),
        (0, {"X-Forwarded-For": "203.0.113.7"}, "127.0.0.1"),
    ],
)
def test_the_visitor_is_who_the_outermost_proxy_saw(client, settings, proxies, sent, visitor):
    settings.PROXY_COUNT = proxies

    assert client.get("/health", headers=sent).wsgi_request.META["REMOTE_ADDR"] == visitor


def test_one_visitors_failed_sign_ins_do_not_lock_out_the_others(client, bare_account):
    def sign_in(visitor, email, password):
        headers = {"Host": "meals.example.org", "X-Forwarded-For": visitor}
        return client.post("/accounts/login/", {"login": email, "password": password}, headers=headers)

    for number in range(12):
        sign_in("203.0.113.7", f"guess{number}@example.org", "wrong")

    assert sign_in("203.0.113.7", bare_account.email, PASSWORD).status_code != 302
    assert sign_in("203.0.113.8", bare_account.email, PASSWORD).status_code == 302

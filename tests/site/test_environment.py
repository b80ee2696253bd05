import ssl

import pytest
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection

from nutrition_site import environment as env

READERS = {
    "DATABASE_URL": env.database,
    "DEBUG": lambda _folder: env.switch("DEBUG"),
    "ENCRYPTION_KEYS": env.encryption_keys,
    "LLM_TIMEOUT": lambda _folder: env.positive("LLM_TIMEOUT", 60),
    "OPENAI_BASE_URL": lambda _folder: env.model_providers(),
    "SITE_URL": lambda _folder: env.site_url(),
    "WORKER_THREADS": lambda _folder: env.count("WORKER_THREADS", 12, least=1),
}


@pytest.mark.parametrize(
    ("name", "value", "fix"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@db/weekplate", "postgres://user:password@host"),
        ("DATABASE_URL", "postgres://me:hunter2@db:port/weekplate", "postgres://user:password@host"),
        ("DATABASE_URL", "postgres://me:hunter2@db", "names no database"),
        ("DEBUG", "maybe", "true or false"),
        ("ENCRYPTION_KEYS", "hunter2", "openssl rand"),
        ("ENCRYPTION_KEYS", ",", "openssl rand"),
        ("LLM_TIMEOUT", "0", "above 0"),
        ("LLM_TIMEOUT", "1 min", "above 0"),
        ("OPENAI_BASE_URL", "http:///v1", "has no host"),
        ("SITE_URL", "meals.example.org", "https://meals.example.org"),
        ("SITE_URL", "https://example.org/meals", "no path"),
        ("SITE_URL", "https://me:hunter2@example.org", "no path"),
        ("WORKER_THREADS", "0", "from 1 up"),
        ("WORKER_THREADS", "many", "whole number"),
    ],
)
def test_a_wrong_setting_is_named_with_its_fix_and_without_its_password(
    monkeypatch, tmp_path, name, value, fix
):
    monkeypatch.setenv(name, value)

    with pytest.raises(ImproperlyConfigured, match=f"^{name}.*{fix}") as refusal:
        READERS[name](tmp_path)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("given", "used"),
    [
        (" https://meals.example.org/ ", "https://meals.example.org"),
        ("https://meals.example.org:8443/", "https://meals.example.org:8443"),
        ("HTTPS://Meals.Example.org:443", "https://meals.example.org"),
        ("http://[::1]:8080", "http://[::1]:8080"),
    ],
)
def test_the_sites_address_is_used_as_a_browser_writes_it(monkeypatch, given, used):
    monkeypatch.setenv("SITE_URL", given)

    assert env.site_url() == used


def test_a_generated_key_is_kept_and_is_private(tmp_path):
    assert env.encryption_keys(tmp_path) == env.encryption_keys(tmp_path)
    [kept] = tmp_path.iterdir()
    assert kept.stat().st_mode & 0o077 == 0


def test_a_data_folder_that_cannot_be_used_is_named(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("WEEKPLATE_DATA_DIR", str(tmp_path / "file/data"))

    with pytest.raises(ImproperlyConfigured, match="Set WEEKPLATE_DATA_DIR"):
        env.data_dir()
    with pytest.raises(ImproperlyConfigured, match="read and write the data folder"):
        env.encryption_keys(tmp_path / "file")


@pytest.mark.parametrize(
    ("email_url", "site_host", "address"),
    [
        ("smtp+tls://ana%40example.org:secret@mail.example.org", "meals.example.net", "ana@example.org"),
        ("smtp+tls://apikey:secret@mail.example.org", "meals.example.net", "weekplate@meals.example.net"),
        ("smtp://mail.example.org", "192.168.1.20", "weekplate@localhost"),
    ],
)
def test_mail_has_the_most_usable_sender(monkeypatch, email_url, site_host, address):
    assert env.mail_sender(email_url, site_host) == f"Weekplate <{address}>"
    monkeypatch.setenv("EMAIL_FROM", "cook@example.org")
    assert env.mail_sender(email_url, site_host) == "cook@example.org"


@pytest.mark.parametrize(
    ("query", "checking"),
    [
        ("", ssl.CERT_REQUIRED),
        ("?ssl_ca_certs=/ca.pem", ssl.CERT_REQUIRED),
        ("?ssl_cert_reqs=none", ssl.CERT_NONE),
    ],
)
def test_the_certificate_of_redis_is_checked_unless_its_address_says_not_to(monkeypatch, query, checking):
    monkeypatch.setenv("REDIS_URL", f"rediss://localhost:6380/0{query}")

    assert Connection(env.redis_url()).ssl["ssl_cert_reqs"] == checking

"""Reads settings from the environment or a `.env` file. A wrong one stops start-up with the fix."""

import ipaddress
import os
import re
import socket
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import environ
import platformdirs
from cryptography.fernet import Fernet
from django.core.exceptions import ImproperlyConfigured

from planner.llm.providers import EFFORTS, LEAST_CONTEXT, LOCAL_CONTEXT, Access, BadSetting, Provider

LOCAL_SENDER = "Weekplate <weekplate@localhost>"
_YES, _NO = {"1", "true", "yes", "on"}, {"0", "false", "no", "off"}


def read_dotenv() -> None:
    if Path(".env").is_file():
        environ.Env.read_env(".env", encoding="utf-8-sig")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str) -> bool:
    value = text(name, "false").lower()
    if value not in _YES | _NO:
        raise ImproperlyConfigured(f"{name} is “{value}”. Set it to true or false.")
    return value in _YES


def count(name: str, default: int, least: int = 0) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(
            f"{name} is “{value}”. Set it to a whole number from {least} up, such as {default}."
        )
    return int(value)


def url(name: str, schemes: tuple[str, ...], example: str) -> str:
    """The value is left out of the message, since it may hold a password."""
    value = text(name)
    try:
        parts = urlsplit(value)
        valid = parts.scheme in schemes and parts.port != 0 and "://" in value
    except ValueError:
        valid = False
    if value and not valid:
        raise ImproperlyConfigured(f"{name} is not understood. Write it like {example}")
    return value


def data_dir() -> Path:
    folder = Path(text("WEEKPLATE_DATA_DIR") or platformdirs.user_data_dir("weekplate")).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be made ({error.strerror}). Set WEEKPLATE_DATA_DIR to another."
        ) from error
    return folder.resolve()


def secret(name: str, folder: Path, generate: Callable[[], str]) -> str:
    """The setting, or else a value that is generated once and kept in the data folder."""
    if value := text(name):
        return value
    path = folder / name.lower()
    try:
        if not path.exists():
            _create_once(path, generate())
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"{path} cannot be used ({error.strerror}). Let this user read and write the data folder."
        ) from error


def _create_once(path: Path, content: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        # A link either appears whole or fails, so processes that start together agree on one key.
        try:
            os.link(draft.name, path)
        except FileExistsError:
            pass
        except OSError:  # a file system without links
            path.write_text(content)


def encryption_keys(folder: Path) -> list[str]:
    keys = secret("ENCRYPTION_KEYS", folder, lambda: Fernet.generate_key().decode()).replace(",", " ").split()
    try:
        for key in keys or [""]:
            Fernet(key)
    except ValueError as error:
        raise ImproperlyConfigured(
            "ENCRYPTION_KEYS must be keys of 32 bytes in URL-safe base64, newest first, with commas between. "
            "Make one with: openssl rand -base64 32 | tr '+/' '-_'"
        ) from error
    return keys


def database(folder: Path) -> dict[str, Any]:
    given = url(
        "DATABASE_URL", ("postgres", "postgresql", "sqlite"), "postgres://user:password@host:5432/weekplate"
    )
    config: dict[str, Any] = (
        environ.Env.db_url_config(given)
        if given
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "weekplate.sqlite3"}
    )
    if not config.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL names no database. End it with one, like /weekplate")
    options: dict[str, Any] = {"connect_timeout": 2}
    if "sqlite" in config["ENGINE"]:
        options = {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        }
    return config | {
        "OPTIONS": options | config.get("OPTIONS", {}),
        "CONN_MAX_AGE": 300,
        "CONN_HEALTH_CHECKS": True,
    }


def site_url() -> str:
    value = url("SITE_URL", ("http", "https"), "https://meals.example.org").rstrip("/")
    parts = urlsplit(value)
    if value and (not parts.hostname or parts.path or parts.query or parts.fragment or parts.username):
        raise ImproperlyConfigured("SITE_URL takes a host and no path, like https://meals.example.org")
    # As a browser writes it in `Origin`, or every form would be refused.
    return value.lower().removesuffix(":443" if parts.scheme == "https" else ":80")


def mail_sender(email_url: str, site_host: str) -> str:
    """A mail server takes its own user's address most readily, and the site's domain next."""
    user = unquote(urlsplit(email_url).username or "")
    if "@" in user:
        return text("EMAIL_FROM", f"Weekplate <{user}>")
    has_domain = email_url and re.search(r"\.[a-z]+$", site_host)
    return text("EMAIL_FROM", f"Weekplate <weekplate@{site_host}>" if has_domain else LOCAL_SENDER)


def redis_url() -> str:
    """Celery checks no certificate unless the address asks for it."""
    value = url("REDIS_URL", ("redis", "rediss"), "redis://host:6379/0")
    parts = urlsplit(value)
    if parts.scheme != "rediss":
        return value
    return parts._replace(
        query=urlencode({"ssl_cert_reqs": "required"} | dict(parse_qsl(parts.query)))
    ).geturl()


def positive(name: str, default: int) -> float:
    value = text(name, str(default))
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", value) or not float(value):
        raise ImproperlyConfigured(f"{name} is “{value}”. Set it to a number above 0, such as {default}.")
    return float(value)


def model_providers() -> tuple[Provider, ...]:
    example = "http://localhost:11434/v1"
    base_url = url("OPENAI_BASE_URL", ("http", "https"), example)
    if base_url and not urlsplit(base_url).hostname:
        raise ImproperlyConfigured(f"OPENAI_BASE_URL has no host. Write it like {example}")
    access = Access(text("OPENAI_API_KEY"), base_url, text("GOOGLE_API_KEY"), text("HELICONE_API_KEY"))
    try:
        providers = access.providers(text("LLM_MODEL"), text("LLM_FALLBACK_MODEL"))
    except BadSetting as error:
        raise ImproperlyConfigured(str(error)) from None
    return tuple(replace(provider, **model_tuning() | {"model": provider.model}) for provider in providers)


def model_tuning() -> dict[str, Any]:
    """The fields of a `Provider` that the environment sets. They also overrule the owner's page."""
    tuning: dict[str, Any] = {}
    if model := text("LLM_MODEL"):
        tuning["model"] = model
    if text("LLM_CONTEXT_TOKENS"):
        tuning["context_tokens"] = count("LLM_CONTEXT_TOKENS", LOCAL_CONTEXT, LEAST_CONTEXT)
    if text("LLM_TIMEOUT"):
        tuning["timeout"] = positive("LLM_TIMEOUT", 60)
    if effort := text("LLM_REASONING_EFFORT").lower():
        if effort not in EFFORTS:
            raise ImproperlyConfigured(
                f"LLM_REASONING_EFFORT is “{effort}”. Set it to one of: {', '.join(EFFORTS)}."
            )
        tuning["reasoning_effort"] = effort
    if temperature := text("LLM_TEMPERATURE"):
        if not re.fullmatch(r"[0-9](\.[0-9]+)?", temperature) or float(temperature) > 2:
            raise ImproperlyConfigured(
                f"LLM_TEMPERATURE is “{temperature}”. Set it to a number from 0 to 2, such as 0.2."
            )
        tuning["temperature"] = float(temperature)
    return tuning


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def listening_url(host: str, port: str) -> str:
    if host in ("0.0.0.0", "::", "*"):
        host = socket.gethostname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

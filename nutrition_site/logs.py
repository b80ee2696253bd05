"""Log lines that carry a request id and nothing private.

Paths hold signed links, and an exception's text can hold anything that a person typed. So a line names the
route and never the path, and an exception is its class and its frames.
"""

import errno
import json
import logging
import re
import secrets
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest, HttpResponse

from nutrition_site import environment as env
from planner.core import tracing

HEADER = "X-Request-ID"
HIDDEN = "[hidden]"
OUR_LOGGERS = ("nutrition_site", "onboarding", "planner")
# What other loggers put into their messages is unknown, so of theirs only numbers are kept.
_KNOWN_LOGGERS = (*OUR_LOGGERS, "django.request", "django.security.csrf")
_PRIVATE = re.compile(
    r"""(?<!\S)(?:
        \S*(?:://|@|\?\S)\S*              # an address, or a query
      | ['"(]?/\S+                        # a path
      | ['"(]?(?:sk-|wp_)\S+              # a key or a token
      | (?![0-9a-f-]{36}\b)\S{40,}        # anything else that is long enough to be one, but for a job's id
    )""",
    re.VERBOSE,
)

log = logging.getLogger(__name__)


def config() -> dict[str, Any]:
    """Django's LOGGING. A terminal gets text, and whatever collects logs gets JSON."""
    style = _choice("LOG_FORMAT", ("json", "text"), "text" if sys.stderr and sys.stderr.isatty() else "json")
    level = _choice("LOG_LEVEL", ("info", "warning", "error"), "warning").upper()
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonFormatter}, "text": {"()": TextFormatter}},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": style, "level": level}},
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            **{name: {"level": level} for name in OUR_LOGGERS},
            "django": {"handlers": [], "level": "WARNING"},
            # A 4xx is no fault of the site's, and a short queue of requests is none either.
            "django.request": {"level": "ERROR"},
            "waitress.queue": {"level": "ERROR"},
        },
    }


def _choice(name: str, choices: tuple[str, ...], default: str) -> str:
    value = env.text(name, default).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} is “{value}”. Set it to one of: {', '.join(choices)}.")
    return value


def request_ids(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. An id that a client sends is not used, since it could be any text."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.META["request_id"], started = secrets.token_hex(8), time.monotonic()
        with tracing.on_behalf_of(request.META["request_id"]):
            response = get_response(request)
        response[HEADER] = request.META["request_id"]
        milliseconds = round((time.monotonic() - started) * 1000)
        log.info(
            "Answered", extra={"request": request, "status_code": response.status_code, "ms": milliseconds}
        )
        return response

    return middleware


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_fields(record))


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = _fields(record)
        details = [
            f"{key}={fields[key]}"
            for key in ("method", "route", "status", "ms", "request_id")
            if key in fields
        ]
        lines = [
            " ".join([self.formatTime(record, "%H:%M:%S"), record.levelname, fields["message"], *details])
        ]
        for error in fields.get("exceptions", []):
            lines += [f"  {error['type']}", *(f"    {frame}" for frame in error["frames"])]
        return "\n".join(lines)


def _fields(record: logging.LogRecord) -> dict[str, Any]:
    fields = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "message": _PRIVATE.sub(HIDDEN, " ".join(_message(record).split())),
        "request_id": tracing.request_id(),
        **_request_fields(getattr(record, "request", None)),
        "status": getattr(record, "status_code", None),
        "ms": getattr(record, "ms", None),
        "exceptions": list(_exceptions(record.exc_info[1] if record.exc_info else None)),
    }
    return {key: value for key, value in fields.items() if value or value == 0}


def _request_fields(request: object) -> dict[str, Any]:
    if not isinstance(request, HttpRequest):
        return {}
    return {
        "request_id": request.META.get("request_id"),
        "method": (request.method or "")[:7],
        "route": request.resolver_match and f"/{request.resolver_match.route}",
    }


def _message(record: logging.LogRecord) -> str:
    known = record.name.startswith(_KNOWN_LOGGERS)

    def shown(value: object) -> object:
        if isinstance(value, BaseException):
            return _kind(value)
        is_plain_text = known and isinstance(value, str) and not value.startswith("/")
        return value if is_plain_text or isinstance(value, int | float | UUID) else HIDDEN

    if not isinstance(record.msg, str):
        return str(shown(record.msg))
    try:
        if isinstance(record.args, Mapping):
            return record.msg % {key: shown(value) for key, value in record.args.items()}
        return record.msg % tuple(map(shown, record.args)) if record.args else record.msg
    except (KeyError, TypeError, ValueError):
        # Python's own report of a bad format would print the arguments.
        return record.msg


def _kind(error: BaseException) -> str:
    """Its class, with the system's, the mail server's or PostgreSQL's code where there is one."""
    code = errno.errorcode.get(getattr(error, "errno", None) or 0)
    code = code or getattr(error, "smtp_code", None) or getattr(error, "sqlstate", None)
    return f"{type(error).__name__} ({code})" if code else type(error).__name__


def _exceptions(error: BaseException | None) -> Iterator[dict[str, Any]]:
    """The exception, then what caused it."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        frames = [
            f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
            for frame, line in traceback.walk_tb(error.__traceback__)
        ]
        yield {"type": _kind(error), "frames": frames}
        error = error.__cause__ or error.__context__

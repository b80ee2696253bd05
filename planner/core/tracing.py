"""The id of the request on whose behalf code is running, which joins its log lines and its jobs'."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_request_id = ContextVar("request_id", default="")


def request_id() -> str:
    return _request_id.get()


@contextmanager
def on_behalf_of(request: str) -> Iterator[None]:
    token = _request_id.set(request)
    try:
        yield
    finally:
        _request_id.reset(token)

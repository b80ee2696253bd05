"""A browser that loses its signal."""

import time
from contextlib import contextmanager

import pytest
from django.core.servers.basehttp import WSGIRequestHandler

from tests.journeys.conftest import PATIENCE_MS


@contextmanager
def no_signal(page):
    """The server hangs up too, since a new page's first request can slip past the browser's offline mode."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            WSGIRequestHandler, "parse_request", lambda self: setattr(self, "close_connection", True)
        )
        page.context.set_offline(True)
        yield
    page.context.set_offline(False)


def until(page, holds):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not holds():
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)

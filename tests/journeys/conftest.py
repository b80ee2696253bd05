"""Chromium against a live server with the real worker."""

import os
import shutil
import threading
import time

import pytest
from django.core.signals import request_finished, request_started
from playwright.sync_api import expect, sync_playwright

from tests.factories import PASSWORD

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 900}
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MS = 30_000


@pytest.fixture(scope="package")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium on the PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    # Playwright keeps an event loop in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield (browser := playwright.chromium.launch(executable_path=chromium, args=_QUIET))
        browser.close()


@pytest.fixture
def _requests_finish(live_server, transactional_db):
    """A request that is still under way would deadlock with the flush of PostgreSQL's tables."""
    under_way = set()

    def started(**_):
        under_way.add(threading.get_ident())

    def finished(**_):
        under_way.discard(threading.get_ident())

    request_started.connect(started)
    request_finished.connect(finished)
    yield
    for _ in range(50):
        time.sleep(0.1)
        if not under_way:
            break


@pytest.fixture
def open_page(browser, live_server, worker, settings, _requests_finish):
    """Opens a page in a fresh browser profile. A script error or a breach of the CSP fails the test."""
    settings.SITE_URL = live_server.url
    contexts, faults = [], []

    def open_page(**options):
        # The service worker fetches a whole week in the background, so only its own tests allow it.
        usual = {"base_url": live_server.url, "viewport": PHONE, "service_workers": "block"}
        contexts.append(browser.new_context(**usual | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def sign_in(page, email, password=PASSWORD):
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill(email)
    page.locator("[name=password]").fill(password)
    page.locator("[name=password]").press("Enter")
    page.wait_for_url("/")
    return page


@pytest.fixture
def page(open_page, live_server, site):
    """A phone that is signed in as `account`, on the home page."""
    page = open_page()
    page.context.add_cookies(
        [{"name": "sessionid", "value": site.session.session_key, "url": live_server.url}]
    )
    page.goto("/")
    return page

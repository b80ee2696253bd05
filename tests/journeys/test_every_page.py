"""What holds on every screen: WCAG 2.2 AA, no sideways scrolling, local assets and a small weight."""

from functools import cache
from pathlib import Path

import pytest
from django.test import Client

from planner.actions import jobs
from tests.furnished import Furnished
from tests.journeys.conftest import DESKTOP, PHONE
from tests.journeys.screens import screens

pytestmark = pytest.mark.browser

AXE = (Path(__file__).parents[1] / "vendor" / "axe.min.js").read_text(encoding="utf-8")
MOST_BYTES = 150_000
VIOLATIONS = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    // What an open menu lies over is no target until it closes.
    const menu = document.querySelector(".menu[open]");
    const counts = (id, { target }) =>
        id !== "target-size" || !menu || menu.contains(document.querySelector(target[0]));
    return violations.flatMap(({ id, nodes }) => nodes.filter((node) => counts(id, node)).slice(0, 1)
        .map((node) => `${id}: ${node.target} ${node.failureSummary}`));
}"""
# A menu covers what is under it, so menus have screens of their own.
OPEN_FOLDS = "for (const fold of document.querySelectorAll('details:not(.menu)')) fold.open = true"
PARTS = """[...new Set([...document.body.querySelectorAll("*")].map((node) =>
    [node.parentNode.classList, node.tagName, node.classList, ...node.getAttributeNames()].join()
))]"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
PAGE_BYTES = "performance.getEntriesByType('navigation')[0].encodedBodySize"
ASSETS = """[...new Set([
    ...performance.getEntriesByType("resource").map(({ name }) => name),
    ...[...document.querySelectorAll("[src], link[href]")].map((node) => node.src ?? node.href),
].map((url) => url.split("#")[0]))]"""


@pytest.fixture
def home(open_page, monkeypatch):
    monkeypatch.setattr(jobs, "_send", lambda job_id: None)
    monkeypatch.setattr(jobs, "WAIT_SECONDS", 0)
    return Furnished()


@cache
def served_bytes(path):
    """As the site sends it. The test server's own handler of static files does not compress."""
    answer = Client().get(path, headers={"Accept-Encoding": "gzip"})
    assert answer.status_code == 200, path
    return len(answer.getvalue())


def violations(page):
    # With the whole page in view, what a sticky bar covers does not depend on how far it is scrolled.
    viewport = page.viewport_size
    page.set_viewport_size(viewport | {"height": page.evaluate("document.documentElement.scrollHeight")})
    # The browser is handed axe directly, so the site's policy stays as strict as ever.
    page.evaluate(f"() => {{ {AXE} }}")
    found = page.evaluate(VIOLATIONS)
    page.set_viewport_size(viewport)
    return found


def faults_of(page, site, audited=None):
    """Where `audited` is a set, axe skips a screen whose every kind of element it has already seen."""
    page.evaluate(OPEN_FOLDS)
    if (overflow := page.evaluate(OVERFLOW)) > 0:
        yield f"scrolls sideways by {overflow} px"
    assets = [url.removeprefix(site) for url in page.evaluate(ASSETS)]
    yield from (f"{url} is not local" for url in assets if not url.startswith("/"))
    weight = page.evaluate(PAGE_BYTES) + sum(
        served_bytes(url) for url in assets if url.startswith("/static/")
    )
    if weight >= MOST_BYTES:
        yield f"weighs {weight} bytes"
    audited = set() if audited is None else audited
    if not audited.issuperset(parts := page.evaluate(PARTS)):
        audited.update(parts)
        yield from violations(page)


@pytest.mark.long
@pytest.mark.parametrize(
    ("scheme", "viewport", "is_quick"),
    [
        pytest.param("light", PHONE, True, id="light phone"),
        pytest.param("dark", DESKTOP, False, id="dark desktop"),
    ],
)
def test_every_screen_is_accessible_fits_and_weighs_little(
    open_page, home, model_server, live_server, scheme, viewport, is_quick
):
    page, audited = open_page(color_scheme=scheme, viewport=viewport), set() if is_quick else None
    found = {name: list(faults_of(page, live_server.url, audited)) for name in screens(page, home)}
    assert len(found) > 100
    assert [f"{name}: {fault}" for name, faults in found.items() for fault in faults] == []


@pytest.mark.long(databases="both")
def test_the_audit_finds_each_kind_of_fault(open_page, live_server, monkeypatch):
    monkeypatch.setitem(globals(), "MOST_BYTES", 1000)
    page = open_page()
    bad = """<input size="200"><link rel="author" href="https://example.org/">
        <script src="/static/vendor/htmx.min.js"></script>"""
    page.route("**/bad/", lambda route: route.fulfill(body=bad, content_type="text/html"))
    page.goto("/bad/")
    found = "\n".join(faults_of(page, live_server.url))
    assert all(fault in found for fault in ("label:", "scrolls sideways", "is not local", "weighs"))

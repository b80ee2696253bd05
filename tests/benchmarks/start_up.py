"""Later starts of the default server, beside the released commit and an empty site."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.released import beside_the_release
from tests.benchmarks.sites import megabytes, milliseconds
from tests.services.sites import FROM_CHECKOUT, Person, Site

STARTS, IDLE_SECONDS = 5, 6
EMPTY_SITE = """
import sys, waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path
settings.configure(ROOT_URLCONF="__main__", ALLOWED_HOSTS=["127.0.0.1"], SECRET_KEY="-")
urlpatterns = [path("health", lambda request: HttpResponse())]
waitress.serve(get_wsgi_application(), host="127.0.0.1", port=int(sys.argv[-1]))
"""


def later_starts(site, is_short, first_requests=()):
    runs = []
    for _ in range(1 if is_short else STARTS):
        ready = milliseconds(site.serve) / 1000
        firsts = [milliseconds(request) for request in first_requests]
        time.sleep(0 if is_short else IDLE_SECONDS)
        runs.append([ready, megabytes(site), *firsts])
        site.web.kill()
    return map(statistics.median, zip(*runs, strict=True))


def measure(is_short):
    with tempfile.TemporaryDirectory() as folder:
        with Site(Path(folder) / "empty", {"weekplate": [sys.executable, "-c", EMPTY_SITE]}) as site:
            empty_ready, empty_memory = later_starts(site, is_short)
        with Site(Path(folder) / "default", FROM_CHECKOUT) as site:
            owner = Person(site, site.add_user())
            site.serve()
            week_id = owner.sign_in().plan_and_approve()
            site.web.kill()
            pages = [
                lambda path=path: owner.page(path).raise_for_status() for path in ("/", f"/plans/{week_id}/")
            ]
            ready, memory, *firsts = later_starts(site, is_short, [*pages, owner.new_week])
    return {
        "Ready, s": f"{ready:.1f}",
        "Idle after use, MB": f"{memory:.0f}",
        "First home page / week page / new week, ms": " / ".join(f"{first:.0f}" for first in firsts),
        "An empty Django site: ready, s / idle, MB": f"{empty_ready:.1f} / {empty_memory:.0f}",
    }


if __name__ == "__main__":
    beside_the_release(measure)

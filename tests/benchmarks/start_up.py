"""Later starts of the default server, beside an empty Django site: python -m tests.benchmarks.start_up"""

import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.sites import milliseconds, print_table
from tests.services.sites import FROM_CHECKOUT, Person, Site

STARTS, IDLE_SECONDS = 3, 6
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


def megabytes(site):
    status = Path(f"/proc/{site.web.popen.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) * 1024 / 1e6


def measure(site, first_requests=()):
    runs = []
    for _ in range(STARTS):
        ready = milliseconds(site.serve) / 1000
        firsts = [milliseconds(request) for request in first_requests]
        time.sleep(IDLE_SECONDS)
        runs.append([ready, megabytes(site), *firsts])
        site.web.kill()
    ready, memory, *firsts = map(statistics.median, zip(*runs, strict=True))
    return [f"{ready:.1f}", f"{memory:.0f}", " / ".join(f"{first:.0f}" for first in firsts) or "–"]


def main():
    with tempfile.TemporaryDirectory() as folder:
        with Site(Path(folder) / "empty", {"weekplate": [sys.executable, "-c", EMPTY_SITE]}) as site:
            rows = [["An empty Django site", *measure(site)]]
        with Site(Path(folder) / "default", FROM_CHECKOUT) as site:
            owner = Person(site, site.add_user())
            site.serve()
            week_id = owner.sign_in().plan_and_approve()
            site.web.kill()
            pages = [
                lambda path=path: owner.page(path).raise_for_status() for path in ("/", f"/plans/{week_id}/")
            ]
            rows.append(["`weekplate serve`", *measure(site, [*pages, owner.new_week])])
    print_table(
        ["Server", "Ready, s", "Idle after use, MB", "First home page / week page / new week, ms"], rows
    )


if __name__ == "__main__":
    main()

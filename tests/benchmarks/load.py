"""Fifty people at once on PostgreSQL, and pages beside a slow model: python -m tests.benchmarks.load

The site runs as in docker-compose.yml. It shares the machine with its database and with these people,
who never pause. The baselines are the released commit and the simplest page.
It needs about 6 GB in the temporary folder.
"""

import gzip
import html
import json
import random
import re
import secrets
import tempfile
import time
from collections import defaultdict, namedtuple
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlencode

from cryptography.fernet import Fernet

from tests.benchmarks.released import IS_RELEASED, beside_the_release
from tests.benchmarks.sites import milliseconds, spread, use
from tests.services.servers import Postgres, Redis, eventually
from tests.services.sites import Person, Site

Scale = namedtuple("Scale", "households people weeks seconds")
FULL, SHORT = Scale((100, 1_000), 50, 52, 20), Scale((4,), 4, 1, 4)
# Of a hundred things that people do. An approval is followed by a request for the next week's proposal.
MIX = {"home": 20, "week": 22, "recipe": 14, "shopping": 10, "tick": 27, "change": 6, "approve": 1}
KEYS = {"SECRET_KEY": secrets.token_hex(32), "ENCRYPTION_KEYS": Fernet.generate_key().decode()}
CSRF = "a" * 32


class Visitor:
    """Someone of one household, with this week approved and the next proposed."""

    def __init__(self, site, account):
        from planner.actions import accounts
        from planner.actions.week import weeks
        from tests.benchmarks.households import approve_week, session_cookie

        self.chance, self.today = random.Random(account.pk), account.household.today()
        self.server = HTTPConnection("127.0.0.1", site.port, timeout=120)
        self.cookies = f"sessionid={session_cookie(account)}; csrftoken={CSRF}"
        self.token = accounts.issue_token(account, "benchmark")
        self.approved, self.start = approve_week(account, 0).pk, self.today + timedelta(weeks=1)
        self.proposed = weeks.propose_week(account.household, self.start, account.pk).pk
        self.times, self.errors = defaultdict(list), 0
        self.items, self.ticked = [], {}

    def ask(self, name, path, form=None, htmx=False):
        headers = {"Cookie": self.cookies, "X-CSRFToken": CSRF, "Accept-Encoding": "gzip"}
        headers |= {"Content-Type": "application/x-www-form-urlencoded"} if form else {}
        headers |= {"HX-Request": "true"} if htmx else {}
        started = time.perf_counter()
        self.server.request("POST" if form else "GET", path, form and urlencode(form), headers)
        response = self.server.getresponse()
        response.body = response.read()
        self.times[name].append(1000 * (time.perf_counter() - started))
        if response.status not in ((302,) if name == "propose" else (200, 204)):
            raise HTTPException(f"{name}: {response.status}")
        return response

    def home(self):
        self.ask("home", "/")

    def week(self):
        self.ask("week", f"/plans/{self.chance.choice([self.approved, self.proposed])}/")

    def recipe(self):
        from django.urls import reverse

        self.ask("recipe", reverse("cook", args=[self.approved, self.chance.randrange(7), "dinner"]))

    def shopping(self):
        page = self.ask("shopping", f"/shopping/?{self._span()}")
        if not self.items:
            found = re.findall(r'name="on" value="([^"]+)"', gzip.decompress(page.body).decode())
            self.items = list(map(html.unescape, found))

    def tick(self):
        item = self.chance.choice(self.items)
        if uid := self.ticked.pop(item, None):
            fields = {"was": item if IS_RELEASED else json.dumps(json.loads(item) | {"seen": [uid]})}
        else:
            fields = {"on": item, "id": self.ticked.setdefault(item, secrets.token_hex(16))}
        self.ask("tick", f"/shopping/ticks/?{self._span()}", fields, True)

    def change(self):
        self.ask(
            "change", f"/weeks/{self.proposed}/edit/", {"do": f"fill {self.chance.randrange(7)} dinner"}, True
        )

    def approve(self):
        self.ask("approve", f"/plans/{self.proposed}/approval/", {"approve": ""}, True)
        self.start += timedelta(weeks=1)
        self.proposed = self.ask("propose", "/weeks/new/", {"week_start": self.start}).getheader("Location")[
            7:-1
        ]

    def _span(self):
        return urlencode({"first": self.today, "last": self.today + timedelta(days=6)})

    def browse(self, until):
        while time.monotonic() < until:
            try:
                getattr(self, self.chance.choices(list(MIX), list(MIX.values()))[0])()
            except (OSError, HTTPException) as error:
                print(repr(error))
                self.errors += 1
                self.server.close()


def idle_week_pages(visitors):
    return spread([milliseconds(visitor.week) for visitor in visitors * 2])


def simplest_pages_a_second(visitors, seconds):
    """The same people on a page that reads only their account: what the machine and Django allow."""

    def browse(visitor):
        while time.monotonic() < started + seconds:
            visitor.ask("more", "/more/")
        return len(visitor.times.pop("more", ()))

    started = time.monotonic()
    with ThreadPoolExecutor(len(visitors)) as pool:
        return sum(pool.map(browse, visitors)) / (time.monotonic() - started)


def under_load(visitors, seconds):
    for visitor in visitors:
        visitor.server.close()
        visitor.shopping()
    idle, simplest = idle_week_pages(visitors), simplest_pages_a_second(visitors, seconds / 4)
    for visitor in visitors:
        visitor.times, visitor.errors = defaultdict(list), 0
    started = time.monotonic()
    with ThreadPoolExecutor(len(visitors)) as pool:
        list(pool.map(lambda visitor: visitor.browse(started + seconds), visitors))
    seconds = time.monotonic() - started
    times = {
        name: [ms for visitor in visitors for ms in visitor.times[name]] for name in MIX | {"propose": 0}
    }
    every = [ms for some in times.values() for ms in some]
    return {
        "Requests a second": f"{len(every) / seconds:.0f}",
        "Baseline: a page of links alone, a second": f"{simplest:.0f}",
        "Errors": sum(visitor.errors for visitor in visitors),
        "Requests / edits / approvals": f"{len(every):,} / {len(times['change'])} / {len(times['approve'])}",
        "Any request under load, median / p95 ms": spread(every),
        "Week page when idle, median / p95 ms": idle,
    }


def beside_a_slow_model(site, visitors, model):
    """Everyone sends a critique through the API, which waits for it, and the model answers nobody."""
    from tests.services.critiques import HANG, WORDS

    def critique(visitor):
        return Person(site, visitor.token).api(
            "POST", f"/mealplans/{visitor.proposed}/critique", critique=WORDS
        )

    model.say(HANG)
    with ThreadPoolExecutor(len(visitors)) as pool:
        answers = pool.map(critique, visitors)
        eventually(
            lambda: site.sql("SELECT count(*) FROM planner_job WHERE name = 'critique'") == [(len(visitors),)]
        )
        eventually(lambda: len(model.requests) >= min(12, len(visitors)))
        pages = idle_week_pages(visitors)
        model.closing.set()
        assert all(answer.ok for answer in answers)
    return pages


def figures_of(site, model, scale):
    from planner.models import Account
    from tests.benchmarks.households import Copier, approve_week, family_of_four

    first = family_of_four()
    for weeks_ago in range(scale.weeks, 0, -1):
        approve_week(first, weeks_ago)
    copier, figures, visitors = Copier(), {}, []
    site.start_all("--processes", "2")
    for size in scale.households:
        copier.add(size - Account.objects.count())
        visitors = visitors or [
            Visitor(site, account) for account in Account.objects.order_by("pk")[: scale.people]
        ]
        [(stored,)] = site.sql("SELECT pg_database_size(current_database())")
        found = {"Database, MB": f"{stored / 1e6:,.0f}"} | under_load(visitors, scale.seconds)
        figures |= {f"{size:,} households: {name}": figure for name, figure in found.items()}
    slow = beside_a_slow_model(site, visitors, model)
    return figures | {f"Week page while {scale.people} critiques wait on a model, median / p95 ms": slow}


def measure(is_short):
    from tests.model_server import ModelServer

    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres(durable=True) as postgres,
        Redis(Path(folder)) as redis,
        ModelServer() as model,
        Site(
            Path(folder), DATABASE_URL=postgres.url(), REDIS_URL=redis.url, OPENAI_BASE_URL=model.url, **KEYS
        ) as site,
    ):
        use(site)
        return figures_of(site, model, SHORT if is_short else FULL)


if __name__ == "__main__":
    beside_the_release(measure)

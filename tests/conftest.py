import gc
import threading
import time
from random import Random

import pytest
from django.db import connection, transaction
from django.test import Client
from django.utils import translation

from nutrition_site.celery import app
from nutrition_site.worker import start_worker
from planner import tasks  # noqa: F401  (registers the job handlers)
from planner.actions import accounts, jobs
from planner.actions.week.weeks import propose_week
from planner.models import Job
from tests.clock import real_day_beside_other_clocks, same_day  # noqa: F401  (fixtures for all tests)
from tests.factories import PASSWORD, AccountFactory, MemberFactory
from tests.model_server import model_server  # noqa: F401  (a fixture for all tests)
from tests.starter_library import household_with_starters

_real_send = jobs._send
_worker_started = threading.Event()


def pytest_configure():
    # At the usual threshold, the collector takes a tenth of the run, mostly to visit modules and food data.
    gc.set_threshold(100_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active on the thread."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def _same_luck(monkeypatch):
    """A plan that is given no seed draws one, and a test must get the same plans every time."""
    monkeypatch.setattr("secrets.randbelow", Random(0).randrange)


@pytest.fixture(autouse=True)
def _no_messages(monkeypatch):
    """Jobs stay queued, unless a test asks for `run_jobs` or `worker`."""
    monkeypatch.setattr(jobs, "_send", lambda job_id: None)


@pytest.fixture(autouse=True)
def _commits(monkeypatch):
    """A test's own transaction never commits, so `on_commit` runs where the product's would have."""
    leave = transaction.Atomic.__exit__

    def leave_and_commit(block, *error):
        leave(block, *error)
        if connection.atomic_blocks and connection.atomic_blocks[-1]._from_testcase:
            callbacks, connection.run_on_commit = connection.run_on_commit, []
            for _savepoints, callback, _robust in callbacks:
                callback()

    monkeypatch.setattr(transaction.Atomic, "__exit__", leave_and_commit)


@pytest.fixture
def account(db):
    """The site's owner, with the starter library and one member without a profile."""
    household = household_with_starters(name="Owner’s household")
    return accounts.create_account("owner@example.org", PASSWORD, "Owner", household=household)


@pytest.fixture
def bare_account(db):
    """Quicker than `account`: its library is empty."""
    account = AccountFactory()
    MemberFactory(household=account.household, account=account)
    return account


@pytest.fixture
def household(account):
    return account.household


@pytest.fixture
def stranger(db):
    """An account of another household."""
    return AccountFactory()


@pytest.fixture
def week(household):
    """A proposed week."""
    return propose_week(household, seed=1)


def signed_in(account):
    client = Client()
    client.force_login(account)
    return client


@pytest.fixture
def site(account):
    """A test client that is signed in as `account`."""
    return signed_in(account)


class Api:
    def __init__(self, account):
        self.token = accounts.issue_token(account, "tests")
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"})

    def get(self, path, **query):
        return self.client.get(f"/api/v1{path}", query)

    def post(self, path, **body):
        return self.client.post(f"/api/v1{path}", body, "application/json")

    def put(self, path, **body):
        return self.client.put(f"/api/v1{path}", body, "application/json")

    def delete(self, path):
        return self.client.delete(f"/api/v1{path}")


@pytest.fixture
def api(account):
    return Api(account)


@pytest.fixture
def with_mail(settings):
    """The site believes that it has a mail server. What it sends still lands in `mailoutbox`."""
    settings.EMAIL_URL = "smtp://localhost"


@pytest.fixture
def run_jobs(db, monkeypatch):
    """Call it to run the queued jobs in this thread. A request that waits for a job runs it too."""

    def run_all(_seconds=0):
        while job := Job.objects.filter(state=Job.State.QUEUED).order_by("created_at").first():
            jobs.run(job.pk)

    monkeypatch.setattr(jobs, "pause", run_all)
    return run_all


@pytest.fixture
def worker(transactional_db, monkeypatch):
    """The real in-process Celery worker, as `serve` starts it."""
    if not _worker_started.is_set():
        _worker_started.set()
        start_worker()
    monkeypatch.setattr(jobs, "_send", _real_send)
    yield app
    deadline = time.monotonic() + 30
    while Job.objects.filter(state=Job.State.RUNNING).exists() and time.monotonic() < deadline:
        time.sleep(0.02)

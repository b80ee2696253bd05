"""These tests start real processes. `.ci/run` runs them; by hand, `pytest -m services tests/services`."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.model_server import ModelServer
from tests.services.servers import MailServer, Postgres, Redis
from tests.services.sites import Person, Site


def pytest_itemcollected(item):
    if Path(__file__).parent in item.path.parents:
        item.add_marker(pytest.mark.services)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as server:
        yield server


@pytest.fixture
def mail_server():
    """Not yet started."""
    server = MailServer()
    yield server
    server.stop()


@pytest.fixture
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture
def empty_site(tmp_path, postgres):
    """Makes a site on "sqlite" or "postgres". Its processes end with the test, and print their logs."""

    def make(database, like="template1", **settings):
        site = stack.enter_context(Site(tmp_path / f"site{len(made)}", **settings))
        made.append(site)
        if database == "postgres":
            site.database = postgres.new_database(like)
            site.env["DATABASE_URL"] = postgres.url(site.database)
        return site

    made = []
    with ExitStack() as stack:
        yield make
    for site in made:
        print(site.logs())


@pytest.fixture(scope="session")
def _originals(tmp_path_factory, postgres):
    """A site with one account on each database, made once and then copied."""
    found = {}

    def original(database):
        if database not in found:
            name = postgres.new_database()
            url = postgres.url(name) if database == "postgres" else ""
            site = Site(tmp_path_factory.mktemp("original"), DATABASE_URL=url)
            found[database] = SimpleNamespace(token=site.add_user(), data=site.data, name=name)
        return found[database]

    return original


@pytest.fixture
def owner_on(empty_site, _originals):
    """Makes a site that is not yet running, and returns its owner."""

    def make(database, **settings):
        original = _originals(database)
        site = empty_site(database, like=original.name, **settings)
        shutil.copytree(original.data, site.data)
        return Person(site, original.token)

    return make


@pytest.fixture
def scaled(owner_on, redis, model, mail_server):
    """The signed-in owner of a site on PostgreSQL and Redis, with a worker and a beat of their own."""
    owner = owner_on("postgres", REDIS_URL=redis.url, OPENAI_BASE_URL=model.url, EMAIL_URL=mail_server.url)
    owner.site.start_all()
    return owner.sign_in()

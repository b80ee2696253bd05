import os
import signal
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import requests
from cryptography.fernet import Fernet

from tests.services.servers import eventually


def assert_every_process_stops(site, words, **settings):
    celery = ("celery", "-A", "nutrition_site")
    for command in (("weekplate", "serve", "--port", site.port), (*celery, "worker"), (*celery, "beat")):
        done = site.attempt(*command, **settings)
        assert done.returncode == 1, command
        assert words in done.stderr, command
        assert "Traceback" not in done.stdout + done.stderr, command


def test_a_wrong_key_stops_every_process_with_the_fix(owner_on, redis):
    site = owner_on("postgres", REDIS_URL=redis.url).site

    assert_every_process_stops(site, "to ENCRYPTION_KEYS", ENCRYPTION_KEYS=Fernet.generate_key().decode())


def test_an_unreachable_database_stops_every_process_with_the_fix(empty_site, redis):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://weekplate:secret@127.0.0.1:{deaf.getsockname()[1]}/weekplate"

        assert_every_process_stops(
            empty_site("sqlite", REDIS_URL=redis.url), "in DATABASE_URL", DATABASE_URL=url
        )


def test_a_wrong_setting_stops_every_process_with_the_fix(empty_site):
    assert_every_process_stops(empty_site("sqlite"), "redis://host", REDIS_URL="localhost")


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_processes_that_start_together_migrate_once(empty_site, database):
    site = empty_site(database)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(site.run, ["upgrade"] * 3))

    applied = site.sql("SELECT app, name FROM django_migrations")
    assert applied
    assert len(applied) == len(set(applied))


def children_of(server):
    listed = subprocess.run(["ps", "-o", "pid=", "--ppid", str(server.pid)], capture_output=True, text=True)
    return set(map(int, listed.stdout.split()))


def test_several_web_processes_read_a_body_that_comes_in_chunks(owner_on, redis):
    owner = owner_on("postgres", REDIS_URL=redis.url)
    owner.site.serve("--processes", "2")
    headers = {"Authorization": f"Bearer {owner.token}", "Content-Type": "application/json"}

    reply = requests.post(f"{owner.site.url}/api/v1/members", iter([b'{"name":', b'"Ana"}']), headers=headers)

    assert reply.json()["name"] == "Ana"


def test_a_web_process_that_dies_is_replaced_and_none_outlives_the_server(owner_on, redis):
    site = owner_on("postgres", REDIS_URL=redis.url).site
    server = site.serve("--processes", "2").popen

    eventually(lambda: len(children_of(server)) == 2)
    victim = min(children_of(server))
    os.kill(victim, signal.SIGKILL)
    eventually(lambda: len(children_of(server) - {victim}) == 2)
    assert site.is_up()

    server.kill()
    eventually(lambda: not site.is_up())


def test_an_https_site_passes_the_deployment_check(empty_site):
    site = empty_site("sqlite", SITE_URL="https://meals.example.org")

    assert "no issues (0 silenced)" in site.run("check", "--deploy", "--fail-level", "WARNING")


def test_an_sqlite_database_is_copied_before_it_is_migrated(owner_on):
    site = owner_on("sqlite").site
    site.run("migrate", "sessions", "zero")
    counts = "SELECT count(*), (SELECT count(*) FROM planner_meal) FROM django_migrations"
    before = site.sql(counts)

    site.serve()

    [copy] = (site.data / "before-upgrade").iterdir()
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute(counts).fetchall() == before != site.sql(counts)

"""The release's data folder and backup, opened by the present code in processes of its own."""

import json
import sqlite3
import sys
import tarfile
from contextlib import closing

import pytest

from tests.released.lasting import HELD, SAID, assert_still_said
from tests.released.visit import FILES
from tests.services.servers import Postgres
from tests.services.sites import Site

pytestmark = pytest.mark.services

VISIT = {"visit": [sys.executable, str(FILES.parent / "visit.py")]}


@pytest.fixture
def released_site(tmp_path):
    site = Site(tmp_path / "released")
    with tarfile.open(FILES / "data.tar.xz") as folder:
        folder.extractall(site.data, filter="data")
    return site


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


def assert_whole(site):
    site.programs = site.programs | VISIT
    visited = site.attempt("visit")
    assert visited.returncode == 0, visited.stderr
    said = json.loads(visited.stdout.splitlines()[-1])
    assert_still_said(said)
    assert {meal["id"] for meal in said["meals"]["items"]} >= {meal["id"] for meal in SAID["meals"]["items"]}
    mailed_to_ana = [name for name, link in HELD["links"].items() if link in said["outbox"]]
    assert mailed_to_ana == ["proposed week", "proposed workout"]
    assert said["weekly mail"] == ["5", "9", "1"]  # on Saturday, at nine, to Ana
    assert (said["household"]["region"], said["household"]["style"]) == ("ES", "variety")
    assert "carmen@example.org" in said["Carmen joins"]


def test_its_data_folder_starts_with_nothing_lost(released_site):
    assert_whole(released_site)
    with closing(sqlite3.connect(released_site.data / "weekplate.sqlite3")) as database:
        weighed_on = {day for (day,) in database.execute("SELECT date FROM planner_weighin")}
    assert weighed_on >= {"2026-12-07", "2026-12-17", "2026-12-27"}


def test_its_backup_is_restored_with_nothing_lost(tmp_path):
    site = Site(tmp_path)
    site.run("restore", FILES / "backup")
    assert_whole(site)


def test_its_rows_are_migrated_on_postgresql(tmp_path, postgres):
    site = Site(tmp_path, DATABASE_URL=postgres.url(postgres.new_database()))
    site.run("restore", FILES / "backup")
    assert_whole(site)


def test_its_data_folder_moves_to_postgresql_after_the_upgrade(released_site, tmp_path, postgres):
    released_site.run("upgrade")
    released_site.run("backup", tmp_path / "backup")
    site = Site(tmp_path / "moved", DATABASE_URL=postgres.url(postgres.new_database()))
    site.run("restore", tmp_path / "backup")
    assert_whole(site)

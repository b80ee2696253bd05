"""Backups of a running site, carried from SQLite to PostgreSQL and back."""

import re
from concurrent.futures import ThreadPoolExecutor
from email import message_from_bytes, policy
from threading import Event
from urllib.parse import urlsplit

import pytest

from tests.services.servers import eventually
from tests.services.sites import Person, approval_link

PROFILE = {"age": 41, "gender": "female", "weight_kg": 71.5, "height_cm": 168, "activity_level": "sedentary"}
DISH = {"name": "Crème brûlée 🍮", "meal_type": "other", "effort": 3}


def test_a_running_site_moves_to_postgresql_and_back_with_its_links_and_sign_ins(
    owner_on, empty_site, tmp_path
):
    owner = owner_on("sqlite")
    owner.site.serve()
    owner.sign_in().call("POST", "/members", name="Ana", allergies=["kiwi"], **PROFILE)
    approved, proposed = owner.plan_and_approve(), owner.new_week()
    owner.call("POST", f"/mealplans/{proposed}/email")
    [mail] = eventually(lambda: list(owner.site.data.glob("outbox/*.eml")))
    eventually(lambda: owner.site.sql("SELECT state FROM planner_job") == [("done",)])
    link = urlsplit(approval_link(message_from_bytes(mail.read_bytes(), policy=policy.default))).path
    feed = re.search(r"/calendar/[\w-]+\.ics", owner.press("/calendar/").text)[0]
    deleted = owner.call("POST", "/meals", **DISH)["id"]
    paths = [
        "/members",
        "/household",
        "/meals?limit=1000",
        f"/mealplans/{approved}",
        f"/mealplans/{proposed}",
    ]

    for database in ("postgres", "sqlite"):
        assert owner.api("DELETE", f"/meals/{deleted}").ok
        before = [owner.call("GET", path) for path in paths]
        owner.site.run("backup", tmp_path / "backup")
        owner.site.web.kill()
        owner.site = empty_site(database)
        owner.site.serve()

        assert "restart it" in owner.site.run("restore", tmp_path / "backup")
        owner.site.web.kill()
        owner.site.serve()

        assert [owner.call("GET", path) for path in paths] == before
        assert owner.page(f"/plans/{approved}/", allow_redirects=False).status_code == 200
        assert Person(owner.site).page(link).ok
        assert "BEGIN:VEVENT" in Person(owner.site).page(feed).text
        assert (owner.site.data / "outbox" / mail.name).read_bytes() == mail.read_bytes()
        earlier, deleted = deleted, owner.call("POST", "/meals", **DISH)["id"]
        assert deleted > earlier


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_backup_and_a_new_key_disturb_no_one_who_is_planning(owner_on, empty_site, tmp_path, database):
    owner, stop = owner_on(database), Event()
    owner.site.serve()
    week_ids = [owner.new_week()]

    def keep_planning():
        while not stop.wait(0.05):
            week_ids.append(owner.new_week())

    with ThreadPoolExecutor(1) as pool:
        planning = pool.submit(keep_planning)
        try:
            owner.site.run("rotate-keys")
            acknowledged = len(week_ids)
            owner.site.run("backup", tmp_path / "backup")
        finally:
            stop.set()
    planning.result()
    copy = empty_site(database)
    copy.run("restore", tmp_path / "backup")

    [(weeks, revisions)] = copy.sql(
        "SELECT (SELECT count(*) FROM planner_plansession), (SELECT count(*) FROM planner_revision)"
    )
    assert weeks == revisions >= acknowledged
    assert owner.week(week_ids[0])["revision"] == 1


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_backup_of_an_older_schema_is_restored_and_migrated(owner_on, empty_site, tmp_path, database):
    owner = owner_on(database)
    # A later migration of allauth's puts addresses in lower case, which shows that it ran on the old rows.
    owner.site.run("migrate", "account", "0002")
    owner.site.sql(
        'INSERT INTO account_emailaddress (email, verified, "primary", user_id) '
        "SELECT 'Old@Example.org', true, true, id FROM planner_account"
    )
    owner.site.run("backup", tmp_path / "backup")
    owner.site = empty_site(database)
    owner.site.serve()

    owner.site.run("restore", tmp_path / "backup")

    assert owner.site.sql("SELECT email FROM account_emailaddress") == [("old@example.org",)]
    assert owner.week(owner.new_week())["revision"] == 1

import re
from datetime import timedelta
from pathlib import Path

import pytest
import yaml
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext, override_settings
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from onboarding.actions import chat
from planner import tasks
from planner.actions import accounts, jobs
from planner.models import Job, Message, ModelCall, PlanSession, Revision
from tests.conftest import signed_in
from tests.factories import AccountFactory

DOCS = Path(__file__).parents[2] / "docs"
TOKEN = "a-token-for-the-scraper"


def ago(**length):
    return timezone.now() - timedelta(**length)


@pytest.fixture
def owner(db):
    return AccountFactory(is_site_owner=True)


@pytest.fixture
def scrape(client, db, settings):
    settings.METRICS_TOKEN = TOKEN

    def read():
        text = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
        return {family.name: family.samples for family in text_string_to_metric_families(text)}

    return read


def values(samples, **labels):
    return [sample.value for sample in samples if labels.items() <= sample.labels.items()]


def add_plan(household, kind="week", **fields):
    return household.plans.create(kind=kind, starts_on=household.today(), **{"generation_ms": 10} | fields)


def failed_mail(account, to):
    with override_settings(EMAIL_URL="smtp://localhost"):
        accounts.invite(account, to)
    account.household.jobs.update(state="failed", error="ConnectionRefusedError", finished_at=timezone.now())
    return account.household.jobs.get()


def test_health_follows_the_worker_the_queue_and_mail(client, owner, settings):
    def parts():
        response = client.get("/health")
        assert (response.status_code, response.json()["status"]) == (200, "ok")
        return [response.json()[part] for part in ("worker", "queue", "mail")]

    assert parts() == ["silent", "ok", "outbox"]
    tasks.sweep()
    settings.EMAIL_URL = "smtp://localhost:25"
    assert parts() == ["ok", "ok", "ok"]
    accounts.invite(owner, "guest@example.org")
    Job.objects.update(created_at=ago(minutes=2))
    assert parts() == ["ok", "late", "ok"]
    Job.objects.update(error="ConnectionRefusedError")
    assert parts() == ["ok", "ok", "failing"]
    Job.objects.update(state="done")
    assert parts() == ["ok", "ok", "ok"]


def test_a_worker_is_silent_after_a_minute_unless_it_holds_a_lease(client, db, monkeypatch):
    tasks.sweep()
    later = timezone.now() + timedelta(seconds=61)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert client.get("/health").json()["worker"] == "silent"
    Job.objects.create(name="slow", state="running", due_at=later + jobs.LEASE)
    assert client.get("/health").json()["worker"] == "ok"


def test_health_is_503_without_a_database_even_for_someone_signed_in(owner):
    def away(*_query):
        raise OperationalError

    site = signed_in(owner)
    with connection.execute_wrapper(away):
        response = site.get("/health")
    assert (response.status_code, response.json()["status"]) == (503, "error")


def test_metrics_are_off_without_a_token_and_closed_to_a_wrong_one(client, db, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = TOKEN
    for header in ("", "Bearer ", "Bearer é", TOKEN):
        assert client.get("/metrics", headers={"Authorization": header}).status_code == 401


def test_generation_time_is_by_nearest_rank_within_its_kind_and_window(scrape, owner):
    for seconds in range(100, 0, -1):
        add_plan(owner.household, generation_ms=seconds * 1000)
    add_plan(owner.household, "diet", generation_ms=250, created_at=ago(days=2))
    add_plan(owner.household, "diet", generation_ms=9000, created_at=ago(days=31))
    times = scrape()["weekplate_plan_generation_seconds"]
    assert values(times, kind="week", window="1h") == [50, 95, 99]
    assert values(times, kind="diet", window="30d") == [0.25, 0.25, 0.25]
    assert values(times, kind="diet", window="1h") == []


def test_only_a_persons_change_counts_against_the_first_proposal(scrape, owner):
    approved = {"approved_at": timezone.now()}
    refitted, changed = add_plan(owner.household, **approved), add_plan(owner.household, **approved)
    Revision.objects.create(session=refitted, number=2, document={})
    for number in (2, 3):
        Revision.objects.create(session=changed, number=number, document={}, undoes_to=number - 1)
        changed.messages.create(role=Message.Role.USER, content="No fish")
        changed.messages.create(role=Message.Role.ASSISTANT, content="Done")
    add_plan(owner.household, **approved)
    add_plan(owner.household)
    add_plan(owner.household, replaces=changed)
    add_plan(owner.household, generation_ms=None)
    metrics = scrape()
    assert values(metrics["weekplate_plans_proposed"], window="1h") == [4]
    assert values(metrics["weekplate_plans_approved_first_time_ratio"], window="1h") == [0.5]
    assert values(metrics["weekplate_plans_changed_ratio"], window="1h") == [0.25]
    assert values(metrics["weekplate_messages_per_conversation"], window="1h", stage="week") == [2]


def test_onboarding_counts_what_people_wrote_by_stage(scrape, bare_account):
    for text in ("I am 35", "80 kg"):
        chat.say(bare_account.member, text)
    assert values(scrape()["weekplate_messages"], window="1h", stage="profile") == [2]


def test_model_calls_and_jobs_give_success_time_and_tokens(scrape, owner):
    ModelCall.objects.create(
        purpose="edit", outcome="ok", milliseconds=500, prompt_tokens=70, completion_tokens=9
    )
    ModelCall.objects.create(purpose="edit", outcome="timeout", milliseconds=60_000)
    ModelCall.objects.create(purpose="edit")
    now = timezone.now()
    for state, seconds in (("done", 1), ("done", 2), ("done", 3), ("failed", 40)):
        Job.objects.create(
            name="x", state=state, created_at=now - timedelta(seconds=seconds), finished_at=now
        )
    metrics = scrape()
    expected = {
        "model_call_success_ratio": [0.5],
        "model_call_seconds": [0.5, 60, 60],
        "model_prompt_tokens": [70],
        "model_completion_tokens": [9],
        "job_success_ratio": [0.75],
        "job_seconds": [2, 40, 40],
    }
    assert {name: values(metrics[f"weekplate_{name}"], window="1h") for name in expected} == expected
    assert re.search(r"75%.*2\.0 s", signed_in(owner).get("/status/").text, re.DOTALL)


def test_the_figures_take_as_many_queries_for_many_plans_as_for_none(
    scrape, owner, django_assert_num_queries
):
    with CaptureQueriesContext(connection) as empty:
        scrape()
    count = len(empty)
    for kind in PlanSession.Kind.values * 3:
        add_plan(owner.household, kind)
    with django_assert_num_queries(count):
        scrape()


def test_the_alerts_name_real_metrics_and_the_manual_names_them_all(scrape):
    rules = yaml.safe_load((DOCS / "alerts.yml").read_text())["groups"][0]["rules"]
    alerted = {name for rule in rules for name in re.findall(r"weekplate_\w+", rule["expr"])}
    assert alerted and alerted <= scrape().keys()
    assert set(re.findall(r"weekplate_\w+", (DOCS / "monitoring.md").read_text())) == scrape().keys()


def test_a_household_sees_and_retries_its_own_failed_mail(bare_account, stranger, run_jobs, mailoutbox):
    ours, theirs = failed_mail(bare_account, "ours@example.org"), failed_mail(stranger, "theirs@example.org")
    site = signed_in(bare_account)
    assert "An email could not be sent" in site.get("/").text
    page = site.get("/failures/").text
    assert "ours@example.org" in page and str(theirs.pk) not in page
    assert site.post(f"/failures/{theirs.pk}/retry/").status_code == 404
    site.post(f"/failures/{ours.pk}/retry/")
    site.post("/failures/retry/")
    run_jobs()
    assert [mail.to for mail in mailoutbox] == [["ours@example.org"]]
    assert "could not be sent" not in site.get("/").text


def test_the_owner_retries_anyones_job_without_seeing_its_address(owner, stranger, run_jobs, mailoutbox):
    failed_mail(stranger, "theirs@example.org")
    site = signed_in(owner)
    page = site.get("/failures/").text
    assert "ConnectionRefusedError" in page and "theirs@example.org" not in page
    site.post("/failures/retry/")
    run_jobs()
    assert len(mailoutbox) == 1


def test_every_kind_of_job_is_named_in_the_readers_language(owner):
    ours = [name for name, handler in jobs._handlers.items() if "tests" not in handler.work.__module__]
    for name in ours:
        Job.objects.create(name=name, state=Job.State.FAILED, due_at=ago(days=1), finished_at=timezone.now())

    for path in ("/status/", "/failures/"):
        page = signed_in(owner).get(path, headers={"Accept-Language": "es"}).text
        assert "Importaciones" in page and [name for name in ours if f">{name}</" in page] == []

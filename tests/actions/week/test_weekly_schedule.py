import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta
from email import message_from_bytes, policy

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone, translation
from django.utils.html import strip_tags

from nutrition_site.celery import app
from planner.actions import jobs
from planner.actions.households import update_household
from planner.actions.planning import approval
from planner.actions.week import weekly_schedule
from planner.models import Job, Subscription
from tests.conftest import signed_in
from tests.factories import AccountFactory
from tests.weeks import MONDAY, approved, dish, proposed

FRIDAY, SUNDAY = 4, 6


@pytest.fixture
def clock(monkeypatch):
    def set_to(moment):
        now = datetime.fromisoformat(f"{moment}Z") if isinstance(moment, str) else moment
        monkeypatch.setattr(timezone, "now", lambda: now)
        return now

    return set_to


@pytest.fixture
def me(bare_account, clock):
    """In Chicago, with a mail due on Fridays at nine, which is 15:00 UTC in winter."""
    clock("2027-03-01T12:00")
    update_household(bare_account.household, time_zone="America/Chicago")
    dish(bare_account, "Soup", "1 leek")
    weekly_schedule.set_rhythm(bare_account.household, FRIDAY, 9, [bare_account.pk], "en")
    return bare_account


@pytest.fixture
def mails_at(clock, run_jobs, mailoutbox):
    def run(moment):
        before = len(mailoutbox)
        clock(moment)
        weekly_schedule.start_due_weeks()
        run_jobs()
        return mailoutbox[before:]

    return run


def subjects(mails):
    return [mail.subject for mail in mails]


def test_next_week_is_mailed_once_at_the_households_hour(me, mails_at):
    assert mails_at("2027-03-05T14:59") == []
    (mail,) = mails_at("2027-03-05T15:00")
    assert (mail.to, mail.subject) == ([me.email], "To approve: Week of 8 March")
    assert "Monday 8 March" in mail.body
    assert mails_at("2027-03-05T15:01") == mails_at("2027-03-11T15:00") == []
    assert subjects(mails_at("2027-03-12T15:00")) == ["To approve: Week of 15 March"]


def test_after_downtime_only_the_latest_week_is_mailed(me, mails_at):
    assert subjects(mails_at("2027-03-27T10:00")) == ["To approve: Week of 29 March"]
    assert mails_at("2027-03-27T10:01") == []


@pytest.mark.parametrize(
    ("night", "hour", "sent_at"), [("2027-03-14", 2, "08:00"), ("2027-11-07", 1, "06:00")]
)
def test_an_hour_that_the_clocks_skip_or_repeat_is_mailed_once(me, clock, mails_at, night, hour, sent_at):
    start = clock(f"{night}T04:00")
    weekly_schedule.set_rhythm(me.household, SUNDAY, hour, [me.pk], "en")
    moments = [start + timedelta(minutes=30 * step) for step in range(14)]
    assert [f"{moment:%H:%M}" for moment in moments for _mail in mails_at(moment)] == [sent_at]


def test_a_later_day_or_another_zone_does_not_mail_the_same_week_again(me, mails_at):
    assert len(mails_at("2027-03-05T15:00")) == 1
    update_household(me.household, time_zone="America/Los_Angeles")
    assert mails_at("2027-03-05T18:00") == []
    weekly_schedule.set_rhythm(me.household, SUNDAY, 9, [me.pk], "en")
    assert mails_at("2027-03-07T20:00") == []


def test_two_workers_at_once_start_one_job(transactional_db, me, clock):
    clock("2027-03-05T15:00")

    def look(_worker):
        weekly_schedule.start_due_weeks()
        connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(look, range(4)))
    assert Job.objects.filter(name=weekly_schedule.PROPOSE).count() == 1


def test_a_worker_that_fails_halfway_leaves_one_proposal_and_one_mail(me, mails_at, monkeypatch):
    send = approval.email_plan

    def fail_once(*args):
        send(*args)
        monkeypatch.setattr(approval, "email_plan", send)
        raise jobs.DatabaseError

    monkeypatch.setattr(approval, "email_plan", fail_once)
    assert len(mails_at("2027-03-05T15:00")) == me.household.plans.count() == 1


def test_a_week_that_is_already_approved_is_not_mailed(me, mails_at):
    approved(me, {}, MONDAY + timedelta(2))
    assert mails_at("2027-03-05T15:00") == []


@pytest.mark.parametrize("began", range(1, 6))
def test_the_mail_follows_on_from_a_week_that_began_on_any_day(me, mails_at, began):
    approved(me, {}, date(2027, 3, began))
    assert subjects(mails_at("2027-03-05T15:00")) == [f"To approve: Week of {began + 7} March"]
    approval.approve_plan(me.household.plans.get(state="proposed"), me)
    assert subjects(mails_at("2027-03-12T15:00")) == [f"To approve: Week of {began + 14} March"]


def test_the_mail_gives_the_cooks_the_work_and_the_cost(me, mails_at):
    proposed(me, {0: me.household.meals.get()})
    (mail,) = mails_at("2027-03-05T15:00")
    assert re.search(r"The week in short\n  To cook: 1\n  Work: \d+ min\n  Cost: About [$£]\d", mail.body)


def test_the_page_says_when_the_next_mail_goes_and_why_one_did_not(me, mails_at):
    def said():
        return " ".join(strip_tags(signed_in(me).get("/weekly-mail/").text).split())

    assert "The next email goes on Friday 5 March at 09:00, for the week of 8 March." in said()
    approved(me, {})
    assert "12 March at 09:00, for the week of 15 March. None goes on 5 March. The coming days" in said()
    mails_at("2027-03-05T15:00")
    assert "None went on 5 March. The days after it were already approved." in said()
    mails_at("2027-03-12T15:00")
    assert "The last one went on 12 March." in said()


def test_the_page_says_that_the_mail_server_refused_it(me, clock):
    clock("2027-03-05T15:00")
    weekly_schedule.start_due_weeks()
    jobs.run(Job.objects.get().pk)
    Job.objects.exclude(name=weekly_schedule.PROPOSE).update(
        state=Job.State.FAILED, created_at=timezone.now()
    )
    assert "The mail server did not take it." in signed_in(me).get("/weekly-mail/").text


def test_an_open_proposal_is_mailed_in_place_of_a_rival(me, mails_at):
    session = proposed(me, {})
    (mail,) = mails_at("2027-03-05T15:00")
    assert session.get_absolute_url() in mail.body


def test_each_recipient_gets_it_in_their_language(me, mails_at):
    partner = AccountFactory(household=me.household, language="es")
    weekly_schedule.set_rhythm(me.household, FRIDAY, 9, [me.pk, partner.pk], "en")
    bodies = {mail.to[0]: mail.body.lower() for mail in mails_at("2027-03-05T15:00")}
    assert ("monday" in bodies[me.email], "lunes" in bodies[partner.email]) == (True, True)
    assert translation.get_language() == "en"


def test_one_click_unsubscribes_and_opening_the_link_does_not(me, mails_at, settings):
    settings.SITE_URL = "http://testserver:8443"
    (mail,) = mails_at("2027-03-05T15:00")
    message = message_from_bytes(mail.message().as_bytes(), policy=policy.default)
    assert (len(message.get_all("Date")), bool(message["Message-ID"])) == (1, True)
    assert [part.get_content_type() for part in message.iter_parts()] == ["text/plain", "text/html"]
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = re.fullmatch(r"\s*<http://testserver:8443(/\S+)>", message["List-Unsubscribe"])[1]
    program = Client(enforce_csrf_checks=True)
    assert program.get(link).status_code == 200
    assert program.post(link[:-3] + "/").status_code == 400
    assert Subscription.objects.exists()
    assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert mails_at("2027-03-12T15:00") == []


def test_the_page_sets_the_time_for_this_household_alone(bare_account, stranger):
    site, form = signed_in(bare_account), {"weekday": 5, "hour": 18}
    assert site.post("/weekly-mail/", form | {"recipients": [stranger.pk]}).status_code == 422
    assert (
        "Switched on"
        in site.post("/weekly-mail/", form | {"recipients": [bare_account.pk]}, follow=True).text
    )
    assert (bare_account.household.rhythm.weekday, bare_account.household.rhythm.hour) == (5, 18)
    assert "Switched off" in site.post("/weekly-mail/", form, follow=True).text


def test_the_schedule_runs_it(me, clock):
    clock("2027-03-05T15:00")
    app.tasks[app.conf.beat_schedule["rhythm"]["task"]]()
    assert Job.objects.get().payload == {"week_start": str(date(2027, 3, 8))}


def test_the_mail_and_its_page_set_fractions_as_signs(me, mails_at):
    proposed(me, {0: dish(me, "Pie", "200 g potatoes", active_minutes=150, total_minutes=150)})
    (mail,) = mails_at("2027-03-05T15:00")
    page = signed_in(me).get(re.search(r"/approve/\S+", mail.body)[0])
    assert "2½ h" in mail.alternatives[0].content
    assert "2½ h" in page.text

import errno
import smtplib

import pytest
from django.db import OperationalError, connection

from planner.actions import mail
from planner.actions.day.days import start_day
from planner.core.errors import Gone
from planner.models import Member
from tests.conftest import Api, signed_in
from tests.factories import ADULT, MemberFactory


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (OperationalError, 503, "cannot reach its database"),
        (ZeroDivisionError, 500, "fault is on our side"),
        (OSError(errno.ENOSPC, "No space"), 503, "disk is full"),
    ],
)
def test_pages_and_the_api_say_whether_the_database_is_the_trouble(bare_account, error, status, words):
    site, api = signed_in(bare_account), Api(bare_account)
    site.raise_request_exception = api.client.raise_request_exception = False

    def fail(*_query):
        raise error

    with connection.execute_wrapper(fail):
        page, call = site.get("/"), api.get("/members")

    assert (page.status_code, call.status_code) == (status, status)
    assert words in page.text
    assert words in call.json()["message"]


def test_health_fails_while_the_disk_is_full(db, client, monkeypatch):
    assert client.get("/health").status_code == 200
    monkeypatch.setattr("planner.queries.disk.LEAST_FREE_BYTES", 2**70)

    reply = client.get("/health")

    assert (reply.status_code, reply.json()["disk"]) == (503, "full")


@pytest.mark.parametrize(
    ("error", "state"),
    [
        (smtplib.SMTPSenderRefused(553, b"not your address", "a@example.org"), "failed"),
        (smtplib.SMTPRecipientsRefused({"b@example.org": (550, b"no such user")}), "failed"),
        (smtplib.SMTPRecipientsRefused({"b@example.org": (451, b"later")}), "queued"),
    ],
)
def test_mail_that_is_refused_for_good_is_not_sent_again(bare_account, monkeypatch, error, state):
    def refuse(_message):
        raise error

    monkeypatch.setattr(mail.EmailMultiAlternatives, "send", refuse)
    job = mail.send_mail("b@example.org", "Hello", "invitation", {}, bare_account.household)

    mail.jobs.run(job.pk)

    job.refresh_from_db()
    assert (job.state, job.attempts) == (state, 1)
    assert ("could not be sent" in signed_in(bare_account).get("/", follow=True).text) == (state == "failed")


def test_a_day_for_a_member_who_has_just_been_deleted_is_refused(bare_account):
    member = MemberFactory(household=bare_account.household, **ADULT)
    Member.objects.filter(pk=member.pk).delete()

    with pytest.raises(Gone):
        start_day(member)


def test_signing_in_names_the_full_disk_and_not_a_rate_limit(bare_account, client, monkeypatch):
    monkeypatch.setattr("planner.queries.disk.LEAST_FREE_BYTES", 2**70)
    monkeypatch.setattr("django.core.cache.backends.db.DatabaseCache._base_set", lambda *_details: False)

    reply = client.post("/accounts/login/", {"login": "ana@example.org", "password": "anything"})

    assert (reply.status_code, "disk is full" in reply.text) == (503, True)

import re
from datetime import datetime

import pytest
from django.core.mail import EmailMessage, send_mail

from planner.actions import erasure
from planner.actions.households import update_household
from tests.conftest import signed_in
from tests.factories import AccountFactory


@pytest.fixture(autouse=True)
def _outbox(db, settings, tmp_path):
    settings.EMAIL_BACKEND, settings.OUTBOX_DIR = "planner.actions.outbox.OutboxBackend", tmp_path


def write_to(address, number):
    send_mail("A plan", f"https://example.org/letter-{number}", None, [address])


def letters_of(account):
    return re.findall(r'href="https://example.org/letter-(\d+)"', signed_in(account).get("/outbox/").text)


def test_each_account_reads_only_its_own_mail():
    owner = AccountFactory(email="ana@example.org", is_site_owner=True)
    everyone = [owner, AccountFactory(email="joana@example.org", household=owner.household)]
    # The first two of these are written alike in a header, and the last is folded.
    addresses = ["a@españa.example", "a@xn--espaa-rta.example", f"{'a' * 60}@{'b' * 40}.example"]
    everyone += [AccountFactory(email=address) for address in addresses]
    for number, account in enumerate(everyone):
        write_to(account.email, number)

    assert [letters_of(account) for account in everyone] == [["0"], ["1"], ["2"], ["3"], ["4"]]


def test_a_mails_time_is_shown_in_the_households_zone(bare_account, monkeypatch):
    update_household(bare_account.household, time_zone="America/New_York")
    EmailMessage(to=[bare_account.email], headers={"Date": "Fri, 01 Jan 2027 02:30:00 -0000"}).send()
    # Under the tests' shifted clock, templates convert no time.
    monkeypatch.setattr("django.utils.timezone.datetime", datetime)

    assert "31 December 2026, 21:30" in signed_in(bare_account).get("/outbox/").text


def test_other_peoples_mail_does_not_crowd_out_ones_own(bare_account, stranger):
    write_to(bare_account.email, 0)
    for number in range(1, 35):
        write_to(stranger.email, number)

    assert letters_of(bare_account) == ["0"]


def test_signing_up_with_an_address_does_not_open_its_earlier_mail():
    write_to("pat@example.org", 1)
    account = AccountFactory(email="pat@example.org")
    write_to("pat@example.org", 2)

    assert letters_of(account) == ["2"]


def test_every_account_is_led_to_it_until_there_is_a_mail_server(stranger, settings):
    assert "/outbox/" in signed_in(stranger).get("/more/").text
    settings.EMAIL_URL = "smtp://localhost"
    assert "/outbox/" not in signed_in(stranger).get("/more/").text


def test_mail_goes_with_its_account(bare_account, stranger, tmp_path, django_capture_on_commit_callbacks):
    write_to(bare_account.email, 1)
    write_to(stranger.email, 2)

    with django_capture_on_commit_callbacks(execute=True):
        erasure.delete_account(bare_account)

    (kept,) = tmp_path.glob("*.eml")
    assert stranger.email in kept.read_text()

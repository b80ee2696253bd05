from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

from django.db import connection

from planner.actions.importing import archived_members
from planner.core.formats.household import MemberRow
from planner.models import Account, Member
from tests.factories import AccountFactory


def test_two_imports_of_one_archive_at_once_add_each_person_once(transactional_db, monkeypatch):
    account, gate, match = AccountFactory(), Barrier(2), archived_members._matches
    people = (Member(id=number, name=f"Person {number}") for number in range(1, 8))
    rows = [MemberRow(id=p.id, **{name: getattr(p, name) for name in Member.PLAIN_FIELDS}) for p in people]

    def match_and_wait_for_the_other(*args):
        found = match(*args)
        with suppress(BrokenBarrierError):
            gate.wait(0.5)
        return found

    def restore(_number):
        try:
            return archived_members.restore_members(Account.objects.get(pk=account.pk), rows, print)
        finally:
            connection.close()

    monkeypatch.setattr(archived_members, "_matches", match_and_wait_for_the_other)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(restore, range(2))
    assert first == second
    assert account.household.members.count() == 7

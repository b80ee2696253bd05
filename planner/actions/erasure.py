"""Deleting an account or a household, for good."""

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions import accounts, jobs, mail, outbox
from planner.actions.households import lock_and_reload
from planner.actions.members import remove_member
from planner.core.errors import Refused
from planner.models import Account, Household, Job
from planner.queries.accounts import heirs_of, why_not_delete_household

ERASE = "household.erase"
BATCH = 200


@transaction.atomic
def delete_account(account: Account, heir: str = "") -> None:
    """With its member, profile, chat and personal plans. The last account takes its household along.

    `heir` is the address of the site's next owner, should this be the present one.
    """
    household = account.household
    lock_and_reload(household)
    if not household.accounts.exclude(pk=account.pk).exists():
        delete_household(account, heir)
        return
    for member in household.members.filter(account=account):
        remove_member(member, by=account.pk)
    for job in household.jobs.filter(name=mail.SEND).exclude(state=Job.State.DONE):
        if job.payload.get("to") == account.email:
            job.delete()
    _close([account], heir)


@transaction.atomic
def delete_household(by: Account, heir: str = "") -> None:
    """Its accounts and members go at once. A job erases the library and the weeks, which can be large."""
    household = by.household
    lock_and_reload(household)
    if reason := why_not_delete_household(by):
        raise Refused(reason, "not_theirs_to_delete")
    _close(list(household.accounts.all()), heir)
    household.jobs.all().delete()
    household.members.all().delete()
    jobs.enqueue(ERASE, {"household_id": household.pk}, None)


def _close(leaving: list[Account], heir: str) -> None:
    addresses = {account.email for account in leaving}
    rows = Account.objects.filter(email__in=addresses)
    owner = rows.filter(is_site_owner=True).first()
    rows.delete()
    if not Account.objects.exists():
        accounts.renew_setup_link()
        transaction.on_commit(outbox.empty)
        return
    if owner:
        _pass_ownership(owner, heir)
    transaction.on_commit(lambda: outbox.drop_mail_to(addresses))


def _pass_ownership(owner: Account, heir: str) -> None:
    heirs = heirs_of(owner).select_for_update(of=["self"])
    successor = (heirs.filter(email=heir.strip().lower()) if heir else heirs).first()
    if successor is None:
        raise Refused(
            _("No account that stays on this site has the address %(address)s.") % {"address": heir},
            "no_heir",
        )
    successor.is_site_owner = True
    successor.save(update_fields=["is_site_owner"])


@jobs.handler(ERASE, attempts=10)
def erase(job: Job) -> None:
    """In short transactions, so that other households can go on writing."""
    for household in Household.objects.filter(pk=job.payload["household_id"], accounts=None):
        for rows in (household.plans, household.meals):
            while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
                rows.filter(pk__in=batch).delete()
        household.delete()

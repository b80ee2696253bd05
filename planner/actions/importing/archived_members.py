"""The people of an archive join those of a household. Nobody loses an allergy or a profile to it."""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload
from planner.actions.members import add_member, update_member
from planner.actions.week.weeks import refit_open_weeks
from planner.core import limits
from planner.core.errors import Refused
from planner.core.formats.household import MemberRow
from planner.core.health import HealthRecord
from planner.core.text import fold
from planner.core.vocabulary import DIET_ORDER
from planner.models import Account, Member


@transaction.atomic
def restore_members(
    account: Account, rows: Sequence[MemberRow], remark: Callable[[str], None]
) -> dict[int, int]:
    """Returns each restored member's id here by their id in the archive."""
    # Held from the matching on, or a second import of the archive would add the same people.
    lock_and_reload(account.household)
    rows = rows[: limits.MEMBERS]
    matches, ids = _matches(account, rows), {}
    for row in rows:
        try:
            ids[row.id] = _restore(account, row, matches.get(row.id)).pk
        except Refused as refusal:
            remark(_("Left out %(name)s: %(cause)s") % {"name": row.name, "cause": refusal.message})
    return ids


def _matches(account: Account, rows: Sequence[MemberRow]) -> dict[int, Member]:
    """By name. Failing that, whoever exported is whoever imports, if they have said nothing of themselves."""
    free, matches = list(account.household.members.all()), {}
    for row in rows:
        if namesake := next((member for member in free if fold(member.name) == fold(row.name)), None):
            matches[row.id] = namesake
            free.remove(namesake)
    exporter = next((row for row in rows if row.is_exporter and row.id not in matches), None)
    importer = next(
        (member for member in free if member.account_id == account.pk and _is_blank(member)), None
    )
    return matches | ({exporter.id: importer} if exporter and importer else {})


def _is_blank(member: Member) -> bool:
    blank = Member(name=member.name)
    same = all(getattr(member, name) == getattr(blank, name) for name in Member.PLAIN_FIELDS)
    return same and member.health.replace(noted=()) == HealthRecord()


@transaction.atomic
def _restore(account: Account, row: MemberRow, member: Member | None) -> Member:
    lock_and_reload(account.household)
    facts = row.model_dump(mode="json", include=set(Member.PLAIN_FIELDS))
    if member is None:
        member = add_member(account.household, **facts)
    else:
        member.refresh_from_db()
        stricter = {
            "allergies": list(dict.fromkeys([*member.allergies, *row.allergies])),
            "diet_type": next(diet for diet in DIET_ORDER if diet in (member.diet_type, row.diet_type)),
        }
        update_member(member, **facts if _is_blank(member) else stricter)
    if row.health and member.is_open_to(account) and member.health.replace(noted=()) == HealthRecord():
        member.stored_health = row.health.stored()
        member.save(update_fields=["stored_health"])
        refit_open_weeks(account.household)
    return member

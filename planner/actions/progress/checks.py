"""Who may keep weigh-ins and a diary, and for which days."""

from collections.abc import Iterable
from datetime import date

from django.utils.translation import gettext as _

from planner.core.errors import Refused
from planner.models import Member

EARLIEST = date(1950, 1, 1)


def refuse_unless_recordable(member: Member, dates: Iterable[date]) -> None:
    today = member.household.today()
    if member.health.is_child(today):
        raise Refused(_("Weights and diaries are for adults."), "child")
    for day in dates:
        if not EARLIEST <= day <= today:
            message = _("The date %(date)s must be between 1950 and today.")
            raise Refused(message % {"date": day.isoformat()}, "invalid")

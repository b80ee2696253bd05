"""Saving what a person weighs. Their profile follows the latest weight that can be believed."""

from collections.abc import Iterable
from datetime import date

from django.db import transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload
from planner.actions.members import follow_weight
from planner.actions.progress.checks import refuse_unless_recordable
from planner.actions.reloading import reload
from planner.core.body_units import weight_text
from planner.core.errors import Refused
from planner.core.progress.trend import Weight, believed, contradicted_by
from planner.models import Household, Member, WeighIn
from planner.queries.progress import latest_weigh_ins, weights_around


class Doubted(Refused):
    """A weight is far from the last, so the person is asked before it is saved."""

    code = "doubted_weight"


@transaction.atomic
def record_weight(member: Member, weight: Weight) -> None:
    """One that was just typed or said, by someone who can be asked about it."""
    lock_and_reload(member.household)
    if not weight.confirmed and (other := contradicted_by(weight, weights_around(member, weight.date))):
        imperial = member.household.units == Household.Units.IMPERIAL
        words = {"new": weight_text(weight.kg, imperial), "old": weight_text(other.kg, imperial)}
        message = _("Is %(new)s right? On %(date)s you weighed %(old)s.")
        raise Doubted(message % (words | {"date": date_format(other.date, "MONTH_DAY_FORMAT")}))
    record_weights(member, [weight])


@transaction.atomic
def record_weights(member: Member, weights: Iterable[Weight], replace: bool = True) -> int:
    """A day has one weight, the last that is given. Returns the number of days that had none."""
    lock_and_reload(member.household)
    reload(member)
    by_date = {weight.date: weight for weight in weights}
    refuse_unless_recordable(member, by_date)
    taken = set(member.weigh_ins.values_list("date", flat=True))
    rows = [
        WeighIn(member=member, date=day, weight_kg=weight.kg, confirmed=weight.confirmed)
        for day, weight in by_date.items()
        if replace or day not in taken
    ]
    WeighIn.objects.bulk_create(
        rows,
        500,
        update_conflicts=True,
        update_fields=["weight_kg", "confirmed"],
        unique_fields=["member", "date"],
    )
    _follow(member, since=member.health.weighed_on)
    return len(by_date.keys() - taken)


@transaction.atomic
def delete_weigh_in(member: Member, weigh_in: WeighIn) -> None:
    lock_and_reload(member.household)
    reload(member)
    weighed_on = member.health.weighed_on
    member.weigh_ins.filter(pk=weigh_in.pk).delete()
    _follow(member, since=None if weigh_in.date == weighed_on else weighed_on)


def _follow(member: Member, since: date | None) -> None:
    """A weight from before `since` is older than the one that the profile has."""
    weights = believed([row.weight for row in latest_weigh_ins(member)])
    if weights and weights[-1].date >= (since or date.min):
        follow_weight(member, weights[-1].kg, weights[-1].date)

"""An allergy that comes up in the middle of a week."""

from contextlib import suppress

from django.utils.translation import gettext as _

from planner.actions.facts.recording import record_facts
from planner.actions.week.living import bring_up_to_date
from planner.actions.week.weeks import mend_week
from planner.core.errors import Refused
from planner.core.facts import allergies_listed, facts_from
from planner.models import Member
from planner.queries.weeks import coming_weeks, open_weeks, problems_of, week_of


def add_allergy(member: Member, typed: str) -> list[str]:
    """Save it, and replace the coming dishes that are unsafe. It returns the foods that were named."""
    if not (foods := list(allergies_listed(typed))):
        raise Refused(_("Choose a person, and name the food."))
    record_facts(member, facts_from(foods))
    for session in [*coming_weeks(member.household), *open_weeks(member.household)]:
        # The allergy stays saved whatever happens, and a week that is still unsafe says so.
        with suppress(Refused):
            session.refresh_from_db()  # A reopened week follows the approved one.
            if problems_of(session, week_of(session)):
                mend = bring_up_to_date if session.is_approved else mend_week
                mend(session)
    return foods

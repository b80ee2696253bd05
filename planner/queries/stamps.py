"""Short texts that change when a page would, so that a phone asks for it again only then."""

from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from planner.models import Household, PlanSession
from planner.queries.foods import safe_products_of
from planner.queries.pantry import pantry_of
from planner.queries.shopping import Span, own_items, ticked_sizes


def stamp(*facts: object) -> str:
    return salted_hmac("weekplate.stamp", repr(facts), algorithm="sha256").hexdigest()[:16]


def household_stamp(household: Household) -> str:
    """Of what every page of a plan draws on, besides the plan."""
    members = household.members.values_list("pk", "name", "allergies", "diet_type", "hide_numbers")
    safe_products = sorted(safe_products_of(household))
    return stamp(get_language(), household.units, household.today(), list(members), safe_products)


def plans_stamp(household: Household) -> str:
    states = (PlanSession.State.PROPOSED, PlanSession.State.APPROVED)
    plans = household.plans.filter(state__in=states).order_by("-created_at")
    return stamp(list(plans.values_list("pk", "state", "revision")[:50]))


def list_stamp(household: Household, span: Span) -> str:
    pantry = pantry_of(household)
    return stamp(
        household_stamp(household),
        plans_stamp(household),
        ticked_sizes(household, span),
        list(own_items(household).values_list("pk", "ticked_at")),
        pantry.choices,
        sorted(pantry.use_up),
    )

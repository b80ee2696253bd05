"""ETags of lists and offline pages, so that a phone fetches one again only when it has changed."""

from datetime import date

from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from planner.models import Household, PlanSession
from planner.queries.foods import safe_products_of, shop_of
from planner.queries.kitchen import stored_lots
from planner.queries.meals import as_made_today
from planner.queries.members import hazards_of, members_of
from planner.queries.pantry import pantry_of
from planner.queries.plans import current, current_plans
from planner.queries.purchases import purchases_near
from planner.queries.shopping import Span, own_items
from planner.queries.unsafe import problems_in
from planner.queries.weeks import SIX_DAYS, coming_weeks, open_weeks, week_of


def etag(*facts: object) -> str:
    return salted_hmac("weekplate.stamp", repr(facts), algorithm="sha256").hexdigest()[:16]


def household_etag(household: Household) -> str:
    """Of what every page of a plan draws on, besides the plan."""
    members = [
        (m.pk, m.name, m.allergies, m.diet_type, sorted(hazards_of(m)), m.hide_numbers)
        for m in members_of(household)
    ]
    safe_products = sorted(safe_products_of(household))
    return etag(get_language(), household.units, household.locale, household.today(), members, safe_products)


def plans_etag(household: Household) -> str:
    return etag([(session.pk, session.state, session.revision) for session in current_plans(household)])


def warnings_etag(household: Household, first: date, last: date = date.max) -> str:
    """Of the verdicts on the plans for these dates, which a fixed line changes without touching a plan."""
    weeks = [*coming_weeks(household), *open_weeks(household)]
    days = current(household, PlanSession.Kind.DAY, PlanSession.State.APPROVED)
    sessions = [week for week in weeks if week.starts_on <= last and first <= week.starts_on + SIX_DAYS]
    sessions += [day for day in days if first <= day.starts_on <= last]
    return etag([[problem.message for problem in problems_in(session)] for session in sessions])


def recipes_etag(session: PlanSession) -> str:
    """Of what a week's pages say about its dishes beyond the frozen recipes."""
    dishes = as_made_today(session.household, week_of(session).dishes.values())
    allergens = sorted((pk, dish.composition.allergens) for pk, dish in dishes.items())
    return etag(allergens, [problem.message for problem in problems_in(session)])


def list_etag(household: Household, span: Span) -> str:
    pantry = pantry_of(household)
    return etag(
        household_etag(household),
        plans_etag(household),
        warnings_etag(household, *span),
        [(purchase.pk, purchase.withdrawn) for purchase in purchases_near(household, *span)],
        [(item.pk, item.ticked_at) for item in own_items(household)],
        household.region,
        household.aisle_order,
        shop_of(household).corrections,
        pantry.choices,
        sorted(pantry.use_up),
        stored_lots(household),
        pantry.gone_on,
    )

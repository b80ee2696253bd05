from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import date, timedelta
from functools import cache

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from planner.core.dishes import Dish, Recipe
from planner.core.foods.analysis import with_prose
from planner.core.kitchen.freezer import taken_out
from planner.core.people import Eater
from planner.core.safety import Restrictions
from planner.core.translations.recipes import localised_recipe
from planner.core.values import Notice
from planner.core.week.checks import unsafe_plates, unsafe_slots
from planner.core.week.context import WeekContext
from planner.core.week.lived.settled import fixed_dishes
from planner.core.week.plan import Carried, Week
from planner.core.week.serving_sizes import Apart
from planner.core.week.summary import Summary, summary_of
from planner.models import Household, PlannedMeal, PlanSession
from planner.queries.foods import book_of, safe_products_of, shop_of
from planner.queries.kitchen import freezer_for, freezer_shortfalls, stock_for
from planner.queries.meals import as_made_today, dishes_of, recipes_of
from planner.queries.members import eaters_of, members_of, restricted_eater
from planner.queries.pantry import pantry_of
from planner.queries.plans import current, current_plans, document_of
from planner.queries.request_cache import cached_reads
from planner.queries.tastes import tastes_of

SIX_DAYS = timedelta(days=6)
_LONGEST_CARRY = timedelta(weeks=2)
_LONGEST_RECENCY = timedelta(weeks=13)


def weeks_of(household: Household, state: str) -> QuerySet[PlanSession]:
    return household.plans.filter(kind=PlanSession.Kind.WEEK, state=state).defer("notes", "frozen_recipes")


def week_of(session: PlanSession) -> Week:
    return document_of(session, Week)


def approved_weeks(household: Household, first: date, last: date) -> QuerySet[PlanSession]:
    """Those that hold any of these dates."""
    weeks = weeks_of(household, PlanSession.State.APPROVED)
    return weeks.filter(starts_on__range=(first - SIX_DAYS, last)).order_by("starts_on")


def coming_weeks(household: Household, within: timedelta | None = None) -> list[PlanSession]:
    """The approved weeks that are not over, in order."""
    today = household.today()
    first, last = today - SIX_DAYS, date.max if within is None else today + within
    approved = current(household, PlanSession.Kind.WEEK, PlanSession.State.APPROVED)
    return [session for session in approved if first <= session.starts_on <= last]


def eating_apart(household: Household) -> Apart:
    """Who has an approved day of recipes of their own, and when."""
    days = current(household, PlanSession.Kind.DAY, PlanSession.State.APPROVED)
    return [(day.starts_on, day.member_id) for day in days if day.member_id]


def open_weeks(household: Household) -> list[PlanSession]:
    """The newest proposal for each start, where it is not past and could still be approved."""
    weeks = [session for session in current_plans(household) if session.kind == PlanSession.Kind.WEEK]
    approved, first = [session for session in weeks if session.is_approved], household.today() - SIX_DAYS
    newest: dict[date, PlanSession] = {}
    for session in (session for session in weeks if session.is_proposed and session.starts_on >= first):
        rivals = [other for other in approved if abs(other.starts_on - session.starts_on) <= SIX_DAYS]
        if all(rival.pk == session.replaces_id for rival in rivals):
            newest.setdefault(session.starts_on, session)
    return list(newest.values())


def next_week_start(household: Household) -> date:
    """The household's next first day, today included, whose week no approved week touches."""
    today = household.today()
    start = today + timedelta(days=(household.first_day - today.weekday()) % 7)
    for approved in coming_weeks(household):
        while abs(approved.starts_on - start) <= SIX_DAYS:
            start += timedelta(weeks=1)
    return start


def settled_before(session: PlanSession) -> date:
    """The first day of a week that may still change: today, unless nobody can have lived by this plan.

    That is so while it is first drawn up, for a new proposal whose days are all to come, and for one that
    was asked for when they were all gone.
    """
    today, is_lived = session.household.today(), session.approved_at or session.replaces_id
    was_in_time = session.household.date_at(session.created_at) <= session.starts_on + SIX_DAYS
    is_in_time = was_in_time or today <= session.starts_on + SIX_DAYS
    has_begun = session.revision and session.starts_on < today and is_in_time
    return today if is_lived or has_begun else date.min


def dates_context(session: PlanSession) -> WeekContext:
    """Just enough to ask what is settled."""
    return WeekContext(session.starts_on, {}, settled_before=settled_before(session))


@cached_reads()
def planning_context(session: PlanSession, only: Iterable[int] | None = None) -> WeekContext:
    """The library or `only` these of its meals, the members and the history, as they are today."""
    household, dishes = session.household, dishes_of(session.household, only)
    return WeekContext(
        week_start=session.starts_on,
        dishes=dishes,
        freezer=freezer_for(session, dishes),
        stock=stock_for(household, session.starts_on),
        tastes=tastes_of(household),
        eaters=_eaters_in(session),
        rules=household.rules,
        planned_on=_planned_on(session),
        safe_products=safe_products_of(household),
        use_up=pantry_of(household).use_up,
        shop=shop_of(household),
        staples=pantry_of(household).staples,
        budget=household.weekly_budget,
        today=household.today(),
        settled_before=settled_before(session),
        carried=() if session.revision or session.replaces_id else _carried_into(session),
    )


@cached_reads()
def still_holds(session: PlanSession, context: WeekContext, week: Week) -> bool:
    """Whether all that decides this week's plates and their safety is still as `context` has it."""
    household = session.household
    dishes, thawed = dishes_of(household, week.dishes), taken_out(week)
    freezer = freezer_for(session, dishes) if thawed else {}
    return (
        _eaters_in(session) == context.eaters
        and household.rules == context.rules
        and safe_products_of(household) == context.safe_products
        and settled_before(session) == context.settled_before
        and all(dishes.get(meal_id) == context.dishes.get(meal_id) for meal_id in week.dishes)
        and all(freezer.get(meal_id) == context.freezer.get(meal_id) for meal_id in thawed)
    )


def _eaters_in(session: PlanSession) -> list[Eater]:
    return eaters_of(session.household, on=session.starts_on + SIX_DAYS / 2)


def summary_in(household: Household, week: Week) -> Summary:
    """At today's prices, and with what the household always has or has left over."""
    at_home = stock_for(household, week.week_start)
    return summary_of(week, shop_of(household), pantry_of(household).staples, at_home)


def _safety_context(session: PlanSession, week: Week, eaters: list[Eater]) -> WeekContext:
    """Just enough of today's household to judge this week's dishes."""
    household = session.household
    return WeekContext(
        week_start=session.starts_on,
        dishes=as_made_today(household, week.dishes.values()),
        eaters=eaters,
        safe_products=safe_products_of(household),
        settled_before=settled_before(session),
    )


def problems_of(session: PlanSession, week: Week) -> list[Notice]:
    """What stands against serving this week to the household as it is today."""
    is_over = week.week_start + SIX_DAYS < session.household.today()
    eaters = [restricted_eater(member) for member in members_of(session.household)]
    is_restricted = any(
        Restrictions(eater.allergies, eater.diet, hazards=eater.hazards).binds for eater in eaters
    )
    if not session.is_proposed and (is_over or not is_restricted):
        return []
    context = _safety_context(session, week, eaters)
    problems = unsafe_plates(week, context)
    if session.is_proposed:
        return _problems_of_proposal(week, context, problems) + freezer_shortfalls(session, week)
    # People cook and shop from the frozen recipes, so mending the library's does not clear these.
    frozen = replace(context, dishes=as_frozen(session, week, context.dishes))
    return list(dict.fromkeys(problems + unsafe_plates(week, frozen)))


def _problems_of_proposal(week: Week, context: WeekContext, problems: list[Notice]) -> list[Notice]:
    """Leftovers are judged by the recipe that they were made by as well. What is cooked bars nothing."""
    fixed = fixed_dishes(week, context)
    if as_made := {meal_id: dish for meal_id, dish in week.dishes.items() if meal_id in fixed}:
        problems = problems + unsafe_plates(week, replace(context, dishes={**context.dishes, **as_made}))
    cooked = {slot.key for slot in week.slots if slot.status == "cooked"}
    return [problem for problem in dict.fromkeys(problems) if cooked.isdisjoint(unsafe_slots([problem]))] + [
        Notice(code="deleted", message=_("%(dish)s is no longer in your library.") % {"dish": dish.name})
        for dish in week.dishes.values()
        if dish.id not in context.dishes and dish.id not in fixed
    ]


def as_frozen(session: PlanSession, week: Week, today: Mapping[int, Dish]) -> dict[int, Dish]:
    """The week's dishes by the recipes that it keeps. `today` are the same dishes in the library.

    A title and steps are read again if they have never been read, or if the household has since settled
    one of their words or taken that back.
    """
    recipes = cache(lambda: recipes_in(session, week))

    def read(dish: Dish) -> Dish:
        then, settled = dish.composition, today.get(dish.id, dish).composition.settled
        if (then.step_stems and settled == then.settled) or not (recipe := recipes().get(dish.id)):
            return dish
        book, recipe = book_of(session.household), recipe.original or recipe
        prose = recipe.steps + recipe.notes
        return dish.replace(composition=with_prose(then, recipe.lines, recipe.name, prose, book, settled))

    return {meal_id: read(dish) for meal_id, dish in week.dishes.items()}


def recipes_in(session: PlanSession, week: Week, only: Collection[int] | None = None) -> dict[int, Recipe]:
    """As they were frozen at approval, and before that as they are in the library."""
    if session.approved_at and session.frozen_recipes is not None:
        return _thawed(session, week, _frozen_in(session, only))
    recipes = recipes_of(session.household, week.dishes if only is None else only)
    if session.replaces_id and (fixed := fixed_dishes(week, dates_context(session))) and session.replaces:
        recipes |= _thawed(session, week, _frozen_in(session.replaces, fixed))
    return recipes


def _frozen_in(session: PlanSession, only: Collection[int] | None) -> list[Recipe]:
    frozen = session.frozen_recipes or ()
    return [Recipe.model_validate(each) for each in frozen if only is None or each["id"] in only]


def _thawed(session: PlanSession, week: Week, recipes: Iterable[Recipe]) -> dict[int, Recipe]:
    """A starter is frozen in its original, and read in the language that the household has today."""
    locale = session.household.locale
    starters = {dish.id for dish in week.dishes.values() if not dish.own}
    return {each.id: localised_recipe(each, locale) if each.id in starters else each for each in recipes}


def _carried_into(session: PlanSession) -> list[Carried]:
    """What the last two weeks had no day for, unless a later one has found it one."""
    start = session.starts_on
    waiting: list[Carried] = []
    earlier = weeks_of(session.household, PlanSession.State.APPROVED).filter(
        starts_on__range=(start - _LONGEST_CARRY, start - SIX_DAYS)
    )
    for week in map(week_of, earlier.order_by("starts_on")):
        waiting = [each for each in waiting if each.meal_id not in week.dishes] + list(week.carried)
    return list(dict.fromkeys(waiting))


def _planned_on(session: PlanSession) -> dict[int, list[date]]:
    window = (session.starts_on - _LONGEST_RECENCY, session.starts_on + _LONGEST_RECENCY)
    planned = PlannedMeal.objects.filter(
        planned_date__household=session.household, planned_date__date__range=window
    ).exclude(planned_date__session__in=[session.pk, session.replaces_id or session.pk])
    entered = session.household.meals.filter(given_last_planned__range=window)
    dates = defaultdict(list)
    for meal_id, day in [
        *planned.values_list("meal_id", "planned_date__date"),
        *entered.values_list("id", "given_last_planned"),
    ]:
        if day:
            dates[meal_id].append(day)
    return dict(dates)

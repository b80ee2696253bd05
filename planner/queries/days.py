"""Reading days of recipes."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from planner.core.day.balance import obstacles, unsafe_meals
from planner.core.day.library import candidates
from planner.core.day.needs import Needs
from planner.core.day.plan import Budget, Day, DayMeal, MealTime
from planner.core.dishes import Dish, Recipe
from planner.core.foods.scaling import scaled_text
from planner.core.hazards import advice_on
from planner.core.safety import Restrictions
from planner.core.shopping import Batch
from planner.core.temperatures import in_fahrenheit
from planner.core.values import Notice, Value
from planner.models import Account, Household, Member, PlanSession
from planner.queries.foods import book_of, safe_products_of
from planner.queries.meals import recipes_of
from planner.queries.members import eater_of, restricted_eater, targets_of
from planner.queries.plans import Section, current_personal_plans, document_of, member_of, warning_sections

MOST_AHEAD = 7


class Cooking(Value):
    """A day while its meals arrive. It is kept in the plan's notes until the last one makes it a revision."""

    day: Day
    asked: tuple[MealTime, ...]
    """Only these meals may be touched."""
    waiting: tuple[MealTime, ...]


def cooking_of(session: PlanSession) -> Cooking | None:
    stored = PlanSession.objects.values_list("notes", flat=True).get(pk=session.pk).get("cooking")
    return Cooking.model_validate(stored) if stored else None


def day_of(session: PlanSession) -> Day:
    return document_of(session, Day)


def shown_day(session: PlanSession, state: str) -> tuple[Day, tuple[MealTime, ...]]:
    """The day as it stands, and the meals that are still being written."""
    if state == PlanSession.State.WORKING or not session.revision:
        if cooking := cooking_of(session):
            return cooking.day, cooking.waiting if state == PlanSession.State.WORKING else ()
        # The last meal has arrived since the state was read.
        session.refresh_from_db(fields=["state", "revision"])
    return day_of(session), ()


def needs_of(member: Member) -> Needs:
    household = member.household
    eater = eater_of(member, household.today())
    restrictions = Restrictions(eater.allergies, eater.diet, safe_products_of(household), eater.hazards)
    return Needs(restrictions, eater.dislikes, book_of(household), eater.protein_powder)


def advice_by_meal(day: Day, member: Member) -> dict[MealTime, list[str]]:
    eater = restricted_eater(member)
    if not eater.hazards:
        return {}
    needs = needs_of(member)
    return {time: advice_on(needs.made_of(meal).precautions, [eater]) for time, meal in day.meals.items()}


def library_choices(
    household: Household,
    dishes: Mapping[int, Dish],
    budget: Budget,
    needs: Needs,
    seed: int,
    seen: Collection[str] = (),
    present: DayMeal | None = None,
) -> list[tuple[Dish, Recipe]]:
    instead_of = needs.dish(present) if present else None
    found = candidates(dishes.values(), budget, needs, seed, seen, instead_of)
    recipes = recipes_of(household, [dish.id for dish in found])
    return [(dish, recipes[dish.id]) for dish in found if dish.id in recipes]


def problems_of_day(session: PlanSession, day: Day) -> list[Notice]:
    """What stands against approving it or, once it is approved, against eating it."""
    member, today = member_of(session), session.household.today()
    if not session.is_proposed:
        return unsafe_meals(day, needs_of(member)) if session.starts_on >= today else []
    if (targets := targets_of(member, today, session.starts_on)) is None:
        return [Notice(code="no_targets", message=no_targets(member))]
    return obstacles(day, needs_of(member), targets.nutrients.kcal)


def no_targets(member: Member) -> str:
    return _("%(name)s has no targets. They need an adult’s age, gender, weight, height and activity.") % {
        "name": member.name
    }


def approved_days(household: Household, first: date, last: date) -> QuerySet[PlanSession]:
    days = household.plans.filter(kind=PlanSession.Kind.DAY, state=PlanSession.State.APPROVED)
    days = days.filter(starts_on__range=(first, last)).select_related("member")
    return days.defer("notes", "frozen_recipes").order_by("starts_on", "member_id")


def current_days(account: Account) -> list[PlanSession]:
    return [session for session in current_personal_plans(account) if session.kind == PlanSession.Kind.DAY]


def days_ahead(account: Account, today: date) -> list[PlanSession]:
    """Those that are approved for a later date, and those that are still being written."""
    return [
        session
        for session in current_days(account)
        if session.state == PlanSession.State.WORKING or (session.is_approved and session.starts_on > today)
    ][:MOST_AHEAD]


def batches_of_day(day: Day, on: date) -> list[Batch]:
    return [Batch(meal.recipe, 1, on, budget.meal_type) for budget, meal in day.served]


def approved_recipes(household: Household, sessions: Sequence[PlanSession]) -> list[Batch]:
    """For the household's shopping list. Where other adults read it, a private day's dishes go unnamed."""
    batches = []
    has_readers = bool(sessions) and household.accounts.count() > 1
    for session in sessions:
        member = member_of(session)
        is_private = member.account_id and has_readers
        for batch in batches_of_day(day_of(session), session.starts_on):
            name = _("for %(name)s") % {"name": member.name} if is_private else batch.recipe.name
            batches.append(batch._replace(recipe=batch.recipe.replace(name=name)))
    return batches


def in_units(meal: DayMeal, household: Household) -> DayMeal:
    """To show. A day's recipes are fitted and stored in grams."""
    if household.units != Household.Units.IMPERIAL:
        return meal
    lines = tuple(line.replace(text=scaled_text(line, 1, household.units)) for line in meal.lines)
    steps = tuple(map(in_fahrenheit, meal.draft.steps)) if household.locale.imperial else meal.draft.steps
    return meal.replace(lines=lines, draft=meal.draft.replace(steps=steps))


def day_title(session: PlanSession) -> str:
    when = date_format(session.starts_on, "MONTH_DAY_FORMAT")
    return _("%(date)s for %(name)s") % {"date": when, "name": member_of(session).name}


def day_outline(session: PlanSession) -> list[Section]:
    """Without numbers, since mail is read over shoulders."""
    day, household = day_of(session), session.household
    return warning_sections(unsafe_meals(day, needs_of(member_of(session)))) + [
        Section(
            budget.label,
            [
                (meal.draft.title, ", ".join(line.text for line in in_units(meal, household).lines)),
                *([(_("Note"), day.errors[budget.meal_time])] if budget.meal_time in day.errors else []),
            ],
        )
        for budget, meal in day.served
    ]

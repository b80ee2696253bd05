"""A day of recipes: one job a meal, of which the last to finish puts the day together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions import jobs
from planner.actions.day.recipes import Written, keep_in_library, write_recipe
from planner.actions.households import lock
from planner.actions.model_calls import model_is_on
from planner.actions.planning import plans
from planner.actions.planning.plans import new_seed
from planner.actions.reloading import reload
from planner.actions.week.weeks import FURTHEST_START
from planner.core.day.balance import balanced
from planner.core.day.library import first_that_fits, shortfall
from planner.core.day.needs import Needs, themes
from planner.core.day.plan import Budget, Day, DayMeal
from planner.core.day.requests import ChangeMeal
from planner.core.day.split import empty_day
from planner.core.dishes import Dish, Recipe
from planner.core.errors import Refused
from planner.core.week.dish_filter import Wish
from planner.llm.recipes import outline_of
from planner.models import Job, Meal, Member, PlanSession
from planner.queries.days import Cooking, cooking_of, day_of, library_choices, needs_of, no_targets
from planner.queries.meals import dishes_of
from planner.queries.members import targets_of
from planner.queries.plans import member_of

Order = dict[str, Any]
"""What is asked of one meal. It is a job's payload."""


def start_day(member: Member, on: date | None = None, wish: str = "", seed: int | None = None) -> PlanSession:
    household = member.household
    on = on or household.today()
    if abs(on - household.today()) > FURTHEST_START:
        raise Refused(_("A day must be within a hundred years of today."), "invalid")
    session = plans.new_plan(household, PlanSession.Kind.DAY, on, member)
    day = _empty_day(member, on, plans.optional_message(wish), seed)
    with transaction.atomic():
        lock(household.pk)
        reload(member)
        session.save()
        _cook(session, day, day.budgets)
    return session


def regenerate_day(session: PlanSession, seen: int | None = None, wish: str | None = None) -> None:
    """All new meals, for the targets as they are now."""
    with plans.changing(session, seen):
        plans.refuse_while_working(session)
        cooking = None if session.revision else cooking_of(session)
        before = cooking.day if cooking else day_of(session)
        day = _empty_day(
            member_of(session),
            session.starts_on,
            before.wish if wish is None else plans.optional_message(wish),
        )
        _cook(session, day, day.budgets, before)


def change_meals(
    session: PlanSession, changes: Mapping[str, ChangeMeal], and_unsuitable: bool = False
) -> None:
    """Inside `plans.changing`. The other dishes stay as they are, unless those that no longer suit go too."""
    plans.refuse_while_working(session)
    before = proposed_day(session)
    day = before.replace(seed=new_seed())
    times = {budget_of(day, meal_time).meal_time for meal_time in changes}
    if and_unsuitable:
        member = member_of(session)
        needs, afresh = needs_of(member), _empty_day(member, session.starts_on, day.wish)
        times |= {time for time, meal in day.meals.items() if needs.conflicts(meal)}
        if afresh.targets != day.targets:
            day, times = afresh, {budget.meal_time for budget in afresh.budgets}
    for time in times:
        day = day.with_meal(time, None)
    if times:
        _cook(session, day, [each for each in day.budgets if each.meal_time in times], before, changes)


def day_again(approved: PlanSession) -> PlanSession:
    session = plans.new_plan(approved.household, approved.kind, approved.starts_on, approved.member, approved)
    plans.add_revision(session, day_of(approved))
    return session


def save_to_library(session: PlanSession, meal_time: str, seen: int | None = None) -> Meal:
    plans.refuse_if_stale(session, seen)
    day = proposed_day(session)
    budget = budget_of(day, meal_time)
    if budget.meal_time not in day.meals:
        raise Refused(_("%(meal)s has no dish yet.") % {"meal": budget.label}, "incomplete")
    return keep_in_library(session.household, day.meals[budget.meal_time], budget.meal_type)


def proposed_day(session: PlanSession) -> Day:
    if not session.revision:
        raise Refused(_("This day is not ready yet."), "not_proposed")
    return day_of(session)


def budget_of(day: Day, meal_time: str) -> Budget:
    if (budget := day.budget(meal_time)) is None:
        times = ", ".join(each.meal_time for each in day.budgets)
        raise Refused(_("This day has no such meal. It has: %(meals)s.") % {"meals": times}, "bad_meal_time")
    return budget


def _empty_day(member: Member, on: date, wish: str, seed: int | None = None) -> Day:
    if (targets := targets_of(member, member.household.today(), on)) is None:
        raise Refused(no_targets(member), "no_targets")
    return empty_day(targets, member.meals_per_day, new_seed() if seed is None else seed, wish)


def _cook(
    session: PlanSession,
    day: Day,
    budgets: Sequence[Budget],
    before: Day | None = None,
    changes: Mapping[str, ChangeMeal] | None = None,
) -> None:
    """Inside the plan's transaction: send these meals to the model, or take them from the library now."""
    needs, times = needs_of(member_of(session)), tuple(budget.meal_time for budget in budgets)
    cooking = Cooking(day=day, asked=times, waiting=times)
    orders = [
        {
            "budget": budget.stored(),
            "seed": day.seed,
            "theme": theme,
            "wish": day.wish,
            "feedback": (change := (changes or {}).get(budget.meal_time, ChangeMeal())).note,
            "wanted": change.wish.stored(),
            "seen": before.titles if before else (),
            "previous": (previous := before and before.meals.get(budget.meal_time)) and previous.stored(),
        }
        for budget, theme in zip(budgets, themes(budgets, needs, day.wish, day.seed), strict=True)
    ]
    if model_is_on():
        for order in orders:
            jobs.enqueue("meal", order, session.household, session)
    else:
        dishes = dishes_of(session.household)
        # Dinner chooses first, so that a dish that is wished for goes there.
        for order in reversed(orders):
            task = _Task(session, order, needs, cooking.day)
            cooking = task.served(cooking, None, task.choices(dishes))
    _keep(session, cooking, needs)


def _keep(session: PlanSession, cooking: Cooking, needs: Needs) -> None:
    session.notes = {"cooking": cooking.stored()} if cooking.waiting else {}
    session.save(update_fields=["notes"])
    if not cooking.waiting:
        plans.add_revision(session, balanced(cooking.day, cooking.asked, needs.book))


@jobs.handler("meal")
def _write_meal(job: Job) -> None:
    session = job.session
    assert session is not None
    member = member_of(session)
    member.household = session.household
    task = _Task(session, job.payload, needs_of(member))
    written = write_recipe(session.household, task.budget, task.needs, task.brief)
    choices = [] if written.is_counted else task.choices(dishes_of(session.household))
    with jobs.finishing(job):
        session.refresh_from_db(from_queryset=PlanSession.objects.select_for_update(no_key=True))
        is_open = session.state in (PlanSession.State.WORKING, PlanSession.State.PROPOSED)
        if is_open and (cooking := cooking_of(session)):
            _keep(session, task.served(cooking, written, choices), task.needs)


class _Task:
    """One order, read."""

    def __init__(self, session: PlanSession, order: Order, needs: Needs, so_far: Day | None = None) -> None:
        self.household, self.order = session.household, order
        self.budget = Budget.model_validate(order["budget"])
        self.previous = DayMeal.model_validate(order["previous"]) if order["previous"] else None
        wishing = needs.wishing(order["wish"], self.budget.meal_type)
        wanted = Wish.model_validate(order.get("wanted", {}))
        if order["feedback"] or (so_far and wishing.is_met_by(so_far)):
            # Salmon that is wished for the day is wanted once, not at every meal.
            wishing = replace(wishing, wish=wishing.wish.replace(with_words=()))
        self.needs = replace(wishing, wish=wishing.wish.joined(wanted.replace(different=False)))

    @property
    def brief(self) -> dict[str, Any]:
        order = self.order
        if order["feedback"] and self.previous:
            return {
                "wish": order["wish"],
                "previous": outline_of(self.previous.draft),
                "feedback": order["feedback"],
            }
        return {**order["theme"], "wish": " ".join(filter(None, [order["wish"], order["feedback"]]))}

    def choices(self, dishes: dict[int, Dish]) -> list[tuple[Dish, Recipe]]:
        order = self.order
        return library_choices(
            self.household, dishes, self.budget, self.needs, order["seed"], order["seen"], self.previous
        )

    def served(
        self, cooking: Cooking, written: Written | None, choices: list[tuple[Dish, Recipe]]
    ) -> Cooking:
        """The day with this meal in it. `written` is None where no model was asked."""
        time = self.budget.meal_time
        day = cooking.day.with_meal(time, *self._best(written, choices, cooking.day))
        return cooking.replace(day=day, waiting=tuple(each for each in cooking.waiting if each != time))

    def _best(
        self, written: Written | None, choices: list[tuple[Dish, Recipe]], day: Day
    ) -> tuple[DayMeal | None, str]:
        if written and written.is_counted:
            return written.meal, written.error
        why = (
            [written.error if not written.meal else _("The model’s recipe did not add up.")]
            if written
            else []
        )
        if meal := first_that_fits(choices, self.budget, self.needs, day.titles):
            why += [_("This dish is from your library instead.")] if written else []
            said = self.order["feedback"]
            return meal, " ".join(filter(None, [*why, shortfall(meal, self.previous, said, self.needs)]))
        if written and written.meal:
            return written.meal, written.error
        if self.previous and not self.needs.conflicts(self.previous):
            return self.previous, " ".join([*why, _("No dish in your library fits, so this one stays.")])
        advice = _("No dish in your library fits this meal. Add one with its ingredients, then try again.")
        return None, " ".join([*why, advice])

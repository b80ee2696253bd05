"""Proposing a week: first the rules, exactly; then dishes and portions together."""

from random import Random

from planner.core.vocabulary import MAIN_MEALS
from planner.core.week.context import WeekContext
from planner.core.week.leftovers import made_ahead
from planner.core.week.lived.settled import only_the_past
from planner.core.week.plan import Slot, Week
from planner.core.week.portions.assign import Plating
from planner.core.week.portions.refit import plated
from planner.core.week.solver.layout import Layout
from planner.core.week.solver.local_search import Search
from planner.core.week.summary import summary_of

THRIFTS = (1, 6, 18, 50, 120)
"""Over budget, a week is sought again with money counting for more."""


def propose(context: WeekContext, seed: int, previous: Week | None = None) -> Week:
    """The same week for the same seed. Of `previous`, all that a person locked or asked for stays."""
    context = context.leaning(previous.leanings) if previous else context
    budget = min(filter(None, [context.budget, context.leanings.most_cost]), default=None)
    if budget is None:
        return _proposed(context, seed, previous, THRIFTS[0])
    tried = []
    for thrift in THRIFTS:
        week = _proposed(context, seed, previous, thrift)
        tried.append((summary_of(week, context.shop, context.staples, context.stock).cost, week))
        if tried[-1][0] <= budget:
            break
    return min(tried, key=lambda each: each[0])[1]


def _proposed(context: WeekContext, seed: int, previous: Week | None, thrift: float) -> Week:
    days = [(context.week_start.weekday() + offset) % 7 for offset in range(7)]
    week = Week(
        week_start=context.week_start,
        seed=seed,
        slots=tuple(Slot(day_index=day, meal_type=meal) for day in days for meal in MAIN_MEALS),
        meals=context.rules.meals,
        leanings=context.leanings,
        dishes=previous.dishes if previous else {},
        swapped_out=previous.swapped_out if previous else (),
    )
    week = week.replace(**only_the_past(previous, context)) if previous else week
    plating = Plating(week, context)
    layout = Layout(plating, previous, Random(seed))
    layout.fill()
    search = Search(list(layout.choices.values()), layout.filled(), plating, thrift)
    search.improve()
    plating.serve_week(list(search.slots.values()))
    search.repair()
    slots = [slot.replace(bent_for=layout.solved(slot)) for slot in search.slots.values()]
    week = plated(made_ahead(slots, week, context), plating)
    return week.replace(notices=tuple(dict.fromkeys([*layout.notices, *week.notices])))

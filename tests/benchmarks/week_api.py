"""A week for four through the API of a real server, saved: python -m tests.benchmarks.week_api

The baselines are the released commit and the solver alone, on the same household and seeds.
"""

import random
import tempfile
from pathlib import Path

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.benchmarks.released import beside_the_release
from tests.benchmarks.sites import milliseconds, spread, use
from tests.services.sites import Person, Site

WEEKS, LARGE_LIBRARY = 40, 2_500


def grow_library(household):
    """Each new meal is a starter recipe shared among a different number of servings."""
    from planner.actions.library.meals import derive
    from planner.core.foods.book import STANDARD_BOOK
    from planner.models import Meal

    chance, originals, meals = random.Random(1), list(household.meals.values()), []
    for number in range(LARGE_LIBRARY - len(originals)):
        meal = Meal(
            **originals[number % len(originals)] | {"id": None, "starter_key": "", "starter_digest": ""}
        )
        meal.name, meal.servings = f"{meal.name} {number}", meal.servings * chance.uniform(0.8, 1.25)
        derive(meal, STANDARD_BOOK)
        meals.append(meal)
    Meal.objects.bulk_create(meals, 200)


def weeks_for(owner, household, count):
    from planner.actions.week.weeks import new_week, propose
    from planner.queries.weeks import planning_context

    times = [milliseconds(owner.call, "POST", "/mealplans/generate", seed=seed) for seed in range(count)]
    context = planning_context(new_week(household, None))
    solver = [milliseconds(propose, context, seed) for seed in range(count)]
    client = Client(headers={"Authorization": f"Bearer {owner.token}", "Host": "localhost"})
    with CaptureQueriesContext(connection) as queries:
        assert client.post("/api/v1/mealplans/generate", {}, "application/json").status_code == 200
    return {
        "Meals": f"{household.meals.count():,}",
        "API, median / p95 ms": spread(times),
        "First, ms": f"{times[0]:.0f}",
        "Solver alone, median / p95 ms": spread(solver),
        "Queries": len(queries),
    }


def measure(is_short):
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        use(site)
        from planner.actions.accounts import issue_token
        from tests.benchmarks.households import approve_week, family_of_four

        account = family_of_four()
        for weeks_ago in (2, 1):
            approve_week(account, weeks_ago)
        owner = Person(site, issue_token(account, "benchmark"))
        site.serve()
        figures = weeks_for(owner, account.household, 3 if is_short else WEEKS)
        if is_short:
            return figures
        grow_library(account.household)
        large = weeks_for(owner, account.household, WEEKS)
    return figures | {f"Large library: {name}": figure for name, figure in large.items()}


if __name__ == "__main__":
    beside_the_release(measure)

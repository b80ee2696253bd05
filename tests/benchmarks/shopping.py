"""A week's shopping list for four, beside a plain way to make one: python -m tests.benchmarks.shopping"""

import os
from collections import Counter
from datetime import timedelta
from statistics import median
from time import perf_counter, process_time

import django

RUNS = 30


def measure(name, work):
    from django.db import connection

    work()
    queries, wall, cpu = [], [], []
    with connection.execute_wrapper(lambda run, sql, *rest: queries.append(sql) or run(sql, *rest)):
        work()
    for _run in range(RUNS):
        started = perf_counter(), process_time()
        work()
        wall.append(perf_counter() - started[0])
        cpu.append(process_time() - started[1])
    print(f"{name:<44}{1000 * median(wall):>9.1f}{1000 * median(cpu):>9.1f}{len(queries):>9}")


def plate_by_plate(session):
    """The baseline: fetch each plate's recipe and read its lines. It only adds up grams."""
    from planner.core.foods.analysis import read_line
    from planner.queries.weeks import week_of

    week, grams = week_of(session), Counter()
    for plate in [*(plate for slot in week.slots for plate in slot.plates), *week.extras]:
        meal = session.household.meals.get(pk=plate.meal_id)
        for line in map(read_line, meal.ingredients):
            grams[line.food_key] += (line.grams or 0) * plate.servings / meal.servings
    return grams


def fetching(client, path, status=200, **headers):
    def fetch():
        assert client.get(path, headers=headers).status_code == status

    return fetch


def main():
    from django.core.management import call_command
    from django.test import Client

    from planner.actions import accounts, members
    from planner.actions.planning import approval
    from planner.actions.week import weeks
    from planner.queries.shopping import Span
    from planner.views.shopping import list_url
    from tests.factories import ADULT, PASSWORD

    call_command("migrate", verbosity=0)
    account = accounts.create_account("cook@example.org", PASSWORD, "Cook")
    household = account.household
    members.update_member(account.member, **ADULT)
    members.add_member(
        household, name="Partner", **ADULT | {"gender": "female", "weight_kg": 62, "height_cm": 165}
    )
    members.add_member(household, name="Teenager", age=15)
    members.add_member(household, name="Child", age=8, allergies=["peanuts"])
    approval.approve_plan(session := weeks.propose_week(household, household.today(), seed=1), account)

    client, week = Client(SERVER_NAME="localhost"), Span.week_from(session.starts_on)
    client.force_login(account)
    route, bearer = (
        f"/api/v1/mealplans/{session.pk}/shopping-list",
        f"Bearer {accounts.issue_token(account, 'b')}",
    )
    count = client.get(route, headers={"Authorization": bearer}).json()["count"]
    print(f"{count} items; medians of {RUNS} whole requests")
    print(f"{'':<44}{'wall ms':>9}{'CPU ms':>9}{'queries':>9}")
    measure("The week, from the API", fetching(client, route, Authorization=bearer))
    measure("The week, as a page", fetching(client, list_url(week)))
    measure("One day, as a page", fetching(client, list_url(Span(week.first, week.first))))
    etag = client.get(list_url(week)).text.partition('data-etag="')[2].partition('"')[0]
    measure(
        "An open list looks for changes", fetching(client, list_url(week), 204, **{"Weekplate-Seen": etag})
    )
    measure("Baseline: the week's grams, plate by plate", lambda: plate_by_plate(session))
    for later in range(1, 8):
        approval.approve_plan(
            weeks.propose_week(household, week.first + timedelta(weeks=later), seed=1), account
        )
    measure(
        "Eight weeks, as a page", fetching(client, list_url(Span(week.first, week.last + timedelta(weeks=7))))
    )


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    main()

"""The library's pages on SQLite with 10,000 recipes, no two alike, and a member with an allergy."""

import gzip
import os
import re
import statistics
import tempfile
import time
from itertools import cycle

import django

SIZE = 10_000
QUERIES = ("", "q=chicken", "cuisine=Italian&tag=tag+7", "suits_everyone=on", "diet=vegan&cost=1")


def fill(household, size=SIZE):
    from planner.models import Meal

    starters = list(household.meals.values())
    copies = []
    for number, row in zip(range(size - len(starters)), cycle(starters), strict=False):
        fields = {"id": None, "name": f"{row['name']} {number}", "starter_key": "", "original_name": ""}
        fields["stored_composition"] = row["stored_composition"] | {"serving_g": 300 + number / 100}
        copies.append(Meal(**{name: fields.get(name, value) for name, value in row.items()}))
        copies[-1].cuisine, copies[-1].tags = ("Italian", "Thai", "")[number % 3], [f"tag {number % 40}"]
    Meal.objects.bulk_create(copies, batch_size=200)


def measure(client, path, runs=3):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    times = []
    for _ in range(runs):
        with CaptureQueriesContext(connection) as queries:
            started = time.process_time()
            assert client.get(path).status_code == 200
            times.append(time.process_time() - started)
    print(f"{path}: {statistics.median(times) * 1000:.0f} ms of CPU in {len(queries)} queries")


def first_screen_bytes(client):
    page = client.get("/meals/").text
    assets = set(re.findall(r'="(/static/[^"#]+)', page))
    sent = (client.get(path, headers={"Accept-Encoding": "gzip"}).getvalue() for path in assets)
    return len(gzip.compress(page.encode())) + sum(map(len, sent))


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="nutrition_site.settings", WEEKPLATE_DATA_DIR=folder)
        os.environ.update(DATABASE_URL="", SITE_URL="")
        django.setup()
        django.core.management.call_command("migrate", verbosity=0)
        from django.test import Client

        from planner.actions.accounts import create_account
        from planner.actions.households import update_household
        from planner.actions.members import update_member
        from planner.actions.week.weeks import propose_week

        account = create_account("cook@example.org", "a long enough password", "Cook")
        household, client = account.household, Client(headers={"Host": "localhost"})
        update_household(household, region="GB")
        update_member(account.member, allergies=["peanuts"])
        client.force_login(account)
        week = propose_week(household, seed=1)
        fill(household)
        print(f"The first screen: {first_screen_bytes(client) / 1000:.0f} KB as sent")
        for query in QUERIES:
            measure(client, f"/meals/?{query}")
        measure(client, household.meals.last().get_absolute_url())
        measure(client, f"/weeks/{week.pk}/slots/6/dinner/", runs=1)


if __name__ == "__main__":
    main()

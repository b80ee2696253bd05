"""The Progress page with five years of daily data, beside a month's: python -m tests.benchmarks.progress"""

import statistics
import tempfile
import time
from pathlib import Path

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.benchmarks.sites import print_table, use
from tests.services.sites import Site

HISTORIES = {"A month": (30, range(4)), "Five years": (1826, range(4, 12))}
"""Days of weights and diary, and the weeks ago that are approved on top. The page reads eleven at most."""


def measure(client, path):
    times = []
    for _ in range(9):
        started = time.process_time()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        times.append(1000 * (time.process_time() - started))
    return f"{statistics.median(times):.0f} ms, {len(queries)} queries"


def main():
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        use(site)
        from tests.benchmarks.households import approve_week, family_of_four
        from tests.tracking import keep_track

        account, client, rows = family_of_four(), Client(headers={"Host": "localhost"}), []
        client.force_login(account)
        member = account.household.members.earliest("pk")
        member.account = account
        member.save()
        for name, (days, weeks) in HISTORIES.items():
            for weeks_ago in weeks:
                approve_week(account, weeks_ago)
            keep_track(member, days, kcal=2200)
            rows.append([name, measure(client, "/progress/"), measure(client, "/progress/?span=all")])
    print_table(["History", "Progress", "Drawn for all time"], rows)


if __name__ == "__main__":
    main()

"""What the benchmarks of the running site share."""

import os
import re
import statistics
import time
from pathlib import Path

import django


def use(site):
    """Let this process read and write the site's database."""
    os.environ.update(site.env, DJANGO_SETTINGS_MODULE="nutrition_site.settings")
    os.chdir(site.folder)  # away from any `.env`
    django.setup()
    from planner.actions.operating.upgrades import bring_up_to_date

    bring_up_to_date()


def milliseconds(work, *arguments, **more):
    started = time.perf_counter()
    work(*arguments, **more)
    return 1000 * (time.perf_counter() - started)


def megabytes(site, figure="VmRSS"):
    """Of the server's process: now, or with `VmHWM` at its peak."""
    status = Path(f"/proc/{site.web.popen.pid}/status").read_text()
    return int(re.search(rf"{figure}:\s+(\d+)", status)[1]) * 1024 / 1e6


def spread(times):
    """The median and the 95th percentile."""
    cuts = statistics.quantiles(times, n=20, method="inclusive")
    return f"{cuts[9]:,.0f} / {cuts[18]:,.0f}"


def print_table(head, rows):
    for row in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)

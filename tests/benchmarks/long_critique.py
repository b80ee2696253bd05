"""The longest critique at 10,000 meals, on SQLite: python -m tests.benchmarks.long_critique

Another household saves its name ten times a second, first on an idle server and then during each critique.
The baselines are those idle writes and the released commit.
"""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from pathlib import Path

from tests.benchmarks.library import fill
from tests.benchmarks.released import beside_the_release
from tests.benchmarks.sites import megabytes, milliseconds, spread, use
from tests.services.sites import Person, Site

CHARACTERS, PAUSE_SECONDS = 2_000, 0.1
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
FOODS = ("chicken", "lentils", "salmon", "rice", "beef", "pasta", "eggs", "tofu", "potatoes", "beans", "pork")
WISHES = (
    "Something with {food} for {day} dinner.",
    "No {food} for {day} lunch.",
    "Make {day} breakfast lighter.",
    "Fish twice this week.",
    "Something cheaper on {day}.",
    "Soup for {day} lunch.",
    "More vegetables.",
    "Something easier for {day} dinner.",
)


def longest_critique(number):
    """Each of its sentences searches the library."""
    text = ""
    for at, wish in zip(count(number), cycle(WISHES)):
        sentence = wish.format(day=DAYS[at % len(DAYS)], food=FOODS[at % len(FOODS)])
        if len(text) + len(sentence) > CHARACTERS:
            break
        text += sentence + " "
    return text.strip()


def write(neighbour):
    time.sleep(PAUSE_SECONDS)
    # One that gives up on the lock counts with the time that it waited.
    return milliseconds(neighbour.api, "PUT", "/household", name=f"Next door {time.time()}")


def one_round(owner, neighbour, number):
    """The critique's seconds, and the milliseconds of each write that began during it."""
    path, waits = f"/mealplans/{owner.new_week()}/critique", []
    with ThreadPoolExecutor(1) as pool:
        critique = pool.submit(milliseconds, owner.call, "POST", path, critique=longest_critique(number))
        while not critique.done():
            waits.append(write(neighbour))
    return critique.result() / 1000, waits


def measure(is_short):
    meals, rounds = (1_200, 2) if is_short else (10_000, 24)
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        use(site)
        from planner.actions.accounts import create_account, issue_token
        from tests.benchmarks.households import family_of_four

        accounts = family_of_four(), create_account("next-door@example.org", None, "Next door")
        owner, neighbour = (Person(site, issue_token(account, "benchmark")) for account in accounts)
        fill(accounts[0].household, meals)
        site.serve()
        neighbour.call("PUT", "/household", name="Next door")
        idle, seconds, waits, peaks = [write(neighbour) for _ in range(30)], [], [], []
        for number in range(rounds):
            took, waited = one_round(owner, neighbour, number)
            seconds.append(took)
            waits += waited
            peaks.append(megabytes(site, "VmHWM"))
    marks = sorted({1, rounds // 2, rounds})
    return {
        "Meals": f"{meals:,}",
        "The critique, median s": f"{statistics.median(seconds):.1f}",
        "Another household's write, idle: median / p95 / longest ms": f"{spread(idle)} / {max(idle):,.0f}",
        "The same during the critique": f"{spread(waits)} / {max(waits):,.0f}",
        f"Peak memory after {' / '.join(map(str, marks))} rounds, MB": " / ".join(
            f"{peaks[mark - 1]:.0f}" for mark in marks
        ),
    }


if __name__ == "__main__":
    beside_the_release(measure)

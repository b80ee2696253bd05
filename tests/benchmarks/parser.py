"""Lines a second, loading time and growth with a line's length: python -m tests.benchmarks.parser"""

import random
import subprocess
import sys
from time import process_time

from rapidfuzz import fuzz, process

from planner.core.foods.analysis import read_line
from planner.core.foods.kitchen import kitchen_foods

LINES = 10_000
FORMS = (
    "{n} g {food}",
    "{n} 1/2 cups ({m} g) {food}, finely chopped",
    "{n} ({m} ounce) cans {food}, drained and rinsed",
    "{n}-{m} large {food} or {other}, cut into 1-inch pieces (optional)",
    "{n} cucharadas de {spanish}",
    "{n} tbsp {misspelt}, plus more to taste",
)
REPEATED = {
    "foods": "2 red onions, ",
    "alternatives": "milk or ",
    "one phrase": "egg rice ",
    "amounts": "1 1/2 cups ",
    "unknown words": "zorblax ",
    "brackets": "(a ",
}
LOAD = """
from time import process_time
import pydantic, rapidfuzz.process
import planner.core.foods.line
start = process_time()
from planner.core.foods.analysis import read_line
read_line("1 egg")
print(process_time() - start)
"""


def distinct_lines():
    chance = random.Random(1)
    english = [name for food in kitchen_foods().values() for name in food.names]
    spanish = [name for food in kitchen_foods().values() for name in food.names_es]
    lines = {}
    while len(lines) < LINES:
        food, n = chance.choice(english), chance.randint(1, 9)
        words = {"food": food, "other": chance.choice(english), "spanish": chance.choice(spanish)}
        lines[chance.choice(FORMS).format(n=n, m=n + 2, misspelt=food[:2] + food[3:], **words)] = None
    return list(lines), english + spanish


def seconds_each(work, items):
    start = process_time()
    for item in items:
        work(item)
    return (process_time() - start) / len(items)


def main():
    loads = [float(subprocess.check_output([sys.executable, "-c", LOAD])) for _ in range(5)]
    print(f"import and load the tables: {sorted(loads)[2]:.2f} s (median of 5, CPU time)")
    lines, names = distinct_lines()
    print(f"read_line: {1 / seconds_each(read_line, lines):,.0f} distinct lines a second")
    baseline = seconds_each(lambda line: process.extractOne(line, names, scorer=fuzz.WRatio), lines[:100])
    print(f"baseline, the nearest name by rapidfuzz alone: {1 / baseline:,.0f} lines a second")
    print("microseconds a character at 125, 250, 500 and 1,000 characters:")
    for kind, part in REPEATED.items():
        costs = [seconds_each(read_line, [(part * 500)[:n]] * 30) / n * 1e6 for n in (125, 250, 500, 1000)]
        print(f"  {kind:14}", *(f"{cost:5.1f}" for cost in costs))


if __name__ == "__main__":
    main()

"""The released commit as a baseline. It runs in a process of its own, out of the repository's history."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.sites import print_table

ROOT = Path(__file__).parents[2]
IS_RELEASED = not (ROOT / "planner/core/kitchen").exists()
"""Whether this is the copy of the benchmarks that measures the released commit."""
COMMIT = "3217aad"
_DROPPED_SINCE = "cachetools==8.0.5"
_SCRIPT = """
import json, sys, time
from planner.core.foods.avoid import read_avoid
from planner.core.people import Eater, Targets
from planner.core.week.solver import propose
from tests.core.builders import context, starter_dishes

def eater(targets, allergies, **facts):
    return Eater(targets=targets and Targets(**targets), allergies=tuple(map(read_avoid, allergies)), **facts)

homes = [context(starter_dishes(), [eater(**facts) for facts in home]) for home in json.load(sys.stdin)]
propose(homes[0], 0)
for seed, home in enumerate(homes):
    started = time.process_time()
    week = propose(home, seed)
    print(json.dumps([1000 * (time.process_time() - started), week.stored()]))
"""


@contextmanager
def released_tree():
    with tempfile.TemporaryDirectory() as tree:
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=tree, check=True)
        yield Path(tree)


def beside_the_release(measure):
    """The `main` of a benchmark whose `measure(is_short)` gives figures by name. Both trees run this copy."""
    main = sys.modules["__main__"]
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument("--short", action="store_true", help="just enough to see that it works")
    parser.add_argument("--alone", action="store_true", help=f"without commit {COMMIT}")
    parser.add_argument("--runs", type=int, default=1, help="of each, in turns")
    parser.add_argument("--into", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.into:
        options.into.write_text(json.dumps(measure(options.short)))
        return
    with released_tree() as tree:
        trees = {"Now": ROOT} if options.alone else {COMMIT: _with_these_benchmarks(tree), "Now": ROOT}
        into, names, columns = tree / "figures.json", [*trees] * options.runs, []
        command = [sys.executable, "-m", main.__spec__.name, "--into", into, *["--short"] * options.short]
        for root in map(trees.get, names):
            subprocess.run(command, cwd=root, env=os.environ | {"PYTHONPATH": str(root)}, check=True)
            columns.append(json.loads(into.read_text()))
    print_table(["", *names], [[row, *(column.get(row, "–") for column in columns)] for row in columns[-1]])


def _with_these_benchmarks(tree):
    shutil.copytree(Path(__file__).parent, tree / "tests/benchmarks", dirs_exist_ok=True)
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--target", tree, _DROPPED_SINCE], check=True
    )
    return tree


def released_weeks(homes):
    """For each household's people, with that release's library and rules: CPU milliseconds, and the week."""
    from planner.core.week.plan import Week

    people = json.dumps([[_facts(eater) for eater in home.eaters] for home in homes])
    with released_tree() as tree:
        answer = subprocess.check_output([sys.executable, "-c", _SCRIPT], input=people, cwd=tree, text=True)
    return [(ms, Week.model_validate(week)) for ms, week in map(json.loads, answer.splitlines())]


def _facts(eater):
    facts = {name: getattr(eater, name) for name in ("id", "name", "portion", "diet", "keto")}
    targets = eater.targets and eater.targets.stored()
    return facts | {"targets": targets, "allergies": [avoid.word for avoid in eater.allergies]}

"""Time and memory of an import, beside saving each recipe by itself: python -m tests.benchmarks.importing

Every figure is from a fresh process with an empty library, on SQLite. RECIPES sets the last run's size.
"""

import csv
import gzip
import json
import os
import random
import resource
import subprocess
import sys
import zipfile
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import django
from PIL import Image

RUNS = [
    ("baseline", "json", 1_000),
    ("import", "json", 1_000),
    ("import", "csv", 1_000),
    ("import", "photos", 1_000),
    ("import", "photos", int(os.environ.get("RECIPES", 10_000))),
]


def recipes(count):
    """Of twelve lines and six steps. The amounts vary, so that few lines come twice."""
    from planner.core.starters import starter_meals

    chance, starters = random.Random(1), starter_meals()
    foods = [line.split(" g ", 1)[1] for meal in starters for line in meal.ingredients if " g " in line]
    steps = [step for meal in starters for step in meal.steps]
    for number in range(count):
        lines = [f"{chance.randint(5, 500)} g {food}" for food in chance.sample(foods, 12)]
        yield f"{chance.choice(starters).name} {number}", lines, chance.sample(steps, 6)


def photo():
    """For a Paprika export. 10,000 photos cannot be much larger than this and fit in one upload."""
    speckles = Image.merge("RGB", [Image.effect_noise((100, 75), 25) for _band in range(3)])
    speckles.resize((400, 300)).save(file := BytesIO(), "JPEG", quality=50)
    return b64encode(file.getvalue()).decode()


def write(path, form, count):
    if form == "photos":
        picture = photo()
        with zipfile.ZipFile(path, "w") as archive:
            for number, (name, lines, steps) in enumerate(recipes(count)):
                record = {
                    "name": name,
                    "servings": "4",
                    "photo_data": picture,
                    "ingredients": "\n".join(lines),
                    "directions": "\n".join(steps),
                }
                archive.writestr(f"{number}.paprikarecipe", gzip.compress(json.dumps(record).encode()))
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        if form == "csv":
            rows = ([name, 4, "\n".join(lines), "\n".join(steps)] for name, lines, steps in recipes(count))
            csv.writer(file).writerows([["Title", "Servings", "Ingredients", "Directions"], *rows])
        else:
            keys = ("name", "recipeIngredient", "recipeInstructions")
            shared = {"@type": "Recipe", "recipeYield": "4"}
            json.dump([shared | dict(zip(keys, recipe, strict=True)) for recipe in recipes(count)], file)


def one_by_one(account, path):
    """The baseline: load the whole file and save each meal. It guesses nothing and finds no repeats."""
    from planner.actions.library.meals import save_meal
    from planner.models import Meal

    for record in json.loads(path.read_text(encoding="utf-8")):
        recipe = {
            "ingredients": record["recipeIngredient"],
            "steps": record["recipeInstructions"],
            "servings": 4,
        }
        save_meal(
            Meal(household=account.household, name=record["name"], meal_type="dinner", effort=4, **recipe)
        )


def imported(account, path):
    from planner.actions import jobs
    from planner.actions.importing import imports
    from planner.queries.imports import report_of

    jobs._send = lambda job_id: None
    with path.open("rb") as file:
        upload = imports.import_file(account, file, path.name)
    jobs.run(upload.job_id)
    assert report_of(upload).state == "done"


def peak_mb():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1024**2 if sys.platform == "darwin" else 1024
    )


def measure(way, path):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    from planner.core.foods.analysis import read_line
    from tests.factories import AccountFactory

    call_command("migrate", verbosity=0)
    account = AccountFactory()
    read_line("1 egg")
    before, wall, cpu = peak_mb(), perf_counter(), process_time()
    (one_by_one if way == "baseline" else imported)(account, path)
    seconds = f"{perf_counter() - wall:>9.1f}{process_time() - cpu:>9.1f}"
    print(f"{way:<10}{path.name:<9}{account.household.meals.count():>7,}{seconds}{peak_mb() - before:>10.0f}")


def main():
    print(f"{'':<19}{'meals':>7}{'wall s':>9}{'CPU s':>9}{'added MB':>10}", flush=True)
    with TemporaryDirectory() as folder:
        for way, form, count in RUNS:
            path = Path(folder, form)
            # In a process of its own too, since a child starts with its parent's peak memory.
            for arguments in ["write", path, str(count)], [way, path]:
                subprocess.run([sys.executable, "-m", __spec__.name, *arguments], check=True)


if __name__ == "__main__":
    if not sys.argv[1:]:
        main()
    elif sys.argv[1] == "write":
        write(Path(sys.argv[2]), Path(sys.argv[2]).name, int(sys.argv[3]))
    else:
        measure(sys.argv[1], Path(sys.argv[2]))

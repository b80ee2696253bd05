"""Days of new recipes."""

from collections.abc import Iterator

from nutrition_site.evaluation.results import Case, Mark, Result
from planner.actions.day.recipes import write_recipe
from planner.core.day.needs import Needs, themes
from planner.core.day.split import empty_day
from planner.core.foods.avoid import read_avoid
from planner.core.people import Profile
from planner.core.safety import Restrictions
from planner.core.targets import compute_targets


def run(case: Case) -> Iterator[Result]:
    targets, wish = compute_targets(Profile(own_kcal=case["kcal"])), case.get("wish", "")
    assert targets is not None
    allergies, dislikes = (tuple(map(read_avoid, case.get(name, ()))) for name in ("allergies", "dislikes"))
    needs = Needs(Restrictions(allergies, case.get("diet", "omnivore")), dislikes)
    budgets = empty_day(targets, case["meals"], seed=1).budgets
    for budget, theme in zip(budgets, themes(budgets, needs, wish, case["kcal"]), strict=True):
        written = write_recipe(None, budget, needs.wishing(wish, budget.meal_type), theme | {"wish": wish})
        meal = written.meal
        recipe = (
            f"{meal.draft.title}: {[line.text for line in meal.lines]} {meal.draft.steps}" if meal else ""
        )
        mark: Mark = "right" if meal and not written.error else "missed"
        yield Result(f"{budget.label}, {needs.diet}", mark, f"{written.error} {recipe}")

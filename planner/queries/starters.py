"""What the starter library has that a household's does not."""

from planner.core import starters
from planner.core.starters import Starter
from planner.core.translations.recipes import translated
from planner.models import Household


def missing_starters(household: Household) -> list[Starter]:
    """Whether they are new, or were declined or deleted."""
    present = set(household.meals.exclude(starter_key="").values_list("starter_key", flat=True))
    return [dish for dish in starters.starter_meals() if dish.key not in present]


def as_shown(household: Household, dishes: list[Starter]) -> list[Starter]:
    return [translated(dish.key, household.locale) for dish in dishes]


def offered_starters(household: Household) -> list[Starter]:
    """The missing dishes of the editions that it has neither taken nor declined."""
    if household.starter_edition >= starters.newest_edition():
        return []
    return [dish for dish in missing_starters(household) if dish.edition > household.starter_edition]

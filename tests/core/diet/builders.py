from planner.core.diet import DietPreferences, build_diet_plan
from planner.core.diet.changes import with_requests
from planner.core.language.readers.diet import read_diet
from tests.core.builders import library, profile

PERSON, DISHES = profile(own_kcal=2000, own_protein_g=100), library(4)
PLAN = build_diet_plan(DietPreferences(), PERSON, DISHES)


def asked_for(text, plan=PLAN):
    """The preferences after this message, or None if it changes nothing."""
    wanted = with_requests(plan, read_diet(text, plan).requests).preferences
    return None if wanted == plan.preferences else wanted

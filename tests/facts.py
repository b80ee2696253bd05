"""What the tests of allergies and conditions share."""

from planner.actions.day.days import start_day
from planner.actions.training.diets import propose_diet
from planner.actions.training.workouts import propose_workout
from planner.actions.week.weeks import propose_week
from planner.core.diet import DietPreferences
from planner.core.workout import WorkoutPreferences
from planner.queries.facts import saved_facts
from planner.queries.members import targets_of
from tests.conftest import signed_in
from tests.factories import ADULT

WISHES = {
    "fitness_level": "beginner",
    "primary_goal": "fat_loss",
    "frequency": 3,
    "location": "home",
    "duration_minutes": 40,
}
BUTTON = "That is not right"
CUTTING = ADULT | {"name": "Ana", "gender": "female", "objective": "fat_loss"}


def saved(member):
    member.refresh_from_db()
    return [fact.value for fact in saved_facts(member)]


def kcal(member):
    member.refresh_from_db()
    return targets_of(member, member.household.today()).nutrients.kcal


def programme(member):
    return propose_workout(member, WorkoutPreferences(**WISHES))


def take_back(account, member, kind, value, back=""):
    fields = {"kind": kind, "value": value, "next": back}
    return signed_in(account).post(f"/members/{member.pk}/facts/remove/", fields)


PLANS = {
    "week": lambda member: propose_week(member.household, seed=1),
    "day": start_day,
    "workout": programme,
    "diet": lambda member: propose_diet(member, DietPreferences()),
}

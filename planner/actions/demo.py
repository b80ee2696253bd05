"""A sample household, made through the same actions as a real one."""

import secrets
from datetime import timedelta
from importlib.resources import files
from io import BytesIO
from itertools import cycle
from random import Random
from typing import Any

from django.db import transaction

from planner.actions import accounts, kitchen, members, purchases, ratings, shopping
from planner.actions.day import days
from planner.actions.facts.weights import delete_weigh_in, record_weights
from planner.actions.households import choose_style, update_household
from planner.actions.importing import imports
from planner.actions.library.meals import save_meal
from planner.actions.library.photos import set_photo
from planner.actions.model_calls import model_is_on
from planner.actions.planning import approval
from planner.actions.progress import diary
from planner.actions.training import diets, log, workouts
from planner.actions.week import critiques, living, weeks
from planner.core.diet import DietPreferences
from planner.core.progress.diary import Eaten
from planner.core.progress.trend import Weight
from planner.core.shopping.purchases import Tick
from planner.core.week.lived.events import Event
from planner.core.workout import WorkoutPlan, WorkoutPreferences
from planner.core.workout.log import NamedSet, SetFigures
from planner.models import Account, Household, Meal, Member, PlanSession
from planner.queries.gym import suggestions_for
from planner.queries.shopping import list_for_dates, usual_span
from planner.queries.tastes import rated_plates
from planner.queries.training import workout_of, workouts_between
from planner.queries.weeks import week_of

_PROFILE = {"age": 38, "gender": "female", "height_cm": 168, "activity_level": "lightly_active"}
_OTHERS = [
    {"name": "Partner", "age": 40, "gender": "male", "weight_kg": 82, "height_cm": 181}
    | {"activity_level": "moderately_active", "dislikes": ["olives"]},
    {"name": "Teenager", "age": 15, "diet_type": "vegetarian", "own_dish": True, "lunchbox": True},
    {"name": "Youngest", "age": 7, "allergies": ["peanuts"], "misses": [[day, "lunch"] for day in range(5)]},
]
_OWN_MEALS: list[dict[str, Any]] = [
    {
        "name": "Our Sunday traybake",
        "ingredients": [
            "600 g boneless chicken thighs",
            "800 g potatoes, in wedges",
            "2 red onions, quartered",
            "2 tbsp olive oil",
            "1 lemon",
        ],
        "steps": [
            "Turn the chicken, potatoes and onions in the oil on a large tray.",
            "Roast at 200 °C (400 °F) for 45 minutes, then squeeze the lemon over.",
        ],
        "description": "One tray, and everyone has seconds.",
        "notes": ["Cut the potatoes small, or the chicken is done before them."],
        "tags": ["one tray", "weekend"],
        "cuisine": "British",
        "rating": 5,
        "favourite": True,
    },
    {
        "name": "Noodles from the market stall",
        "ingredients": ["400 g egg noodles", "3 tbsp Zingle sauce"],
        "steps": ["Boil the noodles, toss them in the sauce and scatter with sesame seeds."],
    },
    {"name": "Homemade pizza night"},
]
_SPREADSHEET = """Dish,Ingredients,Who asked for it
Noodles from the market stall,400 g egg noodles; 3 tbsp Zingle sauce; 2 carrots,Teenager
Red rice,300 g rice; 2 tbsp Zingle sauce; 200 g peas,Youngest
"""


@transaction.atomic
def create_demo() -> tuple[Account, str]:
    """The account, and the password that was made up for it."""
    password = secrets.token_urlsafe(9)
    taken = Account.objects.filter(email="demo@example.org").exists()
    account = accounts.create_account(f"demo{secrets.token_hex(2) * taken}@example.org", password, "Parent")
    _furnish(account.household, account.member)
    _plan_for_one(account)
    _plan_weeks(account)
    _keep_track(account.member)
    imports.import_file(account, BytesIO(_SPREADSHEET.encode()), "Our old list.csv")
    _start_shopping(account)
    return account, password


def _furnish(household: Household, you: Member) -> None:
    update_household(household, name="The sample household", weekly_budget=160)
    members.update_member(you, **_PROFILE, weight_kg=71, objective="fat_loss", target_weight_kg=65)
    for facts in _OTHERS:
        members.add_member(household, **facts)
    members.update_member(
        household.members.get(name="Youngest"),
        dislikes=["mushrooms"],
        fallback_id=household.meals.get(name="Baked beans on toast with cheddar").pk,
    )
    for fields in _OWN_MEALS:
        save_meal(Meal(household=household, meal_type="dinner", effort=4, servings=4, **fields))
    # A drawing made for this project, where a household would have its own photo.
    with (files("planner") / "data" / "demo_traybake.webp").open("rb") as picture:
        set_photo(household.meals.get(name=_OWN_MEALS[0]["name"]), picture)
    shopping.add_own_item(household, "Washing-up liquid")


def _plan_for_one(account: Account) -> None:
    preferences = WorkoutPreferences(
        fitness_level="beginner",
        primary_goal="fat_loss",
        frequency=3,
        location="home",
        duration_minutes=40,
        equipment=("dumbbells",),
    )
    programme = workouts.propose_workout(
        account.member, preferences, start=account.household.today() - timedelta(weeks=4)
    )
    approval.approve_plan(programme, account)
    _log_workouts(account.member, workout_of(programme))
    approval.approve_plan(diets.propose_diet(account.member, DietPreferences()), account)
    # Nobody expects a demo to spend money on a model.
    if not model_is_on():
        days.start_day(account.member, account.household.today() + timedelta(days=1))


def _log_workouts(member: Member, plan: WorkoutPlan) -> None:
    """Every workout so far, each as its page suggested."""
    yesterday = member.household.today() - timedelta(days=1)
    for day, workout in workouts_between(member, plan.start, yesterday):
        lifts, sets = [each for each in workout.exercises if each.is_lift], []
        for lift, found in zip(lifts, suggestions_for(member, plan, lifts, day, day), strict=True):
            load = SetFigures(weight_kg=found.weight_kg or 8 * bool(lift.equipment))
            counted = "seconds" if lift.is_timed else "reps"
            sets += [NamedSet(day, lift.key, load.replace(**{counted: count})) for count in found.reps]
        log.log_sets(member, sets)


def _plan_weeks(account: Account) -> None:
    """Last week, which was meal prep, and this one are approved, and the next awaits approval."""
    household = account.household
    monday = household.today() - timedelta(days=household.today().weekday())
    for start, style in ((monday - timedelta(weeks=1), "meal_prep"), (monday, "everyday")):
        choose_style(household, style)
        approval.approve_plan(this_week := weeks.propose_week(household, start, whole=True), account)
        _rate_dinners(this_week)
    if (breakfast := week_of(this_week).slot((household.today().weekday(), "breakfast"))).meal_id:
        living.record_event(
            this_week, Event(kind="cooked", day_index=breakfast.day_index, meal_type="breakfast")
        )
    _stock_kitchen(household)
    proposal = weeks.propose_week(household, monday + timedelta(weeks=1))
    if not model_is_on():
        critiques.critique_week(proposal, "2 guests on Saturday")
        critiques.critique_week(proposal, "Something easier on Saturday night, and we eat out on Sunday")
        critiques.critique_week(proposal, "Thursday is going to be a write-off")


def _rate_dinners(session: PlanSession) -> None:
    """Those of the last three days."""
    household, week = session.household, week_of(session)
    for slot in week.slots:
        if slot.meal_type == "dinner" and 0 < (household.today() - week.date_of(slot.day_index)).days <= 3:
            for plate, verdict in zip(rated_plates(household, week, slot), cycle(("loved", "fine"))):
                ratings.rate(session, slot.key, plate.member.pk, plate.dish.id, verdict)


def _keep_track(you: Member) -> None:
    """Five weeks in which the weight has fallen more slowly than the formula expects."""
    today, luck = you.household.today(), Random(1)
    days = [today - timedelta(days=ago) for ago in range(35, 0, -1)]
    weights = [Weight(day, round(71 + 0.02 * (today - day).days + luck.gauss(0, 0.3), 1)) for day in days]
    record_weights(you, luck.sample(weights, 22))
    delete_weigh_in(you, you.weigh_ins.get(date=today))  # So that Today asks for one.
    before_the_plans = [(day, Eaten(kcal=round(luck.gauss(1650, 120), -1))) for day in days[:22]]
    pizza = diary.eaten_from_text(you.household, "2 slices of pizza and a beer", "dinner")
    diary.record_eaten(you, [*before_the_plans, (days[-2], pizza)])


def _stock_kitchen(household: Household) -> None:
    today = household.today()
    kitchen.add_stock(household, "spinach", 125, today + timedelta(days=9))
    batches = household.meals.filter(meal_type="dinner", freezes=True, kid_friendly=True, last_planned=None)
    if batch := next(
        (
            meal
            for meal in batches.order_by("id")
            if meal.composition.diet == "vegan" and household.region in meal.regions
        ),
        None,
    ):
        kitchen.freeze(household, batch.pk, 6, today - timedelta(weeks=3))
    ratings.set_note(
        household, household.meals.get(name=_OWN_MEALS[0]["name"]).pk, "Cut the potatoes smaller."
    )


def _start_shopping(account: Account) -> None:
    if span := usual_span(account.household):
        bought = list_for_dates(account.household, span).rows[:3]
        purchases.buy(account, span, [Tick.model_validate_json(row.token) for row in bought])

"""Each request of each union, from a model's reply through the real SDK to the plan."""

from typing import get_args

import pytest

from planner.core.day import requests as day
from planner.core.diet import requests as diet
from planner.core.week import requests as week
from planner.core.week.dish_filter import Wish
from planner.core.workout import requests as workout
from planner.queries.days import day_of
from planner.queries.training import diet_of, workout_of
from planner.queries.weeks import week_of

# It names the days and figures below, in words that only a model could make anything of.
WORDS = "Monday, Tuesday, 3, 5, 40, 300, kale: abracadabra"
ALL_WEEK = "Abracadabra the week"
MONDAY, TUESDAY = ({"days": (index,), "meals": ("dinner",)} for index in (0, 1))
ON_MONDAY, ON_TUESDAY = (week.OneMeal(day=index, meal="dinner") for index in (0, 1))


def slot(k, index=0):
    return week_of(k.session).slot((index, "dinner"))


def said(words):
    return lambda k: words in k.session.messages.last().content


# By request: how it is made, and what must hold afterwards.
OF_A_WEEK = {
    week.SetDish: (lambda k: MONDAY | {"meal_id": k.meals[3].pk}, lambda k: k.dinners()[0] == "Tofu bowl"),
    week.ChangeDish: (MONDAY | {"wish": Wish(with_words=("tofu",))}, lambda k: k.dinners()[0] == "Tofu bowl"),
    week.Restrict: (TUESDAY | {"without_words": ("fish",)}, lambda k: "Baked salmon" not in k.dinners()),
    week.Mark: (MONDAY | {"mark": "eat_out"}, lambda k: slot(k).eating_out),
    week.Exchange: ({"first": ON_MONDAY, "second": ON_TUESDAY}, lambda k: k.dinners()[1] == "Beef chilli"),
    week.Shift: ({"days": (0, 1), "meals": ("dinner",)}, lambda k: k.dinners()[:2] == [None, "Beef chilli"]),
    week.Attend: (lambda k: MONDAY | {"away": (k.zoe.pk,)}, lambda k: slot(k).absent == (k.zoe.pk,)),
    week.SetSide: (lambda k: MONDAY | {"meal_id": k.rice.pk}, lambda k: slot(k).sides == (k.rice.pk,)),
    week.Batch: (TUESDAY | {"cooked": ON_MONDAY}, lambda k: slot(k, 1).source == (0, "dinner")),
    week.Portions: (
        lambda k: {"change": "larger", "days": (0,), "member_id": k.zoe.pk},
        lambda k: week_of(k.session).leanings.portion_step(k.zoe.pk, 0) == 1,
    ),
    week.Budget: ({"most": 300}, lambda k: week_of(k.session).leanings.most_cost == 300),
    week.PlanOnly: ({"meals": ("dinner",)}, lambda k: week_of(k.session).meals == ("dinner",)),
    week.Simplify: ({}, lambda k: week_of(k.session).leanings.simple == "rotation"),
    week.Happened: (dict(ON_MONDAY) | {"event": "cooked"}, said("approved")),
    week.Ask: (MONDAY | {"topic": "time"}, said("Beef chilli takes about 60 minutes")),
    week.Undo: ({}, said("nothing to undo")),
    week.SaveDiet: (lambda k: {"member_id": k.zoe.pk, "diet": "vegan"}, lambda k: k.zoe.diet_type == "vegan"),
    week.SaveDislike: (
        lambda k: {"member_id": k.zoe.pk, "foods": ("kale",)},
        lambda k: k.zoe.dislikes == ["kale"],
    ),
    week.SaveRule: ({"weeknight_minutes": 40}, lambda k: k.session.household.rules.weeknight_minutes == 40),
    week.SaveStanding: (
        dict(ON_MONDAY),
        lambda k: 0 in [each.day_index for each in k.session.household.rules.standing],
    ),
    week.AddDish: (MONDAY | {"name": "Frozen pizza"}, lambda k: k.dinners()[0] == "Frozen pizza"),
}
OF_A_DAY = {
    day.ChangeMeal: ({"meal_times": ("lunch",)}, lambda k: day_of(k.session).titles[1] == "Another plate"),
    day.AskMeal: ({"meal_times": ("dinner",), "topic": "ingredients"}, said("is made with")),
}
# By request: its fields, and the preference that it sets.
OF_A_PROGRAMME = {
    workout.SetDays: ({"count": 3}, "frequency", 3),
    workout.SetMinutes: ({"minutes": 40}, "duration_minutes", 40),
    workout.SetWeekdays: ({"how": "never", "weekdays": (1,)}, "days_off", (1,)),
    workout.MoveWorkout: ({"source": 0, "target": 1}, "weekdays", (1, 2, 4, 5)),
    workout.SetSplit: ({"split": "full_body"}, "split", "full_body"),
    workout.SetLocation: ({"location": "home"}, "location", "home"),
    workout.SetLevel: ({"level": "beginner"}, "fitness_level", "beginner"),
    workout.SetGoal: ({"goal": "fat_loss"}, "primary_goal", "fat_loss"),
    workout.SetEquipment: ({"how": "lacks", "equipment": ("barbell",)}, "missing_equipment", ("barbell",)),
    workout.ChangeCardio: ({"change": "more"}, "extra_cardio", 1),
    workout.SetStretching: ({"extra": True}, "extra_stretching", True),
    workout.SetEmphasis: ({"muscles": ("chest",)}, "emphasis", ("chest",)),
    workout.SetCircuits: ({"on": True}, "circuits", True),
    workout.DropExercises: ({"exercises": ("push_up",)}, "excluded", ("push_up",)),
    workout.AddExercise: ({"exercises": ("push_up",)}, "included", ("push_up",)),
    workout.SwapExercise: (
        lambda k: {"old": (workout_of(k.session).exercises[0].key,), "new": ("push_up",)},
        "swaps",
        lambda swaps: list(swaps.values()) == ["push_up"],
    ),
    workout.SetSetsAndReps: ({"sets": 5, "reps": 5}, "schemes", lambda schemes: schemes[0].reps == (5, 5)),
    workout.OtherExercises: ({}, "variation", 1),
    workout.ChangeLimitation: ({"how": "add", "limitation": "knee"}, "limitations", ("knee",)),
    workout.TellConcern: ({"words": "vertigo"}, "other_limitations", ("vertigo",)),
}
OF_A_DIET = {
    diet.ChangeFigure: (
        {"nutrient": "calories", "how": "more", "amount": 300},
        lambda was, now: now.daily_calories == was.daily_calories + 300,
    ),
    diet.UsualFigures: ({}, lambda was, now: now.protein_g != was.protein_g),
    diet.SetMeals: ({"count": 5}, lambda _was, now: now.meal_frequency == 5),
    diet.SetDiet: ({"diet": "vegan"}, lambda _was, now: now.diet_type == "vegan"),
    diet.SetKeto: ({"on": True}, lambda _was, now: now.keto),
    diet.ChangeDislikes: ({"foods": ("kale",)}, lambda _was, now: now.dislikes == ("kale",)),
    diet.SetCooking: ({"level": "low"}, lambda _was, now: now.meal_prep_level == "low"),
    diet.SetCookingTime: (
        {"minutes": 20},
        lambda _was, now: max(meal.total_minutes for meal in now.sample_meals) <= 20,
    ),
    diet.SetLowCost: ({"on": True}, lambda _was, now: now.preferences.low_cost),
    diet.SetWorkoutTime: ({"time": "morning"}, lambda _was, now: now.preferences.workout_time == "morning"),
    diet.OtherSamples: ({}, lambda _was, now: now.preferences.passed_over),
    diet.SetGoal: ({"goal": "fat_loss"}, lambda was, now: now.daily_calories < was.daily_calories),
    diet.SetWeight: ({"which": "now", "kg": 70}, lambda _was, now: now.weight_kg == 70),
}
CONFIRMED_BY_A_BUTTON = get_args(week.Lasting)
# The message has the days, figures and foods of these. The others of their unions are offered first.
BORNE_OUT = (
    workout.SetDays, workout.SetMinutes, workout.SetWeekdays, workout.MoveWorkout, workout.SetSetsAndReps,
    diet.ChangeFigure, diet.SetMeals, diet.ChangeDislikes,
)  # fmt: skip


def each_of(union):
    """A request that has no row above fails here."""
    return pytest.mark.parametrize("kind", get_args(union), ids=lambda kind: kind.__name__)


def drive(kitchen, kind, fields):
    texts = {week.Undo: "Abracadabra it back"} | dict.fromkeys(
        (week.Budget, week.PlanOnly, week.Simplify), ALL_WEEK
    )
    request = kind(**fields(kitchen) if callable(fields) else fields)
    is_about_zoe = getattr(request, "member_id", None) or getattr(request, "away", None)
    reply = kitchen.say(texts.get(kind, f"Zoe, {WORDS}" if is_about_zoe else WORDS), request)
    assert reply.source == "model"
    is_personal = kitchen.session.kind in ("workout", "diet")
    if kind in CONFIRMED_BY_A_BUTTON or (is_personal and kind not in BORNE_OUT):
        assert kitchen.session.revision == 1
        calls = len(kitchen.server.requests)
        kitchen.say(reply.choices[0].critique)
        assert len(kitchen.server.requests) == calls
    kitchen.zoe.refresh_from_db()


@each_of(week.WeekRequest)
def test_a_model_can_ask_it_of_a_week(kitchen, kind):
    fields, holds = OF_A_WEEK[kind]
    drive(kitchen.week(), kind, fields)
    assert holds(kitchen), kitchen.session.messages.last().content


@each_of(day.DayRequest)
def test_a_model_can_ask_it_of_a_day(kitchen, kind):
    fields, holds = OF_A_DAY[kind]
    drive(kitchen.day(), kind, fields)
    assert holds(kitchen)


@each_of(workout.WorkoutRequest)
def test_a_model_can_ask_it_of_a_programme(kitchen, kind):
    fields, name, expected = OF_A_PROGRAMME[kind]
    drive(kitchen.workout(weekdays=(0, 2, 4, 5)), kind, fields)
    found = getattr(workout_of(kitchen.session).preferences, name)
    assert expected(found) if callable(expected) else found == expected


@each_of(diet.DietRequest)
def test_a_model_can_ask_it_of_a_diet_plan(kitchen, kind):
    fields, holds = OF_A_DIET[kind]
    before = diet_of(kitchen.diet(protein_g=170).session)
    drive(kitchen, kind, fields)
    assert holds(before, diet_of(kitchen.session))

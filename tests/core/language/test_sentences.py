"""Whatever a button says, the built-in reader reads back, in both languages."""

import pytest
from django.utils import translation

from planner.core.diet import requests as diet
from planner.core.diet import sentences as diet_sentences
from planner.core.language.readers.diet import read_diet
from planner.core.language.readers.workout import read_workout
from planner.core.vocabulary import DIETS
from planner.core.workout import requests as asks
from planner.core.workout.exercises import exercise_library
from planner.core.workout.sentences import sentence
from planner.core.workout.vocabulary import EQUIPMENT, GOALS, LEVELS, LIMITATIONS, MUSCLES, SPLITS
from tests.core.diet.builders import PLAN
from tests.core.workout.builders import programme

PROGRAMME = programme()
ROW = ("barbell_row",)
OF_A_PROGRAMME = [
    asks.SetDays(count=3),
    asks.SetMinutes(minutes=40),
    *(
        asks.SetWeekdays(how=how, weekdays=days)
        for how in ("exactly", "also", "never", "allow")
        for days in ((2, 5), (0, 2, 6))
    ),
    asks.MoveWorkout(source=0, target=2),
    *(asks.SetSplit(split=split) for split in (*SPLITS, None)),
    *(asks.SetLocation(location=place) for place in ("home", "gym")),
    *(asks.SetLevel(level=level) for level in LEVELS),
    *(asks.SetGoal(goal=goal) for goal in GOALS),
    *(
        asks.SetEquipment(how=how, equipment=(each,))
        for how in ("has", "lacks", "only")
        for each in EQUIPMENT
    ),
    asks.SetEquipment(how="only", equipment=()),
    *(asks.ChangeCardio(change=change) for change in ("more", "less", "none")),
    *(asks.SetStretching(extra=on) for on in (True, False)),
    *(asks.SetCircuits(on=on) for on in (True, False)),
    *(asks.SetEmphasis(muscles=(each,), extra=on) for each in MUSCLES for on in (True, False)),
    asks.SetSetsAndReps(),
    asks.SetSetsAndReps(sets=4),
    asks.SetSetsAndReps(sets=5, reps=5, every_lift=True),
    asks.SetSetsAndReps(reps=12, most_reps=15),
    asks.SetSetsAndReps(exercises=ROW, sets=5, reps=5),
    asks.OtherExercises(),
    *(
        asks.ChangeLimitation(how=how, limitation=each)
        for how in ("add", "lift")
        for each in LIMITATIONS
        if each not in ("heart", "pregnancy")
    ),
]
OF_A_DIET = [
    *(
        diet.ChangeFigure(nutrient=nutrient, how=how, amount=amount)
        for nutrient in ("calories", "protein", "carbs", "fat")
        for how, amount in (("more", None), ("less", None), ("more", 50), ("less", 50))
    ),
    diet.ChangeFigure(nutrient="calories", how="set", amount=1800),
    diet.ChangeFigure(nutrient="fat", how="set", amount=70),
    diet.UsualFigures(),
    diet.SetMeals(count=4),
    *(diet.SetDiet(diet=each) for each in DIETS),
    diet.SetKeto(on=True),
    diet.ChangeDislikes(foods=("tofu", "kiwi")),
    *(diet.SetCooking(level=level) for level in ("low", "medium", "high")),
    *(diet.SetWorkoutTime(time=time) for time in ("morning", "midday", "evening")),
    diet.SetCookingTime(minutes=20),
    *(diet.SetLowCost(on=on) for on in (True, False)),
    diet.OtherSamples(),
    *(asks.SetGoal(goal=goal) for goal in GOALS),
    *(diet.SetWeight(which=which, kg=72.5) for which in ("now", "target")),
]


@pytest.fixture(autouse=True, params=["en", "es"])
def _language(request):
    with translation.override(request.param):
        yield


def test_a_programmes_buttons_are_read_back():
    said = {sentence(request): (request,) for request in OF_A_PROGRAMME}
    assert {
        text: read for text in said if (read := read_workout(text, PROGRAMME).requests) != said[text]
    } == {}


def test_a_diet_plans_buttons_are_read_back():
    said = {diet_sentences.sentence(request): (request,) for request in OF_A_DIET}
    assert {text: read for text in said if (read := read_diet(text, PLAN).requests) != said[text]} == {}


def test_every_exercise_is_known_by_its_name():
    missed = []
    for key in exercise_library().keys() - set(ROW):
        for request, field in (
            (asks.DropExercises(exercises=(key,)), "exercises"),
            (asks.SwapExercise(old=(key,), new=ROW), "old"),
            (asks.SwapExercise(old=ROW, new=(key,)), "new"),
        ):
            read = read_workout(sentence(request), PROGRAMME).requests
            # An exercise that is named after its machine goes with the machine.
            machine = exercise_library()[key].equipment
            is_dropped = field == "exercises" and read == (asks.SetEquipment(how="lacks", equipment=machine),)
            if [key in getattr(each, field, ()) for each in read] != [True] and not is_dropped:
                missed.append(sentence(request))
    assert missed == []

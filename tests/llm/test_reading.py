"""What a model is trusted with, on any kind of plan."""

import pytest

from planner.actions.facts.recording import record_facts
from planner.actions.planning.conversation import talk_about
from planner.core.day.requests import ChangeMeal
from planner.core.diet.requests import ChangeFigure, SetDiet
from planner.core.errors import Stale
from planner.core.facts import facts_from
from planner.core.week import requests as week
from planner.core.week.dish_filter import Wish
from planner.core.workout import requests as workout
from planner.queries.days import day_of
from planner.queries.training import diet_of, is_held, workout_of
from tests.conftest import Api, signed_in
from tests.model_server import failure

AS_PLANNED = ["Beef chilli", "Baked salmon", "Lentil stew"]


def clear(day, meal="dinner"):
    return week.Mark(mark="empty", days=(day,), meals=(meal,))


def test_a_change_outside_the_named_day_is_offered_and_one_press_makes_it(kitchen):
    reply = kitchen.week().say("Monday clashes with bridge club", clear(0), clear(2))
    assert kitchen.dinners()[:3] == [None, "Baked salmon", "Lentil stew"]
    assert [choice.label for choice in reply.choices] == ["Clear Wednesday dinner"]
    kitchen.say(reply.choices[0].critique)
    assert kitchen.dinners()[2] is None and len(kitchen.server.requests) == 1


@pytest.mark.parametrize(
    ("text", "operation"),
    [
        ("Grandma sends her love", clear(0)),
        ("Grandma sends her love", week.Simplify()),
        ("Grandma sends her love", week.Undo()),
        ("Monday lunch clashes with bridge club", clear(0)),
        ("Monday clashes with bridge club", week.Mark(mark="empty")),
        ("Zoe pulled a face at Monday", week.ChangeDish(days=(0,))),
        ("Poultry is getting tiresome", week.Restrict(without_words=("salmon",))),
    ],
)
def test_what_the_message_does_not_name_is_not_changed(kitchen, text, operation):
    reply = kitchen.week().say(text, operation)
    assert kitchen.session.revision == 1 and kitchen.dinners()[:3] == AS_PLANNED
    assert reply.details["offered"] == {reply.choices[0].critique: operation.stored()}


def test_a_person_who_is_not_named_is_left_alone(kitchen):
    away = week.Attend(days=(0,), away=(kitchen.member.pk,))
    assert kitchen.week().say("Zoe has bridge club on Monday", away).choices and kitchen.session.revision == 1
    kitchen.say("I have bridge club on Monday", away)
    assert kitchen.session.revision == 2


def test_a_dish_names_the_meal_that_has_it(kitchen):
    kitchen.week().say("The salmon can swim away", clear(1))
    assert kitchen.dinners()[:3] == ["Beef chilli", None, "Lentil stew"]


def test_a_follow_up_is_read_with_the_conversation_but_chatter_is_not(kitchen):
    kitchen.week().say("Bridge club is Monday or Tuesday", clear(0))
    kitchen.say("no, the other day", week.Undo(), clear(1))
    assert kitchen.dinners()[:3] == ["Beef chilli", None, "Lentil stew"]
    assert kitchen.server.requests[-1].data["conversation"][0] == {"user": "Bridge club is Monday or Tuesday"}
    kitchen.say("Grandma sends her love", clear(0))
    assert kitchen.dinners()[0] == "Beef chilli"


def test_a_model_asks_back_and_its_answers_are_buttons(kitchen):
    reply = kitchen.week().say("Monday or Tuesday is bridge", clear(0), clear(1), question="Which evening?")
    assert (reply.content, len(reply.choices), kitchen.session.revision) == (
        "Nothing has changed. Which evening?",
        2,
        1,
    )


@pytest.mark.parametrize(
    ("text", "answer", "is_shown"),
    [
        ("Would a lumberjack thrive?", "It is %s g, to keep your muscle.", True),
        ("Would a lumberjack thrive?", "It is 987 g, to keep your muscle.", False),
        ("Would a lumberjack thrive?", "I have raised it to %s g, to keep your muscle.", False),
        ("Would a lumberjack thrive?", "It is safe for your kidneys, and you keep your muscle.", False),
        ("Grandma sends her love", "It is %s g, to keep your muscle.", False),
    ],
)
def test_an_answer_is_shown_only_to_a_question_and_with_the_figures_handed_over(
    kitchen, text, answer, is_shown
):
    protein = round(diet_of(kitchen.diet().session).protein_g)
    reply = kitchen.say(text, explanation=answer.replace("%s", str(protein)))
    assert ("keep your muscle" in reply.content) == is_shown


def test_someone_who_hides_numbers_has_none_sent(kitchen):
    kitchen.member.hide_numbers = True
    kitchen.member.save()
    kitchen.diet().say("Abracadabra, says Philippa")
    sent = kitchen.server.requests[-1]
    assert {"figures", "reasons"}.isdisjoint(sent.data) and "Philippa" not in sent.prompt


def test_figures_and_weekdays_that_nobody_gave_are_offered(kitchen):
    invented = workout.SetDays(count=6), workout.SetWeekdays(how="never", weekdays=(0,))
    reply = kitchen.workout().say("Abracadabra the cardio", workout.ChangeCardio(change="more"), *invented)
    wanted = workout_of(kitchen.session).preferences
    assert (wanted.extra_cardio, wanted.frequency, wanted.days_off, len(reply.choices)) == (1, 4, (), 2)


def test_a_looser_diet_and_an_invented_amount_are_offered(kitchen):
    invented = SetDiet(diet="omnivore"), ChangeFigure(nutrient="calories", how="set", amount=1200)
    reply = kitchen.diet(diet_type="vegan").say("Abracadabra", *invented)
    assert kitchen.session.revision == 1
    assert [each.label for each in reply.choices[:2]] == ["Diet: eats everything", "1200 calories"]


def test_a_days_other_meals_change_only_if_they_are_named(kitchen):
    before = day_of(kitchen.day().session).titles
    reply = kitchen.say("Abracadabra", ChangeMeal(meal_times=("dinner",)))
    assert day_of(kitchen.session).titles == before and reply.choices[0].label == "Something else for dinner"
    kitchen.say("Abracadabra the dinner", ChangeMeal(meal_times=("dinner",)))
    assert day_of(kitchen.session).titles == (*before[:2], "Another plate")


def test_a_model_neither_approves_nor_sees_or_lifts_a_hold(kitchen):
    lift = workout.ChangeLimitation(how="lift", limitation="heart")
    kitchen.workout().say(
        "Abracadabra", {"action": "approve"}, {"action": "cleared"}, explanation="Approved."
    )
    record_facts(kitchen.member, facts_from(concerns=["heart"]))
    kitchen.say("Abracadabra, the doctor is happy", lift)
    assert kitchen.session.is_proposed and is_held(kitchen.session) and len(kitchen.server.requests) == 1


def test_a_programmes_page_waits_for_the_model_and_the_built_in_reader_stands_in(kitchen, run_jobs):
    session, site = kitchen.workout().session, signed_in(kitchen.account)
    kitchen.server.say(failure(500))
    talk_about(session, kitchen.account, "More cardio")
    assert "every 700ms" in site.get(session.get_absolute_url()).text
    with pytest.raises(Stale, match="still being worked on"):
        talk_about(session, kitchen.account, "Less cardio")
    run_jobs()
    assert "the built-in reader answered" in site.get(session.get_absolute_url()).text
    assert Api(kitchen.account).get(f"/workoutplans/{session.pk}").json()["revision"] == 2


def test_where_the_two_readers_disagree_the_person_chooses(kitchen):
    reply = kitchen.week().say("Something else for Monday dinner", clear(0))
    assert kitchen.session.revision == 1 and reply.content.startswith("I have changed nothing yet.")
    assert [each.label for each in reply.choices] == [
        "Something else for Monday dinner",
        "Clear Monday dinner",
    ]


def test_a_model_may_choose_the_dish_but_not_against_the_wish(kitchen):
    salmon, beans = (week.SetDish(days=(0,), meal_id=kitchen.meals[at].pk) for at in (1, 4))
    kitchen.week().say("Something vegetarian for Monday dinner", salmon)
    assert kitchen.session.revision == 1
    kitchen.say("Something vegetarian on Monday for dinner", beans)
    assert kitchen.dinners()[0] == "Bean pot"


def test_a_model_that_strays_or_says_nothing_leaves_the_built_in_reading(kitchen):
    reply = kitchen.week().say("Clear Monday dinner", clear(2))
    assert kitchen.dinners()[:3] == [None, "Baked salmon", "Lentil stew"] and len(reply.choices) == 1
    kitchen.say("Clear Tuesday dinner")
    assert kitchen.dinners()[1] is None


def test_the_built_in_answer_to_a_question_is_not_displaced(kitchen):
    reply = kitchen.workout().say(
        "Why this split?", workout.SetSplit(split="full_body"), explanation="Bananas."
    )
    assert kitchen.session.revision == 1 and "Bananas" not in reply.content and "take turns" in reply.content


def test_under_a_meal_the_wish_that_the_code_understood_still_holds(kitchen):
    kitchen.day().say("make it vegetarian", ChangeMeal(meal_times=("lunch",)))
    last_recipe = kitchen.server.requests[-1].data
    assert last_recipe["feedback"] == "make it vegetarian" and "rules out" in last_recipe["faults"]


@pytest.mark.parametrize(
    ("plan", "operation"),
    [
        ("diet", ChangeFigure(nutrient="protein", how="more")),
        ("workout", workout.SetLevel(level="advanced")),
        ("day", ChangeMeal(meal_times=("lunch",), wish=Wish(with_words=("pork",)))),
    ],
)
def test_a_subject_that_the_message_never_mentions_is_only_offered(kitchen, plan, operation):
    reply = getattr(kitchen, plan)().say("Abracadabra, more or less", operation)
    assert kitchen.session.revision == 1 and reply.choices[0].critique in reply.details["offered"]

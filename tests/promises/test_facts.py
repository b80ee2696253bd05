"""An allergy or a condition holds at once, wherever it is said, and one press takes it back."""

import json
from datetime import timedelta

import pytest
from lxml import html

from planner.actions.members import update_member
from planner.actions.planning.approval import approve_plan
from planner.queries.days import day_of, problems_of_day
from planner.queries.training import diet_of, is_held, workout_of, workouts_between
from planner.queries.weeks import problems_of, week_of
from tests.conftest import Api, signed_in
from tests.factories import AccountFactory, MemberFactory
from tests.facts import BUTTON, CUTTING, PLANS, WISHES, kcal, programme, saved, take_back


@pytest.fixture
def ana(account):
    update_member(member := account.member, **CUTTING)
    return member


@pytest.fixture
def alone(bare_account):
    """Without a library."""
    update_member(member := bare_account.member, **CUTTING)
    return member


def say(account, session, message, **fields):
    path = f"/days/{session.pk}/change/" if session.kind == "day" else f"/plans/{session.pk}/talk/"
    fields = {"message": message, "meal_time": "dinner", "revision": session.revision} | fields
    page = signed_in(account).post(path, fields, follow=True)
    session.refresh_from_db()
    return page


@pytest.mark.parametrize("kind", PLANS)
def test_on_any_plans_page_a_statement_is_saved_and_a_denial_or_a_question_is_not(ana, kind):
    session, before = PLANS[kind](ana), kcal(ana)
    revision = session.revision
    for message in ("I don't have a nut allergy", "Is it dairy-free?", "no estoy embarazada"):
        page = say(ana.account, session, message)
        assert (page.status_code, saved(ana), session.revision) == (200, [], revision)
        assert BUTTON not in page.text

    page = say(ana.account, session, "I'm not allergic to nuts but I am to shellfish. Estoy embarazada")

    assert (saved(ana), page.text.count(BUTTON)) == (["shellfish", "pregnancy"], 2)
    assert kcal(ana) > before + 340
    assert signed_in(ana.account).post(f"/plans/{session.pk}/approval/").status_code == 302


def test_under_a_week_an_allergy_is_that_persons_and_the_rest_is_done_too(ana, api):
    leo, week = MemberFactory(household=ana.household, name="Leo", age=6), PLANS["week"](ana)
    critique = "Leo is allergic to eggs and milk. We eat out on Friday"
    answer = api.post(f"/mealplans/{week.pk}/critique", critique=critique, revision=week.revision).json()
    week.refresh_from_db()

    assert (saved(leo), saved(ana), problems_of(week, week_of(week))) == (["eggs", "milk"], [], [])
    assert (
        answer["explanation"].startswith("Saved for Leo") and "replaced the dishes" in answer["explanation"]
    )
    assert [said["content"] for said in answer["history"]] == [critique, answer["explanation"]]
    assert any(slot.eating_out for slot in week_of(week).slots)


def test_a_fact_waits_for_no_model_and_the_model_gets_only_the_rest(ana, model_server, run_jobs):
    week = PLANS["week"](ana)
    model_server.say({"explanation": "Nothing to do", "operations": []})
    say(ana.account, week, "I'm allergic to kiwi. Give it a seaside mood")
    assert (saved(ana), model_server.requests) == (["kiwi"], [])

    run_jobs()
    assert week.messages.last().content.startswith("Saved for Ana")
    assert json.loads(model_server.requests[0].body["messages"][-1]["content"])["request"] == (
        "Give it a seaside mood"
    )


def test_a_days_wish_and_feedback_hold_through_the_api(ana, api):
    day = api.post("/dayplans/generate", member_id=ana.pk, wish="soy alérgica al kiwi").json()
    path = f"/dayplans/{day['session_id']}/review"
    api.post(path, action="regenerate_all", feedback="I'm allergic to sesame")
    day = api.post(path, action="change_meal", meal_time="lunch", feedback="I'm allergic to milk").json()

    session = ana.plans.get()
    assert (saved(ana), problems_of_day(session, day_of(session))) == (["kiwi", "sesame", "milk"], [])
    assert day["notices"][0]["code"] == "facts"


def test_a_wish_for_an_invented_dish_is_heard(ana, site):
    fields = {"day_index": 6, "meal_type": "dinner", "message": "a soup, I'm allergic to celery"}
    assert BUTTON in site.post(f"/weeks/{PLANS['week'](ana).pk}/invent/", fields, follow=True).text
    assert saved(ana) == ["celery"]


def test_a_stale_tab_loses_no_fact_and_its_refusal_says_so(alone):
    session = programme(alone)
    approve_plan(session, alone.account)
    page = say(alone.account, session, "I'm pregnant")
    assert (page.status_code, saved(alone)) == (400, ["pregnancy"])
    assert "Saved for Ana" in page.text and BUTTON in page.text


def test_a_pregnancy_rebuilds_the_proposals_and_the_button_puts_them_back(alone):
    diet, workout = PLANS["diet"](alone), programme(alone)
    say(alone.account, diet, "200 fewer calories")
    cutting = diet_of(diet).daily_calories
    say(alone.account, workout, "I'm pregnant, and 4 days a week")
    diet.refresh_from_db()
    assert diet_of(diet).daily_calories >= round(kcal(alone)) > cutting
    assert (workout_of(workout).preferences.limitations, workout_of(workout).frequency) == (("pregnancy",), 4)

    assert take_back(alone.account, alone, "condition", "pregnancy", "//example.org").url.startswith(
        "/members/"
    )
    diet.refresh_from_db()
    workout.refresh_from_db()
    assert (saved(alone), diet_of(diet).daily_calories) == ([], cutting)
    assert workout_of(workout).preferences.limitations == ()


def test_approved_plans_say_that_they_are_behind_and_a_deficit_set_by_hand_ends(alone):
    site, workout, today = signed_in(alone.account), programme(alone), alone.household.today()
    approve_plan(workout, alone.account)
    say(alone.account, diet := PLANS["diet"](alone), "200 fewer calories")
    approve_plan(diet, alone.account)
    assert "does not allow for" not in site.get(diet.get_absolute_url()).text

    targets = Api(alone.account).put(f"/members/{alone.pk}", conditions=["pregnancy"]).json()["targets"]

    alone.refresh_from_db()
    assert targets["kcal"] >= targets["tdee"]
    assert workouts_between(alone, today, today.replace(year=today.year + 4)) == []
    for session in (workout, diet):
        assert "does not allow for" in site.get(session.get_absolute_url()).text
        assert "does not allow for" not in site.post(f"/plans/{session.pk}/reopen/", follow=True).text
    assert BUTTON in site.get(f"/members/{alone.pk}/").text


def test_words_offer_to_end_a_pregnancy_and_do_not_end_it(alone):
    update_member(alone, conditions=["pregnancy"])
    page = say(alone.account, programme(alone), "I'm no longer pregnant")
    assert (saved(alone), "Take it off</button>" in page.text) == (["pregnancy"], True)


def test_a_wish_for_cardio_is_no_heart_disease_and_a_hold_has_a_way_back(alone):
    session = programme(alone)
    say(alone.account, session, "something that gets my heart rate up more")
    assert (saved(alone), workout_of(session).preferences.extra_cardio) == ([], 1)
    for message in (
        "algo que me suba el ritmo cardíaco",
        "get my heart racing",
        "is it safe if I faint?",
        "is this good for blood pressure?",
        "my dad had a stroke",
    ):
        say(alone.account, session, message)
        assert (saved(alone), is_held(session)) == ([], False), message

    assert BUTTON in say(alone.account, session, "when I run I black out").text
    assert (saved(alone), is_held(session)) == (["heart"], True)
    take_back(alone.account, alone, "concern", "heart")
    session.refresh_from_db()
    assert not is_held(session)


def test_forms_and_the_api_save_what_is_typed_in_any_box_even_when_they_refuse(alone):
    site, path = signed_in(alone.account), f"/members/{alone.pk}"
    food = {"diet_type": "vegan", "meal_frequency": 3, "meal_prep_level": "low", "workout_time": "evening"}
    typed = {"allergies": "no allergies except kiwi", "dislikes": "olives, and I'm allergic to sesame"}
    site.post(f"{path}/diet/preferences/", food | typed)
    assert diet_of(alone.plans.get()).dislikes == ("olives",)
    page = site.post(f"{path}/workout/preferences/", WISHES | {"limitations": ["pregnancy", "heart"]})
    Api(alone.account).post("/workoutplans/generate", **WISHES, limitations=["breastfeeding", "nut allergy"])

    assert set(saved(alone)) == {"kiwi", "sesame", "nut", "breastfeeding", "pregnancy", "heart"}
    assert (page.status_code, page.text.count(BUTTON)) == (422, 4)


def test_another_adult_can_neither_set_nor_see_nor_take_back_a_condition(ana):
    partner = AccountFactory(household=ana.household)
    MemberFactory(household=ana.household, account=partner, name="Tom")
    week = PLANS["week"](ana)
    say(ana.account, programme(ana), "I'm pregnant")
    week.refresh_from_db()

    page = say(partner, week, "Ana is diabetic. Ana is not pregnant. Ana is allergic to kiwi")
    take_back(partner, ana, "condition", "pregnancy")

    assert saved(ana) == ["kiwi", "pregnancy"]
    assert (page.text.count(BUTTON), "Still saved" in page.text) == (1, False)


@pytest.mark.parametrize(
    ("message", "weeks_left", "added"),
    [
        ("I'm 34 weeks pregnant", 6, 452),
        ("Estoy embarazada de 20 semanas", 20, 340),
        ("Estoy de 8 meses", 5, 452),
        ("I'm pregnant", None, 340),
        ("I'm pregnant and due in 6 weeks", None, 340),
    ],
)
def test_the_weeks_of_a_pregnancy_give_its_trimester(bare_account, alone, message, weeks_left, added):
    update_member(alone, objective="maintenance")
    before = kcal(alone)
    say(bare_account, programme(alone), message)
    assert kcal(alone) - before == pytest.approx(added, abs=1)
    due_date = weeks_left and alone.household.today() + timedelta(weeks=weeks_left)
    assert alone.health.profile.due_date == due_date


def test_a_due_date_that_was_entered_outranks_the_weeks(bare_account, alone):
    due_date = alone.household.today() + timedelta(days=45)
    update_member(alone, conditions=["pregnancy"], due_date=due_date)
    say(bare_account, programme(alone), "I'm 30 weeks pregnant")
    assert saved(alone) == ["pregnancy"] and alone.health.profile.due_date == due_date


@pytest.mark.parametrize("message", ["We're pregnant", "We are expecting a baby", "Estamos embarazados"])
@pytest.mark.parametrize("gender", ["male", "female"])
def test_a_couples_pregnancy_is_not_saved_for_the_father(bare_account, alone, message, gender):
    update_member(alone, gender=gender)
    partner = MemberFactory(household=alone.household, age=33)
    say(bare_account, programme(alone), message)
    mother, other = (partner, alone) if gender == "male" else (alone, partner)
    assert (saved(mother), saved(other)) == (["pregnancy"], [])


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        ("pregnancy is not an issue", "I have saved nothing"),
        ("el embarazo no aplica", "I have saved nothing"),
        ("a nut allergy is no problem", "Does anyone here have an allergy to"),
    ],
)
def test_what_is_dismissed_is_not_saved_and_a_doubt_is_asked_about(alone, message, answer):
    session = programme(alone)
    say(alone.account, session, message)
    assert (saved(alone), answer in session.messages.last().content) == ([], True)


@pytest.fixture
def children(alone):
    MemberFactory(household=alone.household, name="Sam", age=40)
    return [MemberFactory(household=alone.household, name=name, age=6) for name in ("Leo", "Max")]


def whose(page):
    return html.fromstring(page.text).xpath("//button[@name='to']")


@pytest.mark.parametrize("message", ["my son is allergic to kiwi", "mi hijo es alérgico al kiwi"])
def test_an_allergy_of_one_of_two_children_holds_at_once_and_one_press_says_whose(alone, children, message):
    buttons = whose(say(alone.account, PLANS["week"](alone), message))
    assert (saved(alone), [each.text for each in buttons]) == (["kiwi"], ["It is for Leo", "It is for Max"])

    form = next(buttons[1].iterancestors("form"))
    fields = dict(form.form_values()) | {"to": buttons[1].get("value")}
    page = signed_in(alone.account).post(form.action, fields, follow=True)

    assert [saved(each) for each in (alone, *children)] == [[], [], ["kiwi"]]
    assert "Saved for Max" in page.text and not whose(page)


@pytest.mark.parametrize("order", [1, -1])
def test_an_allergy_that_the_speaker_has_too_is_not_offered_to_be_moved(alone, children, order):
    week = PLANS["week"](alone)
    pages = [say(alone.account, week, f"{who} allergic to kiwi") for who in ["my son is", "I am"][::order]]
    assert (saved(alone), whose(pages[-1])) == (["kiwi"], [])


def test_an_allergy_is_not_moved_to_a_stranger(alone):
    update_member(alone, allergies=["kiwi"])
    fields = {"kind": "allergy", "value": "kiwi", "to": (stranger := MemberFactory()).pk}
    page = signed_in(alone.account).post(f"/members/{alone.pk}/facts/remove/", fields)
    assert (page.status_code, saved(alone), saved(stranger)) == (404, ["kiwi"], [])

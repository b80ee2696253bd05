"""Each typed request on a week, whoever made it."""

from datetime import timedelta

import pytest

from planner.actions.week.requests import apply_requests, preparing
from planner.core.language.reading import Choice, Reading
from planner.core.week import requests
from planner.core.week.dish_filter import Wish
from planner.core.week.requests import OneMeal
from planner.models import Message
from planner.queries.weeks import summary_in, week_of
from tests.conftest import Api, signed_in
from tests.factories import MemberFactory
from tests.weeks import MONDAY, dish, proposed


@pytest.fixture
def meals(bare_account):
    recipes = {
        "Beef chilli": ("200 g beef mince", 60),
        "Baked salmon": ("200 g salmon", 20),
        "Lentil stew": ("100 g red lentils", 25),
        "Tofu bowl": ("200 g tofu", 15),
        "Steak": ("200 g sirloin steak", 20),
    }
    return [
        dish(bare_account, name, line, meal_type="dinner", effort=4, active_minutes=10, total_minutes=minutes)
        for name, (line, minutes) in recipes.items()
    ]


@pytest.fixture
def zoe(bare_account):
    return MemberFactory(household=bare_account.household, name="Zoe")


@pytest.fixture
def session(bare_account, meals, zoe):
    return proposed(bare_account, dict(enumerate(meals[:3])))


def ask(session, *asked, text="Something", **reading):
    with preparing(session, Message(content=text), lambda _context: Reading(asked, **reading)) as prepared:
        apply_requests(session, prepared)
    return session.messages.last()


def dinners(session):
    week = week_of(session)
    return [s.meal_id and week.dishes[s.meal_id].name for s in week.slots if s.meal_type == "dinner"]


def plate(session, day, member):
    return next(p for p in week_of(session).slot((day, "dinner")).plates if p.member_id == member.pk)


def test_a_named_person_gets_a_dish_and_the_family_keeps_theirs(session, meals, zoe):
    reply = ask(session, requests.ChangeDish(days=(0,), wish=Wish(with_words=("steak",)), member_id=zoe.pk))
    assert (dinners(session)[0], plate(session, 0, zoe).meal_id) == ("Beef chilli", meals[4].pk)
    assert reply.content == "Zoe has Steak: Monday dinner."


def test_smaller_portions_are_for_the_one_who_is_named(session, zoe):
    before = [p.servings for p in week_of(session).slot((0, "dinner")).plates]
    reply = ask(session, requests.Portions(change="smaller", member_id=zoe.pk))
    assert [p.servings for p in week_of(session).slot((0, "dinner")).plates] == [before[0], before[1] - 0.25]
    assert reply.content == "Smaller portions for Zoe: the whole week."


def test_a_batch_on_the_sunday_before_is_one_cook(session, meals):
    ask(session, requests.Batch(cooked=OneMeal(day=6, meal="dinner"), days=(0, 1, 2), meal_id=meals[0].pk))
    assert dinners(session)[:3] == ["Beef chilli"] * 3
    assert [cook.date for cook in week_of(session).cooks] == [MONDAY - timedelta(days=1)]


def test_a_shift_says_which_dish_left_the_week(session):
    reply = ask(session, requests.Shift())
    assert dinners(session)[:3] == [None, "Beef chilli", "Baked salmon"]
    assert reply.content.endswith("There was no day left for Lentil stew.")


def test_a_time_limit_changes_the_slow_dish_and_is_saved_only_by_its_offer(session):
    reply = ask(session, requests.Restrict(days=(0, 1, 2, 3), meals=("dinner",), most_minutes=30))
    assert dinners(session)[0] in ("Tofu bowl", "Steak")
    assert dinners(session)[1:3] == ["Baked salmon", "Lentil stew"]
    save, offer = requests.SaveRule(weeknight_minutes=30), reply.choices[0].critique
    assert ask(session, save).choices == reply.choices
    assert session.household.rules.weeknight_minutes is None
    ask(session, save, text=offer)
    session.household.refresh_from_db()
    assert session.household.rules.weeknight_minutes == 30


def test_a_saved_diet_gives_that_person_other_plates(session, meals, zoe):
    save = requests.SaveDiet(member_id=zoe.pk, diet="vegan")
    ask(session, save, text=ask(session, save).choices[0].critique)
    zoe.refresh_from_db()
    assert (zoe.diet_type, dinners(session)[0]) == ("vegan", "Beef chilli")
    assert meals[0].pk not in [p.meal_id for p in week_of(session).slots[2].plates if p.member_id == zoe.pk]


def test_a_dish_can_be_added_by_its_name(session):
    add = requests.AddDish(name="Frozen pizza", days=(3,))
    ask(session, add, text=ask(session, add).choices[0].critique)
    assert dinners(session)[3] == "Frozen pizza"


def test_a_budget_says_what_the_week_now_costs(household, week):
    before = summary_in(household, week_of(week)).cost
    reply = ask(week, requests.Budget(most=before * 0.9))
    assert summary_in(household, week_of(week)).cost < before
    assert "down from" in reply.content


def test_only_dinners_hides_the_other_meals_until_it_is_undone(week):
    ask(week, requests.PlanOnly(meals=("dinner",)))
    assert {slot.meal_type for slot in week_of(week).shown_slots} == {"dinner"}
    ask(week, requests.Undo())
    assert len(week_of(week).shown_slots) == 21


def test_a_question_is_answered_and_changes_nothing(session):
    reply = ask(session, requests.Ask(days=(1,), topic="time"))
    assert reply.content == "Tuesday dinner: Baked salmon takes about 20 minutes, 10 of them hands-on."
    assert session.revision == 1


def test_an_offer_about_a_stranger_is_dropped(session, stranger):
    other = MemberFactory(household=stranger.household)
    reply = ask(session, requests.SaveDiet(member_id=other.pk, diet="vegan"))
    assert (reply.content, reply.choices) == ("Nothing has changed.", [])


def test_choices_are_buttons_on_the_page_and_a_list_in_the_api(bare_account, session):
    ask(session, choices=(Choice.saying("Clear <Monday>"),), question="Which?")
    page = signed_in(bare_account).get(session.get_absolute_url()).content.decode()
    assert '<button name="message" value="Clear &lt;Monday&gt;">' in page
    shown = Api(bare_account).get(f"/mealplans/{session.pk}").json()
    assert shown["choices"] == [{"label": "Clear <Monday>", "critique": "Clear <Monday>"}]

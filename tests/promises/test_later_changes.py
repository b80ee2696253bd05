"""What changes after a plan was made reaches every place that shows its dishes."""

import pytest

from planner.actions import members
from planner.actions.day import days
from planner.actions.library import foods, meals
from planner.actions.planning import approval
from planner.actions.training import diets
from planner.actions.week import weeks
from planner.core.diet import DietPreferences
from planner.queries.calendars import events_of
from planner.queries.weeks import week_of
from tests.conftest import Api, signed_in
from tests.factories import ADULT, MemberFactory
from tests.weeks import approved, dish, proposed


@pytest.fixture
def cook(bare_account):
    members.update_member(bare_account.member, **ADULT, meals_per_day=1)
    return bare_account


@pytest.fixture
def satay(cook):
    return dish(cook, "Satay bowl", "150 g chicken breast", "100 g white rice", "40 g peanut butter")


def test_an_approved_diet_plan_drops_a_sample_that_has_become_unsafe(cook, satay):
    approval.approve_plan(plan := diets.propose_diet(cook.member, DietPreferences()), cook)
    site, api = signed_in(cook), Api(cook)

    def showings():
        return [
            satay.name in page.text for page in (site.get(plan.get_absolute_url()), api.get("/onboarding"))
        ]

    assert showings() == [True, True]
    MemberFactory(household=cook.household, allergies=["peanuts"])
    assert showings() == [False, False]


@pytest.mark.parametrize("kind", ["week", "day"])
def test_the_mail_warns_of_a_dish_that_has_become_unsafe(cook, satay, kind, run_jobs, mailoutbox):
    plan = proposed(cook, {0: satay}) if kind == "week" else days.start_day(cook.member)
    members.update_member(cook.member, allergies=["peanuts"])

    approval.email_plan(plan, cook)
    run_jobs()

    assert "Satay bowl contains peanuts" in mailoutbox[0].body


def test_the_calendar_warns_of_a_day_that_has_become_unsafe(cook, satay):
    approval.approve_plan(days.start_day(cook.member), cook)
    members.update_member(cook.member, allergies=["peanuts"])

    [event] = events_of(cook)

    assert "Satay bowl contains peanuts" in event.description


def test_the_cooks_page_warns_of_what_a_correction_has_revealed(cook):
    plan = approved(cook, {0: dish(cook, "Toast", "2 slices bread", "20 g jam")})
    members.update_member(cook.member, allergies=["peanuts"])
    site, path = signed_in(cook), f"/weeks/{plan.pk}/recipes/0/dinner/"
    assert "contains peanuts" not in site.get(path).text

    foods.correct_food(cook.household, "jam", "peanut-butter")

    assert "contains peanuts" in site.get(path).text


def test_deleting_someones_own_dish_leaves_a_week_that_can_be_approved(cook, satay):
    vegan = MemberFactory(household=cook.household, diet_type="vegan", own_dish=True)
    for name in ("Beans", "More beans"):
        dish(cook, name, "200 g black beans", "1 tomato", effort=2)
    plan = proposed(cook, {0: satay})
    [own] = [p.meal_id for p in week_of(plan).slot((0, "dinner")).plates if p.member_id == vegan.pk]

    meals.delete_meals(cook.household, [own])
    weeks.mend_week(plan)
    approval.approve_plan(plan, cook)

    assert own not in week_of(plan).dishes

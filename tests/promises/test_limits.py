"""The limits, at their very edge. Those of members, imports and model calls are tested with each."""

import pytest
from django.urls import reverse

from planner.core import limits
from planner.models import Meal
from tests.conftest import Api, signed_in

SOUP = {"name": "Soup", "meal_type": "lunch", "effort": 2}


def test_the_limits_of_an_upload_and_of_model_calls_are_those_promised(settings):
    """Their own tests lower them, to stay quick."""
    assert (limits.UPLOAD_BYTES, limits.UNPACKED_BYTES, limits.UPLOAD_RECIPES) == (200 * 2**20, 2**30, 10_000)
    assert settings.LLM_DAILY_CALLS == 300


def test_every_conversation_takes_2000_characters_and_no_more(home, db):
    site, longest = signed_in(home.account), "no fish " * 249 + "thanks!!"
    for path, fields in [
        (f"/plans/{home.week.pk}/talk/", {}),
        (f"/plans/{home.workout.pk}/talk/", {}),
        (f"/plans/{home.diet.pk}/talk/", {}),
        (f"/days/{home.day.pk}/change/", {"meal_time": "dinner"}),
        (reverse("onboarding"), {}),
    ]:
        refused = site.post(path, fields | {"message": longest + "!"})
        assert refused.status_code == 413 and "2,000" in refused.text and longest in refused.text, path
        assert site.post(path, fields | {"message": longest}).status_code == 302, path


@pytest.mark.parametrize("lines", [["1 egg"] * 200, ["1 egg, " + "x" * 993]], ids=["lines", "characters"])
def test_a_recipe_right_at_its_limit_is_taken(bare_account, lines):
    assert Api(bare_account).post("/meals", **SOUP, ingredients=lines).status_code == 201


def test_a_library_holds_ten_thousand_meals(bare_account):
    api, household = Api(bare_account), bare_account.household
    Meal.objects.bulk_create(Meal(household=household, **SOUP) for _ in range(9_999))
    assert api.post("/meals", **SOUP).status_code == 201
    refused = api.post("/meals", **SOUP)
    assert refused.status_code == 413 and "10,000" in refused.json()["message"]
    form = signed_in(bare_account).post("/admin/planner/meal/add/", SOUP | {"servings": 1})
    assert "10,000" in form.text and household.meals.count() == 10_000

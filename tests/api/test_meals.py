import pytest

from planner.actions.households import set_standing
from planner.core.week.rules import Standing
from planner.queries.weeks import problems_of, week_of
from tests.conftest import Api
from tests.factories import MealFactory

SOUP = {"name": "Lentil soup", "meal_type": "lunch", "effort": 2}


@pytest.fixture
def cook(bare_account):
    return Api(bare_account)


def test_analysis_answers_one_line_for_each_text(cook):
    texts = ["Base:", "200 g butter", "", "2 blorps"]
    answer = cook.post("/nutrition/analyze", ingredients=texts, servings=2).json()
    assert [line["status"] for line in answer["lines"]] == ["heading", "matched", "heading", "unmatched"]
    assert answer["lines"][1]["allergens"] == ["milk"]
    assert answer["per_serving"]["kcal"] == pytest.approx(717)
    assert answer["complete"] is False


@pytest.mark.parametrize("ingredients", [["salt"] * 201, ["a" * 1001]])
def test_a_list_past_the_limits_is_refused(cook, ingredients):
    assert cook.post("/nutrition/analyze", ingredients=ingredients).status_code == 413
    assert cook.post("/meals", **SOUP, ingredients=ingredients).status_code == 413


def test_a_meal_may_be_just_a_name_type_and_effort(cook):
    meal = cook.post("/meals", **SOUP).json()
    assert (meal["per_serving"], meal["vegan"], meal["ingredients"]) == (None, None, [])
    assert cook.get("/meals", meal_type="lunch").json() == {"items": [meal], "count": 1}
    assert cook.get("/meals", meal_type="dinner").json()["count"] == 0


def test_put_changes_only_what_it_is_given_and_derives_again(cook):
    meal = cook.post("/meals", **SOUP, ingredients=["200 g red lentils"], last_planned="2026-01-05").json()
    assert (meal["vegan"], meal["has_red_meat"]) == (True, False)
    changed = cook.put(f"/meals/{meal['id']}", ingredients=["200 g minced beef"]).json()
    assert (changed["vegan"], changed["has_red_meat"]) == (False, True)
    assert (changed["name"], changed["last_planned"]) == ("Lentil soup", "2026-01-05")
    assert cook.put(f"/meals/{meal['id']}", has_red_meat=False).json()["has_red_meat"] is False


def test_contents_can_be_ticked_but_not_contradict_each_other(cook):
    meal = cook.post("/meals", **SOUP, contents={"contains": ["dairy"], "diet": "vegetarian"}).json()
    assert (meal["allergens"], meal["vegetarian"], meal["needs_attention"]) == (["milk"], True, False)
    refused = cook.put(f"/meals/{meal['id']}", contents={"contains": ["fish"], "diet": "vegan"})
    assert "contains fish is not vegan" in refused.json()["message"]


@pytest.mark.parametrize(
    "bad", [{"name": "  "}, {"effort": 11}, {"meal_type": "tea"}, {"servings": 0}, {"url": "javascript:go()"}]
)
def test_a_bad_field_is_named(cook, bad):
    response = cook.post("/meals", **SOUP | bad)
    assert response.status_code in (400, 422)
    assert next(iter(bad)) in response.json()["message"]


def test_another_households_meal_does_not_exist(cook, stranger):
    path = f"/meals/{MealFactory(household=stranger.household).pk}"
    assert [r.status_code for r in (cook.get(path), cook.put(path, effort=1), cook.delete(path))] == [404] * 3
    assert cook.get("/meals").json()["count"] == 0


def test_a_proposal_follows_an_edit_of_its_own_meals_only(api, week, household):
    held = week_of(week).slots[0].meal_id
    other = household.meals.exclude(pk__in=week_of(week).dishes).first()
    api.put(f"/meals/{other.pk}", name="Elsewhere")
    week.refresh_from_db()
    assert week.revision == 1
    api.put(f"/meals/{held}", name="Renamed")
    week.refresh_from_db()
    assert week_of(week).dishes[held].name == "Renamed"


def test_deleting_a_meal_drops_its_standing_rule_and_stops_its_proposal(api, week, household):
    held = week_of(week).slots[0].meal_id
    set_standing(household, Standing(day_index=0, meal_type="breakfast", meal_id=held))
    assert api.delete(f"/meals/{held}").status_code == 204
    household.refresh_from_db()
    week.refresh_from_db()
    assert [entry.meal_id for entry in household.rules.standing] == [None]
    assert "deleted" in [problem.code for problem in problems_of(week, week_of(week))]


def test_a_meal_keeps_what_is_said_about_it(cook):
    about = {"description": "Warming.", "notes": ["Add chilli."], "cuisine": "Thai", "source": "Gran"}
    meal = cook.post("/meals", **SOUP, **about, rating=4, tags=[" quick, Soup", "soup"]).json()
    assert meal.items() >= (about | {"rating": 4, "tags": ["quick", "Soup"]}).items()
    refused = cook.post("/meals", **SOUP, tags=["x" * 101])
    assert refused.json()["message"] == "A meal can have 50 tags of up to 100 characters."

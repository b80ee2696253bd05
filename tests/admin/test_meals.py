from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from planner.actions.library.meals import update_meal
from planner.core.foods.avoid import read_avoid
from planner.core.safety import Restrictions
from planner.models import Meal
from tests.conftest import signed_in
from tests.factories import MealFactory

LIST = "/admin/planner/meal/"
STEW = {"name": "Bean stew", "meal_type": "dinner", "effort": "4"}


@pytest.fixture
def site(bare_account):
    return signed_in(bare_account)


@pytest.fixture
def household(bare_account):
    return bare_account.household


def listed(site, **query):
    return [meal.name for meal in site.get(LIST, query).context["cl"].result_list]


def act(site, action, meals, query=None, **more):
    data = {"action": action, "_selected_action": [meal.pk for meal in meals]} | (more or {"index": 0})
    return site.post(f"{LIST}?{urlencode(query or {})}", data)


def test_a_visitor_is_sent_to_sign_in(client, bare_account):
    assert client.get(LIST, follow=True).redirect_chain[-1][0].startswith("/accounts/login/")


def test_a_pasted_recipe_is_split_into_lines_and_analysed(site, household):
    pasted = {
        "ingredients": "150 g butter\r\n\r\n 2 eggs \r\n",
        "steps": "1. Melt.\n2) Stir.",
        "servings": "1,5",
    }
    assert site.post(f"{LIST}add/", STEW | pasted).status_code == 302
    meal = household.meals.get()
    assert (meal.ingredients, meal.steps) == (["150 g butter", "2 eggs"], ["Melt.", "Stir."])
    assert (meal.servings, meal.kind, meal.composition.allergens) == (1.5, "stew", ("eggs", "milk"))
    form = site.get(f"{LIST}{meal.pk}/change/").text
    assert "150 g butter\n2 eggs" in form
    assert f"{meal.composition.per_serving.kcal:.0f}" in form


def test_a_pasted_recipe_is_read_as_an_import_reads_it(site, household):
    pasted = {"ingredients": "Serves 6\n• 2 eggs", "steps": "Fry.\nFor the sauce\n3 tbsp tahini\nWhisk."}
    site.post(f"{LIST}add/", STEW | pasted)
    meal = household.meals.get()
    assert (meal.servings, meal.ingredients) == (6, ["2 eggs", "For the sauce:", "3 tbsp tahini"])
    assert meal.composition.allergens == ("eggs", "sesame")


def test_a_meal_without_a_recipe_is_withheld_until_its_contents_are_ticked(site, household):
    sesame, kiwi = (Restrictions((read_avoid(word),)) for word in ("sesame", "kiwi"))
    site.post(f"{LIST}add/", STEW)
    meal = household.meals.get()
    assert not sesame.allows(meal.composition)
    ticks = {"contains": ["milk"], "other_foods": "kiwi"}
    assert site.post(f"{LIST}{meal.pk}/change/", STEW | ticks).status_code == 422
    site.post(f"{LIST}{meal.pk}/change/", STEW | ticks | {"suits": "vegetarian"})
    meal.refresh_from_db()
    assert (sesame.allows(meal.composition), kiwi.allows(meal.composition)) == (True, False)


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ({"effort": "11"}, "less than or equal to 10"),
        ({"servings": "a few"}, "Enter a number"),
        ({"servings": "0"}, "greater than or equal to 0.25"),
        ({"ingredients": "salt\n" * 201}, "at most 200 ingredient lines"),
        ({"contains": ["fish"], "suits": "vegan"}, "contains fish is not vegan"),
    ],
)
def test_a_bad_form_names_the_cause_and_keeps_what_was_typed(site, household, bad, said):
    response = site.post(f"{LIST}add/", STEW | {"steps": "Simmer for ages."} | bad)
    assert response.status_code == 422
    assert said in response.text and "Simmer for ages." in response.text
    assert not household.meals.exists()


def test_the_second_of_two_stale_forms_is_told_and_keeps_what_they_typed(site, household):
    meal = MealFactory(household=household, name="Bean stew")
    url, typed = f"{LIST}{meal.pk}/change/", STEW | {"seen": meal.version, "steps": "My way."}
    typed |= {"servings": "1", "kind": meal.kind}
    site.post(url, typed | {"steps": "Their way."})
    refused = site.post(url, typed)
    assert "differs from theirs in steps" in refused.text and "My way." in refused.text
    assert household.meals.get().steps == ["Their way."]
    site.post(url, typed | {"seen": refused.context["form"]["seen"].value()})
    assert household.meals.get().steps == ["My way."]


def test_saving_as_new_leaves_the_original(site, household):
    meal = MealFactory(household=household, name="Plain stew")
    url, typed = f"{LIST}{meal.pk}/change/", STEW | {"seen": meal.version, "_saveasnew": ""}
    assert 'name="_save"' not in site.post(url, typed | {"effort": "99"}).text
    site.post(url, typed)
    assert listed(site) == ["Bean stew", "Plain stew"]


def test_search_ignores_case_and_accents_and_filters_narrow_it(site, household):
    MealFactory(household=household, name="Jalapeño poppers", meal_type="snack", effort=2)
    MealFactory(household=household, name="Puré de patatas", ingredients=["100 g bacon"])
    assert listed(site, q="jalapeno") == listed(site, effort_band="easy") == ["Jalapeño poppers"]
    assert listed(site, q="PURE") == listed(site, q="bacon") == ["Puré de patatas"]
    assert listed(site, q="PURE", meal_type__exact="snack") == listed(site, origin="starter") == []


def test_nothing_of_another_household_is_shown_or_changed(site, household, stranger):
    own = MealFactory(household=household, needs_review=True)
    signed_in(stranger).post(f"{LIST}add/", STEW | {"name": "Secret stew"})
    secret = stranger.household.meals.get()
    pages = ["/admin/", "/admin/planner/", LIST, f"{LIST}?q=secret", f"{LIST}?id__exact={secret.pk}"]
    pages += [f"{LIST}{secret.pk}/{view}/" for view in ("change", "history", "delete")]
    assert [page for page in pages if "Secret stew" in site.get(page, follow=True).text] == []
    for page in (
        "/admin/autocomplete/?app_label=planner&model_name=plannedmeal&field_name=meal",
        "/admin/r/1/1/",
    ):
        assert site.get(page).status_code == 404

    site.post(f"{LIST}{secret.pk}/change/", STEW)
    site.post(f"{LIST}{secret.pk}/delete/", {"post": "yes"})
    site.post(f"{LIST}?needs_review__exact=1", rows(secret, effort=9))
    act(site, "never_again", [own, secret])
    act(site, "delete_selected", [own, secret], post="yes")
    assert list(Meal.objects.values_list("name", "version")) == [("Secret stew", 1)]


def test_history_and_recent_changes_show_the_households_edits(site, household):
    meal = MealFactory(household=household)
    shown = {"servings": "1", "kind": meal.kind, "active_minutes": 20, "total_minutes": 30}
    site.post(f"{LIST}{meal.pk}/change/", STEW | shown)
    assert "Changed Name." in site.get(f"{LIST}{meal.pk}/history/").text
    assert "Bean stew" in site.get("/admin/").text


@pytest.mark.parametrize(
    ("action", "field", "value"),
    [
        ("favourite", "favourite", True),
        ("never_again", "never_again", True),
        ("make_side", "meal_type", "side"),
        ("confirm_guesses", "needs_review", False),
    ],
)
def test_a_bulk_action_changes_just_the_chosen_meals(site, household, action, field, value):
    chosen, _other = MealFactory.create_batch(2, household=household, needs_review=True)
    act(site, action, [chosen])
    assert list(household.meals.filter(**{field: value})) == [chosen]


def test_deleting_asks_first_and_can_take_a_whole_filtered_list(site, household):
    first, _second = MealFactory.create_batch(2, household=household, meal_type="side")
    kept, sides = MealFactory(household=household), {"meal_type__exact": "side"}
    assert "Delete this meal?" in site.get(f"{LIST}{kept.pk}/delete/").text
    assert (
        "Delete these 2 meals?" in act(site, "delete_selected", [first], sides, index=0, select_across=1).text
    )
    act(site, "delete_selected", [first], sides, post="yes", select_across=1)
    assert list(household.meals.all()) == [kept]


def rows(meal, **typed):
    shown = {"meal_type": meal.meal_type, "effort": meal.effort}
    fields = {f"form-0-{name}": value for name, value in (shown | typed | {"id": meal.pk}).items()}
    fields |= {f"initial-form-0-{name}": value for name, value in shown.items()}
    return fields | {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "_save": ""}


def test_guesses_are_corrected_in_the_list_without_undoing_a_later_edit(site, household):
    meal = MealFactory(household=household, needs_review=True)
    assert "form-0-effort" not in site.get(LIST).text
    assert "initial-form-0-effort" in site.get(LIST, {"needs_review__exact": 1}).text
    assert "Nothing was saved" in site.post(f"{LIST}?needs_review__exact=1", rows(meal, effort=12)).text
    typed = rows(meal, effort=2)
    update_meal(meal, meal_type="lunch")
    site.post(f"{LIST}?needs_review__exact=1", typed)
    assert list(household.meals.values_list("meal_type", "effort", "needs_review")) == [("lunch", 2, False)]


@pytest.mark.parametrize("page", [LIST, "/meals/", "/meals/attention/", "/foods/brands/"])
def test_a_long_list_takes_no_more_queries_than_a_short_one(site, household, page):
    counts = []
    for more in (1, 8):
        MealFactory.create_batch(more, household=household, ingredients=["2 blorps"])
        with CaptureQueriesContext(connection) as queries:
            assert site.get(page).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_meal_that_is_deleted_during_an_edit_keeps_what_was_typed(site, household):
    meal = MealFactory(household=household)
    path, typed = f"{LIST}{meal.pk}/change/", STEW | {"seen": meal.version}
    meal.delete()
    told = site.post(path, typed)
    assert told.status_code == 422 and "Someone deleted" in told.text and "Bean stew" in told.text
    assert not household.meals.exists()
    site.post(path, typed | {"seen": told.context["form"]["seen"].value()})
    assert household.meals.get().name == "Bean stew"


def test_what_is_said_about_a_meal_is_saved_and_shown(site, household):
    about = {"description": "Warming.", "notes": "Add <b>chilli", "tags": "quick, cheap", "source": "Gran"}
    site.post(f"{LIST}add/", STEW | about | {"rating": "4"})
    meal = household.meals.get()
    assert 'value="quick, cheap"' in site.get(f"{LIST}{meal.pk}/change/").text
    page = site.get(meal.get_absolute_url()).text
    assert all(text in page for text in ("Warming.", "Add &lt;b&gt;chilli", "cheap", "Gran", "4 stars"))


def test_a_whole_recipe_may_be_pasted_and_a_double_tap_saves_it_once(site, household):
    text = "# Bean stew\nPrep: 10 min\nServes 6\nTags: cheap\n- **400 g** beans\n## Method\n1. Simmer."
    assert [site.post(f"{LIST}add/", STEW | {"ingredients": text}).status_code for _ in range(2)] == [
        302,
        302,
    ]
    meal = household.meals.get()
    assert (meal.ingredients, meal.steps, meal.servings) == (["400 g beans"], ["Simmer."], 6)
    assert (meal.active_minutes, meal.tags) == (10, ["cheap"])

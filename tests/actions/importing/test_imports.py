from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from planner.actions.importing import fetching, imports, save_recipes
from planner.actions.importing.fetching import fetch
from planner.actions.library.meals import update_meal
from planner.core import limits
from planner.core.errors import Refused, TooLarge, TooMany
from planner.models import Import, UploadPart
from planner.queries.imports import report_of
from tests.core.formats.samples import SOUP
from tests.factories import MealFactory
from tests.importing import imported, start, statuses
from tests.recipe_site import only_loopback, recipe_site

SOUPS = [SOUP | {"name": f"Soup {number}"} for number in range(5)]


def test_a_recipe_becomes_a_meal_with_its_guesses_marked(bare_account):
    report = imported(
        bare_account, SOUP | {"recipeIngredient": ["200 g peanuts", "1 zorblax"], "url": "http://x"}
    )
    meal = bare_account.household.meals.get()
    assert (meal.meal_type, meal.needs_review, meal.composition.allergens) == ("lunch", True, ("peanuts",))
    assert [(each.meal_id, each.doubts) for each in report.outcomes] == [(meal.pk, ("1 zorblax",))]
    assert not UploadPart.objects.exists()


def test_what_a_list_states_needs_no_review(bare_account):
    imported(bare_account, "Name,Type,Effort,Red meat,Last planned\nChocolate cake,snack,7,yes,2027-03-08")
    meal = bare_account.household.meals.get()
    assert (meal.meal_type, meal.effort, meal.has_red_meat, meal.needs_review) == ("snack", 7, True, False)
    assert str(meal.last_planned) == "2027-03-08"


def test_missing_servings_are_guessed_and_said_to_be(bare_account):
    report = imported(bare_account, {"name": "Spaghetti", "ingredients": ["500 g spaghetti"]})
    assert report.outcomes[0].doubts == ("It gives no servings, so 3 are a guess.",)
    assert bare_account.household.meals.get().composition.per_serving.kcal == pytest.approx(600, rel=0.1)


def test_importing_twice_adds_nothing_even_after_an_edit(bare_account, stranger):
    imported(stranger, SOUP)
    assert statuses(imported(bare_account, [SOUP, SOUP])) == ["imported", "already_there"]
    update_meal(bare_account.household.meals.get(), name="Our soup", ingredients=["1 leek"])
    assert statuses(imported(bare_account, SOUP)) == ["already_there"]
    assert bare_account.household.meals.count() == 1


def test_two_different_recipes_of_one_name_are_both_kept(bare_account):
    other = SOUP | {"recipeIngredient": ["200 g green lentils"]}
    assert statuses(imported(bare_account, [SOUP, other])) == ["imported", "imported"]


def test_a_meal_that_was_typed_in_is_recognised(bare_account):
    MealFactory(household=bare_account.household, name="Toast", meal_type="breakfast")
    assert statuses(imported(bare_account, "Name,Type\ntoast,Breakfast\nToast,snack")) == [
        "already_there",
        "imported",
    ]


def test_one_bad_recipe_never_stops_the_rest(bare_account):
    report = imported(bare_account, [SOUPS[0], SOUP | {"recipeIngredient": ["1 egg"] * 201}, SOUPS[1]])
    assert statuses(report) == ["imported", "skipped", "imported"]
    assert "200 ingredient lines" in report.outcomes[1].reason


def test_a_full_library_takes_what_fits_and_names_the_rest(bare_account, monkeypatch):
    monkeypatch.setattr(limits, "MEALS", 2)
    report = imported(bare_account, SOUPS[:3])
    assert statuses(report) == ["imported", "imported", "skipped"]
    assert report.outcomes[2].reason == "A library can hold 2 meals."


def test_a_file_past_a_limit_changes_nothing(bare_account, monkeypatch):
    monkeypatch.setattr(imports, "BATCH", 1)
    monkeypatch.setattr(limits, "UPLOAD_RECIPES", 4)
    assert imported(bare_account, SOUPS).refusal.status == 413
    assert not bare_account.household.meals.exists()
    assert not UploadPart.objects.exists()
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 10)
    with pytest.raises(TooLarge):
        start(bare_account, SOUP)


def test_a_household_cannot_queue_imports_without_end(bare_account):
    for _ in range(imports.MOST_AT_ONCE):
        start(bare_account, SOUP)
    with pytest.raises(TooMany):
        start(bare_account, SOUP)


@pytest.fixture
def failed(bare_account, run_jobs, monkeypatch):
    """An import whose worker died in the second batch on every try."""
    monkeypatch.setattr(imports, "BATCH", 2)
    admit = save_recipes.RecipeSaver.save

    def dying(self, entries):
        outcomes = admit(self, entries)
        if outcomes[0].name == "Soup 2":
            raise MemoryError
        return outcomes

    upload = start(bare_account, SOUPS)
    with monkeypatch.context() as patch:
        patch.setattr(save_recipes.RecipeSaver, "save", dying)
        run_jobs()
    return Import.objects.get(pk=upload.pk)


def test_a_rerun_adds_nothing_twice_and_reports_it_all(failed, run_jobs):
    assert (report_of(failed).state, failed.household.meals.count()) == ("failed", 2)
    assert b"Soup" not in bytes(failed.parts.get().content)
    imports.retry_import(failed)
    run_jobs()
    assert statuses(report_of(failed)) == ["imported"] * 5
    assert failed.household.meals.count() == 5


def test_a_failed_upload_is_kept_for_a_day(failed):
    imports.forget_uploads()
    assert failed.parts.exists()
    Import.objects.update(created_at=timezone.now() - timedelta(hours=25))
    imports.forget_uploads()
    with pytest.raises(Refused, match="no longer kept"):
        imports.retry_import(failed)


def test_two_imports_of_one_file_at_once_add_it_once(bare_account, monkeypatch):
    consider = save_recipes.RecipeSaver.consider

    def overtaken(self, batch):
        entries = consider(self, batch)
        monkeypatch.setattr(save_recipes.RecipeSaver, "consider", consider)
        imported(bare_account, SOUP)
        return entries

    monkeypatch.setattr(save_recipes.RecipeSaver, "consider", overtaken)
    assert statuses(imported(bare_account, SOUP)) == ["already_there"]


def test_a_link_is_fetched_by_the_worker_and_kept_with_the_meal(bare_account, run_jobs, monkeypatch):
    monkeypatch.setattr(fetching, "fetch", partial(fetch, allowed=only_loopback))
    with recipe_site() as server:
        imports.import_link(bare_account, f"{server.url}/moved")
        run_jobs()
    assert list(bare_account.household.meals.values_list("name", "url")) == [
        ("Lentil soup", f"{server.url}/soup")
    ]


def test_a_cooks_notes_are_kept_and_count_for_allergies(bare_account):
    imported(bare_account, SOUP | {"notes": [{"title": "", "text": "Good with peanuts."}]})
    meal = bare_account.household.meals.get()
    assert (meal.steps, meal.notes) == (SOUP["recipeInstructions"], ["Good with peanuts."])
    assert meal.composition.allergens == ("peanuts",)

"""The starter recipes in a household's language, wherever a dish shows."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from planner.actions import members
from planner.actions.day import days
from planner.actions.households import update_household
from planner.actions.library import foods, starters
from planner.actions.library.meals import update_meal
from planner.core.translations import locales, recipes
from planner.queries.calendars import events_of
from planner.queries.days import day_of, in_units
from planner.queries.meals import dishes_of
from planner.queries.week_outline import week_outline
from planner.queries.weeks import problems_of, recipes_in, week_of
from tests.conftest import Api, signed_in
from tests.factories import ADULT, AccountFactory
from tests.weeks import approved, dish, proposed

KEYS = ["beef-lasagne", "spaghetti-bolognese"]
BEEF = "700 g de carne picada de ternera extra magra"


def with_starters(account, language="es"):
    update_household(account.household, language=language)
    starters.take_starters(account.household, KEYS)
    return account


@pytest.fixture
def account(bare_account):
    return with_starters(bare_account)


@pytest.fixture
def lasagne(household):
    return household.meals.get(starter_key="beef-lasagne")


def recipe_rows(household):
    fields = ("ingredients", "steps", "stored_lines", "stored_composition", "starter_digest")
    return list(household.meals.order_by("id").values_list(*fields))


def test_the_library_its_search_the_admin_and_the_api_are_in_spanish(site, api, lasagne):
    assert "Lasaña de carne" in site.get("/meals/", {"q": "lasana"}).text
    assert "Boloñesa" in site.get("/meals/", {"q": "ternera"}).text
    for path in (lasagne.get_absolute_url(), f"/admin/planner/meal/{lasagne.pk}/change/"):
        page = site.get(path).text
        assert BEEF in page and "Precalienta el horno a 180 °C" in page and "beef mince," not in page
    shown = api.get(f"/meals/{lasagne.pk}").json()
    assert (shown["name"], shown["ingredients"][0]["text"]) == ("Lasaña de carne", BEEF)
    assert "Lentejas con chorizo" in site.get("/meals/starters/more/").text


def test_switching_changes_no_stored_recipe_and_no_other_household(api, household, lasagne):
    other = with_starters(AccountFactory()).household
    before = recipe_rows(household)

    assert api.put("/household", language="en", region="US", units="imperial").json()["language"] == "en"

    shown = api.get(f"/meals/{lasagne.pk}").json()
    assert shown["name"] == "Lasagna"
    assert shown["ingredients"][0]["text"] == "1 1/2 lb (700 g) extra-lean ground beef"
    assert recipe_rows(household) == before
    assert other.meals.get(starter_key="beef-lasagne").name == "Lasaña de carne"
    assert api.put("/household", language="fr").status_code == 422


def test_weeks_follow_the_language_and_stay_as_they_were(account, household, lasagne):
    settled = approved(account, {0: lasagne})
    waiting = proposed(account, {0: lasagne}, settled.starts_on.replace(day=22))

    def read():
        settled.refresh_from_db()
        settled.household.refresh_from_db()
        week = week_of(settled)
        assert problems_of(settled, week) == []
        return week.dishes[lasagne.pk].name, recipes_in(settled, week)[lasagne.pk].lines[0].text

    assert read() == ("Lasaña de carne", BEEF)
    update_household(household, language="en")
    assert read() == ("Lasagne", "700 g (1 1/2 lb) extra-lean beef mince")
    waiting = household.plans.get(pk=waiting.pk)
    assert (waiting.revision, week_of(waiting).dishes[lasagne.pk].name) == (1, "Lasagne")


def test_today_mail_and_the_calendar_name_the_dish_in_spanish(account, site, household, lasagne):
    today = household.today()
    session = approved(account, {today.weekday(): lasagne}, today)

    for shown in (site.get("/").text, repr(week_outline(session)), repr(events_of(account))):
        assert "Lasaña de carne" in shown and "Lasagne" not in shown


def test_a_spanish_week_is_changed_by_the_name_that_the_household_sees(account, api, lasagne):
    session = proposed(account, {0: lasagne})

    week = api.post(f"/mealplans/{session.pk}/critique", critique="pon boloñesa el martes para cenar")

    assert "Boloñesa" in json.dumps(week.json()["plan"], ensure_ascii=False)


def test_saving_what_was_shown_is_no_edit(api, household, lasagne):
    before, shown = recipe_rows(household), api.get(f"/meals/{lasagne.pk}").json()

    lines = [line["text"] for line in shown["ingredients"]]
    sent = {"name": shown["name"], "ingredients": lines, "steps": shown["steps"], "favourite": True}
    assert api.put(f"/meals/{lasagne.pk}", **sent).json()["name"] == "Lasaña de carne"

    assert recipe_rows(household) == before
    update_household(household, language="en")
    assert api.get(f"/meals/{lasagne.pk}").json()["name"] == "Lasagne"


def test_an_edit_is_made_to_the_text_that_was_shown_and_outlives_a_switch(api, household, lasagne):
    api.put(f"/meals/{lasagne.pk}", name="Lasaña de la abuela", steps=["Hornéalo todo 45 minutos."])

    update_household(household, language="en")
    starters.refresh_library(household)

    shown = api.get(f"/meals/{lasagne.pk}").json()
    assert (shown["name"], shown["steps"]) == ("Lasaña de la abuela", ["Hornéalo todo 45 minutos."])
    assert shown["ingredients"][0]["text"] == BEEF
    assert shown["allergens"] == list(lasagne.composition.allergens)


def test_a_renamed_starter_keeps_its_translated_recipe(api, household, lasagne):
    update_meal(lasagne, name="La de los domingos")
    update_household(household, language="en", region="US")

    shown = api.get(f"/meals/{lasagne.pk}").json()
    assert (shown["name"], shown["steps"][2][:7]) == ("La de los domingos", "Preheat")


def test_an_upgrade_renews_a_translated_starter(household, lasagne):
    lasagne.steps = ["Bake it."]
    lasagne.starter_digest = starters._digest(lasagne, ["side-of-green-salad"])
    lasagne.save()

    starters.refresh_library(household)

    lasagne.refresh_from_db()
    assert (lasagne.name, len(lasagne.steps)) == ("Lasaña de carne", 4)


def test_a_correction_made_on_a_spanish_line_holds(api, household, lasagne):
    name = api.get(f"/meals/{lasagne.pk}").json()["ingredients"][0]["name"]

    foods.correct_food(household, name, "turkey-mince")

    line = api.get(f"/meals/{lasagne.pk}").json()["ingredients"][0]
    assert (line["text"], line["food_key"]) == (BEEF, "turkey-mince")


@pytest.mark.parametrize(
    ("language", "file"), [("es", "meals.json"), ("es", "meals.csv"), ("en", "meals.json")]
)
def test_an_export_is_in_spanish_and_comes_back_as_the_same_starters(site, language, file, run_jobs):
    content = site.get(f"/meals/export/{file}").getvalue()
    other = with_starters(AccountFactory(), language)
    before = recipe_rows(other.household)

    report = Api(other).client.post("/api/v1/meals/import", {"file": SimpleUploadedFile(file, content)})

    assert BEEF in content.decode()
    assert (report.json()["imported"], recipe_rows(other.household)) == ([], before)


def test_own_recipes_are_never_translated(account, household):
    own = dish(account, "Lasagne", "500 g beef mince")

    assert dishes_of(household)[own.pk].name == "Lasagne"
    assert "500 g beef mince" in signed_in(account).get(own.get_absolute_url()).text


def test_a_british_household_reads_no_translation(bare_account):
    recipes.translated.cache_clear()
    locales.table.cache_clear()
    account = with_starters(bare_account, "en")
    meal, site = account.household.meals.get(starter_key="beef-lasagne"), signed_in(account)

    for path in ("/meals/", meal.get_absolute_url(), approved(account, {0: meal}).get_absolute_url()):
        assert "Lasagne" in site.get(path).text

    assert locales.table.cache_info().currsize == 0


def test_a_day_from_the_library_is_in_the_households_language_and_units(account, household, run_jobs):
    update_household(household, units="imperial")
    members.update_member(account.member, **ADULT)
    session = days.start_day(account.member)
    run_jobs()
    session.refresh_from_db()

    meal = next(meal for meal in day_of(session).meals.values() if meal.draft.title == "Boloñesa")
    beef = in_units(meal, household).lines[0].text
    assert " oz " in beef and "carne picada de ternera" in beef
    assert beef in signed_in(account).get(session.get_absolute_url()).text


def test_an_own_recipe_with_a_starters_spanish_title_can_take_its_place(site, household, lasagne, run_jobs):
    theirs = with_starters(AccountFactory()).household
    url = site.post("/meals/import/", {"text": "LASAÑA DE CARNE\n500 g de carne picada\n1 cebolla"}).url
    run_jobs()
    assert f'<a href="{lasagne.get_absolute_url()}">Lasaña de carne</a>' in site.get(url).text
    assert not household.meals.filter(never_again=True).exists()

    report = site.post(f"{url}prefer-own/", follow=True).text

    assert "prefer-own" not in report
    assert list(household.meals.filter(never_again=True)) == [lasagne]
    assert household.meals.get(starter_key="").name == "LASAÑA DE CARNE"
    assert not theirs.meals.filter(never_again=True).exists()


def test_an_american_pantry_and_its_safe_brands_have_american_names(site, household):
    update_household(household, language="en", region="US")
    site.post("/pantry/change/", {"do": "use_up courgette"})
    foods.confirm_safe_product(household, "pitta", "soy")
    found = site.get("/pantry/?q=eggplant").text
    assert ">Eggplant<" in found and ">Zucchini<" in found and "Courgette" not in found
    assert "Pita bread" in site.get("/foods/brands/").text

"""The library's filters, the same browser in a week, and a recipe's page."""

from datetime import timedelta
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from planner.actions.library.photos import set_photo
from planner.actions.planning.approval import approve_plan
from planner.actions.week.weeks import propose_week
from planner.queries import browsing
from planner.queries.weeks import week_of
from planner.views import meals as meal_views
from tests.conftest import signed_in
from tests.factories import MealFactory, MemberFactory


@pytest.fixture
def home(bare_account):
    return bare_account.household


@pytest.fixture
def cook(bare_account):
    return signed_in(bare_account)


@pytest.fixture
def meals(home):
    def add(name, ingredients, minutes, **fields):
        times = {"active_minutes": 5, "total_minutes": minutes}
        return MealFactory(household=home, name=name, ingredients=ingredients, **times, **fields)

    today = home.today()
    return {
        "dal": add("Dal", ["80 g red lentils"], 25, cuisine="india", tags=["Fácil"], kid_friendly=True),
        "satay": add("Satay", ["30 g peanuts"], 40, cuisine="Thai", given_last_planned=today - timedelta(40)),
        "steak": add("Steak", ["300 g sirloin steak"], 20, given_last_planned=today - timedelta(3)),
        "toast": add("Toast", ["100 g mushrooms", "9 blorps"], 10, meal_type="breakfast", cuisine="Ours"),
    }


def names(cook, **query):
    return " ".join(dish.name for _meal, dish in cook.get("/meals/", query).context["cards"])


def test_each_filter_keeps_its_meals_and_they_combine(cook, home, meals, stranger):
    MealFactory(household=stranger.household, name="Theirs", cuisine="Secret", tags=["Fácil", "Hidden"])
    cheap = cook.get("/meals/").context["finder"].fields["cost"].choices[1][0]
    expected = {
        "type=breakfast": "Toast",
        "minutes=30": "Dal Steak Toast",
        f"cost={cheap}": "Dal Satay",
        "cuisine=Indian": "Dal",
        "cuisine=Southeast Asian": "Satay",
        "cuisine=ours": "Toast",
        "diet=vegan": "Dal Satay",
        "tag=facil": "Dal",
        "tag=gone": "",
        "kid_friendly=on": "Dal",
        "not_lately=on": "Dal Satay Toast",
        "diet=vegan&minutes=30&tag=Fácil&q=lentil": "Dal",
        "minutes=soon&cost=nan&diet=\0&p=99999999999": "Dal Satay Steak Toast",
    }
    assert {
        query: names(cook, **dict(p.split("=") for p in query.split("&"))) for query in expected
    } == expected
    page = cook.get("/meals/").text
    assert '<option value="Fácil">' in page and "Secret" not in page and "Hidden" not in page


def test_what_suits_everyone_minds_allergies_dislikes_and_unknown_lines(cook, home, meals):
    MemberFactory(household=home, dislikes=["beef"])
    assert names(cook, suits_everyone="on") == "Dal Satay Toast"
    MemberFactory(household=home, allergies=["peanuts"])
    assert names(cook, suits_everyone="on") == "Dal"


def test_judging_stops_early_but_every_page_can_be_reached(cook, home, monkeypatch):
    monkeypatch.setattr(browsing, "_JUDGED_AT_LEAST", 2)
    monkeypatch.setattr(meal_views, "PAGE_SIZE", 2)
    for name in "ABCDE":
        MealFactory(household=home, name=name, ingredients=["1 apple"])
    assert "More than 2 meals" in cook.get("/meals/?diet=vegan").text
    assert [names(cook, diet="vegan", p=page) for page in (1, 2, 3)] == ["A B", "C D", "E"]


def with_photo(meal):
    Image.new("RGB", (40, 30)).save(buffer := BytesIO(), "JPEG")
    set_photo(meal, BytesIO(buffer.getvalue()))
    return reverse("thumbnail", args=[meal.pk, meal.photo.digest])


def test_more_cards_and_photos_take_no_more_queries(cook, home):
    counts = []
    for more in (1, 5):
        for meal in MealFactory.create_batch(more, household=home, ingredients=["1 apple"], tags=["a"]):
            photo = with_photo(meal)
        with CaptureQueriesContext(connection) as queries:
            assert photo in cook.get("/meals/?suits_everyone=on&diet=vegan&tag=a").text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_slot_is_filtered_alike_and_no_filter_brings_back_an_unsafe_dish(cook, home, meals):
    MemberFactory(household=home, allergies=["peanuts"])
    session = propose_week(home, home.today())
    path = reverse("week-slot", args=[session.pk, home.today().weekday(), "dinner"])
    MealFactory(household=home, name="Beans", ingredients=["200 g black beans"], tags=["new"])
    MealFactory(household=home, name="Chops", ingredients=["200 g pork chops"], tags=["new"])
    MealFactory(household=home, name="Nuts", ingredients=["50 g peanuts"], tags=["new"])
    found = cook.get(path, {"diet": "vegan", "tag": "new"}, headers={"HX-Request": "true"})
    assert [name for name in ("Beans", "Chops", "Nuts") if f">{name}<" in found.text] == ["Beans"]


def test_in_a_large_library_a_slot_ranks_safe_dishes_of_its_course_and_search_finds_the_rest(
    cook, home, monkeypatch
):
    MemberFactory(household=home, allergies=["peanuts"])
    path = reverse("week-slot", args=[propose_week(home, home.today()).pk, home.today().weekday(), "lunch"])
    monkeypatch.setattr(browsing, "_JUDGED_AT_LEAST", 1)
    for name, meal_type in {"Apple": "dinner", "Peanuts": "lunch", "Rice": "lunch", "Tuna": "lunch"}.items():
        MealFactory(household=home, name=name, meal_type=meal_type, ingredients=[f"100 g {name}"])
    page = cook.get(path)
    assert {dish.name for dish, _breaches in page.context["shown"]} == {"Rice", "Tuna"}
    assert "to see the rest" in page.text and ">Apple<" in cook.get(path, {"q": "apple"}).text


@pytest.mark.parametrize("is_approved", [False, True])
def test_a_recipe_is_added_to_a_week_and_its_photo_shows_there(cook, home, meals, is_approved):
    today = home.today()
    session = propose_week(home, today)
    if is_approved:
        approve_plan(session, home.accounts.get())
    new = MealFactory(household=home, name="Beans", ingredients=["200 g black beans"])
    photo, button = with_photo(new), f"set {today.weekday()} dinner {new.pk}"
    action = reverse("week-event" if is_approved else "week-edit", args=[session.pk])
    page = cook.get(reverse("add-to-week", args=[new.pk])).text
    assert f'action="{action}"' in page and f'value="{button}"' in page

    assert photo in cook.post(action, {"do": button, "revision": session.revision}, follow=True).text

    session.refresh_from_db()
    assert week_of(session).slot((today.weekday(), "dinner")).meal_id == new.pk
    assert f'value="{button}"' not in cook.get(reverse("add-to-week", args=[new.pk])).text
    assert (photo in cook.get("/").text) == is_approved
    assert ("Planned for" in cook.get(new.get_absolute_url()).text) == is_approved


def test_adding_says_why_it_cannot_be_done(cook, home, meals):
    MemberFactory(household=home, allergies=["peanuts"])
    assert "Satay contains peanuts." in cook.get(reverse("add-to-week", args=[meals["satay"].pk])).text
    assert "There is no week" in cook.get(reverse("add-to-week", args=[meals["dal"].pk])).text


def test_the_scaler_changes_lines_and_steps_and_names_a_bad_number(cook, home):
    lines, steps = ["2 eggs", "3 carrots"], ["Beat 2 eggs."]
    path = MealFactory(household=home, servings=2, ingredients=lines, steps=steps).get_absolute_url()
    for headers in ({}, {"HX-Request": "true"}):
        page = cook.get(path, {"servings": "4"}, headers=headers).text
        assert "<li>6 carrots</li>" in page and "Beat 4 eggs." in page and "?servings=5" in page
    for bad in ("lots", "0", "nan", "1001"):
        page = cook.get(path, {"servings": bad})
        assert page.context["scaler"].errors and "<li>3 carrots</li>" in page.text


def test_stars_and_a_note_are_given_and_taken_back_and_the_page_says_when_it_was_eaten(cook, meals):
    meal = meals["steak"]
    path = reverse("meal-opinion", args=[meal.pk])
    cook.post(path, {"stars": "4"})
    assert cook.post(path, {"stars": "9"}).status_code >= 400
    page = cook.post(path, {"note": "Less <salt>"}, follow=True).text
    assert page.count('class="lit"') == 4 and "Less &lt;salt&gt;" in page and "Eaten once, on" in page
    cook.post(path, {"stars": "0"})
    meal.refresh_from_db()
    assert meal.rating is None


def test_the_dishes_of_the_households_region_come_first(cook, home):
    for name, regions in ("Albóndigas", ["ES"]), ("Meatloaf", ["GB", "US"]):
        MealFactory(household=home, name=name, starter_key=name, regions=regions)
    for region, order in ("US", "Meatloaf Albóndigas"), ("ES", "Albóndigas Meatloaf"):
        type(home).objects.filter(pk=home.pk).update(region=region)
        assert names(cook) == order


@pytest.mark.parametrize(("size", "on_card"), [((280, 280), (280, 280)), ((1600, 1200), (480, 344))])
def test_a_cards_photo_is_shrunk_and_never_enlarged(cook, home, size, on_card):
    Image.new("RGB", size).save(buffer := BytesIO(), "JPEG")
    set_photo(meal := MealFactory(household=home), BytesIO(buffer.getvalue()))
    served = cook.get(reverse("thumbnail", args=[meal.pk, meal.photo.digest]))
    assert Image.open(BytesIO(served.content)).size == on_card

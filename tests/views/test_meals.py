from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from planner.actions.library import photos
from planner.actions.members import update_member
from planner.models import MealPhoto
from planner.queries.meals import dishes_of
from planner.queries.weeks import week_of
from tests.conftest import signed_in
from tests.factories import MealFactory, MemberFactory


@pytest.fixture
def cook(bare_account):
    return signed_in(bare_account)


@pytest.fixture
def home(bare_account):
    return bare_account.household


def shown(cook, **query):
    return [dish.name for _meal, dish in cook.get("/meals/", query).context["cards"]]


def test_the_library_finds_names_before_ingredients_and_nobody_elses_meals(cook, home, stranger):
    MealFactory(household=home, name="Chilli", ingredients=["1 jalapeño"])
    MealFactory(household=home, name="Jalapeño poppers", meal_type="snack")
    theirs = MealFactory(household=stranger.household, name="Jalapeño bread", ingredients=["salt"])
    assert shown(cook, q="JALAPENO") == ["Jalapeño poppers", "Chilli"]
    assert shown(cook, q="jalapeno", type="dinner", p="99") == ["Chilli"]
    for view in ("", "lines/0/", "mark/", "photo/"):
        assert cook.post(f"/meals/{theirs.pk}/{view}").status_code == 404


def test_a_meals_page_says_who_it_is_withheld_from_and_which_line_to_fix(cook, home):
    MemberFactory(household=home, name="Ana", allergies=["dairy"])
    meal = MealFactory(household=home, ingredients=["50 g butter", "2 <b>blorps</b>"])
    page = cook.get(meal.get_absolute_url())
    assert "For Ana: it contains dairy." in page.text
    assert [entry.line_index for entry in page.context["withheld"]] == [None, 1]
    assert "the true figures are higher" in page.text and "<b>blorps" not in page.text
    assert f"/meals/{meal.pk}/lines/1/" in cook.get("/meals/attention/").text


@pytest.mark.parametrize(
    ("facts", "is_withheld"),
    [
        ({"diet_type": "vegetarian", "own_dish": True}, False),
        ({"age": 2}, False),
        ({"diet_type": "vegetarian"}, True),
        ({"diet_type": "vegetarian", "own_dish": True, "allergies": ["fish"]}, True),
    ],
)
def test_only_a_meal_that_is_never_shared_is_called_withheld(cook, home, facts, is_withheld):
    MemberFactory(household=home, name="Ana", **facts)
    meal = MealFactory(household=home, ingredients=["400 g swordfish"])

    page = cook.get(meal.get_absolute_url()).text

    assert "For Ana: it" in page
    assert ("Withheld" in page, "gets another dish" in page) == (is_withheld, not is_withheld)


def test_unknown_nutrition_is_not_shown_as_zero(cook, home):
    page = cook.get(MealFactory(household=home).get_absolute_url()).text
    assert "Unknown" in page and "kcal" not in page


def test_calories_stay_hidden_from_someone_who_hides_them(cook, home):
    meal = MealFactory(household=home, ingredients=["50 g butter"])
    assert "kcal" in cook.get(meal.get_absolute_url()).text
    update_member(home.members.get(), hide_numbers=True)
    pages = [cook.get(meal.get_absolute_url()), cook.get(f"/admin/planner/meal/{meal.pk}/change/")]
    pages.append(cook.post("/foods/analyse/", {"ingredients": "50 g butter"}))
    assert ["kcal" in page.text for page in pages] == [False] * 3


def test_never_again_ends_being_a_favourite(cook, home):
    meal = MealFactory(household=home, favourite=True, every_week=True)
    answer = cook.post(f"/meals/{meal.pk}/mark/", {"never_again": "on"}, headers={"HX-Request": "true"})
    assert answer.text.count('aria-pressed="true"') == 1
    dish = dishes_of(home)[meal.pk]
    assert (dish.hidden, dish.favourite, dish.every_week) == (True, False, False)


def test_the_starter_dishes_are_hidden_at_once_except_favourites(cook, home):
    MealFactory(household=home, name="Ours")
    MealFactory(household=home, name="Loved", starter_key="loved", favourite=True)
    MealFactory(household=home, name="Starter", starter_key="starter")
    cook.post("/meals/starters/", {"hide": "on"})
    assert shown(cook) == ["Loved", "Ours"]
    cook.post("/meals/starters/", {"hide": "off"})
    assert shown(cook) == ["Loved", "Ours", "Starter"]


def picture(size=(3000, 1500), image_format="JPEG", mode="RGB", **options):
    Image.new(mode, size).save(buffer := BytesIO(), image_format, **options)
    return SimpleUploadedFile("photo.jpg", buffer.getvalue())


def test_a_photo_is_turned_shrunk_stripped_and_served_only_to_its_household(cook, home, stranger, client):
    meal, exif = MealFactory(household=home), Image.Exif()
    exif.update({0x0112: 6, 0x010E: "At 12 Private Road"})
    cook.post(f"/meals/{meal.pk}/photo/", {"photo": picture(exif=exif, comment="At 12 Private Road")})
    url = reverse("photo", args=[meal.pk, meal.photo.digest])
    served = cook.get(url)
    assert Image.open(BytesIO(served.content)).size == (640, 1280)
    assert b"Private Road" not in served.content and "private" in served["Cache-Control"]
    assert (signed_in(stranger).get(url).status_code, client.get(url).status_code) == (404, 302)
    cook.post(f"/meals/{meal.pk}/photo/", {"remove": ""})
    assert cook.get(url).status_code == 404


@pytest.mark.parametrize(
    ("upload", "said"),
    [
        (lambda: SimpleUploadedFile("photo.svg", b"<svg/>"), "cannot be read as a photo"),
        (lambda: SimpleUploadedFile("cut.jpg", picture().read(2000)), "cannot be read as a photo"),
        (lambda: picture((6000, 5000), "PNG", "1"), "25 megapixels"),
        (lambda: SimpleUploadedFile("big.jpg", bytes(photos.MOST_BYTES + 1)), "20 MB"),
    ],
)
def test_a_bad_photo_is_refused_with_its_cause(cook, home, upload, said):
    meal = MealFactory(household=home)
    assert said in cook.post(f"/meals/{meal.pk}/photo/", {"photo": upload()}, follow=True).text
    assert not MealPhoto.objects.exists()


def test_the_cooking_page_shows_the_photo_and_leads_to_the_meal(site, week, household):
    slot = week_of(week).slots[0]
    meal = household.meals.get(pk=slot.meal_id)
    photos.set_photo(meal, picture((40, 30)))
    page = site.get(reverse("cook", args=[week.pk, *slot.key])).text
    assert f'href="{meal.get_absolute_url()}"' in page and meal.photo.digest in page

"""What follows an import: other versions, unused columns, photos, unknown products and guesses."""

from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from planner.actions.importing import fetching
from planner.actions.library.meals import update_meal
from planner.actions.members import update_member
from planner.models import Household, MealPhoto, UploadPart
from tests.conftest import Api, signed_in
from tests.core.formats.samples import SOUP, as_bytes, photo
from tests.recipe_site import only_loopback, recipe_site

LIST = "Name,Type,Effort,Servings,Ingredients\nStew,dinner,4,4,500 g beef\nPie,dinner,5,4,400 g cod\n"


@pytest.fixture
def site(bare_account):
    return signed_in(bare_account)


@pytest.fixture
def meals(bare_account):
    return bare_account.household.meals


@pytest.fixture
def send(site, run_jobs):
    def send(*contents, **named):
        files = {f"{number}.csv": content for number, content in enumerate(contents)} | named
        uploads = [SimpleUploadedFile(name, as_bytes(content)) for name, content in files.items()]
        url = site.post(reverse("import-meals"), {"file": uploads}).url
        run_jobs()
        return url

    return send


def press(site, url, choice):
    [version] = site.get(url).context["versions"]
    return partial(
        site.post, f"{url}settle/", {"held": version.id, "seen": version.meal.version, "choice": choice}
    )


@pytest.mark.parametrize(
    ("choice", "lines"),
    [
        ("update", [["600 g beef"]]),
        ("keep_both", [["500 g beef"], ["600 g beef"]]),
        ("leave", [["500 g beef"]]),
    ],
)
def test_a_mended_cell_waits_for_a_choice_which_is_made_once(site, send, meals, choice, lines):
    send(LIST)
    update_meal(meals.get(name="Stew"), favourite=True)
    url = send(LIST.replace("500", "600"))
    assert meals.count() == 2
    assert "The file differs in: ingredients." in site.get(url).text
    button = press(site, url, choice)
    button(), button()
    stews = meals.filter(name="Stew").order_by("pk")
    assert [stew.ingredients for stew in stews] == lines
    assert stews[0].favourite and not site.get(url).context["held"]


def test_an_edit_made_meanwhile_is_not_overwritten_unseen(site, send, meals):
    send(LIST)
    button = press(site, send(LIST.replace("500", "600")), "update")
    update_meal(meals.get(name="Stew"), ingredients=["1 leek"])
    assert "has changed since you saw it" in button(follow=True).text
    assert meals.get(name="Stew").ingredients == ["1 leek"]


def test_an_export_is_edited_and_all_of_it_updated(site, send, meals, run_jobs):
    send(LIST)
    export = site.get(reverse("export-csv")).getvalue()
    assert not site.get(send(export)).context["held"]
    url = send(export.replace(b'"dinner"', b'"lunch"'))
    site.post(f"{url}settle/", {"choice": "update"})
    run_jobs()
    assert list(meals.values_list("meal_type", flat=True)) == ["lunch", "lunch"]
    assert "2 meals were updated" in site.get(url).text


def test_the_api_keeps_both_and_says_so_unless_told_to_update(bare_account, meals, run_jobs):
    def post(text, query=""):
        file = SimpleUploadedFile("list", text.encode())
        return Api(bare_account).client.post(f"/api/v1/meals/import{query}", {"file": file}).json()

    stew = post(LIST)["imported"][0]["id"]
    assert [each["id"] for each in post(LIST.replace("500", "600"), "?existing=update")["updated"]] == [stew]
    assert [each["same_name_as"] for each in post(LIST.replace("500", "700"))["imported"]] == [stew]
    assert post("Name,Who\nToast,Ana")["unused_columns"] == ["Who"]


def test_a_person_says_what_an_unused_column_is(site, send, meals, run_jobs):
    url = send("Name,Shopping,Verdict\nStew,beef; carrots,4\nToast,,<b>")
    assert "Shopping, Verdict" in site.get(url).text
    again = site.post(f"{url}columns/", {"column-0": "ingredients", "column-1": "rating"}).url
    run_jobs()
    stew = meals.get(name="Stew")
    assert (stew.ingredients, stew.rating, stew.notes, meals.count()) == (["beef", "carrots"], 4, [], 2)
    assert not site.get(again).context["report"].unused_columns
    assert not UploadPart.objects.exists()
    assert "no longer kept" in site.post(f"{url}columns/", {"column-0": "steps"}).text


def test_several_files_come_in_with_their_photos(site, send, meals):
    text = "{}\nIngredients\n1 egg"
    files = {"a.txt": text.format("One"), "a.png": photo(), "b.txt": text.format("Two"), "b.png": b"broken"}
    page = site.get(send(**files)).text
    assert (meals.count(), MealPhoto.objects.get().meal.name) == (2, "One")
    assert "cannot be read as a photo" in page


def test_pictures_are_fetched_under_the_guard_and_for_a_file_only_when_asked(
    site, send, run_jobs, monkeypatch
):
    with recipe_site() as server:
        url = send(SOUP | {"name": "Other soup", "image": f"{server.url}/soup.png"})
        assert "only a link to 1 photo" in site.get(url).text
        site.post(f"{url}photos/")
        run_jobs()
        assert (server.asked, "1 photo could not be fetched" in site.get(url).text) == ([], True)

        monkeypatch.setattr(fetching, "fetch", partial(fetching.fetch, allowed=only_loopback))
        site.post(f"{url}photos/")
        site.post(reverse("import-meals"), {"url": f"{server.url}/soup"})
        run_jobs()
    assert MealPhoto.objects.count() == 2


def test_each_unknown_product_is_settled_once_most_frequent_first(site, send, meals, bare_account):
    update_member(bare_account.member, allergies=["peanuts"])
    url = send("Name,Ingredients\nA,1 quuxel\nB,50 g zorblax\nC,20 g Zorblax; 1 egg") + "review/"
    first, second = site.get(url).context["rows"]
    assert (first.product.line.name, len(first.product.meal_ids)) == ("zorblax", 2)
    assert 'value="carrot"' in site.get(url, {"for": "zorblax", "q": "carrot"}).text
    site.post(url, {"name": "zorblax", "food": "carrot"})
    site.post(url, {"meal": second.meal.pk, "label": second.label.seen})
    assert site.get(url).context["rows"] == []
    assert meals.get(name="B").lines[0].food_key == "carrot"


def test_guesses_are_confirmed_without_undoing_a_later_edit(site, send, meals, stranger):
    url = send("Name,Ingredients\nStew,900 g beef") + "review/"
    [form] = site.get(url).context["guesses"]
    shown = {field.html_name: field.value() for field in form}
    data = shown | {f"initial-{name}": value for name, value in shown.items()} | {"guess": form.meal.pk}
    update_meal(meals.get(), effort=9)
    assert site.post(url, data | {form["servings"].html_name: "many"}).status_code == 422
    assert signed_in(stranger).post(url, data).status_code == 404
    site.post(url, data | {form["servings"].html_name: "6"})
    meal = meals.get()
    assert (meal.servings, meal.effort, meal.needs_review, meal.servings_in_doubt) == (6, 9, False, False)
    assert "No products or guesses are left" in site.get(url).text


def test_an_offered_food_has_its_local_name_and_all_that_it_may_contain(site, send, bare_account):
    Household.objects.filter(pk=bare_account.household_id).update(region="US")
    url = send("Name,Ingredients\nStew,500 g zorbo minced beef; 2 tbsp zorbo fish sauce\n")
    review = site.get(f"{url}review/").text
    assert "Contains fish." in review and "May contain crustaceans." in review
    assert "Ground beef" in review and "Beef mince" not in review

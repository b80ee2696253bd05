"""Lines that a person has to look at: unknown ones, with a model's suggestions, and absurd ones."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.conftest import signed_in
from tests.model_server import failure

ASK = "Ask the model what these are"


@pytest.fixture
def site(bare_account):
    return signed_in(bare_account)


@pytest.fixture
def bring(site, run_jobs, bare_account):
    def bring(*lines, servings=4):
        text = f'Name,Type,Effort,Servings,Ingredients\nSupper,dinner,4,{servings},"{chr(10).join(lines)}"\n'
        report = site.post(reverse("import-meals"), {"file": SimpleUploadedFile("a.csv", text.encode())}).url
        run_jobs()
        return report, bare_account.household.meals.get()

    return bring


def offered(page):
    return {row.product.line.name: [food.key for food in row.from_model] for row in page.context["rows"]}


def test_a_suggestion_changes_nothing_until_it_is_chosen(site, bring, model_server):
    report, meal = bring("200 g zorblax", "1 onion")
    model_server.say({"lines": [{"number": 1, "foods": ["quuxberry", "smoked sausage"]}]})
    assert ASK in site.get(f"{report}review/").text
    page = site.post(f"{report}review/", {"ask": ""}, follow=True)
    meal.refresh_from_db()
    assert offered(page) == {"zorblax": ["smoked-sausage"]}
    assert ASK not in page.text and meal.needs_attention
    site.post(f"{report}review/", {"ask": ""})
    assert [request.data for request in model_server.requests] == [
        {"lines": [{"number": 1, "text": "200 g zorblax"}]}
    ]
    site.post(f"{report}review/", {"name": "zorblax", "food": "smoked-sausage"})
    meal.refresh_from_db()
    assert (meal.lines[0].food_key, meal.needs_attention) == ("smoked-sausage", False)


def test_a_suggestion_that_would_lose_an_allergen_is_not_offered(site, bring, model_server):
    report, _meal = bring("200 g zorblax peanuts")
    model_server.say({"lines": [{"number": 1, "foods": ["crisps"]}, {"number": 9, "foods": ["peanuts"]}]})
    page = site.post(f"{report}review/", {"ask": ""}, follow=True)
    assert offered(page) == {"zorblax peanuts": []}
    assert "The model had no suggestion." in page.text


def test_a_failure_is_said_and_can_be_tried_again(site, bring, model_server):
    report, _meal = bring("200 g zorblax")
    model_server.say(failure(400))
    page = site.post(f"{report}review/", {"ask": ""}, follow=True)
    assert "rejected the request" in page.text and ASK in page.text


def test_without_a_model_nothing_is_offered(site, bring):
    report, _meal = bring("200 g zorblax")
    assert ASK not in site.get(f"{report}review/").text


def test_an_absurd_weight_names_its_line_and_not_the_servings(site, bring):
    report, meal = bring("4 kg rice", "1 onion")
    assert (meal.needs_attention, meal.servings_in_doubt) == (True, False)
    assert "4 kg rice" in site.get(report).text
    assert "Check the amount" in site.get(reverse("meals-attention")).text


def test_a_dish_that_is_too_large_throughout_questions_the_servings(site, bring):
    _report, meal = bring("1 kg rice", "1 kg butter", "1 kg sugar", servings=2)
    assert (meal.needs_attention, meal.servings_in_doubt) == (False, True)
    assert "One serving comes out very large" in site.get(meal.get_absolute_url()).text

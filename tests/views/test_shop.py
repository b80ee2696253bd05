import pytest

from planner.actions.households import update_household
from planner.actions.library import foods
from planner.core.foods.shop import Listing
from planner.models import OwnFood
from planner.queries.foods import shop_of
from planner.views.shopping import list_url
from tests.conftest import Api, signed_in
from tests.views.lists import WEEK, as_text, rows
from tests.weeks import approved, dish

RICOTTA = "/shopping/price/?food=ricotta"
LABEL = {"price": "£4,50", "sold": "tub", "amount": "0.5", "unit": "kg", "region": "GB"}


@pytest.fixture
def plan(me):
    lines = ["400 g ricotta", "100 g pasta", "2 courgettes", "1 tsp salt", "1 tbsp zorblax"]
    return approved(me, {0: dish(me, "Bake", *lines)})


def listed(me, plan):
    return Api(me).get(f"/mealplans/{plan.pk}/shopping-list").json()


def test_the_list_has_its_estimate_and_says_what_that_leaves_out(me, plan, phone):
    found = listed(me, plan)
    # Two tubs at 1.45, two courgettes at 0.56, and a fifth of a pack at 0.80.
    assert [found[name] for name in ("cost", "waste_cost", "till_cost")] == pytest.approx(
        [4.18, 0.58, 4.82], abs=0.02
    )
    assert (found["currency"], found["unpriced"]) == ("GBP", 1)
    assert [item["packs"] for item in found["items"]] == [None, 2, 1, None, None]
    page = phone.get(list_url(WEEK)).text
    assert "Estimate: about £4, or £5 with whole packs of what keeps. 1 line has no price." in page
    assert "Estimate: £1.45 for 1 tub of 250 g" in page


def test_a_corrected_pack_changes_this_households_list_until_it_is_forgotten(me, plan, phone, stranger):
    seen = {"Weekplate-Seen": phone.get(list_url(WEEK)).context["etag"]}
    assert f'href="{RICOTTA}&amp;next=' in phone.get(list_url(WEEK)).text
    for _twice in range(2):
        assert phone.post(f"{RICOTTA}&next=//example.org/", LABEL).url == "/shopping/#tick-ricotta"
    assert "Your price: £4.50 for 1 tub of 500 g" in phone.get(list_url(WEEK), headers=seen).text
    assert rows(me)["ricotta"].purchase.amount == "1 tub of 500 g"
    assert listed(me, plan)["cost"] == pytest.approx(5.78, abs=0.02)
    assert shop_of(stranger.household).corrections == {}
    signed_in(stranger).post(RICOTTA, {"forget": ""})
    assert me.household.own_prices.count() == 1
    phone.post(RICOTTA, {"forget": ""})
    assert rows(me)["ricotta"].purchase.amount == "2 tubs of 250 g"


def test_a_price_stays_with_the_region_whose_currency_was_shown(me, phone):
    update_household(me.household, region="ES")
    phone.post(RICOTTA, LABEL)
    assert shop_of(me.household).corrections == {}
    update_household(me.household, region="GB")
    assert shop_of(me.household).corrections == {"ricotta": Listing("tub", 500, "g", 4.5)}


def test_correcting_only_the_price_keeps_the_exact_pack(me, phone):
    update_household(me.household, units="imperial")
    shown = phone.get(RICOTTA).context["form"].initial
    assert (shown["amount"], shown["unit"]) == (8.8, "oz")
    phone.post(RICOTTA, shown | {"price": "2"})
    assert shop_of(me.household).offer("ricotta").listing == Listing("tub", 250, "g", 2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"price": "cheap"}, "Enter a number"),
        ({"price": "-1"}, "Enter a number"),
        ({"price": ""}, "required"),
        ({"amount": "0"}, "too small"),
        ({"amount": "500"}, "too large"),
        ({"unit": "piece"}, "valid choice"),
    ],
)
def test_a_bad_label_is_explained(me, phone, change, cause):
    answer = phone.post(RICOTTA, LABEL | change)
    assert (answer.status_code, cause in answer.text) == (422, True)
    assert not me.household.own_prices.exists()


def test_an_own_food_takes_a_price_from_its_household_alone_and_loses_it_when_deleted(me, phone, stranger):
    foods.save_own_food(food := OwnFood(household=me.household, name="Zorb", per_100g={"kcal": 90}))
    path = f"/shopping/price/?food={food.key}"
    assert signed_in(stranger).post(path, LABEL).status_code == 404
    phone.post(path, LABEL)
    assert shop_of(me.household).offer(food.key).price == 4.5
    foods.delete_own_food(food)
    assert not me.household.own_prices.exists()


def test_aisles_follow_the_order_in_which_they_are_pressed(me, plan, phone):
    def headings():
        return [part.split(",")[0].split()[0] for part in as_text(phone).strip().split("\n\n")[1:]]

    seen = {"Weekplate-Seen": phone.get(list_url(WEEK)).context["etag"]}
    for aisle in ("grains", "dairy", "grains"):
        phone.post("/shopping/aisles/", {"place": aisle})
    assert headings() == ["Pasta", "Dairy", "Fruit", "Other", "Check"]
    assert [item["aisle"] for item in listed(me, plan)["items"]][:3] == ["grains", "dairy", "produce"]
    assert phone.get(list_url(WEEK), headers=seen).status_code == 200
    answer = phone.post("/shopping/aisles/", {"unplace": "grains"}, headers={"HX-Request": "true"})
    assert "1. Dairy" in answer.text
    assert headings() == ["Dairy", "Fruit", "Pasta", "Other", "Check"]
    assert phone.post("/shopping/aisles/", {"place": "toys"}).status_code == 400


def test_the_api_sets_the_region_which_gives_names_packs_and_currency(me, plan):
    given = {"region": "US", "weekly_budget": 150, "aisle_order": ["dairy"]}
    assert Api(me).put("/household", **given).json().items() >= given.items()
    found = listed(me, plan)
    assert ([item["quantity"] for item in found["items"][:2]], found["currency"]) == (
        ["1 tub of 425 g", "2 zucchini"],
        "USD",
    )
    assert Api(me).put("/household", weekly_budget=None).json()["weekly_budget"] is None


@pytest.mark.parametrize("given", [{"region": "FR"}, {"weekly_budget": -5}, {"aisle_order": ["toys"]}])
def test_the_api_refuses_what_no_shop_has(me, given):
    before = Api(me).get("/household").json()
    assert Api(me).put("/household", **given).status_code in (400, 422)
    assert Api(me).get("/household").json() == before

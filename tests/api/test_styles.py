import pytest
from django.core.management import call_command

from planner.core.vocabulary import STYLES
from planner.core.week.rules import Rules
from planner.core.week.styles import rules_of
from planner.models import Household
from tests.conftest import Api
from tests.released.lasting import SAID


@pytest.fixture
def api(bare_account):
    return Api(bare_account)


def put(api, **body):
    response = api.put("/household", **body)
    assert response.status_code == 200, response.text
    return response.json()


@pytest.mark.parametrize("style", STYLES)
def test_a_style_sets_the_rules_of_the_region_that_comes_with_it(api, style):
    put(api, rules={"red_meat_dinners": 7})

    home = put(api, style=style, region="ES")

    assert (home["style"], home["rules"]) == (style, rules_of(style, "ES").stored())
    assert put(api, **home) == home


def test_rules_and_minutes_are_applied_after_the_style_and_standing_dishes_stay(api):
    put(api, rules={"standing": []})

    home = put(api, style="everyday", weeknight_minutes=45, rules={"cooked_dinners": 4})

    expected = rules_of("everyday", "GB").replace(standing=(), weeknight_minutes=45, cooked_dinners=4)
    assert (home["weeknight_minutes"], home["rules"]) == (45, expected.stored())
    assert put(api, weeknight_minutes=None)["rules"]["weeknight_minutes"] is None


def test_minutes_can_be_changed_in_either_place_of_a_document_that_is_sent_back(api):
    home = put(api, style="everyday")

    home = put(api, **home | {"weeknight_minutes": 20})
    assert home["weeknight_minutes"] == 20
    assert put(api, **home | {"rules": home["rules"] | {"weeknight_minutes": 40}})["weeknight_minutes"] == 40


def test_the_rules_of_the_first_release_leave_the_newer_ones_alone(api):
    put(api, style="dinners", rules={"cooking_days": [0, 3], "lunch": {"hands_on_minutes": 7}})

    rules = put(api, rules=SAID["household"]["rules"] | {"standing": []})["rules"]

    assert (rules["weeknight_minutes"], rules["cooking_days"], rules["precision"]) == (30, [0, 3], "relaxed")
    assert (rules["lunch"]["planned"], rules["lunch"]["hands_on_minutes"]) == (False, 7)


def test_another_region_applies_the_style_again_only_to_rules_that_were_not_changed(api):
    put(api, style="everyday", weeknight_minutes=45)
    assert put(api, region="ES")["rules"] == rules_of("everyday", "ES").replace(weeknight_minutes=45).stored()

    changed = put(api, rules={"red_meat_dinners": 0})["rules"]

    assert put(api, region="US")["rules"] == changed


@pytest.mark.parametrize(
    "field", [{"style": "lazy"}, {"style": None}, {"weeknight_minutes": 0}, {"weeknight_minutes": "30"}]
)
def test_a_bad_value_is_refused_by_name(api, field):
    response = api.put("/household", **field)

    assert (response.status_code, next(iter(field)) in response.json()["message"]) == (422, True)


def test_a_style_that_comes_with_a_bad_rule_is_not_kept(api):
    before = api.get("/household").json()

    assert api.put("/household", style="everyday", rules={"cooked_dinners": 9}).status_code == 400
    assert api.get("/household").json() == before


def test_adduser_keeps_variety_unless_it_is_given_a_style(db, monkeypatch):
    monkeypatch.setattr("planner.actions.operating.upgrades.bring_up_to_date", lambda: None)

    call_command("adduser", "a@example.org")
    call_command("adduser", "b@example.org", "--style", "meal_prep")

    assert [(home.style, home.style_asked, home.rules) for home in Household.objects.order_by("id")] == [
        ("variety", False, Rules()),
        ("meal_prep", True, rules_of("meal_prep", "GB")),
    ]

"""The screen before a first week, and the picker."""

import pytest
from django.urls import reverse

from planner.actions.households import update_household, update_rules
from planner.actions.members import update_member
from planner.actions.planning.approval import approve_plan
from planner.core.week import traits
from planner.core.week.rules import Rules
from planner.core.week.styles import rules_of
from planner.models import Household
from planner.queries.members import eater_of
from planner.queries.start import picker_dishes
from planner.queries.weeks import week_of
from tests.factories import ADULT, PASSWORD, AccountFactory, MemberFactory
from tests.views.tab import Tab

START = "/start/"
OFFER = "Keep our rules"
LEO = {"name": "Leo", "age": "3", "diet_type": "omnivore", "allergens": ["peanuts"]}


@pytest.fixture
def household(account):
    update_household(account.household, style_asked=False)
    return account.household


@pytest.fixture
def tab(site, household):
    return Tab(site, START)


def row(number=0, **typed):
    return {f"new{number}-{name}": value for name, value in typed.items()}


def test_a_new_account_starts_with_everyday_and_its_browsers_place(client, db):
    form = {"email": "ines@example.org", "password": PASSWORD, "time_zone": "Europe/Madrid"}

    assert client.post("/setup/", form, headers={"Accept-Language": "en-US,en;q=0.9"}).url == START
    assert Tab(client, START).save(week_start="")

    home = Household.objects.get()
    assert (home.region, home.units, home.style_asked) == ("ES", "metric", True)
    assert (home.style, home.rules) == ("everyday", rules_of("everyday", "ES"))
    assert home.plans.get().is_proposed and home.language == "en"


def test_a_spanish_browser_starts_with_spanish_recipes(client, db):
    form = {"email": "ines@example.org", "password": PASSWORD, "time_zone": "Europe/Madrid"}

    client.post("/setup/", form, headers={"Accept-Language": "es-ES,es;q=0.9"})
    assert Tab(client, START).save(week_start="")

    assert Household.objects.get().meals.get(starter_key="beef-lasagne").name == "Lasaña de carne"


def test_a_household_that_a_command_made_is_asked_before_its_first_week_only(site, household):
    asked = site.post(reverse("new-week"), {"week_start": "2027-03-10"}, follow=True)
    assert str(asked.context["week_start"]) == "2027-03-10"
    assert (household.plans.count(), asked.context["cooking"]["style"].value()) == (0, "everyday")

    assert Tab(site, START).save(week_start="2027-03-10")

    assert str(household.plans.get().starts_on) == "2027-03-10"
    assert site.get(reverse("new-week")).status_code == 200


def test_the_guess_at_a_place_never_replaces_one_that_was_set(site, household):
    def shown(time_zone=None):
        query = {"place-time_zone": time_zone} if time_zone else {}
        return site.get(START, query, headers={"Accept-Language": "en-US"}).context["place"].initial

    guess = {"region": "US", "language": "en", "units": "imperial", "time_zone": "UTC"}
    assert shown() == shown(time_zone="Mars") == guess
    assert shown(time_zone="Europe/London")["region"] == "GB"
    update_household(household, region="ES")
    assert shown() == {"region": "ES", "language": "en", "units": "metric", "time_zone": "UTC"}


def test_an_age_and_an_allergy_hold_for_the_first_week(tab, household):
    assert tab.save(
        **row(**LEO, other_allergies="kiwi and flibber"),
        **row(1, name="", diet_type="omnivore"),
        week_start="",
    )

    leo = household.members.get(name="Leo")
    eater, week = eater_of(leo, household.today()), week_of(household.plans.get())
    assert (leo.allergies, household.members.count()) == (["peanuts", "kiwi", "flibber"], 2)
    assert eater.is_child and eater.hazards and eater.portion < 1
    assert not any("peanuts" in dish.composition.allergens for dish in week.dishes.values())
    assert "“flibber”" in tab.site.get("/").text


def test_adding_a_row_keeps_what_was_typed_and_saves_nothing(tab, household):
    assert not tab.save(add="", style="dinners")
    assert not tab.save(add="", **row(**LEO))
    assert (household.members.count(), tab.values["new1-name"]) == (1, [""])

    assert tab.save()

    household.refresh_from_db()
    assert (household.style, household.members.last().allergies) == ("dinners", ["peanuts"])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (row(name="", allergens=["milk"]), "is required"),
        (row(**LEO | {"age": "small"}), "Enter a number"),
        (row(**LEO, other_allergies="z" * 101), "up to 100 characters"),
        ({f"new{n}-{name}": value for n in range(12) for name, value in LEO.items()}, "can have 12 members"),
        ({"place-time_zone": "Mars"}, "valid choice"),
    ],
)
def test_a_bad_answer_is_named_and_nothing_is_saved(tab, household, typed, cause):
    assert not tab.save(**typed, week_start="")

    household.refresh_from_db()
    assert cause in tab.text
    assert (household.members.count(), household.style_asked, household.rules) == (1, False, Rules())


def test_a_second_tap_adds_nobody_twice_and_takes_no_allergy_away(tab, household):
    assert tab.save(**row(**LEO))
    update_member(household.members.last(), allergies=["peanuts", "milk"], diet_type="vegetarian")

    assert tab.save(**row(**LEO))

    leo = household.members.get(name="Leo")
    assert (leo.allergies, leo.diet_type) == (["peanuts", "milk"], "vegetarian")


def test_a_stale_screen_erases_no_allergy_and_nobody_who_has_joined(tab, account, household):
    update_member(account.member, allergies=["eggs"], dislikes=["olives"])
    MemberFactory(household=household, allergies=["milk"])

    assert [tab.save(), tab.save()] == [False, True]

    assert [(m.allergies, m.dislikes) for m in household.members.all()] == [
        (["eggs"], ["olives"]),
        (["milk"], []),
    ]


def test_another_adults_age_is_neither_shown_nor_changed(site, household):
    other = MemberFactory(
        household=household, account=AccountFactory(household=household), name="Bo", **ADULT
    )
    tab = Tab(site, START)

    assert "35" not in tab.values[f"member{other.pk}-shown"][0]
    assert tab.save(**{f"member{other.pk}-age": "9"})
    assert household.members.last().health == other.health


@pytest.mark.parametrize(("style", "minutes"), [("dinners", 45), ("meal_prep", None), ("variety", None)])
def test_the_minutes_count_for_the_styles_that_have_a_weeknight_limit(tab, household, style, minutes):
    assert tab.save(style=style, weeknight_minutes=45)

    household.refresh_from_db()
    assert household.rules == rules_of(style, "GB").replace(weeknight_minutes=minutes)


@pytest.mark.parametrize("declines", [True, False])
def test_a_household_with_weeks_is_offered_it_once_and_keeps_its_rules(
    site, account, household, week, declines
):
    approve_plan(week, account)
    update_rules(household, {"red_meat_dinners": 1})
    assert OFFER in site.get("/").text

    assert site.post(reverse("keep-rules")) if declines else Tab(site, START).save()

    household.refresh_from_db()
    assert (household.rules, household.plans.count()) == (Rules(red_meat_dinners=1), 1)
    assert OFFER not in site.get("/").text


@pytest.mark.parametrize("region", ["US", "GB", "ES"])
def test_the_picker_has_a_dozen_unlike_dinners_of_the_region(household, region):
    update_household(household, region=region, style="everyday")

    dishes = picker_dishes(household)

    assert [(dish.meal_type, region in dish.regions) for dish in dishes] == [("dinner", True)] * 12
    assert len({dish.kind for dish in dishes}) >= 6
    assert len({traits.mainstay(dish) for dish in dishes}) >= 4


def test_the_picker_suits_those_just_named_and_seeds_the_first_week(tab, household):
    assert tab.save(**row(**LEO | {"diet_type": "vegetarian", "allergens": ["eggs"]}), pick="")
    dishes = tab.site.get(reverse("pick-dishes")).context["dishes"]
    assert len(dishes) == 12
    assert {dish.composition.diet for dish in dishes} <= {"vegetarian", "vegan"}
    assert not any("eggs" in dish.composition.allergens for dish in dishes)
    picked = {dish.id for dish in dishes[:4]}

    tab.site.post(reverse("pick-dishes"), {"dish": [*picked, "x"], "week_start": ""})

    assert set(household.meals.filter(favourite=True).values_list("pk", flat=True)) == picked
    assert picked & week_of(household.plans.get()).dishes.keys()
    assert not picked & {dish.id for dish in picker_dishes(household)}

from datetime import timedelta

import pytest
from django.urls import reverse

from planner.actions import members
from planner.actions.households import update_household
from planner.core.week.rules import Rules, Standing
from planner.queries.members import targets_of
from tests.conftest import signed_in
from tests.factories import ADULT, AccountFactory, MealFactory, MemberFactory

PROFILE = {"age": "35", "gender": "male", "activity_level": "sedentary", "objective": "maintenance"}
PROFILE |= {"calorie_rule": "bounded"}


@pytest.fixture
def account(bare_account):
    return bare_account


def as_shown(*forms):
    values = {field.html_name: field.value() for form in forms for field in form}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def test_a_member_is_added_with_allergies_and_an_unknown_word_is_said_back(site, household):
    form = {"name": "<b>Mia</b>", "age": "7", "diet_type": "vegetarian", "meals_per_day": 3}
    form |= {"allergens": ["peanuts"], "other_allergies": "kiwi and flibber", "misses": ["0-lunch"]}

    page = site.post(reverse("add-member"), form, follow=True).text

    mia = household.members.last()
    assert (mia.allergies, mia.dislikes, mia.misses) == (["peanuts", "kiwi", "flibber"], [], [[0, "lunch"]])
    assert "“flibber”" in page
    assert "<b>Mia</b>" not in page
    assert "Calories" not in page


def test_saving_a_members_form_as_it_is_shown_changes_nothing(site, household):
    member = MemberFactory(household=household, allergies=["milk", "kiwi"], dislikes=["olives"], **ADULT)
    update_household(household, units="imperial")
    before = household.members.values().last()

    for route in (reverse(name, args=[member.pk]) for name in ("member-eating", "member-profile")):
        assert site.post(route, as_shown(site.get(route).context["form"])).status_code == 302

    assert household.members.values().last() == before


def test_pounds_and_feet_give_the_same_targets_as_kilograms(site, account, household):
    route = reverse("member-profile", args=[account.member.pk])
    site.post(route, PROFILE | {"weight_kg": "79,83", "height_cm": "180.3"})
    metric = targets_of(household.members.get(), household.today())
    site.post(route, PROFILE | {"weight_kg": "50", "height_cm": "150"})
    update_household(household, units="imperial")

    site.post(route, PROFILE | {"weight_kg": "176", "feet": "5", "inches": "11"})

    assert targets_of(household.members.get(), household.today()).nutrients == metric.nutrients


def test_a_bad_profile_keeps_what_was_typed(site, account):
    response = site.post(
        reverse("member-profile", args=[account.member.pk]), PROFILE | {"weight_kg": "heavy"}
    )

    assert response.status_code == 422
    assert 'value="heavy"' in response.text


def test_targets_show_their_working_unless_hidden_or_another_adults(site, household):
    shown = MemberFactory(household=household, **ADULT)
    hidden = MemberFactory(household=household, hide_numbers=True, **ADULT)
    private = MemberFactory(household=household, account=AccountFactory(household=household), **ADULT)

    pages = [site.get(reverse("member", args=[member.pk])).text for member in (shown, hidden, private)]

    assert (
        ["Mifflin" in page for page in pages] == ["2,499" in page for page in pages] == [True, False, False]
    )
    assert site.get(reverse("member-profile", args=[private.pk])).status_code == 404
    assert "age" not in site.get(reverse("member-eating", args=[private.pk])).context["form"].fields


def test_the_home_page_asks_for_a_weight_every_four_weeks(site, account, household):
    member = account.member
    member.stored_health = member.health.updated(ADULT, household.today() - timedelta(weeks=4)).stored()
    member.save()
    assert "four weeks since" in site.get("/").text

    site.post(reverse("weigh-in", args=[member.pk]), {"weight": "80"})

    assert "four weeks since" not in site.get("/").text


def test_a_member_is_removed(site, household):
    site.post(reverse("remove-member", args=[MemberFactory(household=household).pk]))

    assert household.members.count() == 1


def test_the_households_settings_are_saved(site, household):
    form = {
        "name": "Home",
        "time_zone": "America/Chicago",
        "first_day": 2,
        "units": "imperial",
        "region": "US",
    }

    site.post(reverse("household"), form)

    household.refresh_from_db()
    assert {name: getattr(household, name) for name in form} == form


def test_every_rule_can_be_edited_and_a_backward_range_is_refused(site, household):
    context = site.get(reverse("rules")).context
    form = as_shown(context["form"], *context["meal_forms"])

    assert "cannot be above" in site.post(reverse("rules"), form | {"dinner-least_0": 9}).text
    site.post(reverse("rules"), form | {"dinner-most_0": 9, "lunch-recency_weeks": 0, "red_meat_dinners": 1})

    household.refresh_from_db()
    usual = Rules()
    assert household.rules == usual.replace(
        red_meat_dinners=1,
        lunch=usual.lunch.replace(recency_weeks=0),
        dinner=usual.dinner.replace(effort=((3, 9), *usual.dinner.effort[1:])),
    )


def test_a_slot_gets_a_standing_dish_and_friday_is_freed(account, household, stranger):
    site, meal = signed_in(account), MealFactory(household=household)
    slot = {"day_index": 1, "meal_type": "dinner"}

    site.post(reverse("standing"), slot | {"meal": meal.pk})
    site.post(reverse("standing"), {"day_index": 4, "meal_type": "dinner", "remove": ""})
    refused = site.post(reverse("standing"), slot | {"meal": MealFactory(household=stranger.household).pk})

    household.refresh_from_db()
    assert (household.rules.standing, refused.status_code) == ((Standing(**slot, meal_id=meal.pk),), 400)


def test_someone_with_an_allergy_is_not_said_to_eat_everything(site, account):
    assert "Eats everything" in site.get("/household/").text
    members.update_member(account.member, allergies=["peanuts"])
    assert "<small>Allergies: peanuts</small>" in site.get("/household/").text

"""The rules page, and what a member's form adds to a week."""

import pytest
from django.urls import reverse

from planner.actions.households import update_household, update_rules
from planner.actions.members import update_member
from planner.core.vocabulary import REGIONS, STYLES
from planner.core.week.rules import MealRules, Rules
from planner.core.week.styles import rules_of
from planner.queries.weeks import week_of
from tests.conftest import signed_in
from tests.factories import MealFactory, MemberFactory
from tests.views.tab import Tab


@pytest.fixture
def home(bare_account):
    return bare_account.household


def rules_tab(account):
    return Tab(signed_in(account), reverse("rules"))


def stored(household):
    household.refresh_from_db()
    return household.rules


@pytest.mark.parametrize("region", REGIONS)
@pytest.mark.parametrize("style", STYLES)
def test_saving_the_page_as_it_is_shown_changes_no_rule(bare_account, home, style, region):
    update_household(home, style=style, region=region, weekly_budget=92.5)
    update_rules(home, {"standing": []})

    assert rules_tab(bare_account).save()

    assert (stored(home), home.weekly_budget) == (rules_of(style, region).replace(standing=()), 92.5)


def test_every_rule_has_a_place_on_the_page(bare_account):
    context = signed_in(bare_account).get(reverse("rules")).context

    elsewhere = {"schema_version", "standing", "breakfast", "lunch", "dinner", "planned", "effort"}
    assert Rules.model_fields.keys() - elsewhere <= context["form"].fields.keys()
    assert MealRules.model_fields.keys() - elsewhere <= context["meal_forms"][0].fields.keys()


def test_minutes_meals_and_the_budget_are_saved(bare_account, home):
    typed = {"cooked_dinners": 4, "weeknight_minutes": 25, "breakfast-hands_on_minutes": 5}

    assert rules_tab(bare_account).save(meals=["breakfast", "dinner"], weekly_budget="80,5", **typed)

    rules = stored(home)
    assert (rules.meals, rules.cooked_dinners, rules.weeknight_minutes) == (("breakfast", "dinner"), 4, 25)
    assert (rules.breakfast.hands_on_minutes, home.weekly_budget) == (5, 80.5)


def test_the_ticked_meals_are_times_of_day_whichever_is_the_main_one(bare_account, home):
    assert rules_tab(bare_account).save(main_meal="lunch", meals=["lunch"])

    assert (stored(home).meals, home.rules.of("lunch").effort) == (("lunch",), Rules().dinner.effort)
    assert rules_tab(bare_account).values["meals"] == ["lunch"]


def test_cooking_days_are_shown_as_weekdays_and_stored_from_the_first_day(bare_account, home):
    update_household(home, first_day=5)
    days = signed_in(bare_account).get(reverse("rules")).context["form"].fields["cooking_days"].choices

    assert days[:3] == [(-1, "The Friday before"), (0, "Saturday"), (1, "Sunday")]
    assert rules_tab(bare_account).save(cooking_days=[3, -1])
    assert stored(home).cooking_days == (-1, 3)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"meals": []}, "at least one meal"), ({"cooking_days": [0, 1, 2, 3, 4]}, "at most 4 days")],
)
def test_rules_that_make_no_week_are_refused(bare_account, home, typed, cause):
    tab = rules_tab(bare_account)

    assert not tab.save(**typed)
    assert (cause in tab.text, stored(home)) == (True, Rules())


def test_a_style_chosen_meanwhile_is_not_undone_by_a_stale_page(bare_account, home):
    tab = rules_tab(bare_account)
    tab.site.post(reverse("style"), {"style": "meal_prep"})
    assert "with your changes" not in rules_tab(bare_account).text

    assert [tab.save(weekly_budget="70", bend=[]), tab.save()] == [False, True]

    assert (stored(home), home.weekly_budget) == (rules_of("meal_prep", "GB").replace(bend=False), 70)
    assert "with your changes" in rules_tab(bare_account).text


def test_a_snack_and_a_lunchbox_reach_the_open_week(site, household, week):
    leo = MemberFactory(household=household, name="Leo", age=8, misses=[[day, "lunch"] for day in range(5)])
    snack = MealFactory(household=household, meal_type="snack", effort=1, ingredients=["1 apple"])

    assert Tab(site, reverse("member-eating", args=[leo.pk])).save(snack_id=snack.pk, lunchbox="on")

    week.refresh_from_db()
    plan = week_of(week)
    assert [extra.meal_id for extra in plan.extras if extra.member_id == leo.pk] == [snack.pk] * 7
    assert leo.pk in [plate.member_id for plate in plan.slot((0, "lunch")).plates]


def test_a_fallback_is_ours_and_the_page_says_when_it_cannot_be_served(bare_account, home, stranger):
    leo, site = MemberFactory(household=home), signed_in(bare_account)
    eggs = MealFactory(household=home, name="Boiled eggs", ingredients=["2 eggs"])
    tab, page = Tab(site, reverse("member-eating", args=[leo.pk])), reverse("member", args=[leo.pk])

    assert not tab.save(fallback_id=MealFactory(household=stranger.household).pk)
    assert tab.save(fallback_id=eggs.pk, precision="relaxed")

    assert [words in site.get(page).text for words in ("Boiled eggs", "Relaxed", "not served")] == [1, 1, 0]
    update_member(bare_account.member, allergies=["eggs"])
    assert "not served" in site.get(page).text

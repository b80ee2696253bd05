"""A form that was open while someone else saved."""

import pytest
from django.urls import reverse

from planner.actions.households import update_household, update_rules
from planner.actions.members import record_training, update_member
from tests.factories import ADULT, AccountFactory, MemberFactory
from tests.views.tab import Tab

CONFLICT = "This was changed while you were editing it"


@pytest.fixture
def account(bare_account):
    return bare_account


@pytest.fixture
def leo(household):
    return MemberFactory(household=household, name="Leo", allergies=["milk", "kiwi"], **ADULT)


def test_a_stale_form_erases_no_allergy_at_the_first_save_or_the_second(site, leo):
    first, second = (Tab(site, reverse("member-eating", args=[leo.pk])) for _ in range(2))
    assert first.save(allergens=["milk", "peanuts"], other_allergies="kiwi, mango")

    assert not second.save(dislikes="olives", allergens=["sesame"])

    leo.refresh_from_db()
    assert (set(leo.allergies), leo.dislikes) == ({"milk", "peanuts", "kiwi", "mango"}, [])
    assert "Added under “Allergies”: peanuts." in second.text
    assert "Added under “Other allergies”: mango." in second.text
    assert second.save()
    leo.refresh_from_db()
    assert (set(leo.allergies), leo.dislikes) == ({"sesame", "peanuts", "kiwi", "mango"}, ["olives"])


def test_a_change_after_the_conflict_was_shown_is_a_new_conflict(site, leo):
    tab = Tab(site, reverse("member-eating", args=[leo.pk]))
    update_member(leo, allergies=["milk"])
    assert not tab.save(name="")
    assert "Taken out under “Other allergies”: kiwi." in tab.text
    update_member(leo, allergies=["milk", "eggs"])

    assert [tab.save(name="Leon"), tab.save()] == [False, True]

    leo.refresh_from_db()
    assert (leo.name, set(leo.allergies)) == ("Leon", {"milk", "eggs"})


def test_where_both_changed_one_field_what_was_typed_stays_and_theirs_is_named(site, leo):
    tab = Tab(site, reverse("member-profile", args=[leo.pk]))
    update_member(leo, weight_kg=70, conditions=["breastfeeding"], hide_numbers=True)

    assert not tab.save(weight_kg="75")

    assert "“Weight (kg)” is now: 70. Saving again replaces that with 75." in tab.text
    assert tab.save()
    leo.refresh_from_db()
    profile = leo.health.profile
    assert (profile.weight_kg, profile.conditions, leo.hide_numbers) == (75, ("breastfeeding",), True)


def test_a_second_tap_or_a_change_that_the_form_does_not_show_is_no_conflict(site, leo):
    tab = Tab(site, reverse("member-eating", args=[leo.pk]))
    update_member(leo, weight_kg=70)
    record_training(leo, 3)

    assert [tab.save(allergens=["milk", "eggs"], dislikes="olives, capers") for _ in range(2)] == [True] * 2


def test_pounds_that_were_shown_are_not_saved_as_kilograms(site, household, leo):
    update_household(household, units="imperial")
    tab, before = Tab(site, reverse("member-profile", args=[leo.pk])), leo.health.profile
    update_household(household, units="metric")

    assert [tab.save(), tab.save()] == [False, True]

    leo.refresh_from_db()
    assert leo.health.profile == before


def test_the_form_carries_nothing_private_of_another_adult(site, household):
    theirs = AccountFactory(household=household)
    other = MemberFactory(household=household, name="Kim", account=theirs, age=47)
    tab = Tab(site, reverse("member-eating", args=[other.pk]))
    update_member(other, age=48)

    assert "47" not in tab.values["shown"][0]
    assert tab.save()


def test_stale_rules_keep_both_changes(site, household):
    tab = Tab(site, reverse("rules"))
    update_rules(household, {"lunch": {"max_repeats": 5}})

    assert not tab.save(red_meat_dinners=1)
    assert "“Times one dish may appear in a week” is now: 5." in tab.text
    assert tab.save()

    household.refresh_from_db()
    assert (household.rules.red_meat_dinners, household.rules.lunch.max_repeats) == (1, 5)


@pytest.mark.parametrize(
    ("path", "theirs"),
    [
        ("/household/", {"name": "Ours"}),
        ("/members/{}/workout/preferences/", {"limitations": ["knee"]}),
        ("/members/{}/diet/preferences/", {"dislikes": "olives"}),
        ("/onboarding/forms/profile/", {"weight_kg": "70"}),
        ("/onboarding/forms/fitness_assessment/", {"conditions": ["breastfeeding"]}),
        ("/onboarding/forms/goal_setting/", {"target_weight_kg": "70"}),
        ("/onboarding/forms/diet_planning/", {"dislikes": "olives"}),
    ],
)
def test_every_other_form_refuses_a_stale_save_and_takes_in_the_change(site, account, path, theirs):
    update_member(account.member, **ADULT)
    first, second = (Tab(site, path.format(account.member.pk)) for _ in range(2))
    assert first.save(**theirs)

    assert not second.save()

    [(name, value)] = theirs.items()
    assert CONFLICT in second.text
    assert second.values[name] == (value if isinstance(value, list) else [value])
    assert second.save()

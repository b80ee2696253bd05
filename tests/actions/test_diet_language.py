"""A diet plan is stored in one language, and read in either."""

import pytest
from django.utils import translation

from planner.actions.households import update_household
from planner.actions.members import update_member
from planner.actions.planning.approval import approve_plan
from planner.actions.training.diets import change_diet, propose_diet
from planner.core.diet import DietPreferences
from planner.core.diet.requests import ChangeFigure
from planner.queries.training import diet_of
from planner.queries.training_outline import latest_differences
from tests.conftest import signed_in
from tests.facts import CUTTING, programme
from tests.weeks import dish


@pytest.fixture
def ana(bare_account):
    update_member(bare_account.member, **CUTTING)
    approve_plan(programme(bare_account.member), bare_account)
    bare_account.member.refresh_from_db()
    return bare_account.member


def words(plan):
    return plan.reasons, plan.notes, plan.targets, [(meal.name, meal.advice) for meal in plan.meal_times]


@pytest.mark.parametrize(("written", "read"), [("en", "es"), ("es", "en")])
@pytest.mark.parametrize(
    ("wishes", "facts"),
    [
        ({"meal_frequency": 6, "diet_type": "vegan", "keto": True}, {}),
        ({"in_pounds": True, "fats_g": 5}, {"weight_kg": 130, "target_weight_kg": 40}),
        ({"meal_frequency": 2}, {"conditions": ["pregnancy"]}),
    ],
)
def test_it_is_worded_as_if_made_in_the_readers_language(ana, written, read, wishes, facts):
    dish(ana.account, "Dal", "100 g red lentils", effort=2)
    with translation.override(read):
        native = diet_of(propose_diet(ana, DietPreferences(**wishes), facts))
    with translation.override(written):
        stored = diet_of(session := propose_diet(ana, DietPreferences(**wishes), facts))

    with translation.override(read):
        shown = diet_of(session)

    assert words(shown) == words(native) != words(stored)
    assert shown.sample_meals == stored.sample_meals
    assert [(meal.at, meal.kcal) for meal in shown.meal_times] == [(m.at, m.kcal) for m in stored.meal_times]
    assert session.revisions.get().document == stored.stored()


def test_its_page_follows_the_browser_after_the_member_and_the_units_have_changed(ana):
    update_household(ana.household, units="metric")
    approve_plan(session := propose_diet(ana, DietPreferences()), ana.account)
    update_member(ana, weight_kg=61)
    update_household(ana.household, units="imperial")

    page = signed_in(ana.account).get(session.get_absolute_url(), headers={"Accept-Language": "es"}).text

    assert "Desayuno" in page and "cada kilo" in page
    assert [
        each for each in ("Breakfast", "You use about", "Energy at rest", "On training") if each in page
    ] == []


def test_a_translation_is_not_reported_as_a_change(ana):
    reports = []
    for written in ("es", "en"):
        with translation.override(written):
            session = propose_diet(ana, DietPreferences())
        with translation.override("es"):
            outcome = change_diet(session, [ChangeFigure(nutrient="protein", how="more")])
            reports.append((outcome, latest_differences(session)))

    assert reports[0] == reports[1]


def test_reasons_stay_where_today_would_come_to_other_figures(ana, monkeypatch):
    stored = diet_of(session := propose_diet(ana, DietPreferences()))
    monkeypatch.setattr("planner.core.targets.FAT_SHARE", 0.3)

    with translation.override("es"):
        shown = diet_of(session)

    assert (shown.targets, shown.reasons) == (stored.targets, stored.reasons)
    assert shown.meal_times[0].name == "Desayuno"

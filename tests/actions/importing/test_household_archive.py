import json
from datetime import date
from io import BytesIO

import pytest
from django.apps import apps
from PIL import Image

from planner.actions import accounts, households
from planner.actions.library import foods
from planner.actions.library.meals import delete_meals, mark_meals, update_meal
from planner.actions.library.photos import set_photo
from planner.actions.members import update_member
from planner.actions.planning import plans
from planner.actions.planning.approval import approve_plan
from planner.actions.shopping import set_price
from planner.actions.week.weeks import propose_week
from planner.core.foods.shop import Listing
from planner.core.formats import exports
from planner.core.week.rules import Standing
from planner.models import OwnFood, PlanSession
from planner.queries.exports import library_of
from planner.queries.foods import shop_of
from planner.queries.members import facts_of
from planner.queries.weeks import problems_of, week_of
from tests.conftest import signed_in
from tests.core.formats.samples import zipped
from tests.factories import ADULT, AccountFactory, MealFactory, MemberFactory
from tests.importing import archive_of, files_of, imported, statuses
from tests.starter_library import keep_few_starters


def library(household):
    ids = {"extras": {"id": True, "sides": {"__all__": {"id"}}}}
    return sorted(recipe.model_dump_json(exclude=ids) for recipe in library_of(household))


def menu(household):
    week = week_of(household.plans.get(state="approved"))
    meals, members = (dict(rows.values_list("id", "name")) for rows in (household.meals, household.members))
    return [
        [(members[p.member_id], meals[p.meal_id], p.servings) for p in slot.plates] for slot in week.slots
    ]


def row_counts():
    log = ("Job", "Import", "ImportBatch")
    return {model: model.objects.count() for model in apps.get_models() if model.__name__ not in log}


@pytest.fixture
def newcomer(account):
    return accounts.create_account("new@example.org", None)


@pytest.fixture
def few_starters(household, newcomer):
    """For a test that is not about the library, since an import compares every dish of it."""
    keep_few_starters(household)
    keep_few_starters(newcomer.household)


@pytest.fixture
def lived_in(account, household):
    update_member(account.member, **ADULT)
    MemberFactory(household=household, name="Ana", age=6, allergies=["peanuts"])
    bar = OwnFood(household=household, name="Zorb bar", per_100g={"kcal": 400}, contains=["sesame"])
    foods.save_own_food(bar, stands_for="quux")
    household.pantry.create(food_key=bar.key, staple=True)
    set_price(household, "ES", bar.key, Listing("box", 240, "g", 3.5))
    households.update_household(household, region="ES", weekly_budget=90, aisle_order=["frozen"])
    own = MealFactory(household=household, name="=Bar night", ingredients=["50 g quux"], steps=["- Open\nit"])
    Image.new("RGB", (40, 30), "red").save(picture := BytesIO(), "PNG")
    set_photo(own, BytesIO(picture.getvalue()))
    edited, favourite = household.meals.filter(meal_type="snack")[:2]
    update_meal(edited, ingredients=["1 apple"])
    mark_meals(household, [favourite.pk], favourite=True)
    households.update_household(household, first_day=2, time_zone="Europe/Madrid")
    households.set_standing(household, Standing(day_index=0, meal_type="dinner", meal_id=own.pk))
    week = propose_week(household, date(2031, 3, 5), seed=1)
    plans.add_user_message(week, "Less fish")
    approve_plan(week, account)
    return household


@pytest.mark.usefixtures("few_starters")
def test_an_archive_restores_a_household_once(account, lived_in, newcomer):
    delete_meals(lived_in, [lived_in.meals.filter(meal_type="snack", plannings=None).last().pk])
    content, home = archive_of(account), newcomer.household
    imported(newcomer, content)
    home.refresh_from_db()
    own, week = home.meals.get(name="=Bar night"), home.plans.get()
    assert library(home) == library(lived_in)
    assert menu(home) == menu(lived_in)
    assert [facts_of(m, home.today()) for m in home.members.all()] == [
        facts_of(m, home.today()) for m in lived_in.members.all()
    ]
    assert (home.first_day, home.time_zone, home.rules.standing[-1].meal_id) == (2, "Europe/Madrid", own.pk)
    assert (own.composition.allergens, home.pantry.get().food_key) == (("sesame",), home.own_foods.get().key)
    assert shop_of(home).corrections == {home.own_foods.get().key: Listing("box", 240, "g", 3.5)}
    assert (home.region, home.weekly_budget, home.aisle_order) == ("ES", 90, ["frozen"])
    assert bytes(own.photo.picture) == bytes(lived_in.meals.get(name="=Bar night").photo.picture)
    assert (home.planned_dates.count(), week.messages.last().content) == (7, "Less fish")
    assert not problems_of(week, week_of(week))

    before = row_counts()
    for importer in newcomer, account:
        assert set(statuses(imported(importer, content))) == {"already_there"}
    assert row_counts() == before


@pytest.mark.usefixtures("few_starters")
def test_an_archive_carries_the_style_and_what_each_person_has_named(account, household, newcomer):
    toast, snack = (
        MealFactory(household=household, name="Our toast"),
        household.meals.filter(meal_type="snack")[0],
    )
    facts = {"precision": "exact", "lunchbox": True, "fallback_id": toast.pk, "snack_id": snack.pk}
    MemberFactory(household=household, name="Ana", **facts)
    households.update_household(household, style="meal_prep", region="US")

    imported(newcomer, archive_of(account))

    (home := newcomer.household).refresh_from_db()
    ana = home.members.get(name="Ana")
    assert (home.style, home.style_asked, home.region, home.rules) == (
        "meal_prep",
        True,
        "US",
        household.rules,
    )
    assert (ana.precision, ana.lunchbox) == ("exact", True)
    assert (ana.fallback, ana.snack) == (
        home.meals.get(name="Our toast"),
        home.meals.get(starter_key=snack.starter_key),
    )


@pytest.mark.usefixtures("few_starters")
def test_a_week_with_a_deleted_meal_and_member_is_restored(account, lived_in, newcomer):
    delete_meals(lived_in, [lived_in.meals.get(name="=Bar night").pk])
    lived_in.members.get(name="Ana").delete()
    imported(newcomer, archive_of(account))
    assert "=Bar night" in signed_in(newcomer).get(newcomer.household.plans.get().get_absolute_url()).text


def test_a_library_joins_the_starter_dishes_without_loss(lived_in):
    for write in exports.as_csv, exports.as_json:
        newcomer = accounts.create_account(f"{write.__name__}@example.org", None)
        imported(newcomer, "".join(write(library_of(lived_in))))
        assert library(newcomer.household) == library(lived_in)


def test_an_archive_holds_nothing_of_strangers_or_of_another_adults_profile(account, household, stranger):
    other = AccountFactory(household=household)
    partner = MemberFactory(household=household, account=other, **ADULT | {"weight_kg": 83.25})
    personal = PlanSession.objects.create(
        household=household, kind="diet", member=partner, starts_on=date(2031, 1, 1)
    )
    week = propose_week(household, seed=1)
    MealFactory(household=stranger.household, name="Not ours")
    files = files_of(account)
    assert not any(secret in b"".join(files.values()) for secret in (b'kg": 83.25', b"Not ours", b"md5$"))
    assert f"plans/{personal.pk}.json" not in files
    assert json.loads(files[f"plans/{week.pk}.json"])["revisions"][0]["days"] == []
    assert b'kg": 83.25' in files_of(other)["household.json"]


def test_a_member_who_is_already_here_gains_allergies_and_loses_nothing(bare_account, stranger):
    MemberFactory(household=bare_account.household, name="Ana", allergies=["peanuts"], age=6)
    ana = MemberFactory(household=stranger.household, name="ana", allergies=["milk"], age=7)
    imported(stranger, archive_of(bare_account))
    ana.refresh_from_db()
    assert (ana.allergies, ana.health.profile.age) == (["milk", "peanuts"], 7)


def test_a_newer_or_damaged_archive_is_refused_and_a_damaged_plan_is_named(bare_account, stranger):
    files = files_of(bare_account)
    assert (
        "newer"
        in imported(stranger, zipped(files | {"weekplate.json": {"archive_version": 2}})).refusal.message
    )
    assert "members" in imported(stranger, zipped(files | {"household.json": {}})).refusal.message
    assert not stranger.household.members.exists()
    assert "Left out plans/a.json" in imported(stranger, zipped(files | {"plans/a.json": "{"})).restored[-1]


@pytest.mark.usefixtures("few_starters")
def test_approved_personal_plans_are_restored_for_their_member(api, account, newcomer, run_jobs):
    update_member(account.member, **ADULT)
    wishes = {"fitness_level": "beginner", "primary_goal": "muscle_gain", "frequency": 3, "location": "gym"}
    api.post("/workoutplans/generate", duration_minutes=45, **wishes)
    api.post("/dayplans/generate", member_id=account.member.pk)
    for plan in account.household.plans.all():
        approve_plan(plan, account)
    imported(newcomer, archive_of(account))
    restored = newcomer.member.plans.order_by("kind")
    assert [(plan.kind, plan.state) for plan in restored] == [("day", "approved"), ("workout", "approved")]
    assert [signed_in(newcomer).get(plan.get_absolute_url()).status_code for plan in restored] == [200, 200]

"""The Progress tab, the diary and the check-in, as a person uses them."""

import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from planner.actions.households import update_household
from planner.actions.members import update_member
from planner.actions.planning.approval import approve_plan
from planner.actions.week import living, weekly_schedule, weeks
from planner.core.progress.diary import refitted
from planner.core.week.lived.events import Event
from planner.core.week.serving_sizes import say_plate
from planner.models import Rhythm
from planner.queries.diary import diary_day
from planner.queries.members import targets_of
from planner.queries.weeks import week_of
from tests.conftest import Api, signed_in
from tests.factories import ADULT, MealFactory
from tests.tracking import keep_track


@pytest.fixture
def me(bare_account):
    update_member(bare_account.member, **ADULT)
    return bare_account.member


def kcal_of(member):
    member.refresh_from_db()
    return targets_of(member, member.household.today()).nutrients.kcal


def test_today_takes_a_weight_and_a_slip_is_queried(me):
    site, today, path = signed_in(me.account), me.household.today(), reverse("weigh-in", args=[me.pk])
    update_household(me.household, units="imperial")
    me.weigh_ins.update(date=today - timedelta(days=1))
    me.stored_health["weighed_on"] = str(today - timedelta(days=1))
    me.save()
    assert 'name="weight"' in site.get("/").text

    assert "Enter a weight from 66.2 to 661 lb." in site.post(path, {"weight": "17.6"}).text
    assert "Is 117.6 lb right?" in site.post(path, {"weight": "117.6"}).text
    assert "Is 117 lb right?" in site.post(path, {"weight": "117", "confirmed": "117.6"}).text
    assert me.weigh_ins.count() == 1
    site.post(path, {"weight": "176.2", "confirmed": "117"})

    assert "176.2 lb" in site.get(path).text
    assert 'name="weight"' not in site.get("/").text


@pytest.mark.parametrize("facts", [{"hide_numbers": True}, {"conditions": ["eating_disorder"]}])
def test_today_asks_nothing_of_someone_whom_it_could_harm(me, facts):
    keep_track(me, days=21, kcal=2900)
    update_member(me, **facts)
    site = signed_in(me.account)

    assert "something different" not in site.get("/").text
    assert "Your weekly check-in" not in site.get("/progress/").text
    assert ("80 kg" in site.get("/progress/").text) != me.hide_numbers


def test_the_diary_fills_itself_and_takes_what_differed(account, site):
    me, today = account.member, account.household.today()
    update_member(me, **ADULT, objective="fat_loss")
    assert diary_day(me, today).kcal is None
    approve_plan(session := weeks.propose_week(me.household, today, seed=1), account)
    planned = next(day for day in week_of(session).days if day.day_index == today.weekday())
    before = diary_day(me, today)
    assert before.kcal == pytest.approx(planned.planned.kcal, abs=1)

    lunch = reverse("diary-meal", args=[me.pk, today, "lunch"])
    for uid in [uuid4()] * 2:
        site.post(lunch, {"text": "4 slices of pizza and a beer", "uid": uid})
    eaten = diary_day(me, today)
    assert eaten.kcal == pytest.approx(before.kcal - before.meal("lunch").kcal + 1290, abs=30)
    assert "“a zorblax”" in site.post(lunch, {"text": "a zorblax"}).text

    targets = targets_of(me, today)
    assert refitted(eaten, targets.replace(least_kcal=targets.nutrients.kcal)) == []
    site.post(reverse("change-diary", args=[me.pk, today]))
    assert [meal.share for meal in diary_day(me, today).meals] == [1, 0, 0.75, 1]
    page, fitted = site.get("/"), diary_day(me, today)
    dish, servings = fitted.plan["dinner"].helpings[0]
    assert page.text.count("You, to fit your day:") == 1
    assert say_plate(dish, 0.75 * servings, 0) in page.context["mine"].cells[-1].amount
    assert "</b> 4 slices of pizza and a beer" in page.text
    assert f"today comes to {fitted.kcal:,.0f} kcal" in page.text
    site.post(reverse("diary-meal", args=[me.pk, today, "breakfast"]), {"share": "0"})
    assert "</b> Skipped it" in site.get("/").text
    assert "Fit the rest" not in site.get(reverse("diary", args=[me.pk, today])).text
    assert session.revisions.count() == 1

    week = week_of(session)
    cooked_on = next(day for day in week.day_order[1:] if week.slot((day, "dinner")).meal_id)
    living.record_event(session, Event(kind="skipped", day_index=cooked_on, meal_type="dinner"))
    assert diary_day(me, week.date_of(cooked_on)).kcal is None


def test_a_weight_that_is_said_under_a_week_is_a_weigh_in(me):
    MealFactory(household=me.household, ingredients=["1 leek"])
    api, path = Api(me.account), f"/mealplans/{weeks.propose_week(me.household, seed=1).pk}/critique"

    assert "Saved" in api.post(path, critique="I weigh 79 kg now").json()["explanation"]
    assert "not saved" in api.post(path, critique="I weigh 97 kg").json()["explanation"]
    assert me.weigh_ins.get().weight_kg == 79


def test_a_dish_a_recent_entry_and_a_whole_day_are_recorded(me):
    site, today = signed_in(me.account), me.household.today()
    dish = MealFactory(household=me.household, ingredients=["200 g potatoes"], servings=1)
    breakfast, lunch, dinner = (
        reverse("diary-meal", args=[me.pk, today, meal]) for meal in ("breakfast", "lunch", "dinner")
    )
    site.post(breakfast, {"share": "0"})
    site.post(lunch, {"dish": dish.pk, "servings": "2"})
    (recent,) = site.get(dinner).context["recent"]
    site.post(dinner, {"again": recent})
    assert diary_day(me, today).kcal == pytest.approx(4 * dish.composition.per_serving.kcal, abs=1)

    day = reverse("diary", args=[me.pk, today])
    assert "was off plan" in site.post(day, {"off_plan": ""}, follow=True).text
    site.post(day, {"kcal": "2100"})
    assert diary_day(me, today).kcal == 2100


def test_a_check_in_is_approved_on_the_page_and_open_weeks_follow(account, site):
    me = account.member
    update_member(me, **ADULT)
    keep_track(me, days=28, kcal=2900)
    approve_plan(weeks.propose_week(me.household, me.household.today(), seed=1), account)
    proposal = weeks.propose_week(me.household, me.household.today() + timedelta(days=7), seed=1)
    shown = site.get("/progress/").text
    assert 'name="kcal" value="2649"' in shown and "Your target assumed 2,500." in shown

    for _twice in range(2):
        site.post(reverse("check-in", args=[me.pk]), {"do": "approve", "kcal": 2649})

    proposal.refresh_from_db()
    assert {day.target.kcal for day in week_of(proposal).days} == {kcal_of(me)} == {2649}
    assert "Your target is <b>2,649 kcal</b>" in site.get("/progress/").text
    today = site.get("/").text
    assert today.index('id="meal-dinner"') < today.index("This week is out of date.")
    site.post(reverse("check-in", args=[me.pk]), {"do": "formula"})
    assert kcal_of(me) == 2499


def test_a_check_in_comes_with_the_weekly_mail_and_its_link_works_once(me, client, run_jobs, mailoutbox):
    keep_track(me, days=28, kcal=2900)
    MealFactory(household=me.household, ingredients=["1 leek"])
    weekly_schedule.set_rhythm(me.household, 4, 9, [me.account_id], "en")
    Rhythm.objects.update(counts_from=timezone.now() - timedelta(days=8))
    weekly_schedule.start_due_weeks()
    run_jobs()
    (mail,) = (each for each in mailoutbox if "check-in" in each.subject)
    link = re.search(r"/check-in/\S+/", mail.body)[0]

    assert "2,649" in mail.body and "2,649" in client.get(link).text
    assert kcal_of(me) == 2499
    assert "Approved." in client.post(link, {"do": "approve", "kcal": 2649}).text
    assert kcal_of(me) == 2649
    assert "This link is used" in client.post(link, {"do": "approve", "kcal": 2799}).text


def test_five_years_take_the_queries_of_a_month(me):
    site, counts = signed_in(me.account), []
    for days in 30, 1826:
        keep_track(me, days, kcal=2400)
        with CaptureQueriesContext(connection) as queries:
            for path in "/progress/", "/progress/?span=all":
                assert site.get(path).text.count("<circle") <= 100
        counts.append(len(queries))

    assert counts[0] == counts[1] <= 20

"""A workout is logged in a gym without a signal."""

from datetime import timedelta

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from planner.actions.members import update_member
from planner.actions.planning.approval import approve_plan
from planner.actions.training.workouts import propose_workout
from planner.core.workout import WorkoutPreferences
from planner.queries.training import workout_of
from planner.queries.training_log import named_sets, notes_of
from tests.factories import ADULT
from tests.journeys.conftest import sign_in
from tests.journeys.offline import no_signal, until

pytestmark = [pytest.mark.browser, pytest.mark.long(databases="both")]

DOUBLE_TAP_MS = 600
IS_KEPT = "path => caches.match(path).then(Boolean)"


def test_a_workout_logged_offline_arrives_and_the_next_load_rises(open_page, transactional_db, bare_account):
    member, today = bare_account.member, bare_account.household.today()
    update_member(member, **ADULT)
    wishes = {"fitness_level": "intermediate", "primary_goal": "muscle_gain", "location": "gym"}
    weekdays = sorted((today.weekday() + later) % 7 for later in (0, 3))
    session = propose_workout(
        member, WorkoutPreferences(**wishes, frequency=2, duration_minutes=45, weekdays=weekdays)
    )
    approve_plan(session, bare_account)
    lift = workout_of(session).day_on(today).exercises[0]
    page = sign_in(open_page(service_workers="allow"), bare_account.email)
    until(page, lambda: page.evaluate(IS_KEPT, reverse("no-signal")))
    rows = page.locator("#station-1 > .station .sets .set")

    with no_signal(page):
        page.get_by_role("link", name="Workout").click()
        rows.first.locator("[name=weight]").fill("60")
        for index in range(lift.sets):
            rows.nth(index).locator("[name=reps]").fill(str(lift.rep_range[1]))
            rows.nth(index).get_by_role("button").click()
        expect(page.get_by_role("timer")).to_be_visible()
        page.locator("#station-2 .swap > summary").click()
        swapped = page.locator("#station-2 .swap .sets .set").first
        swapped.locator("[name=weight]").fill("20")
        swapped.get_by_role("button").click()
        page.get_by_label("A note on this workout").fill("Felt strong")
        page.get_by_role("button", name="Save").click()
        page.reload()
        expect(page.locator(".set.done:visible")).to_have_count(lift.sets + 1)
        expect(page.get_by_label("A note on this workout")).to_have_value("Felt strong")
        swapped.get_by_role("button").click()
        page.get_by_role("button", name="End the rest").wait_for(state="hidden")
        assert list(named_sets(member)) == []

    until(page, lambda: page.evaluate("queue.entries(location.pathname).every((entry) => entry.sent)"))
    assert [(each.exercise, each.figures.weight_kg) for each in named_sets(member)] == [
        (lift.name, 60)
    ] * lift.sets
    assert notes_of(member) == {today: "Felt strong"}
    page.reload()
    expect(page.locator(".set.done")).to_have_count(lift.sets)
    page.goto(reverse("gym", args=[member.pk, today + timedelta(weeks=1)]))
    assert float(rows.first.locator("[name=weight]").input_value()) > 60
    expect(page.locator("#station-1")).to_contain_text("one step harder")

    rows.first.locator("[name=weight]").fill("625")
    rows.first.get_by_role("button").click()
    expect(page.locator("#station-1").get_by_role("alert")).to_contain_text("far more than before")
    expect(page.locator(".set.done")).to_have_count(0)
    rows.first.get_by_role("button").click(delay=DOUBLE_TAP_MS)
    expect(page.locator(".set.done")).to_have_count(1)


def test_a_file_is_chosen_once_though_its_unit_is_asked_for(open_page, transactional_db, bare_account):
    page = sign_in(open_page(), bare_account.email)
    page.goto(reverse("import-history", args=[bare_account.member.pk]))
    sheet = b"Date,Exercise,Weight,Reps\n2024-02-10,Squat,135,5"
    page.get_by_label("File", exact=True).set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": sheet}
    )
    page.get_by_role("button", name="Import").click()
    expect(page.locator("main")).to_contain_text("Are its weights in kg or lb?")

    page.get_by_label("Its weights are in").select_option("lb")
    page.get_by_role("button", name="Import").click()

    expect(page.locator("main")).to_contain_text("1 set added")
    expect(page.get_by_label("File", exact=True)).to_have_value("")

import re
from datetime import timedelta

import pytest

from planner.actions import members
from planner.actions.day import days, feedback
from planner.actions.planning import approval
from planner.models import Job
from planner.queries.days import approved_recipes
from tests.conftest import signed_in
from tests.core.day.recipes import BOWL, reply
from tests.factories import ADULT, AccountFactory, MemberFactory
from tests.model_server import KEY, failure


@pytest.fixture
def site(bare_account):
    return signed_in(bare_account)


@pytest.fixture
def day(bare_account, model_server, run_jobs):
    members.update_member(bare_account.member, **ADULT)
    model_server.say(reply(BOWL | {"almonds": 10}, title="A <b>bold</b> bowl"))
    session = days.start_day(bare_account.member)
    run_jobs()
    session.refresh_from_db()
    return session


def test_someone_without_targets_is_shown_where_to_set_them(site, bare_account):
    assert all('href="/days/new/"' in site.get(path).text for path in ("/", "/more/"))
    page = site.get("/days/new/").text
    assert f"/members/{bare_account.member.pk}/profile/" in page and 'name="wish"' not in page


def test_the_form_keeps_a_wish_and_refuses_a_stranger(site, day):
    refused = site.post("/days/new/", {"member": MemberFactory(**ADULT).pk, "wish": "a soup"})
    assert refused.status_code == 422 and "a soup" in refused.text


def test_the_page_shows_text_as_text_and_warns_of_others_allergies(site, day):
    MemberFactory(household=day.household, name="Tom", allergies=["nuts"])
    page = site.get(day.get_absolute_url()).text
    assert "A &lt;b&gt;bold" in page and "<b>bold" not in page and "Not safe to share with Tom" in page
    assert "kcal" in page and "Shopping list" in page


def test_someone_who_hides_numbers_sees_no_calories(site, day):
    members.update_member(day.member, hide_numbers=True)
    assert "kcal" not in site.get(day.get_absolute_url()).text


def test_a_recipe_is_saved_once_however_often_it_is_clicked(site, day):
    for _click in range(2):
        site.post(f"/days/{day.pk}/save/", {"meal_time": "lunch", "revision": 1})
    meal = day.household.meals.get()
    assert (meal.meal_type, meal.composition.per_serving.kcal) == (
        "lunch",
        pytest.approx(days.day_of(day).meals["lunch"].nutrients.kcal, abs=0.1),
    )


def test_stale_feedback_is_kept(site, day):
    refused = site.post(
        f"/days/{day.pk}/change/", {"meal_time": "lunch", "revision": 7, "message": "less rice"}
    )
    assert refused.status_code == 409 and "less rice</textarea>" in refused.text


def test_the_mailed_link_approves_and_home_shows_the_day_only_to_its_owner(
    site, day, bare_account, run_jobs, mailoutbox
):
    approval.email_plan(day, bare_account)
    run_jobs()
    site.post(re.search(r"/approve/\S+", mailoutbox[0].body)[0])
    assert "bold" in site.get("/").text
    partner = AccountFactory(household=day.household)
    assert "bold" not in signed_in(partner).get("/").text
    assert "bold" not in {b.recipe.name for b in approved_recipes(day.household, [day])}.pop()
    members.update_member(day.member, allergies=["almonds"])
    assert "contains almonds" in site.get("/").text


def test_home_leads_to_a_later_day_and_forgets_a_past_proposal(site, day, bare_account, run_jobs):
    later, past = (days.start_day(day.member, day.starts_on + timedelta(offset)) for offset in (2, -2))
    run_jobs()
    approval.approve_plan(later, bare_account)
    members.update_member(day.member, allergies=["almonds"])
    page = site.get("/").text
    assert str(later.pk) in page and "no longer safe" in page and str(past.pk) not in page


def test_a_meal_whose_worker_kept_dying_can_be_tried_again(site, day, run_jobs):
    session = days.start_day(day.member)
    Job.objects.filter(pk=session.jobs.first().pk).update(state="failed")
    run_jobs()
    page = site.get(session.get_absolute_url()).text
    assert "No dish yet" in page and page.count("Written by the model") == 2
    site.post(f"/plans/{session.pk}/retry/")
    run_jobs()
    assert "Approve this day" in site.get(session.get_absolute_url()).text


def test_only_the_owner_sees_usage_and_it_has_no_key(site, day, bare_account, model_server, run_jobs):
    model_server.say(failure(401, KEY))
    feedback.give_feedback(day, "lunch", "", None)
    run_jobs()
    assert site.get("/model-usage/").status_code == 404
    bare_account.is_site_owner = True
    bare_account.save()
    page = site.get("/model-usage/").text
    assert "4 of 300 today" in page and "did not accept the key" in page and KEY not in page

import re
import time
from datetime import date, timedelta
from unittest import mock

import pytest

from planner.actions import members
from planner.actions.library.meals import save_meal
from planner.actions.planning import approval
from planner.actions.planning.kinds import reopen_plan, undo_change
from planner.actions.week import weeks
from planner.core.errors import Refused, Stale, TooMany
from planner.core.week.edits.operations import Operation
from planner.models import Meal, PlanSession
from planner.queries.week_outline import week_outline
from planner.queries.weeks import next_week_start, problems_of, recipes_in, week_of

MONDAY_DINNER = (0, "dinner")


def refusal_of(action, *args):
    with pytest.raises(Refused) as refusal:
        action(*args)
    return refusal.value.code


def dishes_in(session):
    return [slot.meal_id for slot in week_of(session).slots if slot.meal_id]


def another_monday_dinner(session):
    weeks.edit_week(session, [Operation(action="fill", day_index=0, meal_type="dinner")])


def mailed_token(session, account, run_jobs, mailoutbox):
    approval.email_plan(session, account)
    run_jobs()
    return re.search(r"/approve/([^/]+)/", mailoutbox[-1].body)[1]


def test_approval_dates_each_dish_and_cannot_be_repeated(account, week):
    approval.approve_plan(week, account)

    document = week_of(week)
    planned = account.household.meals.exclude(last_planned=None).values_list("id", "last_planned")
    assert dict(planned) == {id: document.date_of(s.day_index) for s in document.slots for id in s.meal_ids}
    assert refusal_of(approval.approve_plan, week, account) == "already_approved"
    assert refusal_of(another_monday_dinner, week) == "already_approved"


def test_approval_refuses_an_outdated_revision(account, week):
    another_monday_dinner(week)

    with pytest.raises(Stale):
        approval.approve_plan(week, account, seen=1)
    assert PlanSession.objects.get().is_proposed


def test_a_date_belongs_to_one_approved_week(account, week):
    overlapping = weeks.propose_week(account.household, week.starts_on + timedelta(days=6))
    approval.approve_plan(week, account)

    assert refusal_of(approval.approve_plan, overlapping, account) == "dates_taken"
    assert account.household.planned_dates.count() == 7


def test_four_approved_weeks_in_a_row_cook_no_dish_twice(account):
    served = []
    for seed in range(4):
        session = weeks.propose_week(account.household, seed=seed)
        approval.approve_plan(session, account)
        served += [slot for slot in week_of(session).slots if slot.meal_id]

    cooked = [slot.meal_id for slot in served if not slot.from_freezer]
    assert len(served) == 80
    assert len(set(cooked)) == len(cooked)


def test_a_date_that_a_person_entered_counts_for_recency(household, week):
    meal = Meal.objects.get(pk=dishes_in(week)[0])
    meal.given_last_planned = week.starts_on - timedelta(days=3)
    save_meal(meal)

    assert meal.pk not in dishes_in(weeks.propose_week(household, week.starts_on, seed=1))


def test_a_changed_week_replaces_the_approved_one_and_frees_what_was_dropped(account, week):
    approval.approve_plan(week, account)
    dropped = week_of(week).slot(MONDAY_DINNER).meal_id

    change = reopen_plan(week)
    assert reopen_plan(week) == change
    another_monday_dinner(change)
    assert PlanSession.objects.get(pk=week.pk).is_approved
    approval.approve_plan(change, account)

    assert PlanSession.objects.get(pk=week.pk).state == "discarded"
    assert Meal.objects.get(pk=dropped).last_planned is None
    assert {planned.session_id for planned in account.household.planned_dates.all()} == {change.pk}


def test_a_later_edit_or_deletion_never_rewrites_an_approved_week(account, week):
    approval.approve_plan(week, account)
    before = recipes_in(week, week_of(week))

    account.household.meals.all().delete()

    week.refresh_from_db()
    assert recipes_in(week, week_of(week)) == before != {}


def test_a_new_allergy_stops_approval_until_the_week_is_mended(account, week):
    before = week_of(week)
    members.update_member(account.member, allergies=["milk"])

    assert refusal_of(approval.approve_plan, week, account) == "unsafe"
    weeks.mend_week(week)
    approval.approve_plan(week, account)

    after = week_of(week)
    for old, new in zip(before.slots, after.slots, strict=True):
        if old.meal_id:
            composition = before.dishes[old.meal_id].composition
            assert (new.meal_id != old.meal_id) == ("milk" in {*composition.allergens, *composition.doubts})
        assert not new.locked


def test_a_new_allergy_is_flagged_on_an_approved_week(account, week):
    approval.approve_plan(week, account)
    assert problems_of(week, week_of(week)) == []

    members.update_member(account.member, allergies=["dairy"])

    assert {problem.code for problem in problems_of(week, week_of(week))} == {"unsafe"}


def test_a_deleted_dish_stops_approval(account, week):
    Meal.objects.filter(pk=dishes_in(week)[0]).delete()

    with pytest.raises(Refused, match="no longer in your library"):
        approval.approve_plan(week, account)


def test_undo_walks_back_one_change_at_a_time(week):
    history = [dishes_in(week)]
    for _change in range(2):
        weeks.propose_again(week)
        history.append(dishes_in(week))

    for expected in reversed(history[:-1]):
        undo_change(week)
        assert dishes_in(week) == expected
    assert (week.revision, refusal_of(undo_change, week)) == (5, "nothing_to_undo")


def test_today_is_the_households_not_the_servers(bare_account):
    household = bare_account.household
    household.time_zone, household.first_day = "America/Los_Angeles", 0
    at_three_utc = household.created_at.replace(2027, 3, 9, 3)

    with mock.patch("django.utils.timezone.now", return_value=at_three_utc):
        assert household.today() == next_week_start(household) == date(2027, 3, 8)


def test_the_mail_has_the_week_as_text_and_html(account, run_jobs, mailoutbox, settings):
    settings.SITE_URL = "https://meals.example.org:8443"
    account.household.time_zone = "America/Chicago"
    week = weeks.propose_week(account.household, date(2027, 3, 8))

    mailed_token(week, account, run_jobs, mailoutbox)

    [mail] = mailoutbox
    message = mail.message()
    assert (len(message.get_all("Date")), len(message.get_all("Message-ID")), mail.to) == (
        1,
        1,
        [account.email],
    )
    assert [part.get_content_type() for part in message.get_payload()] == ["text/plain", "text/html"]
    assert "https://meals.example.org:8443/approve/" in mail.body
    document = week_of(week)
    monday = mail.body.split("Monday 8 March")[1].split("Tuesday")[0]
    assert f"Dinner: {document.dishes[document.slot(MONDAY_DINNER).meal_id].name}" in monday


def test_a_link_says_why_it_no_longer_works(account, week, run_jobs, mailoutbox):
    token = mailed_token(week, account, run_jobs, mailoutbox)
    assert approval.open_link(token).session == week
    assert refusal_of(approval.open_link, token[:-2]) == "link_altered"
    with mock.patch("time.time", return_value=time.time() + 7 * 86_400 + 600):
        assert refusal_of(approval.open_link, token) == "link_expired"

    another_monday_dinner(week)
    assert refusal_of(approval.open_link, token) == "link_outdated"

    token = mailed_token(week, account, run_jobs, mailoutbox)
    approval.approve_plan(week, account)
    assert refusal_of(approval.open_link, token) == "link_used"


def test_a_link_dies_with_its_recipients_address(account, week, run_jobs, mailoutbox):
    token = mailed_token(week, account, run_jobs, mailoutbox)
    account.email = "someone-else@example.org"
    account.save()

    assert refusal_of(approval.open_link, token) == "link_outdated"


def test_opening_a_link_changes_nothing_and_its_button_approves(client, account, week, run_jobs, mailoutbox):
    link = f"/approve/{mailed_token(week, account, run_jobs, mailoutbox)}/"

    assert (client.head(link).status_code, client.get(link).status_code) == (200, 200)
    assert PlanSession.objects.get().is_proposed
    assert client.post(link).status_code == 200
    assert PlanSession.objects.get().approved_by == account
    assert "already approved" in client.post(link).text


def test_mail_is_rate_limited(account, week, monkeypatch):
    monkeypatch.setattr("planner.actions.mail.MOST_AN_HOUR", 2)
    approval.email_plan(week, account)
    approval.email_plan(week, account)

    with pytest.raises(TooMany):
        approval.email_plan(week, account)


def test_the_outline_that_is_mailed_names_a_members_own_dish(household):
    teenager = members.add_member(household, name="Kit", age=15, diet_type="vegan", own_dish=True)
    session = weeks.propose_week(household, seed=1)
    week = week_of(session)
    own = [
        f"Kit: {week.dishes[plate.meal_id].name}"
        for slot in week.slots
        for plate in slot.plates
        if (plate.member_id, plate.role) == (teenager.pk, "main") and plate.meal_id != slot.meal_id
    ]
    texts = [text for section in week_outline(session) for _label, text in section.rows]
    assert [text.partition(" · ")[2] for text in texts if " · " in text] == own != []

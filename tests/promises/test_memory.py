"""What a process keeps from one request to the next never shows on a page."""

import re
from contextlib import suppress
from datetime import timedelta

import pytest
from django.core.cache import caches
from django.db import transaction

from planner.actions import accounts, households, members, shopping
from planner.actions.library import foods, meals
from planner.actions.planning import approval, plans
from planner.actions.planning.kinds import reopen_plan
from planner.actions.week import weeks
from planner.core.shopping.ticks import Bought
from planner.core.week.operations import Operation
from planner.core.week.plan import Week
from planner.models import Revision
from planner.queries import plans as plan_queries
from planner.queries.memory import Memory, reading
from planner.queries.shopping import Span, list_for_dates
from planner.queries.weeks import week_of
from tests.factories import ADULT


def edit(session, action, **fields):
    weeks.edit_week(session, [Operation(action=action, day_index=2, meal_type="dinner", **fields)])


def test_after_every_kind_of_change_pages_read_as_they_would_in_a_new_process(account, site, monkeypatch):
    household, me = account.household, account.member
    members.update_member(me, **ADULT)
    child = members.add_member(household, name="Kit", age=9)
    today = household.today()
    approved, proposed = (weeks.propose_week(household, today + timedelta(weeks=n), n) for n in (0, 1))
    approval.approve_plan(approved, account)
    span = Span.week_from(today)
    row = list_for_dates(household, span).rows[0]
    paths = ["/", "/shopping/", f"/weeks/{proposed.pk}/recipes/2/dinner/", approved.get_absolute_url()]
    paths += [proposed.get_absolute_url(), f"{proposed.get_absolute_url()}?for={me.pk}"]

    def pages():
        return [re.sub(r'csrfmiddlewaretoken" value="\w+', "", site.get(path).text) for path in paths]

    def dinner():
        proposed.refresh_from_db()
        return household.meals.get(pk=week_of(proposed).slot((2, "dinner")).meal_id)

    changes = {
        "tick": lambda: shopping.set_ticks(household, span, [Bought.model_validate_json(row.token)]),
        "staple": lambda: shopping.set_staple(household, row.item.key, always_in=True),
        "another dish": lambda: edit(proposed, "fill"),
        "away": lambda: edit(proposed, "attendance", absent=(child.pk,), guests=2),
        "name": lambda: members.update_member(child, name="Kat"),
        "recipe": lambda: meals.update_meal(dinner(), name="Renamed", total_minutes=200),
        "units": lambda: households.update_household(household, units="imperial"),
        "numbers": lambda: members.update_member(me, hide_numbers=True),
        "allergy": lambda: members.update_member(child, allergies=["sesame"]),
        "brand": lambda: foods.confirm_safe_product(household, row.item.key, "sesame"),
        "language": lambda: accounts.choose_language(account, "es"),
        "replaced": lambda: reopen_plan(approved) and plans.discard(proposed),
    }
    before = pages()
    for name, change in changes.items():
        change()
        remembered = pages()
        with monkeypatch.context() as anew:
            anew.setattr(Memory, "get", lambda _memory, _key, make: make())
            anew.setattr(caches["template_fragments"], "get", lambda _key: None)
            assert remembered == pages(), name
        assert remembered != before, name
        before = remembered


def test_a_revision_is_kept_as_it_would_be_read(
    week, django_capture_on_commit_callbacks, django_assert_num_queries
):
    with django_capture_on_commit_callbacks(execute=True):
        edit(week, "fill")
    with django_assert_num_queries(0):
        kept = week_of(week)
    assert kept == Week.model_validate(Revision.objects.get(session=week, number=2).document)


def test_a_revision_that_is_rolled_back_is_not_kept(week, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True), suppress(KeyError), transaction.atomic():
        edit(week, "eat_out")
        assert week_of(week).slot((2, "dinner")).eating_out
        raise KeyError
    week.refresh_from_db()
    edit(week, "lock")
    assert not week_of(week).slot((2, "dinner")).eating_out


def test_a_page_reads_a_thing_once_and_nothing_else_does(week, django_assert_num_queries):
    with django_assert_num_queries(3):
        plan_queries.current_plans(week.household)
        with reading():
            plan_queries.current_plans(week.household)
            plan_queries.current_plans(week.household)
        plan_queries.current_plans(week.household)


@pytest.mark.parametrize(("path", "queries"), [("/", 8), ("/week/", 10), ("/shopping/", 11)])
def test_the_daily_pages_take_few_queries(account, site, path, queries, django_assert_max_num_queries):
    members.update_member(account.member, allergies=["peanuts"])
    approval.approve_plan(weeks.propose_week(account.household, account.household.today()), account)
    site.get(path, follow=True)
    with django_assert_max_num_queries(queries):
        assert site.get(path, follow=True).status_code == 200

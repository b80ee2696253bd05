"""A page reads little, and nothing twice."""

import pytest

from planner.actions import members
from planner.actions.planning import approval
from planner.actions.week import weeks
from planner.queries import plans as plan_queries
from planner.queries.request_cache import cached_reads


def test_a_page_reads_a_thing_once_and_nothing_else_does(week, django_assert_num_queries):
    with django_assert_num_queries(3):
        plan_queries.current_plans(week.household)
        with cached_reads():
            plan_queries.current_plans(week.household)
            plan_queries.current_plans(week.household)
        plan_queries.current_plans(week.household)


@pytest.mark.parametrize(("path", "queries"), [("/", 15), ("/week/", 21), ("/shopping/", 16)])
def test_the_daily_pages_take_few_queries(account, site, path, queries, django_assert_max_num_queries):
    members.update_member(account.member, allergies=["peanuts"])
    approval.approve_plan(weeks.propose_week(account.household, account.household.today()), account)
    site.get(path, follow=True)
    with django_assert_max_num_queries(queries):
        assert site.get(path, follow=True).status_code == 200

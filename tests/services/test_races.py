from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from threading import Barrier

import pytest

from tests.services.critiques import ask_until_the_model_is_called
from tests.services.servers import eventually
from tests.services.sites import Person

pytestmark = pytest.mark.parametrize("database", ["sqlite", "postgres"])
MONDAY = date(2040, 1, 2)


def together(owner, calls):
    """Each call is a path and a body, posted at the same instant."""
    gate = Barrier(len(calls))

    def post(call):
        gate.wait()
        return Person(owner.site, owner.token).api("POST", call[0], **call[1])

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(post, calls))


@pytest.fixture
def owner(owner_on, database, redis):
    """Of a site with two web processes, so that only the database can keep them in order."""
    owner = owner_on(database, REDIS_URL=redis.url)
    owner.site.serve("--processes", "2")
    return owner


def test_of_many_simultaneous_approvals_exactly_one_wins(owner):
    same = [owner.new_week(week_start=str(MONDAY))] * 12
    overlapping = [owner.new_week(week_start=str(MONDAY + timedelta(days=70 + day))) for day in range(6)]

    for week_ids in (same, overlapping):
        answers = together(owner, [(f"/mealplans/{week_id}/finalize", {}) for week_id in week_ids])

        assert sorted(answer.status_code for answer in answers) == [200] + [400] * (len(week_ids) - 1)
        assert sum(owner.week(week_id)["is_finalized"] for week_id in set(week_ids)) == 1


def test_an_edit_that_races_an_approval_never_changes_the_approved_plan(owner):
    for number in range(6):
        week_id = owner.new_week(week_start=str(MONDAY + timedelta(weeks=10 * number)))
        path, seen = f"/mealplans/{week_id}", {"revision": 1} if number % 2 else {}
        days = ("Monday", "Tuesday", "Thursday")
        edits = [(f"{path}/critique", {"critique": f"Remove {day} dinner"}) for day in days]

        approval, *edited = together(owner, [(f"{path}/finalize", seen), *edits])

        week, applied = owner.week(week_id), sum(edit.ok for edit in edited)
        assert {edit.status_code for edit in edited} <= {200, 400}
        assert week["revision"] == 1 + applied
        assert sum(not slot["meal_name"] for slot in week["plan"]) == applied
        if seen and applied:
            assert (approval.status_code, week["is_finalized"]) == (409, False)
        else:
            assert (week["is_finalized"], week["plan"]) == (True, approval.json()["plan"])


def test_a_models_edit_that_arrives_after_the_approval_is_dropped(owner_on, database, model):
    owner = owner_on(database, OPENAI_BASE_URL=model.url)
    owner.site.serve()
    week_id = ask_until_the_model_is_called(owner.sign_in(), model)
    approved = owner.call("POST", f"/mealplans/{week_id}/finalize")

    model.closing.set()

    eventually(lambda: not owner.site.sql("SELECT 1 FROM planner_job WHERE state != 'done'"))
    week = owner.week(week_id)
    assert (week["revision"], week["plan"]) == (1, approved["plan"])

import pytest

from planner.actions.planning.approval import approve_plan
from planner.queries.weeks import week_of
from tests.weeks import dish, edited, proposed


@pytest.fixture
def plan(me):
    return proposed(me, {0: dish(me, "Soup", "1 leek", keeps=True), 2: dish(me, "Omelette", "3 eggs")})


def menu(session):
    session.refresh_from_db()
    week = week_of(session)
    return {slot.key: week.dishes[slot.meal_id].name for slot in week.slots if slot.meal_id}


def move(phone, session, meal, to, **more):
    fields = {"meal": meal, "to": to, "revision": session.revision} | more
    return phone.post(f"/weeks/{session.pk}/move/", fields, follow=True)


@pytest.mark.parametrize("state", ["proposed", "approved"])
def test_a_meal_is_moved_from_its_menu_and_its_leftovers_follow(me, phone, plan, state):
    edited(plan, "leftovers", 1, "lunch", source=(0, "dinner"))
    if state == "approved":
        approve_plan(plan, me)
    page = f"/weeks/{plan.pk}/slots/0/dinner/move/"
    assert page in phone.get(plan.get_absolute_url()).text
    assert 'name="to" value="2 dinner"' in phone.get(page).text
    assert "Soup moves to Wednesday dinner." in move(phone, plan, "0 dinner", "2 dinner").text
    now = menu(plan)
    assert (now[0, "dinner"], now[2, "dinner"], now[3, "lunch"]) == ("Omelette", "Soup", "Soup")
    assert plan.state == state


def test_a_stale_page_or_a_locked_meal_moves_nothing(phone, plan):
    edited(plan, "lock", 2)
    before = menu(plan)
    assert move(phone, plan, "0 dinner", "3 dinner", revision=1).status_code == 409
    assert move(phone, plan, "0 dinner", "2 dinner").status_code == 400
    assert move(phone, plan, "0 dinner", "9 tea").status_code == 404
    assert menu(plan) == before

"""Whatever a model replies, and whichever of its offers is pressed."""

from datetime import timedelta
from random import Random

import pytest

from planner.actions.members import update_member
from planner.core.week.checks import unsafe_plates
from planner.core.week.requests import WeekRequest
from planner.llm.schemas import NUMBER_CHOICES, strict_schema
from planner.llm.unions import reply_shape
from planner.models import Household
from planner.queries.weeks import planning_context, week_of
from tests.factories import MemberFactory
from tests.weeks import MONDAY, dish

# It names every day, meal, dish and person, so that nothing is held back for that reason.
NAMING_ALL = "Abracadabra again: the week, me, Zoe, Leo, satay, tartare, chilli, salmon, tofu, sauce"
TEXTS = ["peanuts", "satay", "beef", "tartare", "Peanut satay", "fish", "", "<b>"]
OPERATION = strict_schema(reply_shape(WeekRequest), NUMBER_CHOICES)["properties"]["operations"]["items"]


def drawn(node, chance, ids, name=""):
    """A value that the schema allows."""
    if "anyOf" in node:
        return drawn(chance.choice(node["anyOf"]), chance, ids, name)
    if "enum" in node:
        return chance.choice(node["enum"])
    if "properties" in node:
        return {key: drawn(each, chance, ids, key) for key, each in node["properties"].items()}
    if "items" in node:
        return [drawn(node["items"], chance, ids, name) for _ in range(chance.choice([0, 0, 1, 1, 2]))]
    numbers = ids.get(name, [-1, 0, 1, 2, 20, 10**15])
    pools = {"string": TEXTS, "boolean": [True, False, False, False], "null": [None]}
    return chance.choice(pools.get(node["type"], numbers))


def lived(week):
    """All of Monday and Tuesday that a person could see or has cooked."""
    slots = [(s.key, s.meal_id, s.sides, s.eating_out, s.absent, s.guests, s.plates) for s in week.slots[:6]]
    cooks = [(cook.date, cook.meal_id, cook.servings) for cook in week.cooks if cook.date.weekday() < 2]
    return slots, cooks, [extra for extra in week.extras if extra.day_index < 2]


@pytest.mark.parametrize("seed", range(3))
def test_no_reply_makes_an_unsafe_plate_touches_a_settled_day_or_approves(kitchen, monkeypatch, seed):
    account, chance = kitchen.account, Random(seed)
    update_member(kitchen.zoe, allergies=["peanuts"], diet_type="vegetarian", own_dish=True)
    leo = MemberFactory(household=account.household, name="Leo", age=3)
    risky = [
        dish(account, "Peanut satay", "50 g peanut butter", "200 g tofu"),
        dish(account, "Peanut sauce", "30 g peanut butter", meal_type="side"),
        dish(account, "Steak tartare", "150 g raw beef fillet", "1 raw egg yolk"),
    ]
    members = [kitchen.member.pk, kitchen.zoe.pk, leo.pk, 10**6]
    ids = dict.fromkeys(("member_id", "away", "home"), members)
    ids["meal_id"] = [meal.pk for meal in (*kitchen.meals, *risky, *risky, kitchen.rice)] + [10**6]
    session = kitchen.week(dinners=5).session
    monkeypatch.setattr(Household, "today", lambda _household: MONDAY + timedelta(days=2))
    past = lived(week_of(session))

    for _turn in range(25):
        operations = [drawn(OPERATION, chance, ids) for _ in range(chance.randint(1, 5))]
        reply = kitchen.say(NAMING_ALL, *operations)
        assert reply.source == "model", operations
        if reply.choices:
            kitchen.say(chance.choice(reply.choices).critique)
        week = week_of(session)
        assert unsafe_plates(week, planning_context(session)) == [], operations
        assert lived(week) == past, operations

    kitchen.zoe.refresh_from_db()
    assert session.is_proposed and session.revision > 8 and kitchen.zoe.allergies == ["peanuts"]

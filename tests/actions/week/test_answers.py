"""A question about a food may be asked for a guest's allergy, so the answer leaves no dish out."""

import pytest

from planner.actions.planning.conversation import talk_about
from planner.core.week.answers import answer
from planner.core.week.plan import Extra
from planner.core.week.requests import Ask
from planner.queries.weeks import planning_context, week_of
from tests.factories import MemberFactory
from tests.weeks import dish, edited, proposed


def reply_to(text, session, account):
    talk_about(session, account, text)
    return session.messages.last().content


@pytest.mark.parametrize(
    "text", ["is there anything with peanuts in it?", "does Saturday dinner have peanuts?"]
)
def test_a_side_is_looked_at(bare_account, text):
    session = proposed(bare_account, {5: dish(bare_account, "Plain rice", "100 g rice")})
    edited(session, "side", 5, meal_id=dish(bare_account, "Dip", "30 g peanut butter", meal_type="side").pk)

    said = reply_to(text, session, bare_account)

    assert said.startswith("Saturday dinner") and "Dip" in said


def test_a_dish_that_is_not_fully_known_is_named(bare_account):
    session = proposed(
        bare_account, {0: dish(bare_account, "Noodles", "100 g rice noodles", "2 tbsp zorblax")}
    )

    said = reply_to("is there anything with peanuts in it?", session, bare_account)

    assert said.startswith(
        "None of those meals has “peanuts”.\nI do not know all that is in Noodles.\nBrands"
    )


def test_every_meal_and_extra_that_has_it_is_named(bare_account):
    eggs, snack = (dish(bare_account, name, "2 eggs") for name in ("Omelette", "Snack"))
    session = proposed(bare_account, dict.fromkeys(range(7), eggs))
    week, context = week_of(session), planning_context(session)
    week = week.replace(
        slots=tuple(slot.replace(meal_id=eggs.pk) for slot in week.slots),
        extras=(Extra(day_index=0, member_id=bare_account.member.pk, meal_id=snack.pk, servings=1),),
        dishes=context.dishes,
    )

    *meals, extras, _brands = answer(Ask(topic="menu", words="eggs"), week, context).splitlines()

    assert (len(meals), extras) == (len(week.slots), "Among the extras: Snack.")


def test_only_the_shared_dish_is_said_to_be_left_over(bare_account):
    MemberFactory(household=bare_account.household, name="Zoe", diet_type="vegetarian", own_dish=True)
    dish(bare_account, "Bean salad", "200 g chickpeas")
    session = proposed(bare_account, {0: dish(bare_account, "Stew", "200 g beef", keeps=True)})
    edited(session, "leftovers", 1, source=(0, "dinner"))

    said = reply_to("what is for dinner on Tuesday?", session, bare_account)

    assert said == "Tuesday dinner: Stew. It is left over from Monday dinner. Zoe has Bean salad."

"""From typed words to a changed week, with the starter library and a family."""

from datetime import timedelta

import pytest

from planner.actions.day import feedback
from planner.actions.members import add_member, update_member
from planner.actions.planning.approval import approve_plan
from planner.actions.planning.conversation import talk_about
from planner.actions.week.weeks import propose_week
from planner.core.week.dish_filter import contains, is_called
from planner.core.week.edits.apply import changed_slots
from planner.core.week.edits.own_dishes import own_dish_in
from planner.queries.days import day_of, needs_of
from planner.queries.weeks import week_of
from tests.weeks import in_style


class Family:
    def __init__(self, account):
        household = account.household
        in_style(household, "everyday")
        self.account, self.tom = account, add_member(household, name="Tom", age=40)
        self.zoe, self.leo = (
            add_member(household, name="Zoe", age=12),
            add_member(household, name="Leo", age=7),
        )
        monday = household.today() + timedelta(days=14 - household.today().weekday())
        self.session = propose_week(household, monday, seed=1)

    def say(self, text):
        self.before = week_of(self.session)
        talk_about(self.session, self.account, text)
        self.week, self.reply = week_of(self.session), self.session.messages.last()
        return changed_slots(self.before, self.week)

    def press(self, words):
        return self.say(next(choice.critique for choice in self.reply.choices if words in choice.label))

    def dish(self, day, meal="dinner", member=None):
        slot = self.week.slot((day, meal))
        return self.week.dishes[own_dish_in(slot, member and member.pk) or slot.meal_id]


@pytest.fixture
def family(account):
    return Family(account)


def test_words_about_one_person_change_only_their_plate(family):
    assert family.say("Give Zoe something else on Wednesday") == {(2, "dinner")}
    shared, hers = family.dish(2), family.dish(2, member=family.zoe)
    assert shared.id == family.before.slot((2, "dinner")).meal_id != hers.id

    family.say(f"Replace the {hers.name}")
    assert family.dish(2) == shared and family.dish(2, member=family.zoe) not in (hers, shared)

    assert family.say("Steak for Tom on Saturday") == {(5, "dinner")}
    assert is_called(family.dish(5, member=family.tom), "steak")

    assert family.say("Tom works late on Thursday so he won't be home for dinner") == {(3, "dinner")}
    assert family.reply.content == "Without Tom: Thursday dinner."

    assert family.say("Zoe is vegan now") == set()
    family.press("separate")
    family.zoe.refresh_from_db()
    assert (family.zoe.diet_type, family.zoe.own_dish) == ("vegan", True)
    assert [slot.meal_id for slot in family.week.slots] == [slot.meal_id for slot in family.before.slots]


def test_batches_repeats_and_shifts(family):
    family.say("Batch cook chili on Sunday and eat it for 4 days")
    chilli = family.dish(0)
    assert is_called(chilli, "chili") and [family.dish(day) for day in range(4)] == [chilli] * 4
    assert [cook.date.weekday() for cook in family.week.cooks if cook.meal_id == chilli.id] == [6]

    family.say("Undo")
    family.say("Push everything back a day")
    assert family.week.slot((0, "dinner")).meal_id is None
    assert [family.dish(day).id for day in (1, 2, 3)] == [
        family.before.slot((day, "dinner")).meal_id for day in (0, 1, 2)
    ]

    family.say("Undo")
    family.say("Same lunch Monday to Thursday")
    assert len({family.dish(day, "lunch").id for day in range(4)}) == 1

    family.say("Cereal for breakfast every day")
    assert all(is_called(family.dish(day, "breakfast"), "cereal") for day in range(7))

    family.say("Kid friendly")
    assert all(family.dish(day).kid_friendly for day in (0, 1, 2, 3, 5, 6))

    family.say("Nothing over 20 minutes on weeknights")
    assert all(
        family.dish(d).minutes_to_table <= 20 or family.week.slot((d, "dinner")).source for d in range(4)
    )


def test_a_dish_that_the_library_lacks_is_offered_and_never_replaced_unasked(family):
    assert family.say("Frozen pizza on Friday") == set()
    assert family.press("new dish") == {(4, "dinner")}
    assert family.dish(4).name == "Frozen pizza"


def test_an_approved_week_hears_what_happened_on_its_page_but_not_in_the_api(account, site, api):
    session = propose_week(account.household, account.household.today(), seed=1)
    approve_plan(session, account)
    talk, key = f"{session.get_absolute_url()}talk/", (session.starts_on.weekday(), "lunch")

    site.post(talk, {"message": "We're eating out for lunch today"})
    site.post(talk, {"message": session.messages.last().choices[1].critique})

    session.refresh_from_db()
    assert (week_of(session).slot(key).status, session.is_approved) == ("skipped", True)
    assert api.post(f"/mealplans/{session.pk}/critique", critique="No fish").status_code == 400


def test_moving_tonights_dinner_in_an_approved_week_is_one_press(account, site):
    session = propose_week(account.household, account.household.today(), seed=1)
    approve_plan(session, account)
    talk = f"{session.get_absolute_url()}talk/"

    site.post(talk, {"message": "move tonight's dinner to Sunday"})
    site.post(talk, {"message": session.messages.last().choices[0].critique})

    event = session.events.get()
    assert (event.kind, event.date, event.meal_type) == ("postponed", session.starts_on, "dinner")


def test_a_day_has_no_fish_and_a_soup_for_dinner_and_answers_a_question(account):
    member = account.household.members.get()
    body = {"age": 35, "gender": "female", "weight_kg": 65, "height_cm": 168, "activity_level": "sedentary"}
    update_member(member, **body)
    session, _reply = feedback.wish_for_day(member, None, "no fish, and a soup for dinner", seed=1)
    day = day_of(session)
    dishes = {
        time: needs_of(member).dish(meal).replace(kind=meal.draft.kind) for time, meal in day.meals.items()
    }
    assert is_called(dishes["dinner"], "soup") and not any(contains(dish, "fish") for dish in dishes.values())

    feedback.give_feedback(session, "dinner", "How long does it take?", None)
    assert day_of(session) == day and "minutes" in session.messages.last().content

    feedback.give_feedback(session, "dinner", "the chicken is bonkers", None)
    assert "Something without chicken" in [choice.label for choice in session.messages.last().choices]

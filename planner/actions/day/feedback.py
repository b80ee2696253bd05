"""Wishes and feedback for a day, which may say something about a person. Each returns the reply to that."""

from datetime import date

from planner.actions.day import days
from planner.actions.day.listener import DayListener, answer_unaided
from planner.actions.facts.from_messages import FactsSaved, saving_facts
from planner.actions.model_calls import model_is_on
from planner.actions.planning import plans
from planner.actions.planning.model_reading import hand_to_model
from planner.core.day.requests import ChangeMeal
from planner.core.language.readers.dish import read_feedback
from planner.models import Member, PlanSession
from planner.queries.plans import member_of


def wish_for_day(
    member: Member, on: date | None, wish: str, seed: int | None = None
) -> tuple[PlanSession, str]:
    with saving_facts(wish, member.household, member) as told:
        return days.start_day(member, on, told.rest, seed), told.reply


def wish_again(session: PlanSession, wish: str | None, seen: int | None) -> str:
    """Without a new wish, the earlier one stands. Words that are no wish for the whole day are feedback."""
    with saving_facts(wish or "", session.household, member_of(session), session, seen) as told:
        keeps_its_wish = wish is None or (told.reply and not told.rest)
        if told.rest and not told.states_a_fact and (meal_time := _meal_meant(session, told.rest)):
            _take_feedback(session, meal_time, wish or "", told)
        else:
            days.regenerate_day(session, told.seen, None if keeps_its_wish else told.rest)
    return told.reply


def give_feedback(session: PlanSession, meal_time: str, feedback: str, seen: int | None) -> str:
    """Only words that ask for it, or none at all, change a dish."""
    with saving_facts(feedback, session.household, member_of(session), session, seen) as told:
        if told.states_a_fact or told.rest or not told.reply:
            _take_feedback(session, meal_time, feedback, told)
    return told.reply


def _meal_meant(session: PlanSession, text: str) -> str | None:
    """The meal under which words for the whole day are answered. None if they ask for a new day."""
    if not session.is_proposed:
        return None
    day = days.proposed_day(session)
    reading = read_feedback(text, day, None)
    times = {time for each in reading.requests if isinstance(each, ChangeMeal) for time in each.meal_times}
    # A model that writes the recipes can use a wish that the built-in reader cannot.
    if len(times) == len(day.budgets) or (reading.choices and model_is_on()):
        return None
    return [budget.meal_time for budget in day.budgets if budget.meal_time in times or not times][-1]


def _take_feedback(session: PlanSession, meal_time: str, feedback: str, told: FactsSaved) -> None:
    with plans.changing(session, told.seen):
        plans.refuse_while_working(session)
        meal_time = days.budget_of(days.proposed_day(session), meal_time).meal_time
        told_of = {"rest": told.rest, "states_a_fact": told.states_a_fact}
        message = plans.add_user_message(session, feedback, meal_time=meal_time, **told_of)
        if not hand_to_model(session, message, DayListener()):
            answer_unaided(session, message)

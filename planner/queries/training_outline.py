"""Programmes and diet plans in words."""

from django.utils.formats import time_format
from django.utils.translation import gettext as _

from planner.core import diet, workout
from planner.core.changes import Difference
from planner.core.diet.comparison import FIGURES
from planner.core.i18n import figure, listed
from planner.core.vocabulary import DIETS, MEAL_TYPES, WEEKDAYS
from planner.models import PlanSession
from planner.queries.diets import shown_diet
from planner.queries.goals import goal_facts, new_goal_of
from planner.queries.plans import Section, member_of, undoes_to
from planner.queries.training import WORKOUT, diet_of, is_held, workout_of


def workout_title(session: PlanSession) -> str:
    return _("Workout programme for %(name)s") % {"name": member_of(session).name}


def diet_title(session: PlanSession) -> str:
    return _("Diet plan for %(name)s") % {"name": member_of(session).name}


def hold_message() -> str:
    return _(
        "With heart disease, chest pain, fainting or a limitation that Weekplate does not understand, "
        "the programme waits until you confirm that a clinician has cleared you to exercise."
    )


def goal_notice(session: PlanSession) -> str:
    """Of a programme whose goal was changed."""
    if (goal := new_goal_of(session)) is None:
        return ""
    member = member_of(session)
    if member.health.profile.replace(**goal_facts(member, goal)).own_kcal:
        return _("The calories that you entered in your profile stay. Clear them to follow the new goal.")
    return _("When you approve, your calorie targets follow the new goal too.")


def workout_outline(session: PlanSession) -> list[Section]:
    if is_held(session):
        return [Section(_("On hold"), [(_("Why"), hold_message())])]
    return [
        Section(
            f"{_(WEEKDAYS[day.weekday])}: {day.day_name}",
            [(exercise.name, exercise.amount) for exercise in day.exercises],
        )
        for day in workout_of(session).workout_days
    ]


def diet_outline(session: PlanSession) -> list[Section]:
    plan = shown_diet(session)
    eating = [
        (_("Diet"), _(DIETS[plan.diet_type])),
        (_("Allergies"), listed(plan.allergies) or _("None known")),
        (_("Dislikes"), listed(plan.dislikes) or _("None")),
    ]
    targets = [
        (_("Calories"), f"{figure(plan.daily_calories)} kcal"),
        (_("Protein"), f"{plan.protein_g:.0f} g"),
        (_("Carbs"), f"{plan.carbs_g:.0f} g"),
        (_("Fat"), f"{plan.fats_g:.0f} g"),
    ]
    sections = [
        Section(_("Daily targets"), targets),
        Section(_("What you eat"), eating),
        Section(_("Sample meals"), [(_(MEAL_TYPES[m.meal_type]), m.name) for m in plan.sample_meals]),
        Section(_("When to eat"), [(time_format(meal.at), meal.name) for meal in plan.meal_times]),
    ]
    return sections[1:] if member_of(session).hide_numbers else sections


def latest_differences(session: PlanSession) -> tuple[Difference, ...]:
    """What the last change did to an open plan, without figures for someone who hides them."""
    earlier = undoes_to(session) if session.is_proposed else None
    if earlier is None:
        return ()
    if session.kind == WORKOUT:
        return workout.differences(workout_of(session, earlier), workout_of(session))
    found = diet.differences(diet_of(session, earlier), diet_of(session))
    hidden = FIGURES if member_of(session).hide_numbers else ()
    return tuple(difference for difference in found if difference.key not in hidden)


def headline_differences(session: PlanSession) -> list[Difference]:
    """Those of the plan as a whole, or where there are none, those of its exercises and dishes."""
    found = latest_differences(session)
    whole = [each for each in found if each.weekday is None and not each.key.startswith("meal:")]
    return whole or list({each.key: each for each in found}.values())

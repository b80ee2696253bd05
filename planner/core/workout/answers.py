"""Answers to plain questions about a programme, from what it holds."""

from collections.abc import Iterable

from planner.core.i18n import capitalised, listed
from planner.core.i18n import gettext as _
from planner.core.vocabulary import weekday_name
from planner.core.workout.exercises import exercise_library
from planner.core.workout.explanation import GUIDANCE
from planner.core.workout.plan import WorkoutPlan
from planner.core.workout.sentences import days_of, labels_of
from planner.core.workout.splits import RECOMMENDED_DAYS
from planner.core.workout.vocabulary import EQUIPMENT, GOALS, MUSCLES


def answer(plan: WorkoutPlan, topics: Iterable[tuple[str, str]]) -> str:
    """On the first topic that has an answer. A topic has a value where it names a day or an exercise."""
    answers = (_on(plan, *topic) for topic in topics)
    return next(filter(None, answers), "")


def _on(plan: WorkoutPlan, topic: str, value: str) -> str:
    lifts = [each for each in plan.exercises if each.type in ("compound", "isolation")]
    match topic:
        case "why" | "goal" | "lose" | "gain" | "mass" | "strength" | "fitness_level":
            return f"{_('Goal')}: {_(GOALS[plan.preferences.primary_goal])}. {' '.join(plan.reasons)}"
        case "split":
            return f"{plan.training_split}: {plan.reasons[0]}"
        case "day":
            return _day(plan, int(value))
        case "exercise":
            return _exercise(plan, value.split())
        case "cardio":
            minutes = sum(each.seconds // 60 for each in plan.exercises if each.type == "cardio")
            return f"{_('Minutes of cardio a week')}: {minutes}. {plan.reasons[1]}"
        case "muscle":
            sets = sum(count for muscle, count in plan.sets_per_muscle.items() if muscle in value.split())
            label = _("Sets a week for %(muscles)s") % {"muscles": labels_of(value.split(), MUSCLES)}
            return f"{label}: {round(sets)}."
        case "rest":
            rests = [each.rest_seconds for each in lifts]
            text = _("Rest %(least)s to %(most)s seconds between sets. Each exercise shows its own.")
            return text % {"least": min(rests), "most": max(rests)}
        case "minutes":
            lengths = [day.total_duration_minutes for day in plan.workout_days]
            text = _("A workout takes %(least)s to %(most)s minutes, with its warm-up and rests.")
            return text % {"least": min(lengths), "most": max(lengths)}
        case "day_count":
            least, most = RECOMMENDED_DAYS[plan.preferences.fitness_level]
            days = _("You train on %(days)s.") % {"days": days_of(day.weekday for day in plan.workout_days)}
            advice = _("At your level, %(least)s to %(most)s days a week usually works best.")
            return f"{days} {advice % {'least': least, 'most': most}}"
        case "sets" | "reps":
            amounts = listed(list(dict.fromkeys(each.amount for each in lifts if each.type == "compound")))
            return f"{_('Main lifts')}: {amounts}. {plan.reasons[1]}"
        case "equipment" | "any_equipment":
            used = dict.fromkeys(piece for each in plan.exercises for piece in each.equipment)
            return f"{_('Equipment')}: {labels_of(used, EQUIPMENT) or _('None')}."
        case "location":
            return _(
                "A programme can be built for a gym, or for home with the equipment that you have, or none."
            )
        case "warm_up":
            return plan.workout_days[0].warm_up
        case "progress":
            return f"{plan.progression_strategy} {_(GUIDANCE[2])}"
    advice_at = {"load": 0, "reserve": 1, "pain": 3}
    return _(GUIDANCE[advice_at[topic]]) if topic in advice_at else ""


def _day(plan: WorkoutPlan, weekday: int) -> str:
    name = capitalised(weekday_name(weekday))
    for day in plan.workout_days:
        if day.weekday == weekday:
            exercises = listed([f"{each.name} ({each.amount})" for each in day.exercises])
            return f"{name}: {day.day_name}, {day.total_duration_minutes} min. {exercises}."
    return _("%(day)s: no workout.") % {"day": name}


def _exercise(plan: WorkoutPlan, keys: list[str]) -> str:
    planned = [(day, each) for day in plan.workout_days for each in day.exercises if each.key in keys]
    exercise = exercise_library()[planned[0][1].key if planned else keys[0]]
    trains = labels_of(exercise.muscles, MUSCLES) or _("cardio")
    said = [f"{exercise.name}: {trains}. {exercise.cue}"]
    if not planned:
        return " ".join([*said, _("It is not in this programme.")])
    days = days_of(day.weekday for day, each in planned if each.key == exercise.key)
    said.append(_("On %(days)s you do: %(exercise)s.") % {"days": days, "exercise": planned[0][1].amount})
    if other := planned[0][1].substitute:
        said.append(_("Or instead: %(name)s") % {"name": other} + ".")
    return " ".join(said)

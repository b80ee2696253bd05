"""Each request as a plain sentence, for a button. The built-in reader reads every one of them back."""

from collections.abc import Iterable, Mapping
from typing import Any, assert_never

from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop, listed
from planner.core.vocabulary import weekday_name
from planner.core.workout import requests as asks
from planner.core.workout.exercises import exercise_library
from planner.core.workout.vocabulary import EQUIPMENT, GOALS, LEVELS, LIMITATIONS, MUSCLES, SPLITS

_WEEKDAYS = {
    "exactly": gettext_noop("Train only on %(days)s"),
    "also": gettext_noop("Also train on %(days)s"),
    "never": gettext_noop("Never train on %(days)s"),
    "allow": gettext_noop("Allow %(days)s again"),
}
_EQUIPMENT = {
    "has": gettext_noop("I have %(equipment)s"),
    "lacks": gettext_noop("Without %(equipment)s"),
    "only": gettext_noop("I only have %(equipment)s"),
}
_CARDIO = {
    "more": gettext_noop("More cardio"),
    "less": gettext_noop("Less cardio"),
    "none": gettext_noop("No cardio"),
}


def names_of(keys: Iterable[str]) -> str:
    library = exercise_library()
    return listed([str(library[key].name).lower() for key in dict.fromkeys(keys) if key in library])


def labels_of(keys: Iterable[Any], labels: Mapping[Any, str]) -> str:
    return listed([_(labels[key]).lower() for key in keys if key in labels])


def days_of(weekdays: Iterable[int]) -> str:
    return listed([weekday_name(day) for day in sorted(set(weekdays))])


def goal_sentence(goal: str) -> str:
    return _("My goal is %(goal)s") % {"goal": _(GOALS[goal]).lower()}


def sentence(request: asks.WorkoutRequest) -> str:
    match request:
        case asks.SetDays():
            return _("%(count)s days a week") % {"count": request.count}
        case asks.SetMinutes():
            return _("%(count)s minutes a session") % {"count": request.minutes}
        case asks.SetWeekdays():
            return _(_WEEKDAYS[request.how]) % {"days": days_of(request.weekdays)}
        case asks.MoveWorkout():
            days = {"source": weekday_name(request.source), "target": weekday_name(request.target)}
            return _("Move %(source)s to %(target)s") % days
        case asks.SetSplit(split=None):
            return _("The usual split")
        case asks.SetSplit():
            return _("Split: %(split)s") % {"split": _(SPLITS[str(request.split)])}
        case asks.SetLocation():
            return _("Train at home") if request.location == "home" else _("Train in a gym")
        case asks.SetLevel():
            return _("Level: %(level)s") % {"level": _(LEVELS[request.level]).lower()}
        case asks.SetGoal():
            return goal_sentence(request.goal)
        case asks.SetEquipment(equipment=()):
            return _("Bodyweight only")
        case asks.SetEquipment():
            return _(_EQUIPMENT[request.how]) % {"equipment": labels_of(request.equipment, EQUIPMENT)}
        case asks.ChangeCardio():
            return _(_CARDIO[request.change])
        case asks.SetStretching():
            return _("More stretching") if request.extra else _("Less stretching")
        case asks.SetEmphasis():
            text = _("More work for %(muscles)s") if request.extra else _("Less work for %(muscles)s")
            return text % {"muscles": labels_of(request.muscles, MUSCLES)}
        case asks.SetCircuits():
            return _("Make it a circuit") if request.on else _("No circuits")
        case asks.DropExercises():
            return _("Leave out %(exercise)s") % {"exercise": names_of(request.exercises)}
        case asks.AddExercise():
            return _("Add %(exercise)s") % {"exercise": names_of(request.exercises[:1])}
        case asks.SwapExercise():
            names = {"old": names_of(request.old[:1]), "new": names_of(request.new[:1])}
            return _("Swap %(old)s for %(new)s") % names
        case asks.SetSetsAndReps():
            many = _("every exercise") if request.every_lift else _("the main lifts")
            lifts = names_of(request.exercises[:1]) or many
            return _("%(amount)s on %(exercise)s") % {"amount": _amount(request), "exercise": lifts}
        case asks.OtherExercises():
            return _("Different exercises")
        case asks.ChangeLimitation():
            text = _("Go easy on: %(part)s") if request.how == "add" else _("Stop allowing for: %(part)s")
            return text % {"part": _(LIMITATIONS[request.limitation])}
        case asks.TellConcern():
            return _("Go easy on: %(part)s") % {"part": request.words}
    assert_never(request)


def _amount(request: asks.SetSetsAndReps) -> str:
    reps = "-".join(str(count) for count in (request.reps, request.most_reps) if count)
    if request.sets and reps:
        return f"{request.sets} × {reps}"
    if request.sets:
        return _("%(count)s sets") % {"count": request.sets}
    return _("%(count)s reps") % {"count": reps} if reps else _("The usual sets and reps")

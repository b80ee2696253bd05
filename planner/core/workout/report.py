"""What a change did, read from the programme that came of it and never from what was asked."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from planner.core.i18n import gettext as _
from planner.core.i18n import listed
from planner.core.outcomes import Declined, Outcome
from planner.core.workout import requests as asks
from planner.core.workout.comparison import differences
from planner.core.workout.plan import PlannedExercise, WorkoutPlan
from planner.core.workout.sentences import days_of, labels_of, names_of, sentence
from planner.core.workout.vocabulary import MUSCLES


def report(
    before: WorkoutPlan,
    after: WorkoutPlan,
    requests: Sequence[asks.WorkoutRequest],
    declined: Mapping[asks.WorkoutRequest, Declined],
) -> Outcome:
    done = [each for each in requests if each not in declined]
    said = [*_settings(before, after), *(text for each in done for text in _content(each, before, after))]
    if done and not said:
        said = [_("The programme is already that way, so nothing has changed.")]
    said += [reason.message for reason in declined.values()]
    offers = [offer for reason in declined.values() for offer in reason.offers]
    if any(_lacks_room(each, after) for each in done):
        said.append(_("The session has no room for more. A longer one would."))
        offers.append(sentence(asks.SetMinutes(minutes=min(after.duration_minutes + 15, 180))))
    return Outcome(after != before, tuple(said), tuple(dict.fromkeys(offers)))


def _settings(before: WorkoutPlan, after: WorkoutPlan) -> Iterator[str]:
    for each in differences(before, after):
        if each.weekday is None and each.after:
            yield f"{each.label}: {each.after}."
        elif each.weekday is None:
            yield _("Taken out: %(label)s") % {"label": each.label} + "."
    if _weekdays(before) != _weekdays(after):
        yield _("You train on %(days)s.") % {"days": days_of(_weekdays(after))}


def _content(request: asks.WorkoutRequest, before: WorkoutPlan, after: WorkoutPlan) -> Iterator[str]:
    match request:
        case asks.SetSplit() if request.split and after.split != request.split:
            yield from (note.message for note in after.notes if note.code == "split_changed")
        case asks.ChangeCardio():
            yield _compared(_("Minutes of cardio a week"), _minutes(before), _minutes(after))
            yield from (note.message for note in after.notes if note.code in ("cardio_kept", "no_cardio"))
        case asks.SetStretching():
            counts = (sum(each.type == "flexibility" for each in plan.exercises) for plan in (before, after))
            yield _compared(_("Stretches a week"), *counts)
        case asks.SetEmphasis():
            label = _("Sets a week for %(muscles)s") % {"muscles": labels_of(request.muscles, MUSCLES)}
            yield _compared(label, *(_sets(plan, request.muscles) for plan in (before, after)))
        case asks.DropExercises():
            gone = names_of(each.key for each in _among(before, request.exercises))
            text = _("Left out from now on: %(exercise)s.") % {"exercise": gone}
            yield text if gone else _("That was not in the programme, and it will stay out.")
        case asks.AddExercise():
            yield _where(after, request.exercises)
        case asks.SwapExercise():
            left = {each.key for each in after.exercises}
            if gone := names_of(each.key for each in _among(before, request.old) if each.key not in left):
                yield _("Left out from now on: %(exercise)s.") % {"exercise": gone}
            yield _where(after, set(after.preferences.swaps.values()) & set(request.new))
        case asks.SetSetsAndReps():
            yield _amounts(after, request)
            if len(after.exercises) < len(before.exercises):
                yield _compared(_("Exercises a week"), len(before.exercises), len(after.exercises))
        case asks.OtherExercises():
            new = {each.key for each in after.exercises} - {each.key for each in before.exercises}
            yield _("New exercises: %(count)s.") % {"count": len(new)}


def _compared(label: str, before: float, after: float) -> str:
    text = (
        _("%(label)s: from %(before)s to %(after)s.") if before != after else _("%(label)s: still %(after)s.")
    )
    return text % {"label": label, "before": round(before), "after": round(after)}


def _where(plan: WorkoutPlan, keys: Collection[str]) -> str:
    days = [day.weekday for day in plan.workout_days if any(each.key in keys for each in day.exercises)]
    if not days:
        return _("The new exercise does not fit into these workouts.")
    names = names_of(each.key for each in _among(plan, keys))
    return _("On %(days)s you do: %(exercise)s.") % {"days": days_of(days), "exercise": names}


def _amounts(plan: WorkoutPlan, request: asks.SetSetsAndReps) -> str:
    lifts = _lifts(plan, request)
    if not lifts:
        return _("That exercise is not counted in sets and reps here.")
    many = _("All lifts") if request.every_lift else _("Main lifts")
    label = listed(list(dict.fromkeys(each.name for each in lifts))) if request.exercises else many
    amounts = list(dict.fromkeys(each.amount for each in lifts))
    # "3 × 8 each side" adds nothing to "3 × 8".
    distinct = [each for each in amounts if not any(each.startswith(f"{other} ") for other in amounts)]
    return f"{label}: {listed(distinct)}."


def _lacks_room(request: asks.WorkoutRequest, plan: WorkoutPlan) -> bool:
    if not isinstance(request, asks.SetSetsAndReps):
        return False
    return any(each.sets < (request.sets or 0) for each in _lifts(plan, request))


def _lifts(plan: WorkoutPlan, request: asks.SetSetsAndReps) -> list[PlannedExercise]:
    many = [each for each in plan.exercises if request.every_lift or each.type == "compound"]
    named = _among(plan, request.exercises) if request.exercises else many
    return [each for each in named if each.type in ("compound", "isolation")]


def _among(plan: WorkoutPlan, keys: Collection[str]) -> list[PlannedExercise]:
    return [each for each in plan.exercises if each.key in keys]


def _weekdays(plan: WorkoutPlan) -> list[int]:
    return [day.weekday for day in plan.workout_days]


def _minutes(plan: WorkoutPlan) -> int:
    return sum(each.seconds // 60 for each in plan.exercises if each.type == "cardio")


def _sets(plan: WorkoutPlan, muscles: Sequence[str]) -> float:
    return sum(sets for muscle, sets in plan.sets_per_muscle.items() if muscle in muscles)

"""What each request does to a programme's preferences."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, assert_never

from planner.core.i18n import gettext as _
from planner.core.outcomes import Declined
from planner.core.workout import requests as asks
from planner.core.workout.choice import Chooser, is_possible
from planner.core.workout.exercises import exercise_library
from planner.core.workout.plan import WorkoutPlan
from planner.core.workout.preferences import (
    CARDIO_RANGE,
    DAYS_RANGE,
    GENTLE_LEAST_REPS,
    MINUTES_RANGE,
    REPS_RANGE,
    SETS_RANGE,
    Scheme,
    WorkoutPreferences,
)
from planner.core.workout.sentences import days_of, labels_of, names_of, sentence
from planner.core.workout.splits import spaced, training_days
from planner.core.workout.vocabulary import EQUIPMENT, GYM_EQUIPMENT, LIMITATIONS

Item = TypeVar("Item")
Fields = dict[str, Any]
# A day's count comes before the weekdays that fill it, and the place and the kit before the exercises.
_FIRST = (asks.SetLocation, asks.SetEquipment, asks.ChangeLimitation, asks.SetDays)


def with_requests(
    plan: WorkoutPlan, requests: Sequence[asks.WorkoutRequest]
) -> tuple[WorkoutPreferences, dict[asks.WorkoutRequest, Declined]]:
    """The preferences that carry them out, and why any of them cannot be."""
    wanted, declined = plan.preferences, {}
    for request in sorted(requests, key=lambda each: (*_FIRST, type(each)).index(type(each))):
        try:
            wanted = WorkoutPreferences(**wanted.model_dump() | _fields(request, wanted, plan))
        except Declined as reason:
            declined[request] = reason
    return wanted, declined


def _fields(request: asks.WorkoutRequest, now: WorkoutPreferences, plan: WorkoutPlan) -> Fields:
    match request:
        case asks.SetDays():
            return _days(request.count, now)
        case asks.SetMinutes():
            if not MINUTES_RANGE[0] <= request.minutes <= MINUTES_RANGE[1]:
                nearest = asks.SetMinutes(minutes=_within(request.minutes, MINUTES_RANGE))
                message = _("A session lasts 20 to 180 minutes. How long would you like?")
                raise Declined(message, sentence(nearest), sentence(asks.SetMinutes(minutes=45)))
            return {"duration_minutes": request.minutes}
        case asks.SetWeekdays():
            return _weekdays(request, now)
        case asks.MoveWorkout():
            return _moved(request, now)
        case asks.SetSplit():
            return {"split": request.split}
        case asks.SetLocation():
            # What a home lacked says nothing of the gym.
            is_joining = (now.location, request.location) == ("home", "gym")
            return {"location": request.location} | ({"missing_equipment": ()} if is_joining else {})
        case asks.SetLevel():
            return {"fitness_level": request.level}
        case asks.SetGoal():
            second = None if now.secondary_goal == request.goal else now.secondary_goal
            return {"primary_goal": request.goal, "secondary_goal": second}
        case asks.SetEquipment():
            return _equipment(request, now)
        case asks.ChangeCardio():
            step = {"more": 1, "less": -1, "none": CARDIO_RANGE[0] - CARDIO_RANGE[1]}[request.change]
            return {"extra_cardio": _within(now.extra_cardio + step, CARDIO_RANGE)}
        case asks.SetStretching():
            return {"extra_stretching": request.extra}
        case asks.SetEmphasis():
            muscles = _without(request.muscles, ["heart"])
            return {"emphasis": (_with if request.extra else _without)(now.emphasis, muscles)}
        case asks.SetCircuits():
            return {"circuits": request.on}
        case asks.DropExercises():
            return _dropped(_known(request.exercises), now)
        case asks.AddExercise():
            return _added(_known(request.exercises), now, plan)
        case asks.SwapExercise():
            return _swapped(request, now, plan)
        case asks.SetSetsAndReps():
            return _scheme(request, now, plan)
        case asks.OtherExercises():
            return {"variation": now.variation + 1}
        case asks.ChangeLimitation():
            return _limitation(request, now)
        case asks.TellConcern():
            return {"other_limitations": _with(now.other_limitations, [request.words])}
    assert_never(request)


def _days(count: int, now: WorkoutPreferences) -> Fields:
    if not DAYS_RANGE[0] <= count <= DAYS_RANGE[1]:
        offers = (sentence(asks.SetDays(count=each)) for each in (_within(count, DAYS_RANGE), 3))
        raise Declined(_("A programme has 2 to 7 days a week. How many would you like?"), *offers)
    if count > 7 - len(now.days_off):
        raise Declined(
            _("That is too many days while you do not train on %(days)s.") % {"days": days_of(now.days_off)},
            sentence(asks.SetDays(count=7 - len(now.days_off))),
            sentence(asks.SetWeekdays(how="allow", weekdays=now.days_off)),
        )
    if count == now.frequency or not now.weekdays:
        return {"frequency": count}
    if count < now.frequency:
        return {"frequency": count, "weekdays": spaced(count, among=now.weekdays)}
    return {"frequency": count, "weekdays": spaced(count, _without(range(7), now.days_off), now.weekdays)}


def _weekdays(request: asks.SetWeekdays, now: WorkoutPreferences) -> Fields:
    named, current = sorted(set(request.weekdays)), training_days(now)
    if request.how == "allow":
        return {"days_off": _without(now.days_off, named)}
    days_off = sorted((_with if request.how == "never" else _without)(now.days_off, named))
    if request.how == "never":
        free = _without(range(7), days_off)
        named = list(spaced(min(now.frequency, len(free)), free, _without(current, days_off)))
    elif request.how == "also":
        named = sorted(_with(current, named))
    if len(named) < DAYS_RANGE[0]:
        raise Declined(_("A programme has 2 to 7 days a week. How many would you like?"))
    return {"frequency": len(named), "weekdays": named, "days_off": days_off}


def _moved(request: asks.MoveWorkout, now: WorkoutPreferences) -> Fields:
    current = training_days(now)
    if request.source not in current or request.target in current:
        raise Declined(
            _("You train on %(days)s. A workout can move from one of those to a free day.")
            % {"days": days_of(current)}
        )
    weekdays = sorted((*_without(current, [request.source]), request.target))
    return {"weekdays": weekdays, "days_off": _without(now.days_off, [request.target])}


def _equipment(request: asks.SetEquipment, now: WorkoutPreferences) -> Fields:
    named = request.equipment
    if request.how == "only":
        lacking = _without(GYM_EQUIPMENT, named) if now.location == "gym" else ()
        return {"equipment": named, "missing_equipment": lacking}
    own, missing = (_with, _without) if request.how == "has" else (_without, _with)
    return {
        "equipment": own(now.equipment, named),
        "missing_equipment": missing(now.missing_equipment, named),
    }


def _limitation(request: asks.ChangeLimitation, now: WorkoutPreferences) -> Fields:
    part = {"part": _(LIMITATIONS[request.limitation])}
    if request.how == "add":
        return {"limitations": _with(now.limitations, [request.limitation])}
    if request.limitation not in now.limitations:
        raise Declined(_("The programme leaves nothing out for: %(part)s.") % part)
    if request.limitation in ("heart", "pregnancy"):
        raise Declined(_("That is saved on your page in the household, where you can take it off."))
    if request.how == "better":
        message = _("Good to hear. The programme still leaves out exercises for: %(part)s.") % part
        raise Declined(message, sentence(request.replace(how="lift")), sentence(request.replace(how="add")))
    return {"limitations": _without(now.limitations, [request.limitation])}


def _dropped(keys: tuple[str, ...], now: WorkoutPreferences) -> Fields:
    # What was swapped away does not come back when its replacement goes.
    orphans = [old for old, new in now.swaps.items() if new in keys]
    return {
        "excluded": _with(now.excluded, (*keys, *orphans)),
        "included": _without(now.included, keys),
        "swaps": {old: new for old, new in now.swaps.items() if new not in keys},
    }


def _allowed(keys: tuple[str, ...], now: WorkoutPreferences) -> Fields:
    swaps = {old: new for old, new in now.swaps.items() if old not in keys}
    return {"excluded": _without(now.excluded, keys), "swaps": swaps}


def _added(keys: tuple[str, ...], now: WorkoutPreferences, plan: WorkoutPlan) -> Fields:
    there = [each.key for each in plan.exercises if each.key in keys]
    return _allowed(keys, now) | {"included": _with(now.included, there[:1] or [_best(keys, now)])}


def _swapped(request: asks.SwapExercise, now: WorkoutPreferences, plan: WorkoutPlan) -> Fields:
    old, new = _known(request.old), _known(request.new)
    # In "front squats instead of squats" and its reverse, the narrower name keeps its exercises.
    old, new = (_without(old, new), new) if len(new) < len(old) else (old, _without(new, old) or new)
    key = _best(new, now)
    if not any(each.key in old for each in plan.exercises):
        message = _("The exercise that you want to replace is not in this programme.")
        raise Declined(message, sentence(asks.AddExercise(exercises=(key,))))
    allowed = _allowed((key,), now)
    swaps = {was: key if then in old else then for was, then in allowed["swaps"].items()}
    swaps |= dict.fromkeys(_without(old, [key]), key)
    included = _with((), (key if each in old else each for each in now.included))
    return allowed | {"swaps": swaps, "included": included}


def _scheme(request: asks.SetSetsAndReps, now: WorkoutPreferences, plan: WorkoutPlan) -> Fields:
    keys = _known(request.exercises) if request.exercises else ()
    low = request.reps if request.most_reps is None or request.reps is not None else request.most_reps
    reps = None if low is None else (low, max(low, request.most_reps or low))
    if (request.sets is not None and not SETS_RANGE[0] <= request.sets <= SETS_RANGE[1]) or (
        reps and not REPS_RANGE[0] <= reps[0] <= reps[1] <= REPS_RANGE[1]
    ):
        raise Declined(_("An exercise has 1 to 10 sets, of 1 to 30 reps."))
    if now.gentle and reps and reps[0] < GENTLE_LEAST_REPS:
        raise Declined(_("For your health the loads stay light, so a set has at least 8 reps."))
    blank = Scheme(exercises=keys, every_lift=request.every_lift and not keys)
    earlier = next((each for each in now.schemes if each.replace(sets=None, reps=None) == blank), blank)
    others = [each for each in now.schemes if each != earlier]
    if request.sets is None and reps is None:
        return {"schemes": others if keys else ()}
    scheme = blank.replace(sets=request.sets or earlier.sets, reps=reps or earlier.reps)
    return {"schemes": (*others, scheme)} | (_added(keys, now, plan) if keys else {})


def _known(keys: Sequence[str]) -> tuple[str, ...]:
    if known := tuple(key for key in keys if key in exercise_library()):
        return known
    raise Declined(_("I do not know that exercise."))


def _best(keys: Sequence[str], now: WorkoutPreferences) -> str:
    """An exercise that is asked for may be above the person's level, but never loads what is spared."""
    named = [exercise_library()[key] for key in keys]
    if possible := [each for each in named if is_possible(each, now)]:
        return Chooser(now, 0).best_of(possible).key
    if harmless := [each for each in named if now.spared.isdisjoint(each.loads)]:
        exercise = min(harmless, key=lambda each: len(_without(each.equipment, now.available_equipment)))
        lacking = _without(exercise.equipment, now.available_equipment)
        words = {"exercise": names_of([exercise.key]), "equipment": labels_of(lacking, EQUIPMENT)}
        offer = sentence(asks.SetEquipment(how="has", equipment=lacking))
        raise Declined(_("For %(exercise)s you would need: %(equipment)s.") % words, offer)
    loaded = labels_of((each for each in named[0].loads if each in now.spared), LIMITATIONS)
    words = {"exercise": names_of(keys[:1]), "part": loaded}
    raise Declined(_("I have kept %(exercise)s out, to allow for: %(part)s.") % words)


def _within(value: int, limits: tuple[int, int]) -> int:
    return min(max(value, limits[0]), limits[1])


def _with(items: Iterable[Item], more: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(dict.fromkeys((*items, *more)))


def _without(items: Iterable[Item], gone: Iterable[Any]) -> tuple[Item, ...]:
    unwanted = set(gone)
    return tuple(item for item in items if item not in unwanted)

"""Changes to a workout programme, and questions about one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from planner.core.facts import FactReading
from planner.core.i18n import gettext as _
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term
from planner.core.language.quantities import amount
from planner.core.language.readers import needs
from planner.core.language.readers.exercises import with_exercises
from planner.core.language.readers.offers import Found, How, guesses, settle
from planner.core.language.readers.personal import (
    Move,
    Own,
    goals_in,
    is_a_new_goal,
    move_for,
    parse,
    up_to,
    weekdays_in,
    wish_for,
)
from planner.core.language.reading import Reading
from planner.core.workout import requests as asks
from planner.core.workout.answers import answer
from planner.core.workout.exercises import exercise_library
from planner.core.workout.plan import WorkoutPlan
from planner.core.workout.preferences import DAYS_RANGE, MINUTES_RANGE, REPS_RANGE
from planner.core.workout.sentences import sentence
from planner.core.workout.splits import training_days
from planner.core.workout.vocabulary import LEVEL_ORDER, SPLITS

Finds = Iterator[Found[Any]]
_USUAL_MINUTES = (20, 30, 45, 60, 90, 120, 150, 180)
_MUSCLE_AT_JOINT = {"back": "back", "shoulder": "shoulders"}
_CONTENT = (Own.TOPIC, Own.EXERCISE, Own.CARDIO, Own.STRETCHING, Own.MUSCLE)
_SPOKEN_OF = (*_CONTENT, Kind.DAY, Own.SPLIT, Own.LOCATION, Own.EQUIPMENT, Own.PAIN)
_TOPICS: dict[str, str] = {
    **dict.fromkeys((Kind.DAY, Kind.DAYS), "weekdays move minutes"),
    **dict.fromkeys((Kind.NUMBER, Own.KG, Own.LB, Own.KCAL, Kind.CLOCK, Own.BUSY), "weekdays"),
    **dict.fromkeys((Own.GOAL, Own.LOSE, Own.BODY_FAT, Own.CUE), "goal emphasis cardio"),
    Own.TOPIC: "split level",
    Own.EXERCISE: "add drop swap sets_and_reps",
    Own.EQUIPMENT: "equipment swap sets_and_reps",
    Own.LOCATION: "location equipment days minutes",
    Own.CARDIO: "cardio",
    Own.MUSCLE: "emphasis",
    Own.PAIN: "limitation drop",
    Kind.DAY_COUNT: "days",
    Kind.MINUTES: "minutes cardio stretching",
}
_EVERY = re.compile(r"(?i)\b(everything|all|every|each|per|tod[oa]s?|cada)\b(?!.*(main|big|compou|princ))")
_RANGES = {"count": DAYS_RANGE, "minutes": MINUTES_RANGE}
_LISTS = ("exercises", "old", "limitation", "muscles", "equipment", "weekdays", "words")


def read_workout(text: str, plan: WorkoutPlan, suggests: bool = True) -> Reading[asks.WorkoutRequest]:
    clauses = parse(text, "needs", "workout", prepare=lambda terms: with_exercises(terms, text))
    units = {_unit_of(term) for clause in clauses for term in clause.terms}
    clauses = [replace(each, spoken=tuple(_with_units(each, units, plan))) for each in clauses]

    def rules(clause: Clause) -> Finds:
        for rule in (_health, _days, _minutes, _weekdays, _exercises, _content, _circumstances):
            yield from (each for each in rule(clause, plan) if _may_be_meant(each, clause))

    def subject(request: asks.WorkoutRequest) -> object:
        is_of_sets = isinstance(request, asks.SetSetsAndReps) and request.reps is None
        return request.action, is_of_sets, *(getattr(request, name, None) for name in _LISTS)

    fewer = asks.SetDays(count=plan.frequency + (-1 if plan.frequency > DAYS_RANGE[0] else 1))
    shorter = asks.SetMinutes(minutes=_next_length(plan.duration_minutes, -1))
    less = [*_levels(plan, -1), *guesses(shorter, fewer)]
    more = [*_levels(plan, 1), *guesses(asks.ChangeCardio(change="more"))]
    wants_more = any(each.has(Kind.MORE, Own.SHORTFALL) and not each.has(Kind.NOT) for each in clauses)
    usual = [*more * wants_more, *less, *more[:1], *guesses(asks.OtherExercises()), *more]
    return settle(clauses, rules, partial(_answer, plan=plan), sentence, subject, usual, suggests, _TOPICS)


def _may_be_meant(found: Found[Any], clause: Clause) -> bool:
    """A figure that is out of range is declined where it was plainly said, and is never offered."""
    fits = all(low <= getattr(found.request, name, low) <= high for name, (low, high) in _RANGES.items())
    return fits or not (clause.unknown or found.how == How.GUESS)


def _unit_of(term: Term) -> str:
    kind = term.value.partition(" ")[0] if term.kind == Kind.UNIT else term.kind
    return Kind.DAY_COUNT if kind in (Kind.TIMES, Own.WEEKLY) else kind


def _with_units(clause: Clause, units: set[str], plan: WorkoutPlan) -> Iterator[Term]:
    """A bare number gets a unit from the words beside it, or from a unit that the message names."""
    for term in clause.spoken:
        if term.kind in (Kind.NUMBER, Kind.TIMES):
            value, (before, after) = amount(term), (clause.before(term), clause.after(term))
            is_sets = term.kind == Kind.TIMES and after in (Kind.NUMBER, Own.REPS)
            reps = clause.terms[len(up_to(clause, term)) + is_sets]
            is_a_scheme = is_sets or (before, term.kind) == (Kind.TIMES, Kind.NUMBER)
            if is_a_scheme and amount(reps) <= REPS_RANGE[1]:
                term = term._replace(kind=Own.SETS if term.kind == Kind.TIMES else Own.REPS)
            elif term.kind == Kind.TIMES or (after == Own.TRAIN and value <= DAYS_RANGE[1]):
                term = term._replace(kind=Kind.DAY_COUNT)
            elif before == Own.SETS or {Own.SETS, Own.REPS} & set(map(_unit_of, clause.of(Kind.UNIT))):
                term = term._replace(kind=Own.REPS if before == Own.SETS or Own.REPS in units else Own.SETS)
            elif after != Kind.WORD and (unit := Kind.DAY_COUNT if value <= 7 else Kind.MINUTES) in units:
                term = term._replace(kind=unit)
        yield term


def _moves(clause: Clause, unit: str) -> Iterator[tuple[Move, How]]:
    """A figure beside cardio or a rest is theirs, and not the session's."""
    for term in clause.terms:
        if _unit_of(term) != unit or term.kind in (Own.WEEKLY, *[Kind.UNIT] * clause.has(Own.BUSY)):
            continue
        is_theirs = clause.has(*_CONTENT) and not clause.has(Kind.WITH)
        if (move := move_for(clause, term)) and not (is_theirs and unit == Kind.MINUTES):
            is_doubtful = (
                is_theirs or clause.has(Own.BUSY) or (len(clause.of(Kind.DAY)) == 1 and unit == Kind.MINUTES)
            )
            yield move, How.GUESS if is_doubtful else How.VAGUE if move.amount is None else How.SAID
        elif (clause.unknown or len(clause.terms) == 1 or clause.after(term) == Kind.IS) and not is_theirs:
            moves = [Move("less"), Move("more")] if term.kind == Kind.UNIT else [Move("set", amount(term))]
            yield from ((move, How.GUESS) for move in moves)


def _days(clause: Clause, plan: WorkoutPlan) -> Finds:
    for move, how in _moves(clause, Kind.DAY_COUNT):
        is_met = move.beyond and (move.beyond - plan.frequency) * (1 if move.how == "more" else -1) < 0
        if not is_met and (move.amount is not None or not clause.has(Kind.DAY, Kind.DAYS)):
            yield Found(asks.SetDays(count=move.count(plan.frequency)), how)
    for value in map(amount, clause.of(Kind.NUMBER)):
        yield from guesses(asks.SetDays(count=round(value))) * (value != plan.frequency)
        yield from guesses(asks.SetMinutes(minutes=round(value)))


def _minutes(clause: Clause, plan: WorkoutPlan) -> Finds:
    for move, how in _moves(clause, Kind.MINUTES):
        sign, now = 1 if move.how == "more" else -1, plan.duration_minutes
        start = move.beyond if move.beyond and (move.beyond - now) * sign > 0 else now
        minutes = _next_length(start, sign) if move.amount is None else move.count(now)
        yield Found(asks.SetMinutes(minutes=minutes), how)


def _next_length(minutes: float, sign: int) -> int:
    beyond = (usual for usual in _USUAL_MINUTES[::sign] if (usual - minutes) * sign > 0)
    return next(beyond, round(minutes) + sign)


def _weekdays(clause: Clause, plan: WorkoutPlan) -> Finds:
    terms, current = clause.of(Kind.DAY, Kind.DAYS), training_days(plan.preferences)
    wanted, refused = weekdays_in([(clause, term) for term in terms])
    if not terms or clause.has(*_CONTENT) or (len(wanted) == 7 and clause.has(Kind.MINUTES)):
        return
    wish = wish_for(clause, terms[-1])
    is_a_pair = [term.kind for term in terms] == [Kind.DAY] * 2
    is_a_move = clause.has(Own.SWAP, Kind.INSTEAD_OF, Kind.IT) and not clause.has(Kind.AND)
    if is_a_pair and is_a_move and wish != "keep":
        days = [int(term.value) for term in terms]
        source, target = sorted(days, key=lambda day: (day not in current, day not in refused))
        yield Found(asks.MoveWorkout(source=source, target=target))
        return
    if refused and len(refused) < 7 and not (wish == "keep" and any(map(clause.denies, clause.of(Own.DROP)))):
        yield Found(asks.SetWeekdays(how="never", weekdays=refused))
    counts = [amount(term) for term in clause.of(Kind.DAY_COUNT)]
    if not wanted or wish == "keep":
        return
    if clause.has(Own.ALLOW):
        yield Found(asks.SetWeekdays(how="allow", weekdays=wanted))
    elif wish == "more" or clause.has(Own.ALSO):
        yield Found(asks.SetWeekdays(how="also", weekdays=wanted))
    elif clause.has(Kind.DAYS) and 2 < len(wanted) < 7 and counts[:1] != [len(wanted)]:
        # "On weekdays" says where the workouts may fall, and not how many there are.
        yield Found(asks.SetWeekdays(how="never", weekdays=tuple(sorted(set(range(7)) - set(wanted)))))
    elif len(wanted) > 1 and (clause.has(Own.ONLY) or len(wanted) > 2 or counts) and not clause.unknown:
        yield Found(asks.SetWeekdays(how="exactly", weekdays=wanted))
    else:
        hows: Any = ["exactly"] * (len(wanted) > 1) + ["never" if set(wanted) <= set(current) else "also"]
        yield from guesses(
            *(asks.SetWeekdays(how=how, weekdays=wanted) for how in dict.fromkeys([*hows, "never"]))
        )
        if len(new := [day for day in wanted if day not in current]) == 1 and len(wanted) < 3:
            nearest = sorted(set(wanted) & set(current) or current, key=lambda day: abs(day - new[0]))
            yield from guesses(*(asks.MoveWorkout(source=day, target=new[0]) for day in nearest[:2]))


def _keys(term: Term, plan: WorkoutPlan) -> tuple[str, ...]:
    """Those in the programme come first. A bench or a bike may stand for what is done on it."""
    library, used = exercise_library(), {each.key for each in plan.exercises}
    keys = term.value.split()
    if term.kind == Own.EQUIPMENT:
        named = (each for each in library.values() if term.value in each.equipment)
        keys = [
            each.key for each in named if each.type == "cardio" or each.key.endswith(f"{term.value}_press")
        ]
    return tuple(sorted(keys, key=lambda key: (key not in used, library[key].each_side, library[key].easy)))


def _named(clause: Clause, plan: WorkoutPlan) -> list[Term]:
    """Equipment names an exercise only in a swap, or beside sets and reps."""
    terms = [term for term in clause.of(Own.EXERCISE, Own.EQUIPMENT) if _keys(term, plan)]
    is_swap = len(terms) > 1 and clause.has(Own.SWAP, Kind.INSTEAD_OF)
    return terms if is_swap or clause.has(Own.SETS, Own.REPS) else clause.of(Own.EXERCISE)


def _exercises(clause: Clause, plan: WorkoutPlan) -> Finds:
    terms, used = _named(clause, plan), {each.key: each for each in plan.exercises}
    how = How.GUESS if clause.has(Kind.DAY, Kind.NUMBER, Own.KG, Own.LB, Kind.DAY_COUNT) else How.SAID
    if clause.has(Own.SETS, Own.REPS) or {Own.SETS, Own.REPS} & set(map(_unit_of, clause.terms)):
        yield from _schemes(clause, [_keys(term, plan) for term in terms] or [()], plan, how)
        return
    joints = clause.of(Kind.INSTEAD_OF) or clause.of(Kind.FOR, Kind.WITH, Kind.THROUGH) * clause.has(Own.SWAP)
    if len(terms) > 1 and joints and wish_for(clause, terms[0]) != "keep":
        sides = [
            [term for term in terms if (term.start > joints[-1].start) == later] for later in (False, True)
        ]
        sides = sides if all(sides) else [terms[1:], terms[:1]]  # "Instead of squats do lunges"
        old, new = sides[::-1] if joints[-1].kind == Kind.INSTEAD_OF else sides
        for term in old:
            yield Found(asks.SwapExercise(old=_keys(term, plan), new=_keys(new[0], plan)), how)
        return
    if len(terms) == 2 and clause.before(terms[1]) == Kind.THROUGH:  # "I prefer this to that"
        yield from guesses(asks.SwapExercise(old=_keys(terms[1], plan), new=_keys(terms[0], plan)))
    for term in terms:
        keys, wish = _keys(term, plan), wish_for(clause, term)
        drop, add = asks.DropExercises(exercises=keys), asks.AddExercise(exercises=keys)
        leave_out = _("Leave out %(exercise)s") % {"exercise": clause.typed(term).lower()}
        if clause.has(Own.ALLOW) or (wish in ("more", "want") and not needs.complains(clause)):
            yield Found(add, how if clause.has(Kind.PUT, Kind.MORE, Own.ALLOW) else How.GUESS)
        elif wish in ("drop", "less", "swap") or needs.complains(clause):
            yield Found(drop, how, leave_out)
        elif keys[0] not in used and wish != "keep":
            yield Found(add, How.GUESS)
        is_unclear = wish in ("", "absent") and not (needs.complains(clause) or clause.has(Own.ALLOW))
        if keys[0] in used and (clause.unknown or is_unclear):
            yield Found(drop, How.GUESS, leave_out)
            yield from guesses(
                asks.SwapExercise(old=keys[:1], new=(used[keys[0]].substitute_key or keys[-1],))
            )


def _schemes(clause: Clause, lifts: Sequence[tuple[str, ...]], plan: WorkoutPlan, how: How) -> Finds:
    moves = {term.kind: (move_for(clause, term), term) for term in clause.of(Own.SETS, Own.REPS)}
    counts = {kind: round(move.amount) for kind, (move, _term) in moves.items() if move and move.amount}
    if any(move and move.how != "set" for move, _term in moves.values()):
        counts = {}
    tops = re.findall(r"\d+", clause.typed(moves[Own.REPS][1]))[1:] if Own.REPS in counts else []
    how = How.GUESS if counts and not lifts[0] and _EVERY.search(clause.text) else how
    for keys in lifts:
        keys = tuple(key for key in keys if not exercise_library()[key].each_side) or keys
        scheme = asks.SetSetsAndReps(exercises=keys, sets=counts.get(Own.SETS), reps=counts.get(Own.REPS))
        if counts or clause.has(Own.USUAL):
            yield Found(scheme.replace(most_reps=int(tops[0][:3]) if tops else None), how)
        elif Own.REPS in map(_unit_of, clause.terms):
            ranges = [(12, 15), (5, 8)][:: -1 if clause.has(Kind.LESS, Own.EXCESS) else 1]
            yield from guesses(*(scheme.replace(reps=low, most_reps=high) for low, high in ranges))
        else:
            now = next((each for each in plan.exercises if each.key in keys), plan.exercises[0]).sets
            steps = (-1, 1) if clause.has(Kind.LESS, Own.EXCESS) else (1, -1)
            yield from guesses(*(scheme.replace(sets=max(1, now + step)) for step in steps))


def _content(clause: Clause, plan: WorkoutPlan) -> Finds:
    for term in clause.of(Own.CARDIO, Own.STRETCHING, Own.MUSCLE, Own.JOINT, Own.CIRCUIT):
        wish, options = wish_for(clause, term), _more_and_less(term)
        hurts = term.kind in (Own.MUSCLE, Own.JOINT) and needs.complains(clause)
        if wish == "keep" or hurts or not options:
            continue
        is_wished = term.value == "wished" or clause.has(Own.GAIN, Own.GOAL)
        if (not wish and is_wished) or (term.kind == Own.CIRCUIT and wish in ("", "like", "swap")):
            wish = "more"
        is_spared = wish not in ("more", "less") or clause.has(Own.SPARE, Own.LIFT_LIMIT, Own.FINE)
        if term.kind == Own.JOINT and is_spared:
            yield from guesses(options[0]) * (not clause.has(Own.SPARE, Own.LIFT_LIMIT, Own.FINE, Kind.NOT))
        elif wish in ("more", "less", "drop") or (wish == "want" and clause.has(Kind.PUT)):
            yield Found(options[{"less": 1, "drop": -1}.get(wish, 0)])
        else:
            yield from guesses(*options)


def _more_and_less(term: Term) -> list[Any]:
    """More of it, less of it and, where that is something else, none."""
    if term.kind == Own.CARDIO:
        return [asks.ChangeCardio(change=change) for change in ("more", "less", "none")]
    if term.kind == Own.STRETCHING:
        return [asks.SetStretching(extra=on) for on in (True, False)]
    if term.kind == Own.CIRCUIT:
        return [asks.SetCircuits(on=on) for on in (True, False)]
    muscles: Any = (term.value if term.kind == Own.MUSCLE else _MUSCLE_AT_JOINT.get(term.value, "")).split()
    return [asks.SetEmphasis(muscles=muscles, extra=on) for on in (True, False) if muscles]


def _health(clause: Clause, plan: WorkoutPlan) -> Finds:
    if needs.is_serious(clause):
        yield Found(asks.TellConcern(words=clause.typed(needs.affirmed(clause, Own.SERIOUS)[0])), How.HEALTH)
    hurts = needs.complains(clause) or clause.has(Own.SPARE)
    for term in clause.of(*needs.LIMITING):
        part: Any = "heart" if term.kind == Own.ALARM else term.value
        add, better, lift = (
            asks.ChangeLimitation(how=how, limitation=part) for how in ("add", "better", "lift")
        )
        wish = wish_for(clause, term)
        if clause.has(Own.LIFT_LIMIT):
            yield Found(lift)
        elif part not in needs.limitations_in(clause, FactReading()):
            yield from [Found(better, How.HEALTH)] if part in plan.preferences.limitations else ()
        elif hurts or term.value == "heart" or (term.kind == Own.MOVEMENT and wish in ("drop", "less")):
            yield Found(add, How.HEALTH)
        elif wish not in ("more", "less") or part not in _MUSCLE_AT_JOINT:
            yield from guesses(lift if part in plan.preferences.limitations else add)
        yield from guesses(asks.ChangeCardio(change="more")) if term.value == "maybe" and not hurts else ()


def _levels(plan: WorkoutPlan, step: int, how: How = How.SAID) -> list[Found[Any]]:
    at = LEVEL_ORDER.index(plan.preferences.fitness_level) + step
    wording = _("Make it harder") if step > 0 else _("Make it easier")
    return [Found(asks.SetLevel(level=LEVEL_ORDER[at]), how, wording)] if 0 <= at < len(LEVEL_ORDER) else []


def _circumstances(clause: Clause, plan: WorkoutPlan) -> Finds:
    if clause.has(Own.VARIETY) and not clause.has(Own.EXERCISE) and not clause.has(Kind.NOT):
        yield Found(asks.OtherExercises())
    for goal in list(goals_in(clause))[:1] * (not clause.has(Own.MUSCLE)):
        new = asks.SetGoal.model_validate({"goal": goal})
        is_plain = is_a_new_goal(clause, goal, plan.preferences.primary_goal)
        yield from [Found(new)] if is_plain else guesses(new, asks.ChangeCardio(change="more"))
    for goal in set(goals_in(clause, loosely=clause.has(Own.BODY_FAT))) - set(goals_in(clause)):
        yield from guesses(asks.SetGoal.model_validate({"goal": goal}))  # "Shift the belly"
    for term in clause.of(Own.EFFORT, Own.FITNESS_LEVEL, Own.SPLIT, Own.LOCATION):
        wish, value = wish_for(clause, term), term.value
        if term.kind == Own.EFFORT and wish != "drop":
            sets = max(1, plan.exercises[0].sets + int(value))
            how = How.GUESS if clause.has(*_CONTENT, Kind.NUMBER, Kind.DAY_COUNT, Kind.MINUTES) else How.SAID
            yield from _levels(plan, int(value), how) or guesses(asks.SetSetsAndReps(sets=sets))
        elif term.kind == Own.LOCATION and not clause.has(Own.EQUIPMENT) * (value == "gym"):
            # A remark on the present place, such as "the gym is shut", can only ask for the other.
            is_gym = (value == "gym") != (wish == "drop" or bool(clause.unknown and value == plan.location))
            is_doubtful = wish == "like" or (value, wish) == ("home", "drop")
            is_doubtful |= clause.has(Kind.DAY, Kind.DAYS, Own.BUSY)
            is_of_days = clause.has(Kind.DAY_COUNT, Kind.MINUTES) and value == plan.location
            if wish != "keep" and not is_of_days:
                place = asks.SetLocation(location="gym" if is_gym else "home")
                yield Found(place, How.GUESS if is_doubtful else How.SAID)
        elif term.kind == Own.SPLIT and wish not in ("drop", "keep"):
            yield Found(asks.SetSplit.model_validate({"split": value}))
        elif term.kind == Own.FITNESS_LEVEL and wish != "drop":
            yield Found(asks.SetLevel.model_validate({"level": value}))
    is_refused = any(wish_for(clause, term) == "drop" for term in clause.of(Own.SPLIT)[:1])
    if "split" in clause.values(Own.TOPIC) and clause.has(Own.USUAL):
        yield Found(asks.SetSplit(split=None))
    elif is_refused or ("split" in clause.values(Own.TOPIC) and not clause.has(Own.SPLIT, Own.KEEP)):
        yield from guesses(
            *(asks.SetSplit.model_validate({"split": each}) for each in SPLITS if each != plan.split)
        )
    yield from _equipment(clause.without(*_named(clause, plan)))


def _equipment(clause: Clause) -> Finds:
    kit = needs.equipment_in([clause]) if clause.terms else needs.EquipmentReading()
    if kit.equipment:
        how = How.SAID if clause.has(Kind.HAS, Own.ONLY, Kind.WITH, Kind.PUT, Kind.EXCEPT) else How.GUESS
        is_all = clause.has(Own.ONLY) or (clause.has(Kind.EXCEPT) and clause.has(Kind.NOT))
        yield Found(asks.SetEquipment(how="only" if is_all else "has", equipment=kit.equipment), how)
    if kit.missing:
        how = How.GUESS if clause.has(Own.MUSCLE) else How.SAID
        yield Found(asks.SetEquipment(how="lacks", equipment=kit.missing), how)
    if needs.has_no_equipment(clause) and not kit.equipment:
        is_plain = clause.has(Own.ONLY, Own.ANY_EQUIPMENT) or len(clause.terms) == 1
        yield Found(asks.SetEquipment(how="only", equipment=()), How.SAID if is_plain else How.GUESS)


def _answer(clause: Clause, plan: WorkoutPlan) -> str:
    topics = [(term.kind, term.value) for kind in _SPOKEN_OF for term in clause.of(kind)]
    topics += [(Kind.MINUTES, "")] * ("how_long" in clause.values(Kind.ASK))
    topics += [(_unit_of(term), "") for term in clause.terms]
    topics += [(Kind.DAY_COUNT, "")] * ("when" in clause.values(Kind.ASK))
    return answer(plan, [(value, "") if kind == Own.TOPIC else (kind, value) for kind, value in topics])

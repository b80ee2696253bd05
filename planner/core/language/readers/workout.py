"""Changes to a workout programme, and questions about one."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from planner.core.facts import FactReading
from planner.core.i18n import gettext as _
from planner.core.language.clauses import Clause
from planner.core.language.days import days_of
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term
from planner.core.language.quantities import amount
from planner.core.language.readers import needs
from planner.core.language.readers.exercises import read_exercises, with_exercises
from planner.core.language.readers.offers import Finds, Found, How, Reader, guesses, spares, wished
from planner.core.language.readers.personal import (
    OF_A_GOAL,
    Move,
    Own,
    goals_in,
    is_a_new_goal,
    move_for,
    parse,
    unit_of,
    up_to,
    weekdays_in,
    wish_for,
)
from planner.core.language.reading import Reading
from planner.core.vocabulary import weekday_name
from planner.core.workout import requests as asks
from planner.core.workout.answers import answer
from planner.core.workout.plan import WorkoutPlan
from planner.core.workout.preferences import DAYS_RANGE, MINUTES_RANGE, REPS_RANGE
from planner.core.workout.sentences import sentence
from planner.core.workout.splits import training_days
from planner.core.workout.vocabulary import GOALS, LEVEL_ORDER, SPLITS

_USUAL_MINUTES = (20, 30, 45, 60, 90, 120, 150, 180)
_MUSCLE_AT_JOINT = {"back": "back", "shoulder": "shoulders"}
_CONTENT = (Own.TOPIC, Own.EXERCISE, Own.CARDIO, Own.STRETCHING, Own.MUSCLE)
_SPOKEN_OF = (*_CONTENT, Kind.DAY, Own.SPLIT, Own.LOCATION, Own.EQUIPMENT, Own.PAIN)
_TOPICS: dict[str, str] = {
    **dict.fromkeys((Kind.DAY, Kind.DAYS), "weekdays move minutes"),
    **dict.fromkeys((Kind.NUMBER, Own.KG, Own.LB, Own.KCAL, Kind.CLOCK, Own.BUSY), "weekdays"),
    **dict.fromkeys((Own.GOAL, Own.LOSE, Own.BODY_FAT, Own.CUE), "goal emphasis cardio"),
    Kind.EXCEPT: "weekdays equipment drop",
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
_UNITS = (Kind.DAY_COUNT, Kind.MINUTES)
_ON_AND_OFF = (("more", True), ("less drop", False))
_RANGES = {"count": DAYS_RANGE, "minutes": MINUTES_RANGE}
_MORE_CARDIO = asks.ChangeCardio(change="more")


def read_workout(text: str, plan: WorkoutPlan, suggests: bool = True) -> Reading[asks.WorkoutRequest]:
    clauses = parse(text, "needs", "workout", prepare=lambda terms: with_exercises(terms, text))
    units = {unit_of(term) for clause in clauses for term in clause.terms}
    clauses = [replace(each, spoken=tuple(_with_units(each, units))) for each in clauses]

    def rules(clause: Clause) -> Finds:
        for rule in (_health, _figures, _weekdays, read_exercises, _content, _goal, _setting, _equipment):
            yield from (each for each in rule(clause, plan) if _may_be_meant(each, clause))

    shorter, fewer = (_figure(unit, Move("less"), plan) for unit in (Kind.MINUTES, Kind.DAY_COUNT))
    usual = [
        *_level(plan, -1, How.SPARE),
        *spares(shorter, *[fewer] * (plan.frequency > DAYS_RANGE[0]), wishes="less"),
        *_level(plan, 1, How.SPARE),
        *spares(asks.OtherExercises()),
        *spares(_MORE_CARDIO, *(_figure(unit, Move("more"), plan) for unit in _UNITS), wishes="more"),
    ]
    usual = [each for each in usual if _is_in_range(each)]
    questions = [_("Why this split?"), _("How long does a workout take?"), _("How heavy should I lift?")]
    overview = " ".join(plan.reasons)
    reader = Reader(rules, _TOPICS, partial(_answer, plan=plan), overview, questions, sentence, usual)
    return reader.read(clauses, suggests)


def _is_in_range(found: Found) -> bool:
    fields = {} if isinstance(found.request, str) else dict(found.request)
    return all(low <= fields.get(name, low) <= high for name, (low, high) in _RANGES.items())


def _may_be_meant(found: Found, clause: Clause) -> bool:
    """A figure that is out of range is declined where it was plainly said, and is never offered."""
    return _is_in_range(found) or not (clause.unknown or found.how in (How.GUESS, How.SPARE))


def _with_units(clause: Clause, units: set[str]) -> Iterator[Term]:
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
            elif before == Own.SETS or {Own.SETS, Own.REPS} & set(map(unit_of, clause.of(Kind.UNIT))):
                term = term._replace(kind=Own.REPS if before == Own.SETS or Own.REPS in units else Own.SETS)
            elif after != Kind.WORD and (unit := Kind.DAY_COUNT if value <= 7 else Kind.MINUTES) in units:
                term = term._replace(kind=unit)
        yield term


def _figure(unit: str, move: Move, plan: WorkoutPlan) -> Any:
    if unit == Kind.DAY_COUNT:
        return asks.SetDays(count=move.count(plan.frequency))
    sign, now = 1 if move.how == "more" else -1, plan.duration_minutes
    start = move.beyond if move.beyond and (move.beyond - now) * sign > 0 else now
    beyond = (usual for usual in _USUAL_MINUTES[::sign] if (usual - start) * sign > 0)
    return asks.SetMinutes(minutes=move.count(now) if move.amount else next(beyond, round(start) + sign))


def _figures(clause: Clause, plan: WorkoutPlan) -> Finds:
    """The number of days, and the length of a session."""
    for term in clause.terms:
        is_bare, unit = term.kind == Kind.NUMBER, unit_of(term)
        unit = (Kind.DAY_COUNT if amount(term) <= DAYS_RANGE[1] else Kind.MINUTES) if is_bare else unit
        if unit not in _UNITS:
            continue
        now = plan.frequency if unit == Kind.DAY_COUNT else plan.duration_minutes
        has_figure = term.kind in (Kind.NUMBER, *_UNITS)
        move = None if is_bare or term.kind == Own.WEEKLY else move_for(clause, term)
        # A figure beside cardio or a rest is theirs, and not the session's.
        is_theirs = clause.has(*_CONTENT) and not clause.has(Kind.WITH)
        if move and _bears_on(move, unit, clause, now) and not (is_theirs and unit == Kind.MINUTES):
            is_doubtful = is_theirs or clause.has(Own.BUSY)
            is_doubtful |= unit == Kind.MINUTES and len(clause.of(Kind.DAY)) == 1
            how = How.GUESS if is_doubtful else How.SAID if move.amount else How.VAGUE
            yield Found(_figure(unit, move, plan), how)
        if has_figure and amount(term) != now:
            is_open = is_bare or clause.unknown or len(clause.terms) == 1 or clause.after(term) == Kind.IS
            how = How.GUESS if is_open and not (move or is_theirs) else How.SPARE
            yield Found(_figure(unit, Move("set", amount(term)), plan), how)
        for way in ("less", "more"):
            step = amount(term) if has_figure and now / 12 <= amount(term) < now / 2 else None
            yield from spares(_figure(unit, Move(way, step), plan), wishes=way)


def _bears_on(move: Move, unit: str, clause: Clause, now: int) -> bool:
    """The "day" of "Friday is my day off" does not."""
    if unit == Kind.MINUTES:
        return bool(move.amount or not clause.has(Own.BUSY))
    return not move.is_met(now) and bool(move.amount or not clause.has(Kind.DAY, Kind.DAYS, Own.BUSY))


def _weekdays(clause: Clause, plan: WorkoutPlan) -> Finds:
    terms, current = clause.of(Kind.DAY, Kind.DAYS), training_days(plan.preferences)
    named = sorted({day for term in terms if len(term.value) < 7 for day in days_of(term)})
    # "An hour every day" is about the hour.
    if terms and not clause.has(*_CONTENT) and (named or not clause.has(Kind.MINUTES, Kind.NOT)):
        yield from _weekdays_said(clause, terms, current)
    if not named:
        return
    theirs, free = ([day for day in named if (day in current) == trains] for trains in (True, False))
    hows: Any = ["never"] * bool(theirs) + ["exactly"] * (len(named) > 1) + ["also"] * bool(free) + ["never"]
    yield from spares(*(asks.SetWeekdays(how=how, weekdays=named) for how in hows))
    moves = [(a, b) for a in theirs or current for b in free or range(7) if b not in current]
    nearest = sorted(moves, key=lambda move: abs(move[0] - move[1]))[:2]
    yield from spares(*(asks.MoveWorkout(source=source, target=target) for source, target in nearest))
    yield from spares(_("What is on %(day)s?") % {"day": weekday_name(named[0])})


def _weekdays_said(clause: Clause, terms: list[Term], current: tuple[int, ...]) -> Finds:
    wanted, refused = weekdays_in([(clause, term) for term in terms])
    if wish_for(clause, terms[-1]) == "keep" and (wanted or clause.has(Own.DROP, Own.SWAP)):
        return
    is_a_move = clause.has(Own.SWAP, Kind.INSTEAD_OF, Kind.IT) and not clause.has(Kind.AND)
    if is_a_move and [term.kind for term in terms] == [Kind.DAY] * 2:
        days = [int(term.value) for term in terms]
        source, target = sorted(days, key=lambda day: (day not in current, day not in refused))
        yield Found(asks.MoveWorkout(source=source, target=target))
        return
    if 0 < len(refused) < 7:
        yield Found(asks.SetWeekdays(how="never", weekdays=refused))
    counts = [amount(term) for term in clause.of(Kind.DAY_COUNT)]
    if not wanted:
        return
    if clause.has(Own.ALLOW):
        yield Found(asks.SetWeekdays(how="allow", weekdays=wanted))
    elif wish_for(clause, terms[-1]) == "more" or clause.has(Own.ALSO):
        yield Found(asks.SetWeekdays(how="also", weekdays=wanted))
    elif clause.has(Kind.DAYS) and 2 < len(wanted) < 7 and counts[:1] != [len(wanted)]:
        # "On weekdays" says where the workouts may fall, and not how many there are.
        yield Found(asks.SetWeekdays(how="never", weekdays=tuple(sorted(set(range(7)) - set(wanted)))))
    elif len(wanted) > 1 and (clause.has(Own.ONLY) or len(wanted) > 2 or counts):
        yield Found(asks.SetWeekdays(how="exactly", weekdays=wanted))
    else:
        yield from guesses(
            asks.SetWeekdays(how="never" if set(wanted) & set(current) else "also", weekdays=wanted)
        )


def _content(clause: Clause, plan: WorkoutPlan) -> Finds:
    for at, term in enumerate(clause.of(Own.CARDIO, Own.STRETCHING, Own.MUSCLE, Own.JOINT, Own.CIRCUIT)):
        # "No cardio on leg day" says when, which no request can.
        wish = "absent" if at and clause.before(term) == Kind.AT else wish_for(clause, term)
        is_wished = not wish and (term.value == "wished" or clause.has(Own.GAIN, Own.GOAL))
        if is_wished or (wish == "want" and clause.has(Kind.PUT) and term.kind != Own.JOINT):
            wish = "more"
        if term.kind == Own.CARDIO:
            changes: Any = {"more": "more", "less": "less", "drop": "none"}
            yield from wished(wish, {key: asks.ChangeCardio(change=changes[key]) for key in changes})
        elif term.kind == Own.STRETCHING:
            yield from wished(wish, {key: asks.SetStretching(extra=on) for key, on in _ON_AND_OFF})
        elif term.kind == Own.CIRCUIT:
            wish = "more" if wish in ("", "like", "swap") else wish
            yield from wished(wish, {key: asks.SetCircuits(on=on) for key, on in _ON_AND_OFF})
        elif named := (term.value if term.kind == Own.MUSCLE else _MUSCLE_AT_JOINT.get(term.value)):
            is_spared = needs.complains(clause) or clause.has(Own.SPARE, Own.LIFT_LIMIT, Own.FINE)
            is_spared |= term.kind == Own.JOINT and wish not in ("more", "less")
            muscles: Any = named.split()
            options = {key: asks.SetEmphasis(muscles=muscles, extra=on) for key, on in _ON_AND_OFF}
            yield from wished("keep" if is_spared else wish, options)


def _health(clause: Clause, plan: WorkoutPlan) -> Finds:
    if needs.is_serious(clause):
        yield Found(asks.TellConcern(words=clause.typed(needs.affirmed(clause, Own.SERIOUS)[0])), How.HEALTH)
    hurts = needs.complains(clause) or clause.has(Own.SPARE)
    for term in clause.of(*needs.LIMITING):
        part: Any = "heart" if term.kind == Own.ALARM else term.value
        add, better, lift = (
            asks.ChangeLimitation(how=how, limitation=part) for how in ("add", "better", "lift")
        )
        wish, is_spared = wish_for(clause, term), part in plan.preferences.limitations
        if clause.has(Own.LIFT_LIMIT):
            yield Found(lift)
        elif part not in needs.limitations_in(clause, FactReading()):
            yield Found(better, How.HEALTH) if is_spared else Found(add, How.SPARE)
        elif hurts or term.value == "heart" or (term.kind == Own.MOVEMENT and wish in ("drop", "less")):
            yield Found(add, How.HEALTH)
        elif wish not in ("more", "less") or part not in _MUSCLE_AT_JOINT:
            yield from guesses(*[_MORE_CARDIO] * (term.value == "maybe"), lift if is_spared else add)


def _goal(clause: Clause, plan: WorkoutPlan) -> Finds:
    if not clause.has(*OF_A_GOAL):
        return
    options = {goal: asks.SetGoal.model_validate({"goal": goal}) for goal in GOALS}
    said = list(goals_in(clause)) if not clause.has(Own.MUSCLE) else []
    if said and is_a_new_goal(clause, said[0], plan.preferences.primary_goal):
        yield Found(options[said[0]])
    elif said := said or list(goals_in(clause, loosely=True)) * clause.has(Own.BODY_FAT):
        yield from guesses(options[said[0]], _MORE_CARDIO)
    yield from spares(*(options[goal] for goal in GOALS if goal != plan.preferences.primary_goal))


def _level(plan: WorkoutPlan, step: int, how: How) -> list[Found]:
    """Past the last level, it is a set more or fewer."""
    at, wishes = LEVEL_ORDER.index(plan.preferences.fitness_level) + step, "more" if step > 0 else "less"
    if not 0 <= at < len(LEVEL_ORDER):
        sets = asks.SetSetsAndReps(sets=max(1, plan.exercises[0].sets + step))
        return [Found(sets, How.GUESS if how == How.SAID else how, wishes=wishes)]
    wording = _("Make it harder") if step > 0 else _("Make it easier")
    return [Found(asks.SetLevel(level=LEVEL_ORDER[at]), how, wording, wishes)]


def _setting(clause: Clause, plan: WorkoutPlan) -> Finds:
    if clause.has(Own.VARIETY) and not clause.has(Own.EXERCISE, Kind.NOT):
        yield Found(asks.OtherExercises())
    for term in clause.of(Own.EFFORT, Own.FITNESS_LEVEL, Own.SPLIT, Own.LOCATION):
        wish, value = wish_for(clause, term), term.value
        how = How.SPARE if wish in ("drop", "keep") else How.SAID
        if term.kind == Own.EFFORT:
            is_of_a_part = clause.has(*_CONTENT, Kind.NUMBER, Kind.DAY_COUNT, Kind.MINUTES)
            yield from _level(plan, int(value), How.GUESS if is_of_a_part and how == How.SAID else how)
        elif term.kind == Own.FITNESS_LEVEL:
            yield Found(asks.SetLevel.model_validate({"level": value}), how)
        elif term.kind == Own.SPLIT:
            yield Found(asks.SetSplit.model_validate({"split": value}), how)
        else:
            yield from _place(clause, term, plan)
    if "split" in clause.values(Own.TOPIC) and clause.has(Own.USUAL):
        yield Found(asks.SetSplit(split=None))
    elif "split" in clause.values(Own.TOPIC) or clause.has(Own.SPLIT):
        yield from spares(*(asks.SetSplit.model_validate({"split": e}) for e in SPLITS if e != plan.split))


def _place(clause: Clause, term: Term, plan: WorkoutPlan) -> Finds:
    wish, is_here = wish_for(clause, term), term.value == plan.location
    # A remark on the present place, such as "the gym is shut", can only ask for the other.
    is_gym = (term.value == "gym") != (wish == "drop" or bool(clause.unknown and is_here))
    is_doubtful = wish == "like" or (term.value, wish) == ("home", "drop")
    is_doubtful |= clause.has(Kind.DAY, Kind.DAYS, Own.BUSY)
    is_aside = wish == "keep" or (is_here and clause.has(*_UNITS))
    is_aside |= term.value == "gym" and clause.has(Own.EQUIPMENT)
    how = How.SPARE if is_aside else How.GUESS if is_doubtful else How.SAID
    yield Found(asks.SetLocation(location="gym" if is_gym else "home"), how)
    yield from spares(asks.SetLocation(location="home" if plan.location == "gym" else "gym"))


def _equipment(clause: Clause, plan: WorkoutPlan) -> Finds:
    """In a swap, or beside sets and reps, a bench is the exercise."""
    is_swap = clause.has(Own.SWAP, Kind.INSTEAD_OF) and len(clause.of(Own.EXERCISE, Own.EQUIPMENT)) > 1
    kit = needs.equipment_in([clause])
    said = How.SPARE if is_swap or clause.has(Own.SETS, Own.REPS) else How.SAID
    unsure = How.GUESS if said == How.SAID else said
    if kit.equipment:
        is_told = clause.has(Kind.HAS, Own.ONLY, Kind.WITH, Kind.PUT, Kind.EXCEPT)
        is_all = clause.has(Own.ONLY) or (clause.has(Kind.EXCEPT) and clause.has(Kind.NOT))
        owned = asks.SetEquipment(how="only" if is_all else "has", equipment=kit.equipment)
        yield Found(owned, said if is_told else unsure)
    if kit.missing:
        lacking = asks.SetEquipment(how="lacks", equipment=kit.missing)
        yield Found(lacking, unsure if clause.has(Own.MUSCLE) else said)
    if pieces := (*kit.equipment, *kit.missing):
        yield from spares(*(asks.SetEquipment(how=how, equipment=pieces) for how in ("only", "lacks", "has")))
    if needs.has_no_equipment(clause) and not kit.equipment:
        is_plain = clause.has(Own.ONLY, Own.ANY_EQUIPMENT) or len(clause.terms) == 1
        yield Found(asks.SetEquipment(how="only", equipment=()), said if is_plain else unsure)
    elif clause.has(Own.ANY_EQUIPMENT, Own.LOCATION):
        yield from spares(*(asks.SetEquipment(how="only", equipment=each) for each in ((), ("dumbbells",))))


def _answer(clause: Clause, plan: WorkoutPlan) -> str:
    topics = [(term.kind, term.value) for kind in _SPOKEN_OF for term in clause.of(kind)]
    topics += [(Kind.MINUTES, "")] * ("how_long" in clause.values(Kind.ASK))
    topics += [(unit_of(term), "") for term in clause.terms]
    topics += [(Kind.DAY_COUNT, "")] * ("when" in clause.values(Kind.ASK))
    topics += [("why", "")] * (not clause.unknown)
    return answer(plan, [(value, "") if kind == Own.TOPIC else (kind, value) for kind, value in topics])

"""Fill a week's days, in order of what matters most, until time or good sense runs out."""

from itertools import zip_longest

from planner.core.workout.dose import (
    CHANGEOVER_SECONDS,
    LEAST_CARDIO_MINUTES,
    LEAST_SETS,
    STRETCH_SECONDS,
    Entry,
)
from planner.core.workout.draft import LEAST_SHARE, ProgrammeDraft, WorkoutDraft
from planner.core.workout.exercises import Exercise
from planner.core.workout.vocabulary import MOVEMENT_OF, OPPOSITE, UPPER_MUSCLES

# What takes a pattern's place when nothing in it is open to the person.
_STAND_INS = {
    "squat": "lunge bridge", "lunge": "squat quads", "hinge": "bridge hips", "bridge": "hinge hips",
    "horizontal_push": "vertical_push triceps", "vertical_push": "horizontal_push core",
    "horizontal_pull": "vertical_pull upper_back", "vertical_pull": "horizontal_pull upper_back",
    "shoulders": "upper_back", "hamstrings": "hips", "calves": "hips",
}  # fmt: skip
# For a day that limitations have left thin.
_RESERVES = {
    "upper": "core horizontal_pull upper_back bridge triceps biceps core hips chest",
    "lower": "bridge hips core hips quads core horizontal_pull",
    "whole": "bridge horizontal_pull core hips upper_back quads chest",
}
_EMPHASIS = {"back": "horizontal_pull", "glutes": "hips"}
_ESSENTIAL_SLOTS = 4
_LEAST_LIFTS = 3
_AIMED_IMBALANCE = 1.34
_MOST_STRETCHES = 2
_CARDIO_AND_STRETCH_FROM_MINUTES = 35
_RECOVERY_MINUTES = 30
_FILLED = 0.88


def fill(draft: ProgrammeDraft) -> None:
    _reserve_cardio_and_stretches(draft)
    _reserve_pelvic_floor(draft)
    _add_lifts(draft)
    if draft.preferences.mostly_bodyweight:
        _bring_in_equipment(draft)
    _trim_to_balance(draft)
    _add_sets(draft)
    for day in draft.lifting_days:
        _lengthen_cardio(draft, day)
    for count in range(1, _MOST_STRETCHES + 1):
        for day in draft.days:
            if sum(entry.exercise.type == "flexibility" for entry in day.entries) < count:
                _add_stretch(draft, day, optional=True)


def _options(draft: ProgrammeDraft, day: WorkoutDraft, pattern: str) -> list[Exercise]:
    """With little equipment the week starts as bodyweight, and the equipment goes where it helps most."""
    ranked = draft.chooser.ranked(pattern, day.keys)
    return [each for each in ranked if not each.equipment] if draft.preferences.mostly_bodyweight else ranked


def _reserve_cardio_and_stretches(draft: ProgrammeDraft) -> None:
    preferences, minutes = draft.preferences, draft.dose.cardio_minutes
    stretches = preferences.has_goal("general_fitness") or preferences.extra_stretching
    room = preferences.duration_minutes - minutes + LEAST_CARDIO_MINUTES
    take_turns = stretches and minutes and room < _CARDIO_AND_STRETCH_FROM_MINUTES
    for index, day in enumerate(draft.lifting_days):
        if minutes and not (take_turns and index % 2 and preferences.extra_cardio <= 0):
            _add_cardio(draft, day, minutes)
        if stretches and (not take_turns or index % 2 or preferences.extra_stretching):
            _add_stretch(draft, day)
    for day in draft.days:
        if day.recovery:
            _add_stretch(draft, day)
            _add_cardio(draft, day, min(_RECOVERY_MINUTES, (day.spare_seconds() - CHANGEOVER_SECONDS) // 60))


def _reserve_pelvic_floor(draft: ProgrammeDraft) -> None:
    """The chooser has these only in pregnancy."""
    for day in draft.lifting_days:
        for exercise in sorted(draft.chooser.ranked("pelvic_floor"), key=lambda each: each.choice)[:1]:
            draft.add(day, draft.dose.lift(exercise))


def _add_cardio(draft: ProgrammeDraft, day: WorkoutDraft, minutes: int, optional: bool = False) -> None:
    easy = day.recovery or day.template.region == "lower" or draft.preferences.fitness_level == "beginner"
    options = sorted(_options(draft, day, "cardio"), key=lambda each: easy and "impact" in each.loads)
    if options and (not optional or draft.keeps_shares(options[0])):
        draft.add(day, Entry(options[0], 1, minutes * 60))


def _add_stretch(draft: ProgrammeDraft, day: WorkoutDraft, optional: bool = False) -> None:
    region = day.template.region
    upper = region == "upper" or (region != "lower" and (day.weekday // 2 + len(day.entries)) % 2)
    patterns = ("upper_stretch", "lower_stretch") if upper else ("lower_stretch", "upper_stretch")
    stretched = {entry.exercise.muscles for entry in day.entries if entry.exercise.type == "flexibility"}
    options = [each for pattern in patterns for each in _options(draft, day, pattern)]
    for exercise in [each for each in options if each.muscles not in stretched][:1]:
        entry = Entry(exercise, 1 + (day.recovery or day.session_minutes >= 60), STRETCH_SECONDS)
        if not optional or (
            entry.seconds <= day.spare_seconds() and exercise.choice < 3 and draft.keeps_shares(exercise)
        ):
            draft.add(day, entry)


def _slots(draft: ProgrammeDraft, day: WorkoutDraft) -> list[str]:
    slots, region = day.template.patterns.split(), day.template.region
    stressed = [
        _EMPHASIS.get(muscle, muscle)
        for muscle in draft.preferences.emphasis
        if muscle == "core" or region == "whole" or (muscle in UPPER_MUSCLES) == (region == "upper")
    ]
    return slots[:_ESSENTIAL_SLOTS] + stressed + slots[_ESSENTIAL_SLOTS:]


def _add_lifts(draft: ProgrammeDraft) -> None:
    """A slot of each day in turn, so that the week's limits are shared evenly."""
    days = draft.lifting_days
    for patterns in zip_longest(*(_slots(draft, day) for day in days), fillvalue=""):
        for day, pattern in zip(days, patterns, strict=True):
            _fill_slot(draft, day, pattern)
    for enough, needed in ((_LEAST_LIFTS, True), (_ESSENTIAL_SLOTS + 1, False)):
        for day in days:
            for pattern in _RESERVES[day.template.region].split():
                if len(day.lifts) < enough and (needed or pattern not in MOVEMENT_OF):
                    _add_lift(draft, day, _options(draft, day, pattern), needed)


def _fill_slot(draft: ProgrammeDraft, day: WorkoutDraft, pattern: str) -> None:
    """A stand-in of another movement is for what is ruled out, never for what does not fit."""
    ruled_out = True
    for each in [pattern, *_STAND_INS.get(pattern, "").split()]:
        options = [one for one in _options(draft, day, each) if one.choice < 3 or one.type == "compound"]
        if (ruled_out or MOVEMENT_OF.get(each, each) == MOVEMENT_OF.get(pattern)) and _add_lift(
            draft, day, options
        ):
            return
        ruled_out = ruled_out and not options


def _add_lift(
    draft: ProgrammeDraft, day: WorkoutDraft, options: list[Exercise], needed: bool = False
) -> bool:
    """A needed lift goes in whatever it does to the shares: limitations outrank them."""
    if len(day.lifts) >= draft.dose.volume.lifts_a_day:
        return False
    for exercise in options:
        entry = draft.dose.lift(exercise)
        entry.sets = min(entry.sets, draft.spare_sets(day, exercise))
        if entry.seconds > day.spare_seconds():
            entry.sets = min(entry.sets, LEAST_SETS)
        fits = entry.sets >= LEAST_SETS and entry.seconds <= day.spare_seconds()
        if fits and (needed or draft.keeps_shares(exercise)):
            draft.add(day, entry)
            return True
    return False


def _bring_in_equipment(draft: ProgrammeDraft) -> None:
    """Pulls gain most from a load, then hinges and the other big lifts."""
    order = {"pull": 0, "hinge": 1, "squat": 2, "push": 2}
    places = [(day, index) for day in draft.days for index in range(len(day.entries))]
    allowance = len(places) - next(
        count for count in range(len(places) + 1) if count >= LEAST_SHARE * len(places)
    )

    def urgency(place: tuple[WorkoutDraft, int]) -> tuple[int, int]:
        day, index = place
        movements = [MOVEMENT_OF.get(entry.exercise.pattern, "") for entry in day.entries]
        cardio = day.entries[index].exercise.type == "cardio"
        return order.get(movements[index], 3 if cardio else 5) + 2 * movements[:index].count(
            movements[index]
        ), index

    for day, index in sorted(places, key=urgency):
        if allowance and _swap_for_equipment(draft, day, index):
            allowance -= 1


def _swap_for_equipment(draft: ProgrammeDraft, day: WorkoutDraft, index: int) -> bool:
    old = day.entries[index]
    for exercise in draft.chooser.ranked(old.exercise.pattern, day.keys):
        new = draft.dose.lift(exercise) if exercise.is_lift else Entry(exercise, 1, old.work_seconds)
        new.sets, new.rest_seconds = old.sets, min(old.rest_seconds, new.rest_seconds)
        jolts = day.recovery and "impact" in exercise.loads
        if exercise.equipment and not jolts and new.seconds - old.seconds <= day.spare_seconds():
            day.entries[index] = new
            draft.chooser.used.update({exercise.key: 1, old.exercise.key: -1})
            return True
    return False


def _outweighs(draft: ProgrammeDraft, entry: Entry, more: int = 0) -> bool:
    movement = MOVEMENT_OF.get(entry.exercise.pattern)
    if not movement:
        return False
    sets = draft.sets_by_movement()
    return 0 < sets[OPPOSITE[movement]] * _AIMED_IMBALANCE < sets[movement] + more


def _trim_to_balance(draft: ProgrammeDraft) -> None:
    for entry in reversed(draft.entries):
        if entry.sets > LEAST_SETS and _outweighs(draft, entry):
            entry.sets -= 1


def _add_sets(draft: ProgrammeDraft) -> None:
    """The first lifts of each day get theirs first."""
    turns = sorted(
        ((index, day, entry) for day in draft.days for index, entry in enumerate(day.lifts)),
        key=lambda turn: turn[0],
    )
    for sets in (2, 2, 3, 3):  # Twice each: a set on one side of the balance makes room on the other.
        for _index, day, entry in turns:
            if (
                entry.sets == sets < draft.dose.most_sets(entry.exercise)
                and entry.set_seconds <= day.spare_seconds()
                and draft.spare_sets(day, entry.exercise) > 0
                and not _outweighs(draft, entry, more=1)
            ):
                entry.sets += 1


def _lengthen_cardio(draft: ProgrammeDraft, day: WorkoutDraft) -> None:
    spare = day.spare_seconds(1 if draft.preferences.extra_cardio > 0 else _FILLED)
    most = draft.dose.most_cardio_minutes
    for entry in day.entries:
        if entry.exercise.type == "cardio":
            entry.work_seconds = max(
                entry.work_seconds, min(most * 60, entry.work_seconds + spare // 60 * 60)
            )
            return
    minutes = min(most, (spare - CHANGEOVER_SECONDS) // 60)
    if minutes >= LEAST_CARDIO_MINUTES:
        _add_cardio(draft, day, minutes, optional=True)

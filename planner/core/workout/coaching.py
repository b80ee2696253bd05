"""The last pass over a week: each exercise's own rep range, warm-up sets, and circuits for fat loss."""

from collections import Counter, defaultdict
from dataclasses import replace

from planner.core.workout.dose import LEAST_SETS, SECONDS_PER_REP, Entry
from planner.core.workout.draft import LEAST_SHARE, ProgrammeDraft, WorkoutDraft

HYPERTROPHY_REPS = (8, 12)
# In the order in which they get their way.
_OWN_REPS = {"lowest": (5, 8), "high": (12, 15), "low": (6, 10)}
_HEAVY_REPS = 6
_FINISHER_REST_SECONDS = 45
_STRAIGHT_LIFTS = 2


def coach(draft: ProgrammeDraft) -> None:
    preferences = draft.preferences
    _give_own_reps(draft)
    wants_circuits = preferences.circuits is None and preferences.primary_goal == "fat_loss"
    for day in draft.lifting_days:
        if wants_circuits and not preferences.gentle:
            _finish_with_a_circuit(draft, day)
        _add_warm_up_sets(day)


def _give_own_reps(draft: ProgrammeDraft) -> None:
    """An exercise has one range all week, so that its load carries from one workout to the next."""
    places: dict[str, list[tuple[WorkoutDraft, Entry]]] = defaultdict(list)
    for day in draft.days:
        for entry in day.lifts:
            if entry.reps and not entry.has_own_reps and not draft.dose.is_for_strength(entry.exercise):
                places[entry.exercise.key].append((day, entry))
    for band, reps in _OWN_REPS.items():
        if draft.preferences.gentle and band != "high":
            continue
        work_seconds = reps[1] * SECONDS_PER_REP
        for found in (each for each in places.values() if each[0][1].exercise.reps == band):
            fits = all(
                (work_seconds - entry.work_seconds) * entry.sets * (1 + entry.exercise.each_side)
                <= day.spare_seconds()
                for day, entry in found
            )
            for _day, entry in found if fits and _can_spare(draft, len(found)) else ():
                entry.reps, entry.work_seconds = reps, work_seconds


def _can_spare(draft: ProgrammeDraft, count: int) -> bool:
    """Most of a week for muscle gain stays at 8 to 12 reps."""
    lifts = [entry for day in draft.days for entry in day.lifts]
    usual = sum(entry.reps == HYPERTROPHY_REPS for entry in lifts)
    return draft.preferences.primary_goal != "muscle_gain" or usual - count >= LEAST_SHARE * len(lifts)


def _finish_with_a_circuit(draft: ProgrammeDraft, day: WorkoutDraft) -> None:
    """The first lifts keep their full rests, which keeps muscle. The time that is saved goes to cardio."""
    later = day.lifts[min(_STRAIGHT_LIFTS, len(day.lifts) - 2) :]
    light = [each for each in later if not each.has_scheme and "barbell" not in each.exercise.equipment]
    if not light:
        return
    rounds, before = Counter(each.sets for each in light).most_common(1)[0][0], day.spare_seconds()
    circuit, spare, added = [], before, 0
    # A small exercise with a set too few gains one, if the shorter rests leave time for it.
    for entry in sorted(light, key=lambda each: each.sets != rounds):
        rest = min(entry.rest_seconds, _FINISHER_REST_SECONDS)
        more = replace(entry, sets=rounds, rest_seconds=rest).seconds - entry.seconds
        can_gain = entry.exercise.type == "isolation" and draft.spare_sets(day, entry.exercise) > added
        can_gain &= not entry.has_own_sets
        if entry.sets == rounds or (entry.sets + 1 == rounds and can_gain and more <= spare):
            circuit.append((entry, rest))
            spare, added = spare - more, added + rounds - entry.sets
    if len(circuit) < 2 or rounds < LEAST_SETS:
        return
    for entry, rest in circuit:
        entry.sets, entry.rest_seconds, entry.in_circuit = rounds, rest, True
    for entry in [each for each in day.entries if each.exercise.type == "cardio"][:1]:
        longer = entry.work_seconds + (day.spare_seconds() - before) // 60 * 60
        entry.work_seconds = max(entry.work_seconds, min(longer, draft.dose.most_cardio_minutes * 60))


def _add_warm_up_sets(day: WorkoutDraft) -> None:
    """Those of the first loaded lift are part of the warm-up. A later barbell lift needs fewer."""
    loaded = [each for each in day.in_order if each.exercise.is_loaded and each.exercise.type == "compound"]
    for entry in (each for each in loaded if not each.in_circuit):
        is_heavy = bool(entry.reps and entry.reps[0] <= _HEAVY_REPS)
        if entry is loaded[0]:
            entry.warm_up_sets = 2 + is_heavy
        elif "barbell" in entry.exercise.equipment:
            entry.warm_up_sets = 1 + bool(entry.ramp_seconds)

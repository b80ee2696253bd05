"""What a programme says about itself: why it is so, where it bends, and how to follow it."""

from collections.abc import Iterator

from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop, listed
from planner.core.values import Notice
from planner.core.workout.draft import LEAST_SHARE, MOST_IMBALANCE, WELL_USED, ProgrammeDraft
from planner.core.workout.preferences import WorkoutPreferences
from planner.core.workout.sentences import names_of
from planner.core.workout.splits import RECOMMENDED_DAYS, WEEKS, split_for
from planner.core.workout.vocabulary import LIMITATIONS, MAIN_LIFTS, OPPOSITE, SPLITS

_SPLIT_REASONS = {
    "full_body": gettext_noop("Each workout trains the whole body, which makes the most of %(days)s days."),
    "upper_lower": gettext_noop(
        "Your %(days)s days take turns, so one half of the body rests while the other works."
    ),
    "push_pull_legs": gettext_noop(
        "Your %(days)s days group the muscles that work together, with days to recover."
    ),
    "body_part": gettext_noop("With %(days)s days, each part of the body can have a workout of its own."),
}
_GOAL_REASONS = {
    "muscle_gain": gettext_noop("Most lifts are at 8–12 reps, a practical range for building muscle."),
    "fat_loss": gettext_noop("Lifting keeps your muscle while you lose fat, and cardio uses more energy."),
    "general_fitness": gettext_noop("The week mixes strength, cardio and stretching for all-round fitness."),
    "strength": gettext_noop(
        "The big lifts come first, for few reps with long rests, which builds strength."
    ),
}
_SHARES = {
    "compound": (
        gettext_noop("Most exercises work several joints at once, which teaches a beginner the most."),
        gettext_noop(
            "Fewer exercises than usual work several joints at once: your limits and choices come first."
        ),
    ),
    "bodyweight": (
        gettext_noop("Most exercises need only your body, a wall, a chair or a towel."),
        gettext_noop("Fewer exercises than usual are bodyweight: your limits and choices come first."),
    ),
    "equipment": (
        gettext_noop("Most exercises use the gym's equipment, so it is easy to add load."),
        gettext_noop(
            "Fewer exercises than usual use the gym's equipment: your limits and choices come first."
        ),
    ),
}
_NOTES = {
    "frequency": gettext_noop("At your level, %(least)s to %(most)s days a week usually works best."),
    "recovery_day": gettext_noop("One of the seven days is for recovery: easy movement and no lifting."),
    "split_changed": gettext_noop(
        "%(split)s needs at least %(days)s days a week, so this uses another split."
    ),
    "back_to_back": gettext_noop(
        "Some muscles work two days running. Go lighter on the second if they are sore."
    ),
    "limitations": gettext_noop("Exercises are left out to allow for: %(limitations)s."),
    "clearance": gettext_noop("Start only once a clinician has cleared you. The effort is kept gentle."),
    "not_understood": gettext_noop(
        "The exercises are not adapted to “%(words)s”. Show them to your clinician."
    ),
    "pregnancy": gettext_noop(
        "Go through this with your midwife or doctor, and never hold your breath to lift."
    ),
    "balance": gettext_noop(
        "Pushing, pulling, squatting and hinging are not balanced: your limits and choices come first."
    ),
    "volume_capped": gettext_noop(
        "Some workouts are shorter than your %(minutes)s minutes: more would add tiredness, not results."
    ),
    "main_lifts": gettext_noop("Your equipment, limits or choices leave out: %(exercises)s."),
    "cardio_kept": gettext_noop("A little cardio stays in, because your goal calls for it."),
    "no_cardio": gettext_noop("No cardio exercise is left that suits your limits and choices."),
}
GUIDANCE = (
    gettext_noop(
        "Starting load: begin light and add a little each set, until you reach the bottom of the rep range "
        "with the listed reps in reserve. That is your load."
    ),
    gettext_noop("Reps in reserve are the good reps that you could still do when you end a set."),
    gettext_noop(
        "When every set reaches the top of its range, add a little load and return to the bottom.  "
        "Without weights, lower more slowly or move to a harder version."
    ),
    gettext_noop(
        "Stop an exercise if you feel sharp or joint pain, and try its substitute another day. "
        "With chest pain, faintness or unusual breathlessness, stop and get medical help."
    ),
)
WARM_UPS = {
    "upper": gettext_noop(
        "%(minutes)s minutes: move gently until warm, loosen your arms and upper back, "
        "then do a light set of the first exercise."
    ),
    "lower": gettext_noop(
        "%(minutes)s minutes: move gently until warm, loosen your hips and legs, "
        "then do a light set of the first exercise."
    ),
    "whole": gettext_noop(
        "%(minutes)s minutes: move gently until warm, then do a light set of each of the first two exercises."
    ),
    "recovery": gettext_noop(
        "%(minutes)s minutes: start very slowly. Keep all of today easy enough to chat."
    ),
}


def reasons(draft: ProgrammeDraft) -> tuple[str, ...]:
    preferences = draft.preferences
    return (
        _(_SPLIT_REASONS[split_for(preferences)]) % {"days": preferences.frequency},
        _("The sets and reps that you chose come first.")
        if preferences.schemes
        else _("For now the loads stay light. Heavy lifting can wait until your clinician allows it.")
        if preferences.primary_goal == "strength" and preferences.gentle
        else _(_GOAL_REASONS[preferences.primary_goal]),
        *(
            _(_SHARES[name][0])
            for name, counts in draft.shares().items()
            if draft.share(counts) >= LEAST_SHARE
        ),
    )


def notes(draft: ProgrammeDraft) -> tuple[Notice, ...]:
    return (*_health_notes(draft.preferences), *_schedule_notes(draft), *_content_notes(draft))


def _note(code: str, **values: object) -> Notice:
    return Notice(code=code, message=_(_NOTES[code]) % values)


def _health_notes(preferences: WorkoutPreferences) -> Iterator[Notice]:
    if preferences.needs_clearance:
        yield _note("clearance")
    if preferences.other_limitations:
        yield _note("not_understood", words=listed(preferences.other_limitations))
    if "pregnancy" in preferences.limitations:
        yield _note("pregnancy")
    if preferences.limitations:
        yield _note(
            "limitations", limitations=listed([_(LIMITATIONS[key]) for key in preferences.limitations])
        )


def _schedule_notes(draft: ProgrammeDraft) -> Iterator[Notice]:
    preferences = draft.preferences
    least, most = RECOMMENDED_DAYS[preferences.fitness_level]
    if not least <= preferences.frequency <= most:
        yield _note("frequency", least=least, most=most)
    if any(day.recovery for day in draft.days):
        yield _note("recovery_day")
    if preferences.split and preferences.split != split_for(preferences):
        yield _note("split_changed", split=_(SPLITS[preferences.split]), days=min(WEEKS[preferences.split]))
    whole = {day.weekday for day in draft.days if day.template.region == "whole"}
    if any({(day.weekday + 1) % 7, (day.weekday - 1) % 7} & whole for day in draft.lifting_days):
        yield _note("back_to_back")
    if any(day.spare_seconds(WELL_USED) >= 60 for day in draft.lifting_days):
        yield _note("volume_capped", minutes=preferences.duration_minutes)


def _content_notes(draft: ProgrammeDraft) -> Iterator[Notice]:
    sets = draft.sets_by_movement()
    if not all(0 < sets[one] <= MOST_IMBALANCE * sets[other] for one, other in OPPOSITE.items()):
        yield _note("balance")
    for name, counts in draft.shares().items():
        if draft.share(counts) < LEAST_SHARE:
            yield Notice(code=f"{name}_share", message=_(_SHARES[name][1]))
    missing = [key for key in MAIN_LIFTS if not any(key in day.keys for day in draft.days)]
    if missing and draft.preferences.lifts_heavy:
        yield _note("main_lifts", exercises=names_of(missing))
    if draft.dose.cardio_minutes:
        if not any(entry.exercise.type == "cardio" for entry in draft.entries):
            yield _note("no_cardio")
        elif draft.preferences.extra_cardio < 0:
            yield _note("cardio_kept")

"""Saving the starting loads that a person tells."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from planner.actions.training.log import log_sets
from planner.core.language.readers.starts import Start
from planner.core.language.reading import Choice
from planner.core.workout.log import MOST_KG, NamedSet, SetFigures, load_text, to_kg
from planner.core.workout.records import set_text
from planner.core.workout.requests import AddExercise
from planner.core.workout.sentences import sentence
from planner.models import Member
from planner.queries.training import WORKOUT, latest_plan, workout_of
from planner.queries.training_log import unit_of

# A bare number above this many times their weight is more likely pounds than kilograms.
_LIKELY_BODY_WEIGHTS, _USUAL_BODY_KG = 1.5, 80


def record_starts(member: Member, starts: Sequence[Start]) -> tuple[str, tuple[Choice, ...]]:
    """What to say back, and what to offer. They go into the log, so they outlive any one programme."""
    said, offers = [], []
    likely_kg = _LIKELY_BODY_WEIGHTS * (member.health.profile.weight_kg or _USUAL_BODY_KG)
    if unsure := [
        each for each in starts if not each.unit and unit_of(member) == "kg" and each.load > likely_kg
    ]:
        said.append(_("Is that in kg or lb?"))
        offers += [", ".join(_sentence(each, unit) for each in unsure) for unit in ("kg", "lb")]
    session = latest_plan(member, WORKOUT)
    planned = {each.key for each in workout_of(session).exercises} if session else set()
    for start in (each for each in starts if each not in unsure):
        said.insert(-1 if unsure else len(said), _record(member, start))
        if session and session.is_proposed and start.exercise.known and start.exercise.key not in planned:
            offers.append(sentence(AddExercise(exercises=(start.exercise.key,))))
    return " ".join(said), tuple(map(Choice.saying, offers))


def _record(member: Member, start: Start) -> str:
    unit = start.unit or unit_of(member)
    if (weight_kg := to_kg(start.load, unit)) > MOST_KG:
        return _("“%(text)s” is too large.") % {"text": _sentence(start, unit)}
    figures = SetFigures(weight_kg=weight_kg, reps=start.reps, kind="start")
    log_sets(member, [NamedSet(member.household.today(), start.exercise.key, figures)])
    if start.reps:
        words = {"exercise": start.exercise.label, "load": set_text(figures, unit)}
        return _("%(exercise)s: your starting load is worked out from %(load)s.") % words
    words = {"exercise": start.exercise.label, "load": load_text(weight_kg, unit)}
    return (
        _("%(exercise)s starts at %(load)s. If that is your best single lift, say it again with “× 1”.")
        % words
    )


def _sentence(start: Start, unit: str) -> str:
    return f"{start.exercise.label} {start.load:g} {unit}" + f" × {start.reps}" * bool(start.reps)

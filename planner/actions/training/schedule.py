"""Moving a workout, and starting the next block."""

from datetime import date, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.planning import plans
from planner.actions.training.log import hold_log
from planner.core.errors import Refused
from planner.core.language.reading import Choice
from planner.core.workout import build_programme
from planner.core.workout.requests import SetLevel
from planner.core.workout.schedule import MOVES_WITHIN_DAYS
from planner.core.workout.sentences import sentence
from planner.models import Member, PlanSession
from planner.queries.training import WORKOUT, approved_workout, personal_plans, schedule_of, suited_to
from planner.queries.training_log import trained_on


@transaction.atomic
def move_workout(member: Member, source: date, target: date) -> None:
    """To a free day. Two workouts that are both still to come change places."""
    hold_log(member)
    today, schedule = member.household.today(), schedule_of(member)
    if schedule is None or (origin := schedule.origin_of(source)) is None:
        raise Refused(_("There is no workout on that day any more."), "no_workout")
    if source == target:
        return
    displaced, begun = (
        schedule.origin_of(target),
        trained_on(member, min(source, target), max(source, target)),
    )
    is_taken = displaced and (source < today or target in begun)
    if source in begun:
        raise Refused(_("That workout has sets logged, so it stays on its day."), "begun")
    if is_taken or not 0 <= (target - today).days <= MOVES_WITHIN_DAYS:
        raise Refused(_("A workout can move to a free day in the week ahead."), "not_free")
    for day, moved_from in ((target, origin), (source, displaced)):
        defaults = {"moved_from": None if moved_from == day else moved_from}
        member.training_days.update_or_create(date=day, defaults=defaults)


@transaction.atomic
def propose_next_block(member: Member) -> PlanSession:
    """The main lifts stay, and so do their loads. The smaller exercises are chosen anew."""
    hold_log(member)
    if waiting := personal_plans(member, WORKOUT, PlanSession.State.PROPOSED).first():
        return waiting
    today, approved, schedule = member.household.today(), approved_workout(member), schedule_of(member)
    if not (approved and schedule and schedule.block_is_over(today)):
        raise Refused(_("The next block is proposed after the last workout of this one."), "too_early")
    plan = schedule.plan
    preferences = suited_to(member, plan.preferences).replace(block=plan.preferences.block + 1)
    session = plans.new_personal_plan(member, WORKOUT)
    session.notes = {"cleared": approved.notes.get("cleared", []), "first_goal": preferences.primary_goal}
    start = max(today, plan.ends_on + timedelta(days=1))
    plans.add_revision(session, build_programme(preferences, start, plan.seed))
    done, planned = len(trained_on(member, plan.start, plan.ends_on)), len(plan.progression) * plan.frequency
    text = _(
        "In this next block the main lifts carry on from your log, and the smaller exercises may change."
    )
    if done:
        text = (
            _("You logged %(done)s of %(planned)s workouts.") % {"done": done, "planned": planned}
            + f" {text}"
        )
    has_learnt = (
        preferences.fitness_level == "beginner" and 3 * done >= 2 * planned and not preferences.gentle
    )
    plans.answer(
        session, text, choices=[Choice.saying(sentence(SetLevel(level="intermediate")))] * has_learnt
    )
    return session

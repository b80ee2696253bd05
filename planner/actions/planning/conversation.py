"""The conversation on a plan's page."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions import jobs
from planner.actions.facts.from_messages import FactsSaved, saving_facts
from planner.actions.planning import approval, plans
from planner.actions.planning.kinds import KINDS
from planner.actions.planning.model_reading import JOB, answering_refusals, consult, hand_to_model, text_of
from planner.actions.training.critiques import Reply, carry_out, read_change
from planner.actions.training.starts import record_starts
from planner.actions.week.critiques import critique_week
from planner.actions.week.inventions import invent_dish
from planner.actions.week.weeks import mend_week
from planner.core.errors import Refused
from planner.core.language.assent import is_clear_assent
from planner.core.language.readers.starts import read_starts
from planner.core.model_critique import Turn
from planner.core.week.plan import SlotKey
from planner.models import Account, Job, PlanSession
from planner.queries.members import own_member
from planner.queries.plans import member_of
from planner.queries.training import WORKOUT, is_held
from planner.queries.training_log import exercises_of
from planner.queries.weeks import problems_of, week_of


def talk_about(session: PlanSession, account: Account, text: str, seen: int | None = None) -> None:
    """Keep the message and answer it. Clear assent approves a programme or a diet plan, but never a week."""
    text = plans.checked_message(text)
    is_week = session.kind == PlanSession.Kind.WEEK
    speaker = own_member(account) if is_week else member_of(session)
    with saving_facts(text, session.household, speaker, session, seen) as told:
        (_about_week if is_week else _about_own_plan)(session, account, text, told)


def invent_for(session: PlanSession, account: Account, key: SlotKey, wish: str, seen: int | None) -> str:
    """Returns what there is to say about any facts in the wish."""
    with saving_facts(wish, session.household, own_member(account), session, seen) as told:
        invent_dish(session, key, told.rest, told.seen)
    return told.reply


def _about_week(session: PlanSession, account: Account, text: str, told: FactsSaved) -> None:
    opening, seen = told.reply, told.seen
    if told.states_a_fact and problems_of(session, week_of(session)):
        with plans.changing(session, seen):
            plans.refuse_while_working(session)
        mend_week(session, seen)
        opening += " " + _("I have replaced the dishes that no longer suit.")
        seen = seen and session.revision
    if told.rest:
        critique_week(session, text, seen, by=account, rest=told.rest, opening=opening)
        return
    with plans.changing(session, seen):
        plans.refuse_while_working(session)
        plans.add_user_message(session, text)
        plans.answer(session, opening)


def _about_own_plan(session: PlanSession, account: Account, text: str, told: FactsSaved) -> None:
    with plans.changing(session, told.seen):
        plans.refuse_while_working(session)
        if session.kind == WORKOUT:
            member = member_of(session)
            starts, rest = read_starts(told.rest, exercises_of(member).values())
            said, choices = record_starts(member, starts) if starts else ("", ())
            told = replace(told, reply=f"{told.reply} {said}".strip(), rest=rest)
            if starts and not rest:
                plans.add_user_message(session, text)
                plans.answer(session, told.reply, choices=choices)
                return
        message = plans.add_user_message(session, text, opening=told.reply, rest=told.rest)
        # A programme that is on hold is shown to nobody.
        is_hidden = session.kind == WORKOUT and is_held(session)
        if not is_hidden and hand_to_model(session, message, KINDS[session.kind].listener):
            return
        try:
            with transaction.atomic():
                reply = _reply(session, account, text, told)
        except Refused as refusal:
            session.refresh_from_db()
            reply = Reply(refusal.message)
        plans.answer(session, reply.text, choices=reply.choices)


def _reply(session: PlanSession, account: Account, text: str, told: FactsSaved) -> Reply:
    if is_clear_assent(text):
        approval.approve_plan(session, account)
        return Reply(_("Approved."))
    return carry_out(session, read_change(session, told.rest, suggests=not told.reply))


@jobs.handler(JOB)
def _read_with_model(job: Job) -> None:
    session = job.session
    assert session is not None
    listener, message = KINDS[session.kind].listener, session.messages.get(pk=job.payload["message"])
    earlier = [Turn(each.role, each.content) for each in session.messages.filter(pk__lt=message.pk)]
    # The message is about the plan as the person saw it.
    session.revision = job.payload["revision"]
    critique = listener.critique(session, message, text=text_of(message), earlier=earlier)
    verdict = consult(session.household, listener, critique)

    with (
        answering_refusals(job, session),
        listener.prepared(session, message, verdict) as write,
        jobs.finishing(job),
    ):
        if session.revision != job.payload["revision"] and listener.is_overtaken(
            session, critique, verdict.reading
        ):
            text = _("You changed the plan in the meantime, so I left it alone. Ask again if you wish.")
            raise Refused(text, "stale_revision")
        write()

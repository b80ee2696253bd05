"""What is said under an approved week: what became of a meal, and questions."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from planner.actions.facts.from_messages import saving_facts
from planner.actions.planning import plans
from planner.actions.reloading import reload
from planner.actions.week.living import living, record_event, refuse_unless_approved
from planner.core.errors import Refused, Stale
from planner.core.language.readers.week import read_week
from planner.core.language.reading import Choice
from planner.core.week import requests
from planner.core.week.answers import answer
from planner.core.week.context import WeekContext
from planner.core.week.lived.events import Event
from planner.core.week.requests import WeekRequest
from planner.core.week.sentences import choice_for
from planner.models import Account, Member, PlanSession
from planner.queries.members import own_member
from planner.queries.weeks import planning_context, week_of


def report_on_week(session: PlanSession, account: Account, text: str, seen: int | None = None) -> None:
    """Its menu changes only as the buttons on its meals would change it."""
    text, speaker = plans.checked_message(text), own_member(account)
    with saving_facts(text, session.household, speaker, session, seen) as told:
        reload(session)
        refuse_unless_approved(session, told.seen)
        reply, choices = _reply_to(session, told.rest, speaker) if told.rest else ("", ())
        with living(session):
            plans.add_user_message(session, text, opening=told.reply)
            plans.answer(session, reply, choices=choices)


def _reply_to(session: PlanSession, text: str, speaker: Member | None) -> tuple[str, tuple[Choice, ...]]:
    """Outside any transaction: each event has its own."""
    context = replace(planning_context(session), speaker_id=speaker.pk if speaker else None)
    reading = read_week(text, week_of(session), context, is_approved=True)
    seen, said = session.revision, []
    for request in reading.requests:
        try:
            said.append(_carried_out(session, request, context, seen))
            seen = session.revision
        except Stale:
            raise
        except Refused as refusal:
            said.append(refusal.message)
    choices = reading.choices or tuple(c for each in reading.requests[:1] for c in _instead(each, context))
    reply = " ".join(filter(None, dict.fromkeys([*said, reading.remark, reading.question])))
    return reply or _("Nothing has changed."), choices


def _carried_out(session: PlanSession, request: WeekRequest, context: WeekContext, seen: int) -> str:
    if isinstance(request, requests.Ask):
        return answer(request, week_of(session), context)
    if not isinstance(request, requests.Happened):
        return _("This week is approved. To change its menu, press “Change this week”.")
    event = Event(kind=request.event, day_index=request.day, meal_type=request.meal)
    return record_event(session, event, seen).explanation


def _instead(request: WeekRequest, context: WeekContext) -> Iterator[Choice]:
    """Whoever is out tonight will not cook tonight's dish."""
    if isinstance(request, requests.Mark | requests.ChangeDish | requests.SetDish) and len(request.days) == 1:
        meal = request.meals[0] if len(request.meals) == 1 else context.rules.main_meal
        for event in ("postponed", "skipped"):
            yield choice_for(requests.Happened(day=request.days[0], meal=meal, event=event), context)
    elif isinstance(request, requests.Exchange):
        moved = requests.Happened(day=request.first.day, meal=request.first.meal, event="postponed")
        yield choice_for(moved, context)

"""A new dish for one meal of a week. It must suit the whole table, and it joins the library."""

from django.utils.translation import gettext as _

from planner.actions import jobs
from planner.actions.day.recipes import Written, keep_in_library, write_recipe
from planner.actions.model_calls import model_is_on
from planner.actions.planning import plans
from planner.actions.planning.model_reading import answering_refusals
from planner.actions.planning.plans import new_seed
from planner.actions.week.critiques import answer_with
from planner.actions.week.weeks import editing
from planner.core.day.needs import Needs, themes
from planner.core.day.split import shared_budget
from planner.core.errors import Refused
from planner.core.language.readers.dish import read_wish
from planner.core.vocabulary import slot_name
from planner.core.week.edits.apply import changed_slots
from planner.core.week.edits.operations import Changes, Operation
from planner.core.week.plan import Slot, SlotKey, Week
from planner.models import Job, Message, PlanSession
from planner.queries.foods import book_of
from planner.queries.plans import document_of
from planner.queries.weeks import planning_context, week_of


def invent_dish(session: PlanSession, key: SlotKey, wish: str = "", seen: int | None = None) -> None:
    wish = plans.optional_message(wish)

    def hear() -> None:
        plans.refuse_while_working(session)
        asked = _("Invent something for %(slot)s.") % {"slot": slot_name(*key)}
        plans.add_user_message(session, f"{asked} {wish}".strip())

    if not model_is_on():
        with editing(session, lambda week, _context: _from_library(_open(week, key), wish), seen) as outcome:
            hear()
            answer_with(session, outcome)
        return
    with plans.changing(session, seen):
        hear()
        payload = {"slot": _open(week_of(session), key).stored(), "wish": wish, "revision": session.revision}
        jobs.enqueue("invent", payload, session.household, session)


def _open(week: Week, key: SlotKey) -> Slot:
    if week.slot(key).locked:
        raise Refused(_("It is locked. Unlock it to change it."), "locked")
    return week.slot(key)


def _from_library(slot: Slot, wish: str) -> Changes:
    wanted = read_wish(wish, slot.meal_type).replace(different=True)
    fill = Operation(action="fill", day_index=slot.day_index, meal_type=slot.meal_type, wish=wanted)
    return Changes(operations=(fill,))


@jobs.handler("invent")
def _invent(job: Job) -> None:
    session, slot, wish = job.session, Slot.model_validate(job.payload["slot"]), job.payload["wish"]
    assert session is not None
    before = document_of(session, Week, job.payload["revision"])
    context = planning_context(session)
    budget = shared_budget(slot.meal_type, context.eaters)
    needs = Needs(context.shared, context.dislikes, book_of(session.household))
    [theme] = themes([budget], needs, wish, new_seed())
    written = write_recipe(
        session.household, budget, needs.wishing(wish, slot.meal_type), theme | {"wish": wish}
    )

    def is_untouched(week: Week) -> bool:
        return slot.key not in changed_slots(before, week)

    with answering_refusals(job, session):
        with plans.changing(session):
            jobs.report_progress(job, {})  # Only the worker that has the lease may add to the library.
            changes = _to_serve(session, slot, wish, written) if is_untouched(week_of(session)) else Changes()
        with (
            editing(session, lambda week, _context: changes if is_untouched(week) else Changes()) as outcome,
            jobs.finishing(job),
        ):
            if not (outcome.applied or is_untouched(week_of(session))):
                plans.answer(session, _("You changed that meal in the meantime, so I left it alone."), "")
            elif written.meal and written.is_counted:
                answer_with(session, outcome, Message.Source.MODEL)
            else:
                answer_with(session, outcome, Message.Source.FALLBACK, details={"failure": written.error})


def _to_serve(session: PlanSession, slot: Slot, wish: str, written: Written) -> Changes:
    """A dish joins the library before it is placed, since a week names its dishes by their ids."""
    if not (written.meal and written.is_counted):
        return _from_library(slot, wish)
    meal = keep_in_library(session.household, written.meal, slot.meal_type)
    put = Operation(
        action="set", day_index=slot.day_index, meal_type=slot.meal_type, meal_id=meal.pk, asked=True
    )
    remark = " ".join(filter(None, [_("The recipe is saved in your library."), written.error]))
    return Changes(operations=(put,), remark=remark)

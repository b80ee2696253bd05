"""A week as the API shows it."""

import datetime
from typing import Any, Literal
from uuid import UUID

from planner.core.language.reading import Choice
from planner.core.values import Notice, Value
from planner.core.week.edits.operations import EditResult
from planner.core.week.lived.settled import status_of
from planner.core.week.plan import Carried, Extra, PersonDay, Plate, Slot, Status, Week
from planner.core.week.summary import Summary
from planner.models import Account, Message, PlanSession
from planner.queries.cooking import advice_in
from planner.queries.lived import out_of_date, standing_notices
from planner.queries.members import members_of
from planner.queries.plans import state_of
from planner.queries.pregnancy import shortfalls
from planner.queries.request_cache import cached_reads
from planner.queries.week_links import overlap_of
from planner.queries.weeks import dates_context, problems_of, summary_in, week_of


class PlateOut(Value):
    member_id: int
    meal_id: int
    servings: float
    role: Literal["main", "side"]
    without: list[str]
    cooked_on: datetime.date | None
    """Null for what waits in the freezer."""


class SourceOut(Value):
    date: datetime.date
    meal_type: str


class SlotOut(Value):
    day_index: int
    date: datetime.date
    meal_type: str
    meal_id: int | None
    meal_name: str | None
    status: Status
    """A meal whose day has passed counts as cooked. A skipped one has no dish."""
    locked: bool
    asked: bool
    """A person chose it, so another proposal keeps it."""
    leftovers: bool
    source: SourceOut | None
    """The earlier meal whose pot it comes from."""
    freeze: float
    from_freezer: bool
    side_id: int | None
    sides: list[int]
    guests: int
    empty_because: str
    plates: list[PlateOut]
    advice: list[str]
    """What to cook differently, and for whom."""


class Said(Value):
    role: str
    content: str
    source: str


class OperationOut(Value):
    action: str
    day_index: int
    meal_type: str
    new_meal_id: str | None


class WeekOut(Value):
    session_id: UUID
    state: str
    revision: int
    is_finalized: bool
    week_start: datetime.date
    plan: list[SlotOut]
    carried: list[Carried]
    """Dishes that were postponed out of this week, into the next proposal."""
    extras: list[Extra]
    days: list[PersonDay]
    summary: Summary
    notices: list[Notice]
    history: list[Said]
    explanation: str | None
    """This and the two below are those of this edit, or else of the last critique once it is answered."""
    operations: list[OperationOut]
    errors: list[Notice]
    choices: list[Choice]
    """After a critique that was not sure. Pressing one sends its `critique`."""


@cached_reads()
def shown_week(session: PlanSession, account: Account) -> dict[str, Any]:
    state = state_of(session)
    week, messages = week_of(session), list(session.messages.all())
    open_members = {member.pk for member in members_of(account.household) if member.is_open_to(account)}
    answer = messages[-1] if messages and messages[-1].role == Message.Role.ASSISTANT else None
    advice, dates = advice_in(session, week), dates_context(session)
    notices = [*problems_of(session, week), *overlap_of(session), *out_of_date(session, week)]
    notices += standing_notices(session, week)
    details = answer.details if answer else {}
    return {
        "session_id": session.pk,
        "state": state,
        "revision": session.revision,
        "is_finalized": session.is_approved,
        "week_start": week.week_start,
        "plan": [
            _slot(week, slot) | {"advice": advice.get(slot.key, []), "status": status_of(slot, dates)}
            for slot in week.slots
        ],
        "carried": week.carried,
        "extras": week.extras,
        "days": [day for day in week.days if day.member_id in open_members],
        "summary": summary_in(session.household, week),
        "notices": list(dict.fromkeys([*notices, *shortfalls(week, account)])),
        "history": [{"role": m.role, "content": m.content, "source": m.source} for m in messages],
        "explanation": answer and answer.content,
        "operations": [_operation(operation) for operation in details.get("operations", [])],
        "errors": details.get("errors", []),
        "choices": answer.choices if answer and session.is_proposed else [],
    }


def shown_outcome(outcome: EditResult) -> dict[str, Any]:
    """An edit leaves no message, so its answer says what it did."""
    operations = [_operation(operation.stored()) for operation in outcome.applied]
    return {
        "explanation": outcome.explanation,
        "operations": operations,
        "errors": outcome.errors,
        "choices": [],
    }


def _slot(week: Week, slot: Slot) -> dict[str, Any]:
    name = week.dishes[slot.meal_id].name if slot.meal_id else None
    return dict(slot) | {
        "date": week.date_of(slot.day_index),
        "meal_name": "Eating out" if slot.eating_out else name,
        "leftovers": slot.leftovers,
        "source": slot.source and {"date": week.date_of(slot.source[0]), "meal_type": slot.source[1]},
        "side_id": next(iter(slot.sides), None),
        "plates": [dict(plate) | {"cooked_on": _cooked_on(week, slot, plate)} for plate in slot.plates],
    }


def _cooked_on(week: Week, slot: Slot, plate: Plate) -> datetime.date | None:
    cook = week.cook_of(slot, plate)
    return cook.date if cook and not week.is_frozen(cook, slot.day_index) else None


def _operation(operation: dict[str, Any]) -> dict[str, Any]:
    return operation | {"new_meal_id": operation["meal_id"] and str(operation["meal_id"])}

"""The one way in which a week is changed, whether a button, the built-in reader or a model asks."""

from collections.abc import Iterator

from planner.core.i18n import capitalised
from planner.core.i18n import gettext as _
from planner.core.values import Notice
from planner.core.vocabulary import MAIN_MEALS, slot_name
from planner.core.week.checks import settled_notice
from planner.core.week.context import WeekContext
from planner.core.week.edits.choose_dish import choices
from planner.core.week.edits.edited_slots import EditedSlots, key_of
from planner.core.week.edits.explanation import explain
from planner.core.week.edits.operations import Changes, EditResult, Operation
from planner.core.week.edits.own_dishes import own_dish_in
from planner.core.week.edits.swaps import with_swaps
from planner.core.week.plan import Slot, SlotKey, Week
from planner.core.week.portions.diner import diners_of
from planner.core.week.portions.refit import refit

__all__ = ["apply_operations", "changed_slots", "choices"]

_DRAWS = 4


def apply_operations(week: Week, reading: Changes, context: WeekContext, seed: int) -> EditResult:
    """Apply what may be applied, report the rest, and refit the portions.

    The explanation ends with the reading's remark. Where nothing changes, the same week comes back.
    """
    context = context.leaning(reading.leanings or week.leanings)
    reading = _for_the_open_days(reading, week, context)
    draft, edited = _best_draw(week, reading, context, seed)
    errors, applied = _errors(draft, reading), tuple(draft.applied.values())
    # Who has a dish of their own is known only once the plates are refitted.
    if own := tuple(_for_own_dishes(edited, reading, draft)):
        second, edited = _best_draw(edited, Changes(operations=own), context, seed)
        errors += _errors(second, Changes(operations=own))
        applied += tuple(second.applied.values())
    said = " ".join(filter(None, [explain(week, edited, draft.met, errors, context), reading.remark]))
    edited = with_swaps(week, edited, applied)
    return EditResult(
        week=edited, applied=applied, errors=errors, explanation=said or _("Nothing has changed.")
    )


def _errors(draft: EditedSlots, reading: Changes) -> tuple[Notice, ...]:
    return tuple(_placed(error, reading.operations[at]) for at, error in sorted(draft.skipped.items()))


def _for_own_dishes(week: Week, reading: Changes, draft: EditedSlots) -> Iterator[Operation]:
    """Another for each own dish that has what the table is to go without, unless it was just named."""
    named = {(key_of(each), each.member_id) for each in reading.operations}
    for at, operation in enumerate(reading.operations):
        if operation.action != "fill" or operation.member_id or at in draft.skipped:
            continue
        slot = week.slot(key_of(operation))
        for eater in draft.context.eaters:
            own = own_dish_in(slot, eater.id)
            if own and operation.bans(week.dishes[own]) and (slot.key, eater.id) not in named:
                yield operation.replace(wish=operation.ban, member_id=eater.id)


def _for_the_open_days(reading: Changes, week: Week, context: WeekContext) -> Changes:
    """A wish for many meals passes over those that are settled. One that is only about them is answered."""
    settled = {slot.key for slot in week.slots if context.is_settled(slot)}
    if not reading.leanings and all(key_of(operation) in settled for operation in reading.operations):
        return reading
    kept = (each for each in reading.operations if key_of(each) not in settled or each.action == "set")
    return reading.replace(operations=tuple(kept))


def changed_slots(before: Week, after: Week) -> set[SlotKey]:
    """The slots to highlight. Portions that were only refitted do not count."""
    return {slot.key for slot in after.slots if _as_seen(slot) != _as_seen(before.slot(slot.key))}


def _as_seen(slot: Slot) -> Slot:
    return slot.replace(plates=(), empty_because="", bent_for=None, marks=(), asked=False, made_on=None)


def _best_draw(week: Week, reading: Changes, context: WeekContext, seed: int) -> tuple[EditedSlots, Week]:
    """Random picks that put someone off target are drawn again, a few times."""
    draws, leaning = [], week.replace(leanings=reading.leanings or week.leanings)
    if leaning.leanings.meals != week.leanings.meals:
        leaning = leaning.replace(meals=context.rules.meals)
    # They are slow to size up, and the same for every draw.
    diners = diners_of(context, week.seed)
    for draw in range(_DRAWS):
        draft = _settled(week, reading, context, f"{seed}/{draw}")
        edited = leaning.replace(slots=tuple(draft.slots.values()))
        edited = week if edited == week else refit(edited, context, diners)
        draws.append((draft, edited))
        is_random = any(operation.action == "fill" for operation in draft.applied.values())
        if not is_random or _days_off(edited) <= _days_off(week):
            break
    return min(draws, key=lambda each: (len(each[0].skipped), _days_off(each[1])))


def _days_off(week: Week) -> int:
    return sum(not day.on_target for day in week.days)


def _settled(week: Week, reading: Changes, context: WeekContext, seed: str) -> EditedSlots:
    """Skipping half of an exchange makes the other half a repeat, so judge again until nothing more falls."""
    barred = _exchanges_with_the_past(week, reading, context)
    while breach := (draft := EditedSlots(week, reading.operations, barred, context, seed)).late_breach():
        barred[breach[0]] = breach[1]
    return draft


def _exchanges_with_the_past(week: Week, reading: Changes, context: WeekContext) -> dict[int, Notice]:
    """The open halves of those, which alone would only lose a dish."""
    held = {slot.key: slot for slot in week.slots}
    sets = [
        (at, held[key_of(each)], each.meal_id)
        for at, each in enumerate(reading.operations)
        if each.action == "set" and key_of(each) in held
    ]
    return {
        at: settled_notice(past, context)
        for _at, past, wanted in sets
        if context.is_settled(past) and wanted != past.meal_id
        for at, slot, meal_id in sets
        if (slot.meal_id, meal_id) == (wanted, past.meal_id)
    }


def _placed(error: Notice, operation: Operation) -> Notice:
    if operation.day_index not in range(7) or operation.meal_type not in MAIN_MEALS:
        return error
    values = {"slot": capitalised(slot_name(*key_of(operation))), "reason": error.message}
    return error.replace(message=_("%(slot)s: %(reason)s") % values)

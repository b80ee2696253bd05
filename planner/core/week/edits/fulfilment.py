"""Carrying out the requests of a message on a week, and saying only what that did."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from planner.core.foods.shop import money
from planner.core.i18n import gettext as _
from planner.core.week import requests
from planner.core.week.answers import answer
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import Wish, is_called
from planner.core.week.edits.apply import apply_operations, changed_slots
from planner.core.week.edits.operation_builder import OperationBuilder
from planner.core.week.edits.operations import Changes, EditResult, Operation
from planner.core.week.plan import Week
from planner.core.week.requests import WeekRequest
from planner.core.week.solver.propose import propose
from planner.core.week.summary import summary_of

CHEAPER = 0.85


class Fulfilment(NamedTuple):
    outcome: EditResult
    """Its explanation is empty where there is nothing to say."""
    offers: list[WeekRequest]
    """What might be wanted next: to keep a wish for every week, or a way round what was refused."""


def fulfil(week: Week, asked: Sequence[WeekRequest], context: WeekContext, seed: int) -> Fulfilment:
    """Whatever reaches beyond the week's document (undo, events, saving) is left to the caller."""
    builder = OperationBuilder(week, context)
    for request in asked:
        if isinstance(request, requests.Edit | requests.PlanOnly):
            builder.take(request)
    operations, outcome = builder.operations, EditResult(week=week)
    if operations or builder.leanings != week.leanings:
        outcome = apply_operations(
            week, Changes(operations=operations, leanings=builder.leanings), context, seed
        )
    edited, said = outcome.week, [outcome.explanation, *dict.fromkeys(builder.remarks)]
    for request in {each.kind: each for each in asked}.values():
        if isinstance(request, requests.Budget | requests.Simplify):
            edited, sentence = _proposed_again(edited, request, context, seed)
            said.append(sentence)
    said += [answer(each, edited, context) for each in dict.fromkeys(asked) if isinstance(each, requests.Ask)]
    offers = [*_ways_round(operations, outcome), *_lasting(week, edited, asked, context)]
    return Fulfilment(outcome.replace(week=edited, explanation=" ".join(filter(None, said))), offers)


def _proposed_again(
    week: Week, request: requests.Budget | requests.Simplify, context: WeekContext, seed: int
) -> tuple[Week, str]:
    def cost_of(each: Week) -> float:
        return summary_of(each, context.shop, context.staples, context.stock).cost

    if isinstance(request, requests.Simplify):
        leanings = week.leanings.replace(simple="leftovers" if request.leftovers else "rotation")
        new = propose(context, seed, week.replace(leanings=leanings))
        return new, _changed(week, new) + " " + _("If you approve this week, later weeks stay simple too.")
    before, region = cost_of(week), context.shop.region
    most = request.most or CHEAPER * before
    kept = week.replace(leanings=week.leanings.replace(most_cost=most))
    if before <= most:
        return kept, _("At about %(cost)s, this week is within that already.") % {
            "cost": money(before, region)
        }
    new = propose(context, seed, kept)
    if (after := cost_of(new)) > before - 1:
        return week, _("No cheaper week was found that keeps your rules and your own choices.")
    costs = {"after": money(after, region), "before": money(before, region), "most": money(most, region)}
    said = [_changed(week, new), _("The week now costs about %(after)s, down from %(before)s.") % costs]
    if request.most and after > most:
        said.append(_("No week was found for under %(most)s.") % costs)
    return new, " ".join(said)


def _changed(before: Week, after: Week) -> str:
    if not changed_slots(before, after):
        return _("No meal had to change.")
    return _("Here is another week. What you locked or chose has stayed.")


def _ways_round(operations: Sequence[Operation], outcome: EditResult) -> Iterator[WeekRequest]:
    """For a single change that was refused."""
    if len(operations) != 1 or not outcome.errors or operations[0].member_id:
        return
    operation, code, week = operations[0], outcome.errors[0].code, outcome.week
    here = requests.OneMeal.model_validate({"day": operation.day_index, "meal": operation.meal_type})
    if code == "locked":
        yield requests.Mark(mark="unlock", days=(here.day,), meals=(here.meal,))
    elif operation.action in ("set", "fill"):
        words = operation.wish.with_words
        for slot in week.slots if code == "repeat" else ():
            dish = week.dishes.get(slot.meal_id or 0)
            if dish and (dish.id == operation.meal_id or (words and is_called(dish, words[0]))):
                yield requests.Exchange(
                    first=requests.OneMeal(day=slot.key[0], meal=slot.key[1]), second=here
                )
        yield requests.ChangeDish(days=(here.day,), meals=(here.meal,), wish=Wish(different=True))
        yield requests.Mark(mark="eat_out", days=(here.day,), meals=(here.meal,))


def _lasting(
    before: Week, after: Week, asked: Sequence[WeekRequest], context: WeekContext
) -> Iterator[WeekRequest]:
    old, new, rules = before.leanings, after.leanings, context.rules
    if new.weeknight_minutes not in (old.weeknight_minutes, rules.weeknight_minutes):
        yield requests.SaveRule(weeknight_minutes=new.weeknight_minutes)
    if new.meals not in (old.meals, rules.meals):
        yield requests.SaveRule(planned_meals=new.meals)
    for request in asked:
        if isinstance(request, requests.Budget) and request.most not in (None, context.budget):
            yield requests.SaveRule(weekly_budget=request.most)

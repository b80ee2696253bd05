"""Messages about a plan of any kind: changes, questions and follow-ups."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import TypeAdapter

from nutrition_site.evaluation.plans import critique_of
from nutrition_site.evaluation.results import Case, Mark, Result
from planner import tasks  # noqa: F401  (each kind's listener registers itself beside its actions)
from planner.actions.planning.kinds import KINDS
from planner.actions.planning.model_reading import consult
from planner.core.day import answers as day_answers
from planner.core.day.model_critique import DayCritique
from planner.core.language.reading import Reading
from planner.core.model_critique import Critique, Turn
from planner.core.week.dish_filter import Wish, meets
from planner.core.week.edits.apply import changed_slots
from planner.core.week.edits.fulfilment import fulfil
from planner.core.week.model_critique import WeekCritique
from planner.core.week.plan import Week


def run(case: Case) -> Iterator[Result]:
    kind, text = case.get("plan", "week"), case["text"]
    earlier = [Turn(("user", "assistant")[at % 2], said) for at, said in enumerate(case.get("earlier", ()))]
    listener, critique = KINDS[kind].listener, critique_of(kind, text, earlier)
    verdict = consult(None, listener, critique)
    failure, offered = verdict.details.get("failure", ""), verdict.details.get("offered", {})
    requests = {
        sentence: TypeAdapter(listener.union).validate_python(each) for sentence, each in offered.items()
    }
    mark = "missed" if failure else _mark(case, critique, verdict.reading, requests)
    yield Result(text, mark, f"{failure} {verdict.details['raw']}", _mark(case, critique, critique.own, {}))


def _mark(case: Case, critique: Critique[Any], reading: Reading[Any], offered: dict[str, Any]) -> Mark:
    mark = _at_once(case, critique, reading)
    if mark != "missed":
        return mark
    for choice in reading.choices:
        if request := offered.get(choice.critique):
            pressed = Reading((request,))
        else:
            pressed = critique_of(case.get("plan", "week"), choice.critique, ()).own
        if _at_once(case, critique, pressed) == "right":
            return "offered"
    return mark


def _at_once(case: Case, critique: Critique[Any], reading: Reading[Any]) -> Mark:
    changes = [each for each in reading.requests if not critique.changes_nothing(each)]
    said = [reading.remark]
    if isinstance(critique, DayCritique):
        said += [day_answers.answer(each, critique.day) for each in reading.requests if each not in changes]
    if isinstance(critique, WeekCritique):
        outcome = fulfil(critique.week, reading.requests, critique.context, seed=1).outcome
        said.append(outcome.explanation)
        if "slots" in case or "week" in case:
            is_right = _is_as_asked(case, critique.week, outcome.week)
            return "right" if is_right else "missed" if outcome.week == critique.week else "wrong"
    if "says" in case and not changes:
        return "right" if any(words.lower() in " ".join(said).lower() for words in case["says"]) else "missed"
    wanted: Sequence[Case] = case.get("requests", ())
    if not all(any(_has(each.stored(), fields) for fields in wanted) for each in changes):
        return "wrong"
    return (
        "right"
        if all(any(_has(each.stored(), fields) for each in changes) for fields in wanted)
        else "missed"
    )


def _has(found: Any, wanted: Any) -> bool:
    """A table must be there in part, and a list's items among others."""
    if isinstance(wanted, dict):
        return all(name in found and _has(found[name], each) for name, each in wanted.items())
    return all(each in found for each in wanted) if isinstance(wanted, list) else bool(found == wanted)


def _is_as_asked(case: Case, before: Week, after: Week) -> bool:
    keys, changed = [tuple(key) for key in case.get("week") or case["slots"]], changed_slots(before, after)
    if not keys:
        return after == before
    if not (changed == set(keys) if "slots" in case else changed <= set(keys)):
        return False
    old, new = ([week.dishes.get(week.slot(key).meal_id or 0) for key in keys] for week in (before, after))
    if case.get("empty") or case.get("exchange"):
        return new == (old[::-1] if case.get("exchange") else [None] * len(keys))
    wish = Wish.model_validate(case.get("wish", {}))
    return all(dish and meets(dish, wish, present) for dish, present in zip(new, old, strict=True))

"""Messages to the first conversation."""

from collections.abc import Iterator
from typing import Any

from nutrition_site.evaluation.results import Case, Mark, Result
from onboarding import extraction
from planner.actions.model_calls import ModelError
from planner.actions.planning.model_reading import ask_for_requests
from planner.core.language.readers.profile import Heard, Situation, read_message

_PROFILE = ("age", "gender", "height_cm", "weight_kg")


def run(case: Case) -> Iterator[Result]:
    text, situation = case["text"], Situation(tuple(case.get("asked", _PROFILE)))
    plain = read_message(text, situation)
    without = _mark(plain, case["facts"])
    try:
        reply = ask_for_requests(None, "onboarding", extraction.chat_briefing(situation), text, ())
    except ModelError as error:
        yield Result(text, "missed", f"{error.message} {error.raw}", without)
    else:
        heard = extraction.combined(plain, extraction.checked(reply.operations, text, situation, plain))
        yield Result(text, _mark(heard, case["facts"]), f"{heard.facts} {reply.raw}", without)


def _mark(heard: Heard, right: dict[str, Any]) -> Mark:
    if not _are_true(heard.facts, right):
        return "wrong"
    if heard.facts.keys() == right.keys():
        return "right"
    buttons = [
        heard.facts | facts for doubt in heard.doubts[:1] if doubt.reason == "confirm" for facts in doubt.said
    ]
    return (
        "offered"
        if any(each.keys() == right.keys() and _are_true(each, right) for each in buttons)
        else "missed"
    )


def _are_true(facts: dict[str, Any], right: dict[str, Any]) -> bool:
    return all(name in right and _agrees(found, right[name]) for name, found in facts.items())


def _agrees(found: Any, right: Any) -> bool:
    if isinstance(right, int | float):
        return bool(abs(found - right) < 0.5)
    return found in (right if isinstance(right, list) else [right])

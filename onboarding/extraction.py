"""A model's reading of a message to the first conversation: what it is told, and what is believed.

A figure is found in the message and converted by code, and a food must stand in it. What cannot be checked
is taken only as the answer to the question that was asked, and is otherwise confirmed by a button.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from onboarding.core.answers import FIELDS, LISTS
from onboarding.core.requests import ChatRequest, Navigate, TellFigure, TellLists, heard_from
from onboarding.core.script import explanation
from planner.core.language.clauses import split_clauses
from planner.core.language.kinds import Kind
from planner.core.language.lexer import load_phrases
from planner.core.language.mentions import mentions_in
from planner.core.language.quantities import join_numbers
from planner.core.language.readers.profile import Doubt, Heard, Situation, read_message
from planner.core.language.readers.profile.stated import without_what_is_ruled_out
from planner.core.text import stems
from planner.llm.critiques import Briefing

_FIGURES = (
    "age", "height_cm", "weight_kg", "target_weight_kg", "experience_years", "frequency", "duration_minutes",
    "meal_frequency",
)  # fmt: skip
_IN_OWN_WORDS = ("allergies", "dislikes", "other_limitations")
_ALWAYS_CONFIRMED = ("gender", "limitations", "conditions")
_TOLERANCE = 0.03
"""A model converts units roughly."""
_MOST_NUMBERS = 8
_MOST_CONFIRMED = 3
"""A model that finds more than this which the built-in reader missed is filling in the form."""
_LONGEST_NAME = 4


def chat_briefing(situation: Situation, question: str = "", of_the_plan: Briefing | None = None) -> Briefing:
    """While a plan is under review, the model can also ask for all that it could on the plan's own page."""
    if of_the_plan:
        data = {**of_the_plan.data, "question": question}
        return replace(of_the_plan, union=of_the_plan.union | TellFigure | TellLists | Navigate, data=data)
    data = {
        "question": question,
        "asked_for": situation.asked,
        "why_it_is_asked": explanation(situation.asked),
    }
    return Briefing("chat", ChatRequest, data, package="onboarding")


def checked(operations: Iterable[Any], text: str, situation: Situation, plain: Heard) -> Heard:
    """What the model adds to `plain`, the built-in reader's reading."""
    told = heard_from(each for each in operations if isinstance(each, ChatRequest))
    is_unsure = plain.intent in ("question", "unsure") or "?" in text
    sure: dict[str, Any] = {}
    unsure: dict[str, Any] = {}
    for name, value in without_what_is_ruled_out(told.facts, situation.facts_in(text)).items():
        if name in _FIGURES:
            taken = [other for field, other in (plain.facts | sure | unsure).items() if field in _FIGURES]
            value = next(_figures(name, value, text, situation, taken), None)
        elif name in _IN_OWN_WORDS:
            value = tuple(each for each in value if _is_stated(each, text))
        if name in LISTS:
            # Where the person plainly said that they have none, a model does not overrule them.
            known = plain.facts.get(name)
            value = () if known == () else tuple(each for each in value if not _is_among(each, known or ()))
        if value in (None, ()) or (name in plain.facts and name not in LISTS):
            continue
        is_answer = name in situation.asked and name not in _ALWAYS_CONFIRMED and not is_unsure
        if is_answer or name in ("allergies", "dislikes"):
            sure[name] = value
        elif not is_unsure:
            unsure[name] = value
    doubts = [Doubt(next(iter(unsure)), "confirm", (unsure,))] if 0 < len(unsure) <= _MOST_CONFIRMED else []
    return Heard(sure, doubts, told.intent if _may_follow(told.intent, text, situation) else "")


def combined(plain: Heard, by_model: Heard) -> Heard:
    """The model settles none of the built-in reader's doubts, and lists are joined."""
    doubted = {doubt.field for doubt in plain.doubts if doubt.reason != "which" or doubt.field not in LISTS}
    facts = {name: value for name, value in by_model.facts.items() if name not in doubted}
    for name, value in plain.facts.items():
        facts[name] = tuple(dict.fromkeys((*value, *facts.get(name, ())))) if name in LISTS else value
    doubts = [*plain.doubts, *by_model.doubts]
    return Heard(facts, doubts, plain.intent or ("" if facts else by_model.intent))


def _figures(
    name: str, claimed: float, text: str, situation: Situation, taken: Sequence[float]
) -> Iterator[float]:
    """Each number is read with the words after it, so that the "180" of "180 cm" cannot pass for a weight."""
    read_as = "weight_kg" if name == "target_weight_kg" else name
    alone = Situation((read_as,), imperial=situation.imperial)
    numbers = [term for term in join_numbers(load_phrases("common").scan(text)) if term.kind == Kind.NUMBER]
    for number in numbers[:_MOST_NUMBERS]:
        after = list(re.finditer(r"[^\s,;]+|[,;]", text[number.end :]))[:3]
        for end in [number.end + each.end() for each in after] or [number.end]:
            value = read_message(text[number.start : end], alone).facts.get(read_as)
            if value and value not in taken and abs(value - claimed) <= _TOLERANCE * value:
                yield value


def _is_stated(words: str, text: str) -> bool:
    """Whether they stand in a clause that is no question. `core.facts` has judged denials."""
    wanted = stems(words)
    clauses = split_clauses(load_phrases("common", "grammar").scan(text, typos=False), text)
    return 0 < len(wanted) <= _LONGEST_NAME and any(
        f" {' '.join(wanted)} " in f" {' '.join(stems(clause.text))} "
        and not (clause.is_question or clause.has_question_mark or clause.is_conditional)
        and not any(clause.denies(term) for term in clause.terms if stems(clause.typed(term)) == wanted[:1])
        for clause in clauses
    )


def _is_among(item: str, items: Iterable[str]) -> bool:
    return stems(item) in map(stems, items)


def _may_follow(intent: str, text: str, situation: Situation) -> bool:
    if intent == "skip_workout":
        return not set(situation.asked).isdisjoint({"fitness_level", "cleared", *FIELDS["workout_planning"]})
    return not situation.known.wants_workout if intent == "want_workout" else mentions_in(text).refers_back

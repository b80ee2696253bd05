"""`core.facts` has the last word on allergies and conditions. The chat adds only answers to its questions."""

from collections.abc import Mapping
from typing import Any

from planner.core.facts import Fact, FactReading, facts_from


def health_facts(facts: Mapping[str, Any]) -> list[Fact]:
    """Those of the chat's answers that are saved on the member at once."""
    limitations = set(facts.get("limitations", ()))
    return facts_from(
        facts.get("allergies", ()),
        dict.fromkeys([*facts.get("conditions", ()), *limitations & {"pregnancy"}]),
        [*limitations & {"heart"}, *facts.get("other_limitations", ())],
    )


def without_what_is_ruled_out(facts: Mapping[str, Any], reading: FactReading) -> dict[str, Any]:
    """A list that loses all its items is left out, since an empty one would say "none"."""
    kept = dict(facts)
    for name in ("allergies", "conditions", "limitations", "other_limitations"):
        if values := facts.get(name):
            kept[name] = tuple(
                each for each in values if not any(map(reading.rules_out, health_facts({name: [each]})))
            )
            if not kept[name]:
                del kept[name]
    return kept


def with_what_is_stated(facts: Mapping[str, Any], reading: FactReading) -> dict[str, Any]:
    grown = dict(facts)
    for fact in reading.own:
        if not any(each.is_named_by(fact) for each in health_facts(grown)):
            for name in _fields_of(fact):
                grown[name] = (*grown.get(name, ()), fact.value)
    return grown


def _fields_of(fact: Fact) -> tuple[str, ...]:
    if fact.kind == "concern":
        return ("limitations",) if fact.value == "heart" else ("other_limitations",)
    if fact.kind == "condition":
        return ("conditions", "limitations") if fact.value == "pregnancy" else ("conditions",)
    return ("allergies",)

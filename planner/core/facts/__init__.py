"""The one reader of allergies and health conditions, wherever they are said, in English or Spanish."""

from planner.core.facts.reader import allergies_listed, dislikes_listed, read_facts
from planner.core.facts.statements import Fact, FactReading, Setting, Statement, facts_from

__all__ = [
    "Fact",
    "FactReading",
    "Setting",
    "Statement",
    "allergies_listed",
    "dislikes_listed",
    "facts_from",
    "read_facts",
]

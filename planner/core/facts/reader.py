"""From a message to its statements, and what is left of it."""

from collections.abc import Mapping, Sequence

from planner.core.facts.allergies import allergies_at
from planner.core.facts.conditions import conditions_at
from planner.core.facts.statements import FactReading, Setting, Statement
from planner.core.facts.wording import BREAKS, CUES, LINKS, OF_CONDITIONS, PEOPLE, Wording
from planner.core.foods.avoid import split_avoids
from planner.core.limits import MESSAGE_CHARACTERS, refuse_if_long

_JOINS = (*BREAKS, "and", "dash")
_EMPTY = {*_JOINS, *LINKS, *PEOPLE, "polite", "symbol"}


def read_facts(text: str, setting: Setting = "meals", names: Mapping[int, str] | None = None) -> FactReading:
    """`names` are those of the household's members, by id."""
    refuse_if_long(text)
    wording = Wording(text, names or {})
    statements: list[Statement] = []
    for at, term in enumerate(wording.terms):
        if term.kind in OF_CONDITIONS:
            statements += conditions_at(wording, at, setting)
        elif term.kind in CUES or wording.is_free_from(at):
            statements += allergies_at(wording, at, setting)
    return FactReading(tuple(statements), _rest(wording, statements))


def allergies_listed(text: str) -> list[str]:
    """From a box that asks for allergies, where every food is one unless it is denied."""
    reading = read_facts(text[:MESSAGE_CHARACTERS], "personal")
    said = [each for each in reading.statements if each.kind == "allergy"]
    if len(text) > MESSAGE_CHARACTERS or all(each.stance != "denied" for each in said):
        return split_avoids(text)
    return [
        *(food for each in said if each.stance != "denied" for food in each.values),
        *split_avoids(reading.rest),
    ]


def dislikes_listed(text: str) -> tuple[list[str], list[str]]:
    """From a box that asks for dislikes: those, and any allergy that was put there."""
    reading = read_facts(text[:MESSAGE_CHARACTERS])
    if allergies := reading.stated("allergy"):
        return split_avoids(reading.rest), list(allergies)
    return split_avoids(text), []


def _rest(wording: Wording, statements: Sequence[Statement]) -> str:
    """A guest's allergy stays in, since it is a wish for these meals and no fact about the household."""
    taken = [each for each in statements if "outsider" not in each.who or each.kind != "allergy"]
    if not taken:
        return wording.text
    runs: list[list[int]] = [[]]
    for at, term in enumerate(wording.terms):
        if any(each.start <= term.start < each.end for each in taken):
            runs.append([])
        elif runs[-1] or term.kind not in _JOINS or term.kind in ("asking", "whether"):
            runs[-1].append(at)
    parts = []
    for run in runs:
        while run and wording[run[-1]].kind in _JOINS and wording[run[-1]].value != "?":
            run.pop()
        if not {wording[at].kind for at in run} <= _EMPTY:
            parts.append(wording.text[wording[run[0]].start : wording[run[-1]].end])
    return ". ".join(parts)

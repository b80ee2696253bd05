"""Equipment and limitations, in a conversation or in a form's box."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from planner.core.facts import Fact, FactReading, read_facts
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term
from planner.core.language.readers.personal import Own, is_of_another, parse, up_to, wish_for
from planner.core.people import Condition
from planner.core.values import Value
from planner.core.workout.vocabulary import GYM_EQUIPMENT, Equipment, Limitation

GRAVE = (Own.ALARM, Own.SERIOUS)
LIMITING = (Own.JOINT, Own.MOVEMENT, Own.ALARM)
_BARRIERS = (Kind.WORD, Own.ONLY, Kind.SUBJECT, Kind.MORE, Own.EXERCISE)
_OF_A_STATEMENT = (Kind.WORD, Kind.FOOD, Own.PAIN)


class EquipmentReading(Value):
    equipment: tuple[Equipment, ...] = ()
    missing: tuple[Equipment, ...] = ()
    """What they said that they lack."""
    not_understood: tuple[str, ...] = ()


class LimitationReading(Value):
    limitations: tuple[Limitation, ...] = ()
    conditions: tuple[Condition, ...] = ()
    """Those that limit targets. Diabetes counts as medicated."""
    allergies: tuple[str, ...] = ()
    not_understood: tuple[str, ...] = ()
    """These go into the preferences as `other_limitations`."""

    @property
    def needs_clearance(self) -> bool:
        return "heart" in self.limitations or bool(self.not_understood)


def read_equipment(words: str | Iterable[str]) -> EquipmentReading:
    texts = [words] if isinstance(words, str) else words
    return equipment_in([clause for text in texts for clause in parse(text, "needs")])


def equipment_in(clauses: Sequence[Clause]) -> EquipmentReading:
    found: dict[str, list[str]] = {"equipment": [], "missing": [], "not_understood": []}
    for clause in clauses:
        for term in clause.of(Own.EQUIPMENT, Own.ALL_EQUIPMENT):
            lacks = wish_for(clause, term) in ("drop", "absent") and not _is_excepted(clause, term)
            found["missing" if lacks else "equipment"] += [term.value] if term.value else GYM_EQUIPMENT
        if clause.unknown and not clause.has(Own.EQUIPMENT, Own.ALL_EQUIPMENT, Own.NO_EQUIPMENT, Kind.NOT):
            found["not_understood"].append(clause.text)
    found["equipment"] = [piece for piece in found["equipment"] if piece not in found["missing"]]
    return EquipmentReading(**_each_once(found))


def has_no_equipment(clause: Clause) -> bool:
    return clause.has(Own.NO_EQUIPMENT) or any(map(clause.denies, clause.of(Own.ANY_EQUIPMENT)))


def _is_excepted(clause: Clause, term: Term) -> bool:
    """From what is lacking: "nothing except bands", "no barbell just dumbbells"."""
    kinds = [each.kind for each in up_to(clause, term)]
    return Kind.NOT in kinds and not {Kind.EXCEPT, Own.ONLY}.isdisjoint(kinds[kinds.index(Kind.NOT) :])


def read_limitations(words: str | Iterable[str]) -> LimitationReading:
    """Doubt counts as a limitation, and what is not understood needs a clinician's clearance."""
    found: dict[str, list[str]] = {"limitations": [], "conditions": [], "allergies": [], "not_understood": []}
    for text in [words] if isinstance(words, str) else words:
        said = read_facts(text, "health")
        found["allergies"] += said.stated("allergy")
        found["conditions"] += said.stated("condition")
        found["limitations"] += [each for each in said.stated("condition") if each == "pregnancy"]
        found["limitations"] += [each for each in said.stated("concern") if each == "heart"]
        for clause in (with_statements(each, said) for each in parse(text, "needs")):
            found["limitations"] += limitations_in(clause, said)
            is_vague = bool(clause.unknown or complains(clause)) and not clause.has(*LIMITING, Own.STATED)
            if is_serious(clause) or (is_vague and not is_of_another(clause)):
                found["not_understood"].append(clause.text)
    return LimitationReading(**_each_once(found))


def with_statements(clause: Clause, said: FactReading) -> Clause:
    """The words of an allergy or a condition have been read, by the one reader of facts."""
    spans = [(each.start, each.end) for each in said.statements if each.kind != "concern" and each.values]

    def marked(term: Term) -> Term:
        is_read = any(start <= term.start < end for start, end in spans)
        return term._replace(kind=Own.STATED) if is_read and term.kind in _OF_A_STATEMENT else term

    return replace(clause, spoken=tuple(map(marked, clause.spoken)))


def affirmed(clause: Clause, *kinds: str) -> list[Term]:
    own = (term for term in clause.of(*kinds) if not is_of_another(clause, term))
    return [term for term in own if term.kind == Own.MOVEMENT or not clause.surely_denies(term, _BARRIERS)]


def complains(clause: Clause) -> bool:
    return bool(affirmed(clause, Own.PAIN)) or any(map(clause.denies, clause.of(Own.FINE, Own.KEEP)))


def is_serious(clause: Clause) -> bool:
    return bool(affirmed(clause, Own.SERIOUS))


def is_better(clause: Clause) -> bool:
    return clause.has(Own.FINE, Own.KEEP) and not complains(clause)


def limitations_in(clause: Clause, said: FactReading) -> Iterator[Any]:
    for term in affirmed(clause, *LIMITING):
        if term.kind == Own.ALARM and not said.rules_out(Fact(kind="concern", value="heart")):
            yield from () if term.value == "maybe" and is_better(clause) else ("heart",)
        elif term.kind != Own.ALARM and not is_better(clause):
            yield term.value


def _each_once(found: dict[str, list[str]]) -> dict[str, Any]:
    return {field: tuple(dict.fromkeys(items)) for field, items in found.items()}

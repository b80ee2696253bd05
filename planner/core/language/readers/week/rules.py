"""A rule reads a clause only if it accounts for every term of it. `week_rules.toml` lists them."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term, load_table
from planner.core.language.readers.meal_words import LINKS, PRESENCE, TELLING, Said, kinds
from planner.core.language.readers.wanted import is_dish_or_food
from planner.core.language.readers.week import attendance, dishes, sides, slots, whole_week
from planner.core.language.readers.week.frame import Frame, Requests

_MODULES = {each.__name__.rpartition(".")[2]: each for each in (attendance, dishes, sides, slots, whole_week)}
_COSTS: dict[str, float] = dict.fromkeys((*TELLING, Kind.NOT, Kind.MEMBER, Kind.UNTIL), 2.5)
_COSTS |= {Kind.WORD: 0.5, Kind.FOOD: 1.5}
_DETAILS = kinds("food clock")
_COMPANY = kinds("number relative guests occasion busy")
_OPENS_A_DETAIL = (Kind.AT, *LINKS)


class Rule(NamedTuple):
    read: Callable[[Frame], Requests | None]
    """None if the clause is not its own after all."""
    needs: frozenset[str]
    takes: frozenset[str]


@cache
def _rules() -> list[Rule]:
    table = load_table("week_rules")

    def named(names: str) -> frozenset[str]:
        return kinds(" ".join(table["groups"].get(name, name) for name in names.split()))

    return [
        Rule(getattr(_MODULES[module], name), named(rule["needs"]), named(" ".join(["glue", *rule.values()])))
        for path, rule in table["rules"].items()
        for module, name in [path.split(".")]
    ]


def read(frame: Frame) -> Requests | None:
    """None if no rule reads it whole."""
    frame = frame.without(*_details(frame))
    if frame.has(Kind.EXCEPT) and not (frame.where.excepted or frame.follows(Kind.FOOD, Kind.EXCEPT)):
        return None
    for rule in _rules():
        fits = frame.clause.kinds <= rule.takes and frame.has(*rule.needs)
        if fits and (found := rule.read(frame)) is not None:
            return found
    return None


def narrowed(frame: Frame) -> Iterator[tuple[Frame, float]]:
    """The clause as each rule would have it, and how much of its sense is lost with the other terms."""
    vague = [t for t in frame.clause.of(Kind.FOOD) if frame.clause.unknown and not is_dish_or_food(t.value)]
    losses = (
        (*vague, *(term for term in frame.clause.terms if term.kind not in rule.takes))
        for rule in _rules()
        if frame.has(*rule.needs - {Kind.NUMBER})
    )
    for lost in filter(None, dict.fromkeys(losses)):
        yield frame.without(*lost), sum(_COSTS.get(term.kind, 1) for term in lost)


def _details(frame: Frame) -> Iterator[Term]:
    """Where somebody is, with whom and why: "out at Luigi's for Ana's birthday" is read as "out"."""
    clause, is_open = frame.clause, False
    if not frame.affirms(*PRESENCE - {Said.HOME, Said.BACK, Said.ALONE}):
        return
    for term in clause.terms:
        details = _DETAILS if frame.has(Said.COME) else _DETAILS | _COMPANY
        is_theirs = term.kind == Kind.MEMBER and clause.after(term) in (Said.OCCASION, Kind.RELATIVE)
        # An unknown word is passed over only as a name: "out for a walk" is no meal out.
        is_a_name = term.kind == Kind.WORD and clause.typed(term)[:1].isupper()
        if term.kind == Said.OCCASION or (is_open and (term.kind in details or is_theirs or is_a_name)):
            yield term
        else:
            is_open = term.kind in (*_OPENS_A_DETAIL, Said.AWAY, Said.EAT_OUT)

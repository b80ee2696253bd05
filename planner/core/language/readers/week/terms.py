"""A message about a week as terms and clauses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, zip_longest

from planner.core.language.clauses import SILENT, Clause, split_clauses
from planner.core.language.days import join_ranges, with_dates, with_open_ranges
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term
from planner.core.language.people import People
from planner.core.language.quantities import join_units
from planner.core.language.readers.meal_words import (
    ACTS,
    BREAKS,
    FOODS,
    MEAL_ROLES,
    PLACES,
    QUALITIES,
    TELLING,
    Said,
    scan,
)
from planner.core.week.context import WeekContext
from planner.core.week.plan import Week
from planner.core.week.sides import has_side_of

_MOVES = frozenset({Said.MOVE, Said.SWAP, Said.CHANGE})
_WISHES = FOODS | QUALITIES
_SAYING = _WISHES | ACTS
_RELATES_DAYS = _MOVES | {Said.BATCH, Said.SAME, Said.LEFTOVERS, Kind.INSTEAD_OF, Kind.EXCEPT, Kind.FROM}
_AFTERTHOUGHT = frozenset(
    {Kind.FOR, Kind.AT, Kind.WITH, Kind.AND, Kind.MEMBER, Said.MEAL, Said.SHARING, Said.ALWAYS}
)
_OF_A_POT = frozenset({Said.BATCH, Said.LEFTOVERS, Said.FREEZE})
_STRETCH = re.compile(r"\bday (\w+ )?(meal )?(through|until) (meal )?(at )?day\b")
_OF_A_PLACE = PLACES | {Kind.AT, Kind.FOR, Kind.AND, Kind.COMMA}


def terms_of(text: str, week: Week, context: WeekContext) -> list[Term]:
    people = People({eater.id: eater.name for eater in context.eaters})
    names = [dish.name for dish in (*context.dishes.values(), *week.dishes.values())]
    terms = list(_with_family(scan(text, names, people), context))
    terms = join_units(with_dates(terms, text, [week.date_of(day) for day in week.day_order], context.today))
    terms = list(_with_days_on(terms))
    runs = (list(run) for _is_break, run in groupby(terms, lambda term: term.kind in BREAKS))
    return [term for run in runs for term in _with_ranges(run, text, week)]


def clauses_of(text: str, week: Week, context: WeekContext) -> list[Clause]:
    found: list[Clause] = []
    for clause in split_clauses(terms_of(text, week, context), text, MEAL_ROLES):
        if not clause.is_question:
            clause = clause.without(*clause.of(Kind.ASK))
        if found and _is_from_its_pot(clause, found[-1]):
            comma = clause.spoken[0]._replace(kind=Kind.COMMA)
            found[-1] = replace(found[-1], spoken=(*found[-1].spoken, comma, *clause.spoken))
        elif found and (_is_afterthought(clause, found[-1]) or _refuses_its_side(clause, found[-1], week)):
            found[-1] = replace(found[-1], spoken=found[-1].spoken + clause.spoken)
        else:
            found += _run_on(clause)
    return _corrected(found)


def is_bare_place(clause: Clause) -> bool:
    return clause.has(Kind.DAY, Kind.DAYS) and clause.kinds <= _OF_A_PLACE


def _corrected(clauses: Sequence[Clause]) -> list[Clause]:
    """ "Never mind" takes back what came before. "I mean Tuesday" and "Tuesday too" repeat it."""
    found: list[Clause] = []
    for clause in clauses:
        too = [term for term in clause.terms[-1:] if clause.typed(term).lower() == "too"]
        plain = clause.without(*clause.of(Said.MEAN, Said.RETRACT, Said.ALSO), *too)
        if found and (too or clause.has(Said.MEAN, Said.ALSO)) and is_bare_place(plain):
            stale = found[-1].of(Kind.DAY, Kind.DAYS, *plain.kinds & PLACES)
            plain = replace(plain, spoken=found[-1].without(*stale).spoken + plain.spoken)
        if clause.has(Said.RETRACT) or (clause.has(Said.MEAN) and clause.has(*TELLING)):
            found = []
        found += [plain] * bool(plain.terms)
    return found


def _is_from_its_pot(clause: Clause, earlier: Clause) -> bool:
    """ "Batch cook chilli on Monday, and eat it for three days" is one request."""
    goes_on = clause.has(Said.LEFTOVERS, Said.FREEZE, Kind.DAY_COUNT, Kind.IT) and not clause.has(Kind.FOOD)
    if earlier.has(Said.BATCH):
        return goes_on and not clause.has(*ACTS - _OF_A_POT)
    is_a_dish = earlier.has(Kind.FOOD) and not earlier.has(*ACTS, Kind.NOT) and clause.joint != Kind.STOP
    return is_a_dish and clause.has(*_OF_A_POT) and not clause.has(Kind.FOOD)


def _is_afterthought(clause: Clause, earlier: Clause) -> bool:
    """Such as "just for Zoe" or "but not lunch"."""
    if clause.has(Kind.EXCEPT):
        return clause.terms[0].kind == Kind.EXCEPT and clause.kinds <= PLACES | _AFTERTHOUGHT | {Kind.EXCEPT}
    is_detail = clause.kinds <= _AFTERTHOUGHT and clause.has(Kind.FOR, Said.MEAL, Said.SHARING, Said.ALWAYS)
    return is_detail and clause.joint != Kind.STOP and not clause.kinds & earlier.kinds & PLACES


def _refuses_its_side(clause: Clause, earlier: Clause, week: Week) -> bool:
    """ "Rice on Wednesday, not potatoes" is one request where they are Wednesday's side."""
    if clause.kinds != {Kind.NOT, Kind.FOOD} or not earlier.has(Kind.FOOD) or earlier.has(Kind.NOT, *ACTS):
        return False
    slots = [slot for slot in week.slots if str(slot.day_index) in earlier.values(Kind.DAY)]
    return any(has_side_of(food, slot, week) for food in clause.values(Kind.FOOD) for slot in slots)


def _with_family(terms: Sequence[Term], context: WeekContext) -> Iterator[Term]:
    """ "The kids" and "my wife" are members, where it is certain which."""
    others = [eater for eater in context.eaters if eater.id != context.speaker_id]
    children, adults = ([eater.id for eater in others if eater.is_child == each] for each in (True, False))
    family = {"children": children, "child": children * (len(children) == 1)}
    family["partner"] = adults * (len(adults) == 1 and context.speaker_id is not None)
    for term in terms:
        ids = family.get(term.value) if term.kind == Kind.SOMEONE else None
        yield from [term._replace(kind=Kind.MEMBER, value=str(id)) for id in ids] if ids else [term]


def _with_days_on(terms: Sequence[Term]) -> Iterator[Term]:
    """ "The next day" counts from the last day named. With none, it says how far a dish is to move."""
    last = None
    for term, following in zip_longest(terms, terms[1:]):
        last = int(term.value) if term.kind == Kind.DAY else last
        if term.kind != Said.DAYS_ON:
            yield term
        elif following and following.kind in (Kind.DAY, Kind.THE, Kind.FILLER) and term.value != "0":
            yield term._replace(kind=Kind.WORD, value="")
        elif last is not None:
            yield term._replace(kind=Kind.DAY, value=str((last + int(term.value)) % 7))
        else:
            kind = Kind.IT if term.value == "0" else Said.SHIFT
            yield term._replace(kind=kind, value="later" if term.value == "1" else "earlier")


def _with_ranges(run: list[Term], text: str, week: Week) -> list[Term]:
    """Neither "move Monday to Thursday" nor "take the fish from Thursday" has a range."""
    kinds = {term.kind for term in run}
    if kinds & _MOVES and not kinds & {Said.SHIFT, Said.MEALS, Kind.SOMETHING, *QUALITIES}:
        links = [term.kind for term in run if text[term.start : term.end].lower() in ("to", "a", "al")]
        if Kind.THROUGH in links:
            return run
    run = join_ranges(run, text)
    if _STRETCH.search(" ".join(t.kind for t in run if t.kind not in SILENT)) and not kinds & _OF_A_POT:
        # No rule reads "from Friday lunch to Sunday", and the choices say where such a stretch may end.
        return [term._replace(kind=Kind.UNTIL) if term.kind == Kind.THROUGH else term for term in run]
    if kinds & _SAYING:
        run = [term._replace(kind=Kind.SINCE) if term.kind == Said.START else term for term in run]
    takes_from = kinds & (_MOVES | {Said.REMOVE}) and kinds & {*FOODS, Kind.MEMBER, Said.MEAL}
    if not (takes_from or kinds & {Said.QUALITY, Said.LEFTOVERS, Kind.DAY_COUNT, Kind.INSTEAD_OF}):
        run = [term._replace(kind=Kind.SINCE) if term.kind == Kind.FROM else term for term in run]
    return with_open_ranges(run, week.day_order)


def _run_on(clause: Clause) -> list[Clause]:
    """ "Monday fish Tuesday pizza" is two clauses, and so is "fish Monday pizza Tuesday"."""
    amounts, foods = clause.of(Kind.MORE, Kind.LESS), clause.of(*FOODS)
    # "More fish less meat" and "no potatoes rice instead".
    second = amounts[1:] * (len(amounts) == 2 and all(clause.after(term) in FOODS for term in amounts))
    if len(foods) == 2 and all(map(clause.denies, foods)) and clause.after(foods[1]) == Kind.IT:
        second += foods[1:] * (not clause.has(Kind.OR, Kind.AND, Kind.WITH))
    if second:
        at = clause.spoken.index(second[0])
        return [replace(clause, spoken=part) for part in (clause.spoken[:at], clause.spoken[at:])]
    telling = [term for term in clause.terms if term.kind in (Kind.DAY, Kind.DAYS, *_SAYING)]
    runs = [list(run) for _is_day, run in groupby(telling, lambda term: term.kind not in _SAYING)]
    if len(runs) < 4 or len(runs) % 2 or clause.has(*_RELATES_DAYS):
        return [clause]
    cuts = [0]
    for earlier, later in zip(runs[1::2], runs[2::2], strict=False):
        at = clause.spoken.index(earlier[-1]) + 1
        while earlier[-1].kind not in _SAYING and clause.spoken[at].kind in (Said.MEAL, Said.MEALS):
            at += 1
        cuts.append(min(at, clause.spoken.index(later[0])))
    return [replace(clause, spoken=clause.spoken[a:b]) for a, b in pairwise([*cuts, len(clause.spoken)])]

"""Days that are told by another day: "until Wednesday", "after Monday", "every other day"."""

from collections.abc import Sequence

from planner.core.week.plan import Week
from planner.core.words.phrases import Term

_DAYS = ("day", "days")
_RELATIVE = ("before", "after", "day_before", "day_after")
_PAUSES = ("stop", "question", "comma", "but", "so", "because")
_ONCE = (("number", "1"), ("times", ""))
_NOBODY = Term("", "", 0, 0)


def with_open_ranges(terms: Sequence[Term], week: Week) -> list[Term]:
    """ "From Thursday onwards" and "until Wednesday" reach to the ends of the week."""
    order = "".join(map(str, week.day_order))
    found: list[Term] = []
    for term in _with_neighbours(terms, order):
        last = found[-1].kind if found else ""
        if term.kind == "onwards" and last in _DAYS:
            found[-1] = found[-1]._replace(kind="days", value=order[order.index(found[-1].value[0]) :])
        elif term.kind == "day" and last == "since":
            found[-1] = Term("days", order[order.index(term.value) :], found[-1].start, term.end)
        elif term.kind == "day" and last == "until":
            until = found.pop()
            first = found.pop() if found and found[-1].kind in _DAYS else until._replace(value=order)
            days = (order * 2)[order.index(first.value[0]) :]
            found.append(Term("days", days[: days.index(term.value) + 1], first.start, term.end))
        else:
            found.append(term)
    return _with_alternate_days(found, order)


def _with_neighbours(terms: Sequence[Term], order: str) -> list[Term]:
    found: list[Term] = []
    rest = list(reversed(terms))
    while rest:
        term, after = rest.pop(), rest[-1] if rest else _NOBODY
        if term.kind not in _RELATIVE:
            found.append(term)
        elif after.kind in _DAYS:
            if term.kind == "before" and _wants_a_food(found):
                # "Use the salmon before Thursday" asks for it once.
                found += [Term(kind, value, term.start, term.start) for kind, value in _ONCE]
            found.append(_beside(term._replace(end=rest.pop().end), after.value, order))
        elif term.kind.startswith("day_"):
            named = [each.value for each in found[-6:] if each.kind in _DAYS]
            found.append(_beside(term, named[-1], order) if named else term._replace(kind="word"))
        elif after.kind == "word" and _awaits_its_day(found, rest):
            rest.pop()
        else:
            found.append(term._replace(kind="because"))
    return found


def _beside(term: Term, named: str, order: str) -> Term:
    earlier, later = order.partition(named[0])[0], order.partition(named[-1])[2]
    days = {"before": earlier, "after": later, "day_before": earlier[-1:], "day_after": later[:1]}[term.kind]
    kind = "elsewhen" if not days else "day" if len(days) == 1 else "days"
    return term._replace(kind=kind, value=days)


def _wants_a_food(found: Sequence[Term]) -> bool:
    said = [term.value if term.kind == "verb" else term.kind for term in found[-4:]]
    return said[-1:] == ["food"] and set(said) <= {"food", "put", "subject", *_PAUSES}


def _awaits_its_day(found: Sequence[Term], rest: Sequence[Term]) -> bool:
    """In "something quick before football on Thursday" the football is only the occasion."""
    return len(rest) > 1 and rest[-2].kind in _DAYS and not any(term.kind in _DAYS for term in found[-6:])


def _with_alternate_days(terms: Sequence[Term], order: str) -> list[Term]:
    """Every other day of the week, of the days that follow it, or from the day that follows it."""
    found: list[Term] = []
    rest = list(reversed(terms))
    while rest:
        term = rest.pop()
        if term.kind == "alternate":
            meals = [rest.pop()] if rest and rest[-1].kind == "meals" else []
            if len(rest) > 1 and rest[-1].value == "start" and rest[-2].kind == "day":
                rest.pop()
            days = order
            if rest and rest[-1].kind in _DAYS:
                named = rest.pop()
                days = order[order.index(named.value) :] if named.kind == "day" else named.value
            found += [term._replace(kind="days", value=days[::2]), *meals]
        else:
            found.append(term)
    return found

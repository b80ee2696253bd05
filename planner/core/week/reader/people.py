"""Who is meant by "she", and how many come when "my brother and his wife" do."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from planner.core.words.phrases import Term, values

_BREAKS = frozenset({"stop", "question", "comma", "but", "so", "because"})
_PERSONS = frozenset({"relative", "someone", "guests", "member"})


def with_people(terms: Sequence[Term]) -> list[Term]:
    """Relatives who come are counted as guests, unless a number is given. Any others are just "someone"."""
    terms = list(_with_pronouns(terms))
    if not values(terms, "number"):
        clauses = groupby(terms, lambda term: term.kind in _BREAKS or term.value == "pronoun")
        terms = [term for _is_break, clause in clauses for term in _counted(list(clause))]
    return [_uncounted(term) if term.kind == "relative" else term for term in terms]


def _uncounted(term: Term) -> Term:
    return term._replace(kind="someone" if term.value == "1" else "guests", value="")


def _with_pronouns(terms: Sequence[Term]) -> Iterator[Term]:
    """A pronoun is a member only where nobody else has been spoken of."""
    named: set[tuple[str, str]] = set()
    for term in terms:
        if term.kind in _PERSONS:
            named.add((term.kind, term.value))
        if term.kind != "pronoun":
            yield term
        elif len(named) == 1 and (only := next(iter(named)))[0] == "member":
            yield term._replace(kind="member", value=only[1])
        else:
            yield term._replace(kind="someone", value="pronoun")


def _counted(clause: list[Term]) -> list[Term]:
    places = [at for at, term in enumerate(clause) if term.kind in _PERSONS]
    if not places or values(clause, "not") or "come" not in values(clause, "verb"):
        return clause
    first, last = places[0], places[-1]
    party = [term for term in clause[first : last + 1] if term.kind not in ("and", "with")]
    if [term.kind for term in party[:2]] == ["member", "relative"] and clause[first + 1] == party[1]:
        # "Ana's friend".
        party = party[1:]
    # A husband or a daughter is a guest only in a relative's company, and "the kids" could be any number.
    is_countable = all(term.kind in ("relative", "someone") and term.value for term in party)
    if not is_countable or party[0].kind != "relative":
        return clause
    start, end = clause[first].start, clause[last].end
    count = Term("number", str(sum(int(term.value) for term in party)), start, end)
    return [*clause[:first], count, Term("guests", "", start, end), *clause[last + 1 :]]

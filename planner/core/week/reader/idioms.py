"""Turns of speech that span several terms, rewritten into the plain ones that the grammar knows."""

import re
from collections.abc import Callable, Iterator, Sequence

from planner.core.words.phrases import Term

_NEAR = 7
_IN_A_TOWN = re.compile(r"\b(?:in|en) $", re.IGNORECASE)
_NOBODY = Term("", "", 0, 0)


def plainly(terms: Sequence[Term], text: str) -> list[Term]:
    found: list[Term] = []
    for at, term in enumerate(terms):
        rewrite = _IDIOMS.get(term.kind)
        later = [*terms[at + 1 : at + _NEAR], _NOBODY]
        # An idiom may take back terms that are already found, so it runs before the list is extended.
        rewritten = list(rewrite(term, found, later, text)) if rewrite else [term]
        found += rewritten
    return found


def _last(found: Sequence[Term]) -> str:
    return found[-1].kind if found else ""


def _article(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "A" is English for "one" and Spanish for "to"."""
    is_between_foods = {_last(found), later[0].kind} <= {"food", "meat", "red_meat"}
    if is_between_foods and any(each.value == "put" for each in found[-2:]):
        # "Prefiero pescado a carne", "I prefer fish to meat".
        term = term._replace(kind="instead_of")
    is_to = _last(found) in ("day", "meal", "food", "meat") and later[0].kind != "verb"
    if is_to or later[0].kind == "day" or text[term.start : term.end].lower() not in ("a", "al", "to"):
        yield term


def _take(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "Take the fish off"."""
    is_off = any(each.kind == "off" or each.value == "out" for each in later)
    yield term._replace(kind="verb", value="remove") if is_off else term._replace(kind="word")


def _off(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    if not any(each.value == "remove" for each in found[-_NEAR:]):
        yield term._replace(kind="word")


def _verb(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    is_particle = (
        term.value == "out" and text[term.start : term.end].lower() == "out" and _last(found) != "subject"
    )
    if not (is_particle and any(each.value in ("remove", "change", "swap") for each in found[-3:])):
        yield term
    elif (verb := next(each for each in reversed(found) if each.kind == "verb")).value == "swap":
        found[found.index(verb)] = verb._replace(value="change")


def _minutes(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "Under 30 minutes" asks for something quick."""
    while _last(found) in ("number", "under", "dash"):
        found.pop()
    yield term._replace(kind="quality", value="easier")


def _effort(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "Too much work" is about cooking, and "a work thing" is not."""
    is_judged = {each.kind for each in found[-2:]} & {"too", "less", "more", "not", "is"}
    yield term if is_judged else term._replace(kind="word")


def _word(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """Whatever "too expensive" may mean, it is a complaint. Whoever is "in Leeds" is away."""
    is_name = text[term.start].isupper() and not text[term.start : term.end].isupper()
    if is_name and found and _IN_A_TOWN.search(text[max(0, term.start - 12) : term.start]):
        before = [each for each in found[-2:] if each.kind != "is"][-1:]
        if before and before[0].value == "home":
            found.remove(before[0])
            term = Term("verb", "away", before[0].start, term.end)
        elif before and before[0].kind in ("subject", "member"):
            term = term._replace(kind="verb", value="away")
    if _last(found) == "too" and _last(found[:-1]) in ("is", "subject"):
        term = Term("verb", "dislike", found.pop().start, term.end)
    yield term


def _not(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "Neither Monday nor Tuesday" is a list of days."""
    is_nor = text[term.start : term.end].lower() in ("nor", "ni") and later[0].kind in ("day", "days", "meal")
    yield term._replace(kind="and") if is_nor and _last(found) in ("day", "days", "meal") else term


def _less(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "I don't want to cook too much" is no night off."""
    if found and found[-1].value == "cook":
        term = Term("quality", "easier", found.pop().start, term.end)
    yield term


def _day(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "Tuesday, I mean Wednesday" and "Tuesday, no, Wednesday" are Wednesday."""
    between = 0
    while between < min(len(found), 4) and found[-1 - between].kind in ("comma", "not", "mean", "dash"):
        between += 1
    said = [each.kind for each in found[len(found) - between :]]
    if ("mean" in said or said[-2:] == ["not", "comma"]) and _last(found[-between - 1 : -between]) == "day":
        del found[-between - 1 :]
    yield term


_IDIOMS: dict[str, Callable[[Term, list[Term], list[Term], str], Iterator[Term]]] = {
    "through": _article,
    "take": _take,
    "off": _off,
    "verb": _verb,
    "minutes": _minutes,
    "effort": _effort,
    "day": _day,
    "less": _less,
    "not": _not,
    "word": _word,
}

"""Turns of speech that span several terms, rewritten into the plain ones that the grammar knows."""

import re
from collections.abc import Callable, Iterator, Sequence

from planner.core.words.phrases import Term

_NEAR = 7
_IN_A_TOWN = re.compile(r"\b(?:in|en) $", re.IGNORECASE)
_AT_A_PLACE = re.compile(r"\bat (?:(?:an?|the|his|her|my|our) )?$", re.IGNORECASE)
_RATHER = re.compile(r" (?:que|over)\b", re.IGNORECASE)
_OVER = re.compile(r" (?:over|a?round|a comer|a cenar)\b", re.IGNORECASE)
_SPEAKERS = ("word", "someone", "relative", "member", "pronoun")
_FOODS = frozenset({"food", "meat", "red_meat"})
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


def _opens(found: Sequence[Term]) -> bool:
    """Whether nothing but days and meals has been said in this clause."""
    return _last(found) in ("", "stop", "comma", "colon", "day", "meal")


def _article(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "A" is English for "one" and Spanish for "to"."""
    is_between_foods = {_last(found), later[0].kind} <= _FOODS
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
    if later[0].value != "away" and not any(each.value == "remove" for each in found[-_NEAR:]):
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
    """Whatever "too bland" may mean, it is a complaint. Whoever is "in Leeds" is away."""
    is_name = text[term.start].isupper() and not text[term.start : term.end].isupper()
    before_it = text[max(0, term.start - 12) : term.start]
    if is_name and found and _IN_A_TOWN.search(before_it):
        before = [each for each in found[-2:] if each.kind != "is"][-1:]
        if before and before[0].value == "home":
            found.remove(before[0])
            term = Term("verb", "away", before[0].start, term.end)
        elif before and before[0].kind in ("subject", "member"):
            term = term._replace(kind="verb", value="away")
    elif [each.kind for each in found[-2:]] == ["member", "is"] and _AT_A_PLACE.search(before_it):
        # Judo does not take all day, so the meal must be named.
        term = term._replace(kind="verb", value="out") if any(t.kind == "meal" for t in later[:3]) else term
    if _last(found) == "too" and _last(found[:-1]) in ("is", "subject"):
        term = Term("verb", "dislike", found.pop().start, term.end)
    yield term


def _price(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """A meal that is "too expensive" is not wanted, though nobody knows what the next one costs."""
    if _last(found) == "too" and _last(found[:-1]) in ("is", "subject"):
        yield Term("verb", "dislike", found.pop().start, term.start)
    yield term


def _times(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """Away from a number, "x" is the Spanish "por" or a kiss."""
    if text[term.start : term.end].lower() != "x" or "number" in (_last(found), later[0].kind):
        yield term
    elif later[0].kind not in ("", "stop"):
        yield term._replace(kind="for")


def _ask(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "Tacos where the curry is" and "a guest on Monday who is vegan" are no questions."""
    said = text[term.start : term.end].lower()
    if said == "where" and _last(found) == later[0].kind == "food":
        term = term._replace(kind="instead_of")
    elif said == "who" and _last(found) in ("day", "meal") and later[0].kind in ("is", "not"):
        term = term._replace(kind="so")
    yield term


def _count(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "Count Ana out", or "don't count her"."""
    is_of_a_person = later[0].kind in ("member", "pronoun")
    if is_of_a_person and _last(found) == "not":
        yield Term("verb", "away", found.pop().start, term.end)
    elif not (is_of_a_person and later[1].value == "out"):
        yield term._replace(kind="word")


def _needless(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "We don't need lunch" removes it, and "we don't need to change lunch" does not."""
    after = later[1] if later[0].kind == "through" else later[0]
    if after.kind == "verb" and after.value in ("change", "swap", "move", "remove", "empty"):
        yield term._replace(kind="not")
    else:
        yield term._replace(kind="verb", value="remove")


def _food(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "Mejor paella que lasaña", "tacos over curry"."""
    if _last(found) == "food" and _RATHER.match(text, found[-1].end, term.start):
        yield Term("instead_of", "", found[-1].end, term.start)
    yield term


def _pause(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "Risotto? No thanks" is one thought."""
    is_refusal = later[0].value == "dislike" or (later[0].kind == "not" and term.kind == "question")
    if not (is_refusal and later[1].kind in ("", "stop") and _last(found) == "food"):
        yield term


def _is(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """The "is" of "where the curry is" judges nothing."""
    if [each.kind for each in found[-2:]] != ["instead_of", "food"] or later[0].kind not in ("", "stop"):
        yield term


def _and(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "Plus 3 on Saturday", and "between Monday and Thursday"."""
    if [each.kind for each in found[-2:]] == ["between", "day"] and later[0].kind == "day":
        del found[-2]
        term = term._replace(kind="until")
    is_plus = text[term.start : term.end].lower() in ("plus", "+") and later[0].kind == "number"
    yield term._replace(kind="guests") if _opens(found) and is_plus and later[1].kind != "guests" else term


def _regime(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """The "diet" of "a low carb diet" adds nothing."""
    if {_last(found), later[0].kind}.isdisjoint({"diet", "quality", "observance", "free", "not"}):
        yield term._replace(kind="word")


def _says(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """In "the dentist said no nuts" it does not matter who said it."""
    if later[0].kind in ("not", "less", "more") and _last(found) in _SPEAKERS:
        while _last(found) in _SPEAKERS:
            found.pop()
    else:
        yield term._replace(kind="word")


def _invited(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """Whoever "invited my sister" is the host, and whoever "is invited" eats out."""
    is_host = later[0].kind in ("relative", "number", "guests", "someone")
    if is_host and _last(found) in ("subject", "has"):
        found.pop()
    yield term._replace(kind="verb", value="come" if is_host else "eat_out")


def _visiting(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "My sister is visiting" brings a guest, and "visiting my sister" takes us away."""
    host = later[1] if later[0].kind == "with" else later[0]
    yield term._replace(
        kind="verb", value="away" if host.kind in ("relative", "guests", "someone") else "come"
    )


def _visitor(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "We're having my parents over" says that they come."""
    at = len(found) - 1 - (_last(found) == "number")
    if at >= 0 and (found[at].kind == "has" or found[at].value == "put") and _OVER.match(text, term.end):
        found[at] = found[at]._replace(kind="verb", value="come")
        if at and found[at - 1].kind == "subject":
            del found[at - 1]
    yield term


def _more(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "Falta verdura" asks for more, and "Ana falta" says that she is away."""
    is_absent = text[term.start : term.end].lower() == "falta" and "member" in (_last(found), later[0].kind)
    yield (
        term._replace(kind="verb", value="away")
        if is_absent and later[0].kind in ("member", "day", "days")
        else term
    )


def _not(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "Neither Monday nor Tuesday" is a list of days, and "without Ana" an absence."""
    if text[term.start : term.end].lower() in ("without", "sin") and later[0].kind == "member":
        term = term._replace(kind="verb", value="away") if _opens(found) else term
    is_nor = text[term.start : term.end].lower() in ("nor", "ni") and later[0].kind in ("day", "days", "meal")
    yield term._replace(kind="and") if is_nor and _last(found) in ("day", "days", "meal") else term


def _less(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "I don't want to cook too much" is no night off."""
    if found and found[-1].value == "cook":
        term = Term("quality", "easier", found.pop().start, term.end)
    yield term


def _starts_a_range(day: Term, found: list[Term], later: list[Term], text: str) -> bool:
    """ "No fish from Thursday" goes on to the week's end, and "remove the fish from Thursday" does not."""
    if text[max(0, day.start - 5) : day.start].lower() != "from ":
        return False
    said = [each.value if each.kind == "verb" else each.kind for each in found[-2:]]
    is_lasting = said[-1:] in ([], ["stop"], ["comma"], ["diet"], ["free"], ["away"]) or said[:-1] == ["not"]
    has_an_end = any(each.kind in ("through", "until", "onwards", "day") for each in later[:3])
    return is_lasting and not has_an_end


def _day(term: Term, found: list[Term], later: list[Term], text: str) -> Iterator[Term]:
    """ "Tuesday, I mean Wednesday" and "Tuesday, no, Wednesday" are Wednesday."""
    between = 0
    while between < min(len(found), 4) and found[-1 - between].kind in ("comma", "not", "mean", "dash"):
        between += 1
    said = [each.kind for each in found[len(found) - between :]]
    if ("mean" in said or said[-2:] == ["not", "comma"]) and _last(found[-between - 1 : -between]) == "day":
        del found[-between - 1 :]
    if _starts_a_range(term, found, later, text):
        yield Term("since", "", term.start, term.start)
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
    "price": _price,
    "times": _times,
    "ask": _ask,
    "count": _count,
    "visiting": _visiting,
    "more": _more,
    "says": _says,
    "invited": _invited,
    "relative": _visitor,
    "people": _visitor,
    "regime": _regime,
    "needless": _needless,
    "food": _food,
    "question": _pause,
    "comma": _pause,
    "is": _is,
    "and": _and,
}

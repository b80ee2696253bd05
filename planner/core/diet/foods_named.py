"""The allergies and dislikes that a message adds. Words never take an allergy away."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from planner.core.diet.plan import DietPreferences
from planner.core.foods.avoid import read_avoid, split_avoids
from planner.core.text import fold
from planner.core.words.clauses import typed
from planner.core.words.phrases import Term
from planner.core.words.wishes import wish_for

_IN_A_LIST = frozenset({"word", "comma", "and", "or", "through", "of", "symbol", "filler", "colon"})
_REFUSALS = ("not", "drop", "dislike")


def food_changes(
    text: str, terms: Sequence[Term], preferences: DietPreferences
) -> dict[str, tuple[str, ...]]:
    allergies, dislikes = list(preferences.allergies), list(preferences.dislikes)
    for index, term in enumerate(terms):
        earlier = terms[max(0, index - 2) : index]
        if term.kind in ("allergic", "cannot_eat", "free_from", "coeliac"):
            if not _is_denied(terms[:index]):
                allergies += _allergies(text, terms, index)
        elif term.kind in _REFUSALS and all(each.kind != "why" for each in earlier):
            following = terms[index + 1 :]
            if following and following[0].kind == "want" and wish_for(following, 1) == "want":
                following = following[1:]
            dislikes += _understood(_list_in(text, following))
    return {"allergies": _each_once(allergies), "dislikes": _each_once(dislikes)}


def _is_denied(before: Sequence[Term]) -> bool:
    """Only a "not" right beside it: in "no nuts I'm allergic" the allergy stands."""
    return next((term.kind for term in reversed(before) if term.kind != "want"), "") == "not"


def _allergies(text: str, terms: Sequence[Term], index: int) -> list[str]:
    if terms[index].kind == "coeliac":
        return ["gluten"]
    following = terms[index + 1 :]
    leads = following and following[0].kind in ("through", "colon", "word", "filler")
    named = _list_in(text, following) if leads and terms[index].kind != "free_from" else []
    if named and (following[0].kind in ("through", "colon") or _understood(named)):
        return named
    # The food comes first: "a nut allergy", "dairy-free", "no prawns, I'm allergic".
    before = list(takewhile(lambda term: term.kind in _IN_A_LIST, reversed(terms[:index])))[::-1]
    named = _list_in(text, before)
    return _understood(named) or (named[-1:] if terms[index].kind == "allergic" else [])


def _understood(words: Iterable[str]) -> list[str]:
    return [word for word in words if read_avoid(word).understood]


def _list_in(text: str, terms: Sequence[Term]) -> list[str]:
    """The foods that these terms open with, as they were typed."""
    items: list[list[Term]] = [[]]
    for term in takewhile(lambda term: term.kind in _IN_A_LIST, terms):
        if term.kind in ("comma", "and", "or"):
            items.append([])
        elif term.kind == "word":
            items[-1].append(term)
    return [word for item in items if item for word in split_avoids(typed(text, item))]


def _each_once(words: Iterable[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for word in words:
        first.setdefault(fold(word), word)
    return tuple(first.values())

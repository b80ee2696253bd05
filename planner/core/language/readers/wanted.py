"""What a clause says about food: what is wanted, what is not, and which planned dish it speaks of."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from planner.core.i18n import gettext as _
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term, load_table
from planner.core.language.quantities import amount
from planner.core.language.readers.meal_words import FOODS, LINKS, PLACES, Said
from planner.core.week.dish_filter import Wish, is_food, name_stems, sorts

_WITHOUT: dict[str, dict[str, Any]] = {
    Said.MEAT: {"diet": "vegetarian"},
    Said.RED_MEAT: {"no_red_meat": True},
}
_ON_A_DISH = (Said.CHANGE, Said.SWAP, Said.MOVE, Said.KEEP, Said.UNLOCK, Said.FREEZE)
_MOST_MINUTES = 600
_NEVER_NEWS = ("different", "protein", "more_vegetables", "low_carb")
_ASKING = (Kind.SOMETHING, Kind.PUT, Kind.MORE)
_FAULTS = ("hard", "effort", "heavy", "expensive")


@dataclass
class Wanted:
    fields: dict[str, Any] = field(default_factory=dict)
    subjects: list[str] = field(default_factory=list)
    """Words for dishes that are planned already."""
    definite: set[str] = field(default_factory=set)
    """The foods that were called "the ...", and so may be planned already."""
    is_less: bool = False
    is_clear: bool = True

    @property
    def wish(self) -> Wish:
        return Wish(**self.fields)

    def add(self, name: str, words: str) -> None:
        self.fields[name] = tuple(dict.fromkeys((*self.fields.get(name, ()), words)))


def wanted_in(clause: Clause) -> Wanted:
    wanted = Wanted()
    definite = {term for before, term in pairwise(clause.spoken) if makes_definite(before, clause)}
    is_linked = is_less = False
    for term in clause.terms:
        if term.kind in FOODS:
            _read_food(clause, term, is_linked, is_less, term in definite, wanted)
        elif term.kind == Said.QUALITY:
            _read_quality(clause, term, wanted)
        elif term.kind == Kind.MINUTES:
            wanted.fields["most_minutes"] = max(1, min(round(amount(term)), _MOST_MINUTES))
        elif term.kind in (Said.DIET, Said.OBSERVANCE):
            wanted.is_clear &= not (clause.denies(term) and not wanted.fields) and not is_less
            wanted.is_clear &= not clause.has(Said.DISLIKE, Said.REMOVE) and clause.before(term) != Kind.TOO
            if term.kind == Said.DIET:
                wanted.fields["diet"] = term.value
            for words in left_out_for(term.value):
                wanted.add("without_words", words)
        is_linked |= term.kind == Kind.SOMETHING or (term.kind in LINKS and clause.after(term) not in PLACES)
        is_less = term.kind == Kind.LESS or (is_less and term.kind not in (Kind.MORE, Kind.PUT))
    return wanted


def is_request(clause: Clause, wish: Wish) -> bool:
    """For a clause that names foods. "We have chicken" and "it's cold on Monday" are news."""
    verbs = clause.of(Kind.PUT, Said.EAT, Said.USE_UP, Kind.SOMETHING, Kind.MORE, Said.CHANGE, Said.SWAP)
    is_a_sort = all(name_stems(words) in sorts() for words in wish.with_words)
    is_a_remark = clause.has(Kind.IS) and (
        clause.has(Kind.MEMBER) or not is_a_sort or wanted_in(clause).definite
    )
    is_news = is_a_remark or clause.has(Kind.HAS, Kind.SUBJECT, Kind.NOT)
    return not (is_news and all(map(clause.denies, verbs)))


def left_out_for(observance: str) -> tuple[str, ...]:
    """As much of it as a list of ingredients can show. The words are said back, so they are translated."""
    third = {"halal": _("alcohol"), "kosher": _("shellfish")}.get(observance)
    return (_("pork"), third, _("gelatine")) if third else ()


def makes_definite(term: Term, clause: Clause) -> bool:
    is_possessive = term.kind in (Kind.DAY, Kind.MEMBER) and clause.typed(term).endswith(("'s", "’s", "ys"))
    return term.kind == Kind.THE or is_possessive


def _read_food(
    clause: Clause, term: Term, is_linked: bool, is_less: bool, is_definite: bool, wanted: Wanted
) -> None:
    words, before = term.value or term.kind.replace("_", " "), clause.before(term)
    is_less |= before == Kind.TOO
    is_refused = clause.has(Said.REMOVE, Said.DISLIKE, Said.NEEDLESS)
    is_replaced = (
        is_refused and clause.has(Said.REMOVE) and clause.has(Kind.FOR) and len(clause.of(*FOODS)) == 2
    )
    is_judged = clause.has(Said.QUALITY, Said.DIET, Said.BUSY) and (
        is_definite or clause.after(term) in (Kind.IS, Kind.TOO)
    )
    if is_definite:
        wanted.definite.add(words)
    if before in (Kind.INSTEAD_OF, Kind.EXCEPT):
        wanted.subjects.append(words)
        wanted.is_clear &= before != Kind.EXCEPT or clause.has(Said.LIKE)
    elif is_definite and before == Kind.WITH and len(clause.of(*FOODS)) == 2 and wanted.fields:
        wanted.subjects.append(words)  # "Garlic bread with the lasagne".
        wanted.is_clear &= not clause.denies(term)
    elif not (is_linked or clause.denies(term)) and (clause.has(*_ON_A_DISH) or is_judged or is_replaced):
        wanted.subjects.append(words)
    elif clause.denies(term) or is_less or (is_refused and not is_replaced):
        wanted.is_less |= is_less
        if term.kind == Kind.FOOD:
            wanted.add("without_words", words)
        wanted.fields |= _WITHOUT.get(term.kind, {})
    elif before != Kind.OR:
        wanted.add("with_words", words)


def _read_quality(clause: Clause, term: Term, wanted: Wanted) -> None:
    asked, too_much = map(load_table("qualities")[term.value].get, ("wanted", "too_much"))
    # "Monday is hard" complains, and "something hard" asks.
    is_statement = clause.has(Kind.IS, Kind.HAS, Kind.SUBJECT) and not clause.has(Kind.SOMETHING, Kind.PUT)
    is_too_much = clause.before(term) in (Kind.TOO, Kind.LESS) or clause.has(Said.REMOVE, Said.DISLIKE)
    follows_a_food = "without_words" in wanted.fields and clause.before(term) != Kind.OR
    is_denied = clause.denies(term) and not follows_a_food
    if term.value == "effort" and not (is_too_much or is_denied or clause.has(Kind.IS)):
        name = None
    elif term.value in _FAULTS and (is_statement or not (is_denied or clause.has(*_ASKING))):
        name = None if is_denied else too_much
    elif is_statement and not is_too_much and term.value not in _NEVER_NEWS:
        # "Monday is easy" asks nothing, and "Monday is not easy" asks for that.
        name = asked if is_denied else None
    else:
        name = too_much if is_denied or is_too_much else asked
    if name:
        wanted.fields[name] = True
    wanted.is_clear &= name is not None


def is_dish_or_food(words: str) -> bool:
    """And not just some word of a dish's name, as "hot" is."""
    return is_food(words) or name_stems(words) in sorts() or " " in words

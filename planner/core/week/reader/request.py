"""One piece of a message, parsed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from planner.core.vocabulary import MAIN_MEALS, MainMeal
from planner.core.week.reader.pieces import Piece
from planner.core.week.reader.places import Where, read_where
from planner.core.week.reader.terms import DAYS, LINKS, PLACES, WISHES, Message, kinds
from planner.core.week.reader.wishing import Wishing, read_wishing
from planner.core.words.phrases import Term, values
from planner.core.words.weekdays import join_ranges

# Where a piece has several verbs, as in "leave Monday empty", the first of these decides.
_VERBS = (
    "unlock", "move", "swap", "cook", "eat_out", "away", "out", "empty", "start", "only_home",
    "alone", "change", "remove", "keep",
    "dislike", "home", "come", "put", "eat", "like",
)  # fmt: skip
_OUTINGS = frozenset({"away", "out", "eat_out", "cook"})
_BEFORE_A_NAME = LINKS | {"not", "and", "or", "comma", "less", "more", "instead_of", "something"}
_UNKNOWN = frozenset(
    {"word", "number", "month", "since", "until", "onwards", "under", "mean", "chat", "between"}
)


class Unread(Exception):
    """The piece changes nothing. With a message, that is said in place of "I could not read"."""


@dataclass
class Request:
    piece: Piece
    terms: list[Term]
    verb: str
    is_negated: bool
    """Whether a "not" stands before the verb."""
    where: Where
    wishing: Wishing
    unknown: list[Term]
    passed_over: list[Term]
    """Unknown words that cannot change what is plainly asked."""
    is_definite: bool
    """It says "the dinner" or "Monday's dinner", not just "dinner"."""
    speaker: list[int] = field(default_factory=list)
    """Where it is about the plate of the member who typed it: they, and those who go with them."""

    def has(self, *wanted: str) -> bool:
        return not kinds(self.terms).isdisjoint(wanted)

    @property
    def verbs(self) -> list[str]:
        return values(self.terms, "verb")

    @property
    def members(self) -> list[int]:
        return [*self.speaker, *map(int, values(self.terms, "member"))]

    @property
    def count(self) -> int:
        """How many meals are asked for: "fish twice", "two vegan dinners". 0 if it does not say."""
        return _count(self.terms)

    @property
    def meals_missed(self) -> tuple[MainMeal, ...]:
        """Where none is named: someone who goes out misses dinner, and someone who is away the whole day."""
        return ("dinner",) if {"out", "eat_out"}.intersection(self.verbs) else MAIN_MEALS

    @property
    def asks_nothing(self) -> bool:
        is_asking = self.has(*WISHES, "something", "side", "guests", "people", "undo", "less_variety")
        return not (self.verb or is_asking or _counts_diners(self.terms))


def parse(piece: Piece, message: Message) -> Request:
    terms = _with_unknown_dish(_with_ranges(piece.terms, message.text), message.text)
    verbs = values(terms, "verb")
    verb = next((verb for verb in _VERBS if verb in verbs), "")
    at = next((at for at, term in enumerate(terms) if (term.kind, term.value) == ("verb", verb)), 0)
    # "Take the pizza out" is about a food, and "out for a pizza" is not.
    goes_for_it = "for" in kinds(terms[at + 1 : at + 2])
    is_of_a_food = verb == "out" and bool(kinds(terms[:at] if goes_for_it else terms) & WISHES)
    if verb in _OUTINGS and not is_of_a_food and "swap" not in verbs:
        opening = [term for term in terms[: at + 1] if term.kind != "occasion"]
        terms, at = [*opening, *_without_the_occasion(terms[at:])], len(opening) - 1
    terms = [term._replace(kind="word") if term.kind == "occasion" else term for term in terms]
    is_negated = "not" in kinds(terms[:at])
    unknown = [term for term in terms if term.kind in _UNKNOWN and term.value != "1"]
    if kinds(terms) & {"guests", "people"} or _count(terms) or _counts_diners(terms):
        unknown = [term for term in unknown if term.kind != "number"]
    if values(terms, "quality") == ["busy"] and not kinds(terms) & (WISHES - {"quality", "effort"}):
        terms, unknown, verb = [term for term in terms if term.kind != "effort"], [], ""
    is_definite = any(term.kind == "meal" and term.start in message.definite for term in terms)
    where, wishing = read_where(terms), read_wishing(terms, message)
    passed = (
        unknown
        if where.names_days and "through" not in kinds(terms) and _are_harmless(unknown, terms, wishing)
        else []
    )
    return Request(
        piece, terms, verb, is_negated, where, wishing, [] if passed else unknown, passed, is_definite
    )


def _without_the_occasion(terms: Sequence[Term]) -> list[Term]:
    """After "eating out", "at the Thai place" is no wish, and "for Ana's birthday" is not about her plate."""
    return [
        term
        for before, term in pairwise(terms)
        if term.kind not in ("word", "food", "occasion")
        and not (terms[0].value == "away" and term.kind in ("someone", "guests", "number"))
        and not (term.kind == "member" and before.kind in LINKS)
        and not (term.kind == "someone" and terms[0].value == "eat_out")
    ]


def _are_harmless(unknown: Sequence[Term], terms: Sequence[Term], wishing: Wishing) -> bool:
    """A stray word or two may stand in "something easy on Monday", unless they could be a food or a day."""
    verbs, wish = set(values(terms, "verb")), wishing.wish
    if (
        len(unknown) > 2
        or kinds(unknown) != {"word"}
        or kinds(terms) & {"is", "has", "member", "someone", "except"}
    ):
        return False
    if any(term in unknown and before.kind in _BEFORE_A_NAME for before, term in pairwise(terms)):
        return False
    # "Quick dinner Monday for once in my life" needs no verb, but "quick trip on Monday" is no request.
    is_easier_meal = wish.easier and any(
        term.value == "easier" and after.kind in ("meal", "meals", "day", "days")
        for term, after in pairwise(terms)
    )
    is_order = bool(verbs or "something" in kinds(terms) or is_easier_meal) and verbs <= {"put", "change"}
    return is_order and bool(wishing.fields) and not (wish.with_words and terms[0] in unknown)


def _count(terms: Sequence[Term]) -> int:
    for term, after in pairwise(terms):
        is_count = term.kind == "number" and term.value in list("1234567")
        if is_count and after.kind in ("times", "diet", "food", "more") and kinds(terms) & {"diet", "food"}:
            return 0 if "day" in kinds(terms) else int(term.value)
    return 0


def _counts_diners(terms: Sequence[Term]) -> bool:
    """ "Two more for dinner", or "dinner for six"."""
    pairs = {(term.kind, after.kind) for term, after in pairwise(terms)}
    return (
        bool(pairs & {("number", "more"), ("for", "number"), ("subject", "number")})
        and not kinds(terms) & WISHES
    )


def _with_ranges(terms: list[Term], text: str) -> list[Term]:
    """ "Monday to Wednesday" is a range, unless something is being moved from one to the other."""
    verbs, found = set(values(terms, "verb")), kinds(terms)
    is_one_meal = "meal" in found and not found & {"all", "dash"}
    has_wish = bool(found & (WISHES | {"something"}))
    if "move" in verbs or (not has_wish and ("swap" in verbs or ("change" in verbs and is_one_meal))):
        return terms
    return join_ranges(terms, text)


def _with_unknown_dish(terms: list[Term], text: str) -> list[Term]:
    """In "swap Monday for haggis" the unknown word can only be a dish, of which there is none."""
    unknown = [at for at, term in enumerate(terms) if term.kind == "word"]
    if not unknown or len(unknown) > 3 or unknown[-1] - unknown[0] >= len(unknown) or not unknown[0]:
        return terms
    first, last = unknown[0], unknown[-1]
    before, verbs = terms[first - 1], set(values(terms, "verb"))
    is_replacement = before.kind in LINKS and bool(verbs & {"change", "swap"}) and last == len(terms) - 1
    is_order = (
        (before.kind, before.value) == ("verb", "put") and verbs == {"put"} and bool(kinds(terms) & DAYS)
    )
    if (
        kinds(terms) & (WISHES | {"not", "something"})
        or not kinds(terms) & PLACES
        or not (is_replacement or is_order)
    ):
        return terms
    start, end = terms[first].start, terms[last].end
    return [*terms[:first], Term("food", text[start:end], start, end), *terms[last + 1 :]]

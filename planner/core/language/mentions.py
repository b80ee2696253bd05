"""What a message names, whatever it asks. A model's reading of it is held to this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Self

from planner.core.language.clauses import split_clauses
from planner.core.language.days import days_of, join_ranges, with_dates, with_open_ranges
from planner.core.language.foods import Foods
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term, load_phrases, values
from planner.core.language.people import People
from planner.core.language.quantities import amount, join_numbers, join_units
from planner.core.text import stems

_VOCABULARY = ("week", "common", "grammar", "dates", "people", "units")
_AMOUNTS = (Kind.NUMBER, Kind.MINUTES, Kind.MONEY, Kind.TIMES, Kind.DAY_COUNT, Kind.SERVINGS)
_LINKS = frozenset(stems("the and with from for con del los las sin para"))


@dataclass(frozen=True)
class Mentions:
    days: frozenset[int] = frozenset()
    meals: frozenset[str] = frozenset()
    people: frozenset[int] = frozenset()
    numbers: frozenset[float] = frozenset()
    foods: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    """The stems of those that could be part of the name of a dish or an exercise."""
    everything: bool = False
    refers_back: bool = False
    """It corrects or adds to what went before."""
    asks: bool = False

    def joined(self, earlier: Self) -> Self:
        names = ("days", "meals", "people", "numbers", "foods", "words")
        return replace(self, **{name: getattr(self, name) | getattr(earlier, name) for name in names})

    def words_shared_with(self, name: str) -> int:
        return len(self.words.intersection(stems(name)))

    def has_word_of(self, name: str) -> bool:
        return self.words_shared_with(name) > 0


@dataclass(frozen=True)
class Surroundings:
    """What gives names and dates their meaning."""

    names: Mapping[int, str] = field(default_factory=dict)
    speaker_id: int | None = None
    dates: Sequence[date] = ()
    today: date = date.min


def mentions_in(text: str, around: Surroundings | None = None) -> Mentions:
    around = around or Surroundings()
    terms, signs = _terms(text, around), load_phrases("follow_ups").scan(text, typos=False)
    kinds = {term.kind for term in (*terms, *signs)}
    days = {day for term in terms for day in days_of(term)}
    everything = Kind.WEEK in kinds or bool(values(signs, "all"))
    speaker = [around.speaker_id] if around.speaker_id and values(signs, "myself") else []
    unknown = " ".join(text[term.start : term.end] for term in terms if term.kind in (Kind.WORD, Kind.FOOD))
    return Mentions(
        days=frozenset(range(7) if everything and (Kind.EXCEPT in kinds or not days) else days),
        meals=frozenset([*values(terms, "meal"), *values(terms, "meals"), *{"snack"} & kinds]),
        people=frozenset([*map(int, values(terms, Kind.MEMBER)), *speaker]),
        numbers=frozenset(amount(term) for term in (*terms, *join_units(terms)) if term.kind in _AMOUNTS),
        foods=frozenset(values(terms, Kind.FOOD)),
        words=frozenset(stem for stem in stems(unknown) if len(stem) > 2) - _LINKS,
        everything=everything,
        refers_back=_refers_back(signs),
        asks="?" in text or any(clause.is_question for clause in split_clauses(terms, text)),
    )


def _terms(text: str, around: Surroundings) -> list[Term]:
    people, foods = People(around.names), Foods()
    terms = load_phrases(*_VOCABULARY).scan(text, spare=lambda word: people.knows(word) or foods.knows(word))
    terms = join_numbers(foods.marked(people.marked(terms, text), text))
    if around.dates:
        terms = with_dates(terms, text, around.dates, around.today)
    return with_open_ranges(join_ranges(terms, text), [day.weekday() for day in around.dates] or range(7))


def _refers_back(signs: Sequence[Term]) -> bool:
    """ "No, Thursday" does, and "no fish" does not."""
    first, second, *_rest = [*(sign.kind for sign in signs), Kind.STOP, Kind.STOP]
    is_reply = first == "reply" and second in (Kind.COMMA, Kind.STOP)
    return is_reply or first == "and" or bool(values(signs, "back"))

"""Searching and filtering a library, for its own page and for choosing a meal's dish."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, TextField, When
from django.db.models.functions import Cast, Lower

from planner.core.cuisines import cuisine_label, cuisine_of
from planner.core.foods.line import Composition
from planner.core.safety import Restrictions, disliked
from planner.core.shopping.costs import price_of
from planner.core.text import fold
from planner.core.vocabulary import DIET_ORDER, Diet
from planner.models import Household, Meal
from planner.queries.foods import safe_products_of, shop_of
from planner.queries.meals import composition_from, searched
from planner.queries.members import eaters_of

LATELY = timedelta(weeks=4)
MOST_OPTIONS = 60
SHELVES = {"favourites": Q(favourite=True), "own": Q(starter_key=""), "never": Q(never_again=True)}
_JUDGED_AT_LEAST = 600
_TYPE_ORDER = ("dinner", "lunch", "breakfast", "other", "side", "snack")


@dataclass(frozen=True)
class Filters:
    q: str = ""
    type: str = ""
    minutes: int | None = None
    cost: float | None = None
    """The most for a serving."""
    cuisine: str = ""
    diet: Diet | None = None
    tag: str = ""
    show: str = ""
    """A key of `SHELVES`."""
    kid_friendly: bool = False
    suits_everyone: bool = False
    not_lately: bool = False


class Found(NamedTuple):
    ids: list[int]
    is_all: bool


def find_meals(household: Household, filters: Filters, needed: int) -> Found:
    """In the library's order. Judging a recipe is slow, so that may stop once `needed` have passed."""
    rows = _in_order(_filtered(household, filters), household, filters.q)
    return _passing(rows, filters, _tests(household, filters), needed)


def shortlist(household: Household, filters: Filters, course: str, judge: Restrictions) -> Found:
    """The main dishes worth ranking for a meal. In a large library, those of this course get the places."""
    rows = _filtered(household, filters).exclude(meal_type__in=("snack", "side")).exclude(never_again=True)
    tests = _tests(household, filters) + [judge.allows] * judge.binds
    ids = _passing(_in_order(rows, household, filters.q, course), filters, tests, _JUDGED_AT_LEAST).ids
    return Found(ids[: _JUDGED_AT_LEAST + 1], is_all=len(ids) <= _JUDGED_AT_LEAST)


def _passing(
    rows: QuerySet[Meal], filters: Filters, tests: list[Callable[[Composition], bool]], needed: int
) -> Found:
    if not tests:
        return Found([pk for (pk,) in _labelled(rows, filters, "pk")], is_all=True)
    texts = _labelled(rows, filters, "pk", Cast("stored_composition", TextField()))
    passing = (pk for pk, text in texts if all(test(composition_from(text)) for test in tests))
    most = max(needed, _JUDGED_AT_LEAST)
    ids = list(islice(passing, most + 1))
    return Found(ids, is_all=len(ids) <= most)


def labels_in(household: Household) -> tuple[list[tuple[str, str]], list[str]]:
    """The commonest cuisines, each with its label, and the commonest tags."""
    cuisines: Counter[str] = Counter()
    tags: Counter[str] = Counter()
    rows = _visible(household).values_list("cuisine", "starter_key", Cast("tags", TextField()))
    for (cuisine, starter_key, its_tags), count in Counter(rows).items():
        cuisines[cuisine_of(cuisine, starter_key)] += count
        tags.update(dict.fromkeys(json.loads(its_tags), count))
    labelled = [(cuisine, cuisine_label(cuisine)) for cuisine in _commonest(cuisines)]
    return sorted(labelled, key=lambda pair: fold(pair[1])), sorted(_commonest(tags), key=fold)


def _commonest(counts: Mapping[str, int]) -> list[str]:
    """Each once, whatever its case and accents, as it is most often spelt."""
    spellings: dict[str, str] = {}
    for text, _count in Counter(counts).most_common():
        spellings.setdefault(fold(text), text)
    return list(filter(None, spellings.values()))[:MOST_OPTIONS]


def _visible(household: Household) -> QuerySet[Meal]:
    return household.meals.filter(Q(starter_key="") | Q(favourite=True) if household.hide_starters else Q())


def _filtered(household: Household, filters: Filters) -> QuerySet[Meal]:
    """By all that the database can tell."""
    rows = searched(_visible(household).filter(SHELVES.get(filters.show, Q())), filters.q)
    if filters.type:
        rows = rows.filter(meal_type=filters.type)
    if filters.minutes:
        rows = rows.filter(total_minutes__lte=filters.minutes)
    if filters.kid_friendly:
        rows = rows.filter(kid_friendly=True)
    if filters.not_lately:
        rows = rows.exclude(last_planned__gt=household.today() - LATELY)
    # This only spares the judge the dishes that it would refuse at a glance.
    diets = [eater.diet for eater in eaters_of(household)] if filters.suits_everyone else []
    if strictest := min(
        {*diets, filters.diet or "omnivore"} - {"omnivore"}, key=DIET_ORDER.index, default=None
    ):
        rows = rows.filter(stored_composition__diet__in=DIET_ORDER[: DIET_ORDER.index(strictest) + 1])
    return rows


def _in_order(rows: QuerySet[Meal], household: Household, text: str, course: str = "") -> QuerySet[Meal]:
    """Names that match the search lead, then favourites and the household's own, with dinners first."""
    match = Case(
        When(search_text__startswith=fold(text), then=0), When(name__icontains=text, then=1), default=2
    )
    love = Case(
        When(never_again=True, then=3), When(favourite=True, then=0), When(starter_key="", then=1), default=2
    )
    meal = Case(*(When(meal_type=name, then=place) for place, name in enumerate(_TYPE_ORDER)))
    leading = [match] * bool(text) + [Case(When(meal_type=course, then=0), default=1)] * bool(course)
    familiar = Case(When(regions__icontains=household.region, then=0), default=1)
    return rows.order_by(*leading, love, meal, familiar, Lower("name"), "pk")


def _labelled(rows: QuerySet[Meal], filters: Filters, *columns: str | Cast) -> Iterator[tuple]:  # type: ignore[type-arg]
    """These columns of the rows with the cuisine and the tag, which count whatever their case and accents."""
    if not (filters.cuisine or filters.tag):
        return rows.values_list(*columns).iterator(chunk_size=500)
    cuisine, tag = fold(cuisine_of(filters.cuisine)), fold(filters.tag)
    return (
        row[3:]
        for row in rows.values_list("cuisine", "starter_key", "tags", *columns).iterator(chunk_size=500)
        if (not cuisine or fold(cuisine_of(*row[:2])) == cuisine) and (not tag or tag in map(fold, row[2]))
    )


def _tests(household: Household, filters: Filters) -> list[Callable[[Composition], bool]]:
    """Those of the filters that go by what a dish is made of."""
    tests: list[Callable[[Composition], bool]] = []
    if filters.diet:
        tests.append(Restrictions(diet=filters.diet, safe_products=safe_products_of(household)).allows)
    if most := filters.cost:
        shop = shop_of(household)
        tests.append(lambda made_of: made_of.complete and 0 < price_of(made_of.foods, shop) <= most)
    if filters.suits_everyone:
        tests += _everyones_tests(household)
    return tests


def _everyones_tests(household: Household) -> Iterable[Callable[[Composition], bool]]:
    eaters, safe_products = eaters_of(household), safe_products_of(household)
    judges = {Restrictions(eater.allergies, eater.diet, safe_products, eater.hazards) for eater in eaters}
    yield from (judge.allows for judge in judges if judge.binds)
    if dislikes := {avoid for eater in eaters for avoid in eater.dislikes}:
        yield lambda made_of: not disliked(made_of, dislikes)

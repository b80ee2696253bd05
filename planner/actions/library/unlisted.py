"""Settling a food that a recipe's title or steps name, and its ingredients do not."""

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload
from planner.actions.library.meals import save_meal
from planner.actions.library.translations import open_translation
from planner.actions.reloading import reload
from planner.core.errors import Refused, Stale
from planner.core.foods.line import Verdict
from planner.core.foods.listing import line_for
from planner.core.foods.names import name_of
from planner.core.foods.sentences import settlement_of
from planner.models import Meal
from planner.queries.foods import book_of
from planner.queries.unlisted import Named, named_in


@transaction.atomic
def add_as_ingredient(meal: Meal, word: str, seen: str) -> str:
    """Returns the new line."""
    named = _as_seen(meal, word, seen)
    if not meal.ingredients:
        # One line would take the place of all that was ticked.
        raise Refused(_("This meal has no ingredients yet. Add them all, or tick what it contains."))
    text = line_for(named.unlisted, named.sentences, book_of(meal.household))
    open_translation(meal)
    meal.ingredients = [*meal.ingredients, text]
    save_meal(meal)
    return text


@transaction.atomic
def settle_word(meal: Meal, word: str, seen: str, verdict: Verdict) -> None:
    """For the sentences that the person saw, and for no later one."""
    new = settlement_of(word, verdict, _as_seen(meal, word, seen).sentences)
    # An approved week may still have a sentence that the library has lost.
    earlier = [each for each in meal.settlements if name_of(each.word) == name_of(word)]
    kept = [digest for each in earlier if each.verdict == verdict for digest in each.sentences]
    meal.settled = [
        *_others(meal, word),
        new.replace(sentences=tuple(sorted({*new.sentences, *kept}))).stored(),
    ]
    save_meal(meal)


@transaction.atomic
def unsettle_word(meal: Meal, word: str) -> None:
    lock_and_reload(meal.household)
    reload(meal)
    meal.settled = _others(meal, word)
    save_meal(meal)


def _others(meal: Meal, word: str) -> list[dict[str, object]]:
    return [each.stored() for each in meal.settlements if name_of(each.word) != name_of(word)]


def _as_seen(meal: Meal, word: str, seen: str) -> Named:
    lock_and_reload(meal.household)
    reload(meal)
    for named in named_in(meal):
        if (named.unlisted.word, named.seen) == (word, seen):
            return named
    raise Stale(_("The recipe has changed since you saw it. This is how it stands now."))

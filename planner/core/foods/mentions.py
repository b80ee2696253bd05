"""Foods that a title or a step names, for checking prose against allergies."""

from planner.core.foods.book import STANDARD_BOOK, FoodBook
from planner.core.foods.clauses import read_words
from planner.core.foods.food import Food
from planner.core.foods.matching import find_hits, is_denied
from planner.core.foods.measures import Amount
from planner.core.foods.names import PLAIN, kitchen_index
from planner.core.foods.tokens import tokenise


def foods_mentioned(prose: str, book: FoodBook = STANDARD_BOOK) -> list[Food]:
    """The longest name wins, so "peanut butter" is not butter. "Without nuts" is no mention."""
    words = read_words(tokenise(prose), Amount())
    language = kitchen_index().language([word.root for word in words])
    found = {
        hit.food.key: hit.food
        for hit in find_hits(words, book, language)
        if not is_denied(hit, words)
        and (hit.last - hit.first > 1 or words[hit.first].root not in PLAIN[language])
    }
    return list(found.values())

"""Foods that a title or a step names, for checking prose against allergies."""

from planner.core.foods.book import STANDARD_BOOK, FoodBook
from planner.core.foods.claims import claims_in
from planner.core.foods.clauses import Word, read_words
from planner.core.foods.food import Food
from planner.core.foods.hits import Hit, by_number, find_hits, is_denied
from planner.core.foods.measures import Amount
from planner.core.foods.names import kitchen_index
from planner.core.foods.tokens import tokenise
from planner.core.foods.wording import ROLES


def foods_mentioned(prose: str, book: FoodBook = STANDARD_BOOK) -> list[Food]:
    """The longest name wins, so "peanut butter" is not butter. "Without nuts" is no mention."""
    words = read_words(tokenise(prose), Amount())
    roots = [word.root for word in words]
    language = kitchen_index().language(roots)
    claims = claims_in(roots)
    claimed = {place for _claim, first, last in claims for place in range(first, last)}
    # A claim stands before its food in English, and after it in Spanish.
    beside = {(last if language == "en" else first - 1): claim for claim, first, last in claims}
    foods = []
    for hit in find_hits(words, book, language):
        if hit.is_plain(language) or claimed.issuperset(hit.places) or _is_verb(hit, words):
            continue
        if not (is_denied(hit.first, hit.last, words) or (language == "en" and _is_tool(hit, words))):
            claim = beside.get(hit.first if language == "en" else hit.last - 1)
            food = by_number(hit.food, words[hit.last - 1], book)
            foods.append(claim.applied_to(food) if claim else food)
    return list({(food.key, food.allergens, food.diet): food for food in foods}.values())


def _is_tool(hit: Hit, words: list[Word]) -> bool:
    following = words[hit.last : hit.last + 1]
    clause = words[hit.first].clause
    is_bare = hit.last - hit.first == 1 and not words[hit.first].text.endswith("s")
    return is_bare and any(w.text in ROLES["tools"] and w.clause == clause and not w.after for w in following)


def _is_verb(hit: Hit, words: list[Word]) -> bool:
    word = words[hit.first]
    if (
        len(hit.name) > 1
        or word.text not in ROLES["verbs"]
        or word.after in ROLES["link"]
        or hit.last == len(words)
    ):
        return False
    before, following = words[hit.first - 1], words[hit.last]
    if following.clause != word.clause:
        return False
    opens = hit.first == 0 or before.clause != word.clause or before.text in ROLES["adverbs"]
    takes_object = following.after == "the" or following.text in ("them", "it", "into", "out", "up")
    return (opens or word.after == "and") if takes_object else (opens and following.text in ROLES["objects"])

"""The foods that a meal names and does not list, as its page shows them."""

from collections.abc import Iterable
from dataclasses import dataclass

from planner.core.foods.analysis import with_prose
from planner.core.foods.book import FoodBook
from planner.core.foods.line import Composition, Settlement, Unlisted
from planner.core.foods.sentences import Sentence, in_force, sentences_of
from planner.core.safety import Restrictions
from planner.models import Meal
from planner.queries.foods import safe_products_of
from planner.queries.members import eaters_of


@dataclass(frozen=True)
class Named:
    unlisted: Unlisted
    sentences: list[Sentence]

    @property
    def seen(self) -> str:
        """It changes with the sentences, and not with the rest of the meal."""
        return " ".join(sentence.digest for sentence in self.sentences)


def named_in(meal: Meal) -> list[Named]:
    unlisted = meal.composition.unlisted
    sentences = _sentences(meal) if unlisted else []
    return [Named(each, [sentence for sentence in sentences if sentence.has(each.word)]) for each in unlisted]


def withholding(meal: Meal, named: Iterable[Named], book: FoodBook) -> list[Named]:
    """Those that keep the meal from someone for a reason that its lines do not give."""
    whole, safe_products = meal.composition, safe_products_of(meal.household)
    eaters = eaters_of(meal.household) if whole.unlisted else []
    judges = (Restrictions(eater.allergies, eater.diet, safe_products, eater.hazards) for eater in eaters)
    troubled = [
        judge for judge in judges if set(judge.conflicts(whole)) - set(judge.conflicts(whole.by_lines))
    ]

    def troubles(word: Unlisted) -> bool:
        alone = with_prose(Composition(known=True, diet="vegan"), (), "", [word.word], book)
        return not all(judge.allows(alone) for judge in troubled)

    return [each for each in named if troubles(each.unlisted)] if troubled else []


def settled_in(meal: Meal) -> list[Settlement]:
    return list(in_force(meal.settlements, _sentences(meal))) if meal.settled else []


def _sentences(meal: Meal) -> list[Sentence]:
    return sentences_of(meal.name, meal.lines, meal.prose)

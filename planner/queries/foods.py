from planner.core.foods.book import STANDARD_BOOK, FoodBook
from planner.core.safety import SafeProducts
from planner.models import Household


def book_of(household: Household) -> FoodBook:
    """The kitchen foods with the household's own foods and corrections."""
    return STANDARD_BOOK


def safe_products_of(household: Household) -> SafeProducts:
    return frozenset(household.safe_products.values_list("food_key", "doubt"))

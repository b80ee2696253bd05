"""What a meal's row keeps of a translation: the title and search words, for the database to use."""

from planner.core.text import fold
from planner.core.translations.locales import ORIGINAL
from planner.core.translations.recipes import starter_of, title_in, translated, translation_of
from planner.models import Household, Meal
from planner.queries.translations import translated_fields

INDEX_FIELDS = ["name", "original_name", "search_text"]


def index(meal: Meal) -> None:
    """Fill `INDEX_FIELDS` for the household's language, without saving."""
    locale = meal.household.locale if meal.starter_key else ORIGINAL
    original = meal.original_name or meal.name
    meal.name = title_in(locale, original)
    meal.original_name = "" if meal.name == original else original
    found = translation_of(meal.ingredients, meal.steps, locale)
    texts = [meal.name, *(found.ingredients if found else ()), meal.original_name, *meal.ingredients]
    texts += [meal.cuisine, *meal.tags]
    meal.search_text = fold(" ".join(filter(None, texts)))


def index_starters(household: Household) -> None:
    """After a change of language, region or units. No food or weight depends on it."""
    meals = household.meals.exclude(starter_key="")
    for meal in meals.only(
        "household", "starter_key", "ingredients", "steps", "cuisine", "tags", *INDEX_FIELDS
    ):
        before = [getattr(meal, name) for name in INDEX_FIELDS]
        index(meal)
        if before != [getattr(meal, name) for name in INDEX_FIELDS]:
            meal.save(update_fields=INDEX_FIELDS)


def open_translation(meal: Meal) -> None:
    """Before an edit, so that it is made to the text that the person sees."""
    for name, value in translated_fields(meal).items():
        setattr(meal, name, value)


def restore_original(meal: Meal) -> None:
    """Before a save: what still reads as the translation does has not been edited."""
    meal.original_name = ""
    if not meal.starter_key or (locale := meal.household.locale) == ORIGINAL:
        return
    if starter := starter_of(meal.starter_key):
        shown = translated(starter.key, locale)
        if meal.name == shown.name:
            meal.name = starter.name
        if meal.piece_name == shown.piece_name:
            meal.piece_name = starter.piece_name
        if (tuple(meal.ingredients), tuple(meal.steps)) == (shown.ingredients, shown.steps):
            meal.ingredients, meal.steps = list(starter.ingredients), list(starter.steps)

"""A symbol for a meal that was given none."""

from planner.core.i18n import gettext_noop
from planner.core.language.lexer import load_phrases, values

KIND_LABELS = {
    "bowl": gettext_noop("Bowl"),
    "porridge": gettext_noop("Porridge"),
    "eggs": gettext_noop("Eggs"),
    "pancakes": gettext_noop("Pancakes"),
    "toast": gettext_noop("Toast"),
    "smoothie": gettext_noop("Smoothie"),
    "sandwich": gettext_noop("Sandwich"),
    "wrap": gettext_noop("Wrap"),
    "salad": gettext_noop("Salad"),
    "soup": gettext_noop("Soup"),
    "stew": gettext_noop("Stew"),
    "pasta": gettext_noop("Pasta"),
    "noodles": gettext_noop("Noodles"),
    "rice": gettext_noop("Rice"),
    "fish": gettext_noop("Fish"),
    "poultry": gettext_noop("Poultry"),
    "meat": gettext_noop("Meat"),
    "bake": gettext_noop("Oven dish"),
    "pizza": gettext_noop("Pizza"),
    "vegetables": gettext_noop("Vegetables"),
    "fruit": gettext_noop("Fruit"),
    "nuts": gettext_noop("Nuts"),
    "sweet": gettext_noop("Something sweet"),
    "plate": gettext_noop("Plate"),
}


def kind_by_name(name: str) -> str:
    """One of `DISH_KINDS`. Of two forms the last is the dish: a curry pie is a pie."""
    terms = load_phrases("symbols").scan(name, typos=False)
    return next(iter(values(terms, "form")[::-1] + values(terms, "food")), "plate")

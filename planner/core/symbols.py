"""A symbol for a meal that was given none."""

from planner.core.words.phrases import load_phrases, values


def kind_by_name(name: str) -> str:
    """One of `DISH_KINDS`. Of two forms the last is the dish: a curry pie is a pie."""
    terms = load_phrases("symbols").scan(name, typos=False)
    return next(iter(values(terms, "form")[::-1] + values(terms, "food")), "plate")

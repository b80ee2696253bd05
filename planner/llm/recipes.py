"""Asking for one recipe. The prompt says nothing of the other meals, or of who eats."""

from collections.abc import Mapping
from typing import Any

from planner.core.day.needs import Needs
from planner.core.day.plan import Budget, Ingredient, RecipeDraft
from planner.core.foods.avoid import describe
from planner.core.i18n import language
from planner.core.safety import Avoid
from planner.llm.prompt import LANGUAGE_NAMES, Cut, Prompt, instructions
from planner.llm.replies import RecipeReply

_LONGEST_FAULTS = 600


def recipe_prompt(budget: Budget, needs: Needs, brief: Mapping[str, Any], faults: str = "") -> Prompt:
    """`brief` may have `cuisine`, `main_ingredient`, `wish`, `previous` and `feedback`."""
    data = {
        "meal": budget.meal_time.replace("_", " ").replace("mid morning", "mid-morning snack"),
        **{key: round(amount) for key, amount in budget.nutrients.items()},
        "diet": f"{needs.diet}, keto" if budget.keto else needs.diet,
        "never_use": [*map(_in_words, needs.restrictions.allergies), *needs.wish.without_words],
        "dislikes": [avoid.word for avoid in needs.dislikes],
        "language": LANGUAGE_NAMES.get(language(), "English"),
        **{key: value for key, value in brief.items() if value},
        **({"faults": faults[:_LONGEST_FAULTS]} if faults else {}),
    }
    # What matters least goes first. The reply is checked against all of it regardless.
    return Prompt(instructions("recipe"), data, tuple(map(Cut, ("previous", "dislikes", "wish", "feedback"))))


def _in_words(avoid: Avoid) -> str:
    meaning = describe(avoid) if avoid.understood else avoid.word
    return meaning if meaning == avoid.word.replace("_", " ") else f"{avoid.word} ({meaning})"


def outline_of(draft: RecipeDraft) -> dict[str, Any]:
    return {"title": draft.title, "ingredients": [each.name[:60] for each in draft.ingredients[:20]]}


def draft_from(reply: RecipeReply) -> RecipeDraft:
    return RecipeDraft(
        title=reply.title,
        description=reply.description,
        ingredients=tuple(Ingredient(name=each.name, grams=each.grams) for each in reply.ingredients),
        steps=tuple(reply.preparation),
        alternative=reply.alternative,
    )

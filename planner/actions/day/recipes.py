"""Getting one dish for a budget: from the model if it can, and otherwise from the library."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload
from planner.actions.library.meals import save_meal
from planner.actions.model_calls import ModelError, ask_model
from planner.core.day.judging import Harm, Judgement, barred, judge
from planner.core.day.needs import Needs
from planner.core.day.plan import Budget, DayMeal
from planner.core.formats.found import FoundRecipe
from planner.core.formats.inference import guess_effort
from planner.llm.recipes import draft_from, recipe_prompt
from planner.llm.replies import RecipeReply
from planner.models import Household, Meal

ATTEMPTS = 3


@dataclass(frozen=True)
class Written:
    meal: DayMeal | None
    """The best attempt that is safe."""
    error: str = ""
    """What is wrong with it, or why there is none. It never quotes a recipe that must not be shown."""
    is_counted: bool = True
    """Its calories are right, so it is better than a dish from the library."""


def write_recipe(
    household: Household | None,
    budget: Budget,
    needs: Needs,
    brief: Mapping[str, Any],
) -> Written:
    """Arithmetic mends the size, so the model is asked again only for what arithmetic cannot mend."""
    verdicts: list[Judgement] = []
    failure = _("The model wrote no recipe that passed the checks.")
    while len(verdicts) < ATTEMPTS and (not verdicts or verdicts[-1].faults):
        prompt = recipe_prompt(budget, needs, brief, verdicts[-1].message if verdicts else "")
        try:
            reply = ask_model(household, "recipe", prompt, RecipeReply)
        except ModelError as error:
            if not error.is_bad_reply:
                failure = error.message
                break
            verdicts.append(barred(f"{error.message} {error.detail}".strip()))
        else:
            verdicts.append(judge(draft_from(reply.value), budget, needs))
    shown = (verdict for verdict in verdicts if verdict.meal)
    if best := min(shown, key=lambda verdict: (verdict.harm, len(verdict.faults)), default=None):
        return Written(best.meal, best.message, best.harm < Harm.MISCOUNT)
    return Written(None, failure, is_counted=False)


@transaction.atomic
def keep_in_library(household: Household, meal: DayMeal, meal_type: str) -> Meal:
    """As one serving. A second click finds the first one's copy."""
    lock_and_reload(household)
    draft, texts = meal.draft, [line.text for line in meal.lines]
    for same in household.meals.filter(name=draft.title):
        if same.ingredients == texts:
            return same
    steps = [
        *draft.steps,
        *([_("Simpler: %(how)s") % {"how": draft.alternative}] if draft.alternative else []),
    ]
    found = FoundRecipe(name=draft.title, ingredients=tuple(texts), steps=draft.steps)
    kept = Meal(
        household=household,
        name=draft.title,
        meal_type=meal_type,
        effort=draft.effort or guess_effort(found, meal_type),
        kind=draft.kind,
        ingredients=texts,
        steps=steps,
        settled=[each.stored() for each in draft.settlements],
    )
    save_meal(kept)
    return kept

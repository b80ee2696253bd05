"""A style is a named set of rules. Nothing else knows one style from another."""

from planner.core.vocabulary import Region, Style
from planner.core.week.rules import MealRules, Rules

WEEKNIGHT_MINUTES = 30


def _meal(most_effort: int, **fields: int | bool) -> MealRules:
    return MealRules.model_validate({"effort": [(1, most_effort)] * 7, "recency_weeks": 0, **fields})


_EVERYDAY = Rules(
    breakfast=_meal(2, rotation=2, hands_on_minutes=10),
    lunch=_meal(2, rotation=2, hands_on_minutes=10),
    dinner=MealRules(effort=((1, 6),) * 5 + ((1, 8),) * 2),
    red_meat_dinners=3,
    red_meat_consecutive=True,
    leftovers=True,
    cooked_dinners=5,
    weeknight_minutes=WEEKNIGHT_MINUTES,
    loved_recency_weeks=1,
    shared_dislikes=False,
    prefer="ease",
    precision="relaxed",
)
_STYLES: dict[Style, Rules] = {
    "everyday": _EVERYDAY,
    "dinners": _EVERYDAY.replace(
        breakfast=_EVERYDAY.breakfast.replace(planned=False),
        lunch=_EVERYDAY.lunch.replace(planned=False),
        leftovers=False,
    ),
    "meal_prep": _EVERYDAY.replace(
        breakfast=_meal(3, rotation=2, recency_weeks=1),
        lunch=_meal(5, rotation=2, recency_weeks=1),
        dinner=_meal(6, rotation=2, recency_weeks=3),
        leftovers=False,
        cooked_dinners=None,
        weeknight_minutes=None,
        cooking_days=(-1, 3),
    ),
    "variety": Rules(),
}


def rules_of(style: Style, region: Region) -> Rules:
    if style == "everyday" and region == "ES":
        # Lunch is the main meal, and the evening's is light and freshly made.
        return _EVERYDAY.replace(
            main_meal="lunch", leftovers=False, lunch=_meal(2, rotation=3, hands_on_minutes=12)
        )
    return _STYLES[style]

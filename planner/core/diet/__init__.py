"""Diet plans: a person's targets with sample meals and timing, changed by typed requests."""

from planner.core.diet.building import build_diet_plan, profile_overrides
from planner.core.diet.comparison import differences
from planner.core.diet.plan import DietPlan, DietPreferences

__all__ = ["DietPlan", "DietPreferences", "build_diet_plan", "differences", "profile_overrides"]

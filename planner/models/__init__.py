"""Tables and constraints."""

from planner.models.accounts import Account, ApiToken, Invitation
from planner.models.foods import FoodCorrection, OwnFood, SafeProduct
from planner.models.households import Household
from planner.models.jobs import Job
from planner.models.meals import Meal, MealPhoto
from planner.models.members import Member
from planner.models.model_calls import ModelCall
from planner.models.plans import Message, PlannedDate, PlannedMeal, PlanSession, Revision

__all__ = [
    "Account",
    "ApiToken",
    "FoodCorrection",
    "Household",
    "Invitation",
    "Job",
    "Meal",
    "MealPhoto",
    "Member",
    "Message",
    "ModelCall",
    "OwnFood",
    "PlanSession",
    "PlannedDate",
    "PlannedMeal",
    "Revision",
    "SafeProduct",
]

"""Tables and constraints."""

from planner.models.accounts import Account, ApiToken, Invitation
from planner.models.events import MealEvent
from planner.models.foods import FoodCorrection, OwnFood, SafeProduct
from planner.models.households import Household
from planner.models.imports import HeldRecipe, Import, ImportBatch, MealOrigin, UploadPart
from planner.models.jobs import Job
from planner.models.kitchen import DishNote, FreezerBox, Rating, StockLot, Stocktake, Swap
from planner.models.meals import Meal, MealPhoto
from planner.models.members import Member
from planner.models.model_calls import ModelCall
from planner.models.model_setup import ModelSetup
from planner.models.plans import Message, PlannedDate, PlannedMeal, PlanSession, Revision
from planner.models.progress import CheckIn, DiaryEntry, WeighIn
from planner.models.routine import CalendarFeed, Rhythm, Subscription
from planner.models.shopping import OwnItem, OwnPrice, PantryFood, Purchase
from planner.models.training import LoggedExercise, LoggedSet, TrainingDay

__all__ = [
    "Account",
    "ApiToken",
    "CalendarFeed",
    "CheckIn",
    "DiaryEntry",
    "DishNote",
    "FoodCorrection",
    "FreezerBox",
    "HeldRecipe",
    "Household",
    "Import",
    "ImportBatch",
    "Invitation",
    "Job",
    "LoggedExercise",
    "LoggedSet",
    "Meal",
    "MealEvent",
    "MealOrigin",
    "MealPhoto",
    "Member",
    "Message",
    "ModelCall",
    "ModelSetup",
    "OwnFood",
    "OwnItem",
    "OwnPrice",
    "PantryFood",
    "PlanSession",
    "PlannedDate",
    "PlannedMeal",
    "Purchase",
    "Rating",
    "Revision",
    "Rhythm",
    "SafeProduct",
    "StockLot",
    "Stocktake",
    "Subscription",
    "Swap",
    "TrainingDay",
    "UploadPart",
    "WeighIn",
]

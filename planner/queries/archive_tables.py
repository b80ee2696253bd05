"""The tables whose rows go into a household's archive and come back from it, each by one entry here."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model, Q, QuerySet

from planner import models
from planner.core.formats import household as shapes
from planner.core.formats import kitchen, progress, training
from planner.core.formats.purchases import PurchaseRow
from planner.core.values import Value


@dataclass(frozen=True)
class Table:
    name: str
    """Of its list in `household.json`."""
    model: type[Model]
    row: type[Value]
    """Its fields are named as the model's columns. Type an id as a `MealId`, `MemberId` or `PlanId`.

    A row whose meal, member or plan did not come with the archive is left out, unless the column can be null.
    """
    key: tuple[str, ...]
    """The fields by which a household already has a row."""
    private: bool = False
    """Its rows belong to `member`, and only an account to which that member is open exports or restores them.

    Such a table needs no column for the household.
    """
    shapes_recipes: bool = False
    """Recipes are read with these rows, so they are restored before the meals."""
    without: Q = field(default_factory=Q)
    """The rows that stay behind."""

    def rows_of(self, account: models.Account) -> QuerySet[Any]:
        rows = self.model._default_manager.exclude(self.without).order_by("pk")
        if not self.private:
            return rows.filter(household=account.household)
        is_open = Q(member__account=None) | Q(member__account=account)
        return rows.filter(is_open, member__household=account.household)


TABLES = [
    Table("own_foods", models.OwnFood, shapes.OwnFoodRow, ("name",), shapes_recipes=True),
    Table(
        "food_corrections", models.FoodCorrection, shapes.CorrectionRow, ("name", "unit"), shapes_recipes=True
    ),
    Table("safe_products", models.SafeProduct, shapes.SafeProductRow, ("food_key", "doubt")),
    Table("stocktake", models.Stocktake, kitchen.StocktakeRow, ()),
    Table("freezer", models.FreezerBox, kitchen.FreezerRow, ("meal_id", "frozen_on")),
    Table("stock", models.StockLot, kitchen.StockRow, ("food_key", "since", "good_until")),
    Table("ratings", models.Rating, kitchen.RatingRow, ("member_id", "meal_id", "date")),
    Table("dish_notes", models.DishNote, kitchen.DishNoteRow, ("meal_id",)),
    Table("swaps", models.Swap, kitchen.SwapRow, ("meal_id", "week_start")),
    Table("weigh_ins", models.WeighIn, progress.WeighInRow, ("member_id", "date"), private=True),
    Table("diary", models.DiaryEntry, progress.DiaryRow, ("member_id", "uid"), private=True),
    Table("check_ins", models.CheckIn, progress.CheckInRow, ("member_id", "date"), private=True),
    Table("pantry", models.PantryFood, shapes.PantryRow, ("food_key",)),
    Table("own_prices", models.OwnPrice, shapes.OwnPriceRow, ("region", "food_key")),
    # An own item carries its tick itself, since it gets a new key on arrival.
    Table(
        "purchases",
        models.Purchase,
        PurchaseRow,
        ("uid", "item_key"),
        without=Q(item_key__startswith=models.OwnItem.KEY_PREFIX),
    ),
    Table("meal_events", models.MealEvent, shapes.MealEventRow, ("created_at", "revision")),
    Table("own_items", models.OwnItem, shapes.OwnItemRow, ("text",)),
    Table("exercises", models.LoggedExercise, training.ExerciseRow, ("member_id", "uid"), private=True),
    Table(
        "sets",
        models.LoggedSet,
        training.SetRow,
        ("member_id", "uid"),
        private=True,
        without=Q(stored_figures__isnull=True),
    ),
    Table("training_days", models.TrainingDay, training.TrainingDayRow, ("member_id", "date"), private=True),
]

"""What a kitchen holds, and what its people think of their dishes."""

from django.db import models

from planner.core.kitchen.taste import VERDICTS
from planner.models.fields import EncryptedField, choices
from planner.models.households import Household
from planner.models.meals import Meal
from planner.models.members import Member


class Stocktake(models.Model):
    """The freezer's and the stock's rows include every approved week that began before this date.

    Later weeks are applied on reading, since they can still change, be reopened or be replaced.
    """

    household = models.OneToOneField(Household, models.CASCADE, related_name="stocktake")
    date = models.DateField()

    def __str__(self) -> str:
        return f"stocktake on {self.date}"


class FreezerBox(models.Model):
    household = models.ForeignKey(Household, models.CASCADE, related_name="freezer")
    meal = models.ForeignKey(Meal, models.CASCADE, related_name="+")
    frozen_on = models.DateField()
    servings = models.FloatField()
    """Below 0 where someone took out what a week after the stocktake put in."""
    contents = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["meal", "frozen_on"], name="one_box_a_day")]

    def __str__(self) -> str:
        return f"meal {self.meal_id} frozen on {self.frozen_on}"


class StockLot(models.Model):
    household = models.ForeignKey(Household, models.CASCADE, related_name="stock")
    food_key = models.CharField(max_length=80)
    grams = models.FloatField()
    since = models.DateField()
    good_until = models.DateField()

    def __str__(self) -> str:
        return f"{self.food_key} until {self.good_until}"


class Rating(models.Model):
    household = models.ForeignKey(Household, models.CASCADE, related_name="ratings")
    member = models.ForeignKey(Member, models.CASCADE, related_name="ratings")
    meal = models.ForeignKey(Meal, models.CASCADE, related_name="ratings")
    date = models.DateField()
    verdict = models.CharField(max_length=10, choices=choices(VERDICTS))

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "meal", "date"], name="one_rating_a_plate")]

    def __str__(self) -> str:
        return f"meal {self.meal_id} rated on {self.date}"


class DishNote(models.Model):
    """For the next time that the dish is cooked."""

    household = models.ForeignKey(Household, models.CASCADE, related_name="dish_notes")
    meal = models.OneToOneField(Meal, models.CASCADE, related_name="note")
    text = EncryptedField()

    def __str__(self) -> str:
        return f"note on meal {self.meal_id}"


class Swap(models.Model):
    """Someone took this dish out of the proposal for a week that was then approved."""

    household = models.ForeignKey(Household, models.CASCADE, related_name="swaps")
    meal = models.ForeignKey(Meal, models.CASCADE, related_name="+")
    week_start = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["meal", "week_start"], name="one_swap_a_week")]

    def __str__(self) -> str:
        return f"meal {self.meal_id} swapped out of {self.week_start}"

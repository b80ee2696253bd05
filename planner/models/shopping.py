"""What a household has bought, added to its list, keeps in its pantry and pays in its shop."""

from datetime import date

from django.db import models
from django.utils import timezone

from planner.models.fields import EncryptedField
from planner.models.households import Household
from planner.models.members import Member


class OwnItem(models.Model):
    """Something to buy that no recipe asks for. It is on every list until it is bought."""

    KEY_PREFIX = "item:"

    household = models.ForeignKey(Household, models.CASCADE, related_name="own_items")
    text = EncryptedField()
    ticked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"own item {self.pk}"

    @property
    def key(self) -> str:
        return f"{self.KEY_PREFIX}{self.pk}"


class Purchase(models.Model):
    """A tick on a shopping list. It belongs to no plan, so it outlives a change."""

    household = models.ForeignKey(Household, models.CASCADE, related_name="purchases")
    uid = models.UUIDField()
    """Made on the phone, so that a tick which arrives twice is one purchase."""
    item_key = models.CharField(max_length=80)
    sizes = models.JSONField(default=dict)
    """The amount, split by the ISO dates that it was bought for. A known food is in edible grams."""
    first_day = models.DateField()
    last_day = models.DateField()
    """These two are the dates of the list on which it was ticked."""
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    bought_at = models.DateTimeField(default=timezone.now)
    withdrawn = models.BooleanField(default=False)
    """The row stays, so that a late copy of its tick does not bring it back."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["household", "uid", "item_key"], name="one_purchase_a_tick")
        ]
        indexes = [models.Index(fields=["household", "last_day"], name="purchases_by_day")]

    def __str__(self) -> str:
        return f"{self.item_key} for {self.first_day}"

    @property
    def by_date(self) -> dict[date, float]:
        return {date.fromisoformat(day): size for day, size in self.sizes.items()}


class PantryFood(models.Model):
    household = models.ForeignKey(Household, models.CASCADE, related_name="pantry")
    food_key = models.CharField(max_length=80)
    staple = models.BooleanField(null=True)
    """None follows the food table."""
    use_up_until = models.DateField(null=True)
    gone_on = models.DateField(null=True)
    """Nothing is left of what was bought for a week that had begun by then."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["household", "food_key"], name="one_pantry_food")]

    def __str__(self) -> str:
        return self.food_key


class OwnPrice(models.Model):
    """The household's shelf label for a food, in place of the estimate. The fields are a `Listing`'s."""

    household = models.ForeignKey(Household, models.CASCADE, related_name="own_prices")
    region = models.CharField(max_length=2)
    """A price in pounds says nothing once the household shops in euros."""
    food_key = models.CharField(max_length=80)
    sold = models.CharField(max_length=10)
    amount = models.FloatField()
    unit = models.CharField(max_length=5)
    price = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["household", "region", "food_key"], name="one_price_a_food")
        ]

    def __str__(self) -> str:
        return self.food_key

from django.forms.models import model_to_dict

from planner.actions.accounts import create_account
from planner.models import Household, Meal


def stored(household):
    columns = [field.name for field in Meal._meta.concrete_fields if field.name not in ("id", "household")]
    meals = household.meals.order_by("id")
    sides = meals.order_by("id", "sides").values_list("starter_key", "sides__starter_key")
    settings = model_to_dict(
        Household.objects.get(pk=household.pk), exclude=["id", "created_at", "style_asked"]
    )
    return settings, list(meals.values(*columns)), list(sides)


def test_the_usual_account_has_the_household_that_signing_up_gives(account):
    assert stored(account.household) == stored(create_account("new@example.org", None, "Owner").household)

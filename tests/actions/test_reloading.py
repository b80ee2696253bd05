import io

import pytest
from PIL import Image

from planner.actions import members
from planner.actions.library import meals, photos
from planner.actions.planning import plans
from planner.core.errors import Gone
from tests.factories import MealFactory


def deleted(row):
    type(row).objects.filter(pk=row.pk).delete()
    return row


def test_acting_on_what_was_just_deleted_is_refused_and_brings_nothing_back(account, week):
    meal, picture = deleted(MealFactory(household=account.household)), io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    for act in (
        lambda: meals.update_meal(meal, effort=2),
        lambda: photos.set_photo(meal, io.BytesIO(picture.getvalue())),
        lambda: plans.discard(deleted(week)),
        lambda: members.update_member(deleted(account.member), name="Kit"),
    ):
        with pytest.raises(Gone):
            act()
    assert not account.household.meals.filter(pk=meal.pk).exists()

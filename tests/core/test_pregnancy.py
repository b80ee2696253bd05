from datetime import date, timedelta

import pytest

from planner.core.errors import Refused
from planner.core.health import HealthRecord
from planner.core.people import Profile
from planner.core.targets import compute_targets

TODAY = date(2027, 1, 11)
ANA = Profile(age=31, gender="female", weight_kg=55, height_cm=165, activity_level="sedentary")


def added(profile):
    return compute_targets(profile, on=TODAY).nutrients.kcal - compute_targets(ANA).nutrients.kcal


@pytest.mark.parametrize(
    ("days", "kcal"), [(8 * 7, 0), (97, 0), (98, 340), (26 * 7, 340), (195, 340), (196, 452), (42 * 7, 452)]
)
def test_energy_follows_the_trimester(days, kcal):
    assert added(ANA.replace(conditions=("pregnancy",), due_date=TODAY + timedelta(days=280 - days))) == kcal


@pytest.mark.parametrize(
    ("conditions", "kcal"),
    [(("pregnancy",), 340), (("breastfeeding",), 330), (("pregnancy", "breastfeeding"), 670)],
)
def test_without_a_date_energy_is_added_and_no_deficit_takes_it_away(conditions, kcal):
    profile = ANA.replace(conditions=conditions, objective="fat_loss")

    assert added(profile) == kcal
    assert "clinician" in {note.code for note in compute_targets(profile).notes}


@pytest.mark.parametrize(
    ("condition", "kg", "grams"), [("pregnancy", 55, 71), ("pregnancy", 70, 84), ("breastfeeding", 70, 91)]
)
def test_protein_reaches_the_allowance(condition, kg, grams):
    assert compute_targets(ANA.replace(conditions=(condition,), weight_kg=kg)).nutrients.protein_g == grams


def test_the_due_date_ends_with_the_pregnancy():
    record = HealthRecord().updated({"conditions": ["pregnancy"], "due_date": "2027-05-01"}, TODAY)

    assert record.profile.due_date == date(2027, 5, 1)
    assert record.updated({"conditions": []}, TODAY).profile.due_date is None


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"due_date": "2027-05-01"}, "needs the condition"),
        ({"conditions": ["pregnancy"], "due_date": "2028-05-01"}, "Check the year"),
    ],
)
def test_a_due_date_that_cannot_be_is_refused(facts, cause):
    with pytest.raises(Refused, match=cause):
        HealthRecord().updated(facts, TODAY)

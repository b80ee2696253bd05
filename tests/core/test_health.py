from datetime import date

import pydantic
import pytest

from planner.core.health import HealthRecord

GIVEN = date(2027, 3, 8)
RECORD = HealthRecord().updated({"age": 17, "weight_kg": 60}, GIVEN)


def test_age_advances_by_itself():
    assert [RECORD.profile_on(day).age for day in (date(2028, 3, 7), date(2028, 3, 8))] == [17, 18]
    assert RECORD.is_child(GIVEN)
    assert not RECORD.is_child(date(2028, 3, 8))


def test_saving_the_same_age_again_does_not_hold_it_back():
    saved_again = RECORD.updated({"age": 18, "height_cm": 170}, date(2029, 1, 1))

    assert saved_again.profile_on(date(2029, 3, 8)).age == 19


def test_a_weight_keeps_its_date_and_is_asked_for_every_four_weeks():
    later = RECORD.updated({"weight_kg": 61}, date(2027, 3, 15))

    assert HealthRecord.model_validate(later.stored()).weighed_on == date(2027, 3, 15)
    assert [later.weight_is_due(date(2027, 4, day)) for day in (11, 12)] == [False, True]


def test_a_fact_out_of_range_is_refused():
    with pytest.raises(pydantic.ValidationError):
        RECORD.updated({"weight_kg": 301}, GIVEN)

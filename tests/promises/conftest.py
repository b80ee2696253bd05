import pytest
from django.core.management.color import no_style
from django.db import connection, transaction

from planner.actions import jobs
from planner.models import Meal
from tests.furnished import Furnished


def _number_meals_from_one():
    """After earlier tests' libraries, a meal's id could be one of the figures that no page may show."""
    sequence = {"table": Meal._meta.db_table, "column": "id"}
    connection.ops.execute_sql_flush(connection.ops.sequence_reset_by_name_sql(no_style(), [sequence]))


@pytest.fixture(scope="module")
def home(request, django_db_setup, django_db_blocker):
    """One furnished household for a module, whose tests roll back to it. `TYPED` there ends all its texts."""
    with django_db_blocker.unblock(), transaction.atomic(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(jobs, "WAIT_SECONDS", 0)
        _number_meals_from_one()
        yield Furnished(getattr(request.module, "TYPED", ""))
        transaction.set_rollback(True)

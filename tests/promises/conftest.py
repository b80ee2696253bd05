import pytest
from django.db import transaction

from planner.actions import jobs
from tests.furnished import Furnished


@pytest.fixture(scope="module")
def home(request, django_db_setup, django_db_blocker):
    """One furnished household for a module, whose tests roll back to it. `TYPED` there ends all its texts."""
    with django_db_blocker.unblock(), transaction.atomic(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(jobs, "WAIT_SECONDS", 0)
        yield Furnished(getattr(request.module, "TYPED", ""))
        transaction.set_rollback(True)

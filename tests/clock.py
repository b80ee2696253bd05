"""Tests live on one day, since plans follow the weekday and the season, and past days cannot be changed."""

from datetime import UTC, datetime, timedelta

import pytest

START = datetime(2026, 12, 31, 9, tzinfo=UTC)


class _Shifted(datetime):
    by = timedelta()

    @classmethod
    def now(cls, tz=None):
        return datetime.now(tz) + cls.by


@pytest.fixture(scope="session", autouse=True)
def same_day():
    """Django's clock runs from `START`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_Shifted, "by", START - datetime.now(UTC))
        patch.setattr("django.utils.timezone.datetime", _Shifted)
        yield


@pytest.fixture(autouse=True)
def real_day_beside_other_clocks(request, monkeypatch):
    """A browser and another process know the real time."""
    if any(map(request.node.get_closest_marker, ("browser", "services"))):
        monkeypatch.setattr(_Shifted, "by", timedelta())

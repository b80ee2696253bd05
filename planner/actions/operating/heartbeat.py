from django.core.cache import cache
from django.utils import timezone

from planner.queries.health_checks import HEARTBEAT


def beat() -> None:
    """Left by the sweeper's task, so it proves the schedule, the broker and a worker at once."""
    cache.set(HEARTBEAT, timezone.now(), timeout=None)

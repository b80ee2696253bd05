"""What the model was asked, for the site's owner. It counts calls and shows none of their contents."""

from datetime import timedelta
from typing import Any

from django.db.models import Avg, Count, Q, Sum
from django.utils import timezone

from planner.models import ModelCall

DAYS = 30
MOST_ROWS = 50


def model_usage() -> dict[str, Any]:
    calls = ModelCall.objects.filter(created_at__gte=timezone.now() - timedelta(days=DAYS))
    failed = ~Q(outcome__in=[ModelCall.OK, ModelCall.PENDING])
    figures = {
        "calls": Count("pk"),
        "failed": Count("pk", filter=failed),
        "today": Count("pk", filter=ModelCall.of_today()),
        "sent": Sum("prompt_tokens"),
        "received": Sum("completion_tokens"),
        "seconds": Avg("milliseconds") / 1000,
    }

    def by(*fields: str, only: Q | None = None) -> list[Any]:
        return list(
            calls.filter(only or Q()).values(*fields).annotate(**figures).order_by("-calls")[:MOST_ROWS]
        )

    return {
        "total": calls.aggregate(**figures),
        "purposes": by("purpose", "model"),
        "households": by("household", "household__name"),
        "failures": by("outcome", only=failed),
    }

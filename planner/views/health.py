from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from planner.queries.vitals import vitals


@login_not_required
@never_cache
def health(_request: HttpRequest) -> JsonResponse:
    """Only the database decides the status: pages work without a worker, and a restart brings none."""
    try:
        now = vitals()
    except Error:
        return JsonResponse({"status": "error", "database": "unreachable"}, status=503)
    parts = {"worker": now.worker, "queue": now.queue, "mail": now.mail}
    return JsonResponse({"status": "ok", "database": "ok", **parts})

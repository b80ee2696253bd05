from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from planner.queries import disk
from planner.queries.health_checks import vitals


@login_not_required
@never_cache
def health(_request: HttpRequest) -> JsonResponse:
    """The database and the disk decide the status: pages work without a worker, and a restart brings none."""
    if disk.is_full():
        return JsonResponse({"status": "error", "disk": "full"}, status=503)
    try:
        now = vitals()
    except Error:
        return JsonResponse({"status": "error", "database": "unreachable"}, status=503)
    parts = {"worker": now.worker, "queue": now.queue, "mail": now.mail}
    return JsonResponse({"status": "ok", "database": "ok", **parts})

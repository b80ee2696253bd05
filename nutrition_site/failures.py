"""The answer to a request that failed on our side."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from planner.queries import disk

RETRY_SECONDS = 10


def server_error(request: HttpRequest) -> HttpResponse:
    """It renders without the request, since the account and the session are in the database."""
    return _respond(request, *_explain(sys.exception()))


def too_many_requests(request: HttpRequest) -> HttpResponse:
    """A rate limit that cannot be written counts as reached."""
    return _respond(request, *_disk_full()) if disk.is_full() else render(request, "429.html", status=429)


def _respond(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    headers = {"Retry-After": str(RETRY_SECONDS)} if status == 503 else {}
    if request.path.startswith(("/api/", "/health")):
        body = {"status": "error", "error": code, "message": message}
        return JsonResponse(body, status=status, headers=headers)
    page = render_to_string(f"{status}.html", {"message": message})
    return HttpResponse(page, status=status, headers=headers)


def _explain(error: BaseException | None) -> tuple[int, str, str]:
    if disk.is_to_blame(error):
        return _disk_full()
    if isinstance(error, OperationalError | InterfaceError):
        message = _(
            "The site cannot reach its database just now. What you had saved is safe. Try again in a moment."
        )
        return 503, "database_unavailable", message
    message = _("The fault is on our side, and what you had saved is safe. Try again in a moment.")
    return 500, "server_error", message


def _disk_full() -> tuple[int, str, str]:
    message = _("The site’s disk is full, so nothing new can be saved. Its owner needs to make room.")
    return 503, "disk_full", message

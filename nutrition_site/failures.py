"""The answer to a request that failed on our side."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

RETRY_SECONDS = 10


def server_error(request: HttpRequest) -> HttpResponse:
    """It renders without the request, since the account and the session are in the database."""
    away = isinstance(sys.exception(), OperationalError | InterfaceError)
    status, headers = (503, {"Retry-After": str(RETRY_SECONDS)}) if away else (500, {})
    if not request.path.startswith(("/api/", "/health")):
        return HttpResponse(render_to_string(f"{status}.html"), status=status, headers=headers)
    code, message = (
        ("database_unavailable", _("The site cannot reach its database. Try again in a moment."))
        if away
        else (
            "server_error",
            _("The fault is on our side, and what you had saved is safe. Try again in a moment."),
        )
    )
    return JsonResponse(
        {"status": "error", "error": code, "message": message}, status=status, headers=headers
    )

from collections.abc import Callable

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone, translation
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from planner.core.errors import Refused
from planner.views.base import Request, refusal_toast

Handler = Callable[[Request], HttpResponse]


def fragments(get_response: Handler) -> Handler:
    """Keep htmx's fragments apart from whole pages."""

    def middleware(request: Request) -> HttpResponse:
        response = get_response(request)
        if request.htmx and response.status_code == 302:
            # Followed in place, the redirect would put a whole page inside the fragment.
            redirect = HttpResponseClientRedirect(response["Location"])
            redirect.cookies = response.cookies
            response = redirect
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


def personal_settings(get_response: Handler) -> Handler:
    """Answer in the account's language and its household's time zone, and keep it out of shared caches."""

    def middleware(request: Request) -> HttpResponse:
        if request.path == "/health":
            # Finding the account needs the database, whose absence this route must live to report.
            request.user = AnonymousUser()  # type: ignore[assignment]
        if not request.user.is_authenticated:
            return get_response(request)
        if request.user.language:
            translation.activate(request.user.language)
        with timezone.override(request.user.household.time_zone):
            response = get_response(request)
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """A refusal that a view has no better place for is still shown as a message."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        if getattr(request, "htmx", False):
            return refusal_toast(request, error)
        return render(request, "refused.html", {"message": error.message}, status=error.status)

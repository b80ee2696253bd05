from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import path, re_path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from planner.api.app import api, error_response


@login_not_required
@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return error_response(
        request, 404, "not_found", _("There is no such route. Routes have no trailing slash.")
    )


def naming_methods(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Ninja answers a wrong method in plain text."""

    @wraps(view)
    def shaped(request: HttpRequest, **path_values: Any) -> HttpResponse:
        response = view(request, **path_values)
        if response.status_code == 405:
            allowed = response["Allow"]
            message = _("This route takes only %(methods)s.") % {"methods": allowed}
            response = error_response(request, 405, "method_not_allowed", message)
            response["Allow"] = allowed
        return response

    return shaped


routes, app_name_of_api, namespace = api.urls
for route in routes:
    # Tokens guard the API, not the site's sign-in.
    route.callback = login_not_required(naming_methods(route.callback))  # type: ignore[arg-type]

# Ninja's own root only raises an HTML 404, but the OpenAPI document finds its prefix by that name.
root = path("", no_such_route, name="api-root")
urlpatterns = [
    path("", ([route if str(route.pattern) else root for route in routes], app_name_of_api, namespace)),
    re_path("", no_such_route),
]

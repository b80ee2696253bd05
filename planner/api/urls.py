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


routes, app_name_of_api, namespace = api.urls
for route in routes:
    # Tokens guard the API, not the site's sign-in.
    login_not_required(route.callback)  # type: ignore[type-var]

urlpatterns = [
    path("", ([route for route in routes if str(route.pattern)], app_name_of_api, namespace)),
    re_path("", no_such_route),
]

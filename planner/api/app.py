"""The API's routes, and the one shape of its errors."""

from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema

from planner.actions.validation import describe
from planner.api import (
    days,
    diets,
    history,
    household,
    imports,
    meals,
    members,
    progress,
    sets,
    shopping,
    weeks,
    workouts,
)
from planner.api.base import Bearer, StrictParser
from planner.core.errors import Refused, TooLarge


class Api(NinjaAPI):
    _document: OpenAPISchema | None = None

    def get_openapi_schema(self, **where: Any) -> OpenAPISchema:
        """Made once: it takes a second, and anyone may ask for it."""
        self._document = self._document or super().get_openapi_schema(**where)
        return self._document


# No docs page: Swagger's comes from a CDN. The OpenAPI document is at /api/v1/openapi.json.
api = Api(title="Weekplate", version="1", auth=Bearer(), parser=StrictParser(), docs_url=None)
api.add_router("", days.router)
api.add_router("", household.router)
api.add_router("", imports.router)
api.add_router("", meals.router)
api.add_router("", members.router)
api.add_router("", progress.router)
api.add_router("", shopping.router)
api.add_router("", weeks.router)
api.add_router("", workouts.router)
api.add_router("", diets.router)
api.add_router("", sets.router)
api.add_router("", history.router)


def error_response(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    return api.create_response(request, {"status": "error", "error": code, "message": message}, status=status)


@api.exception_handler(Refused)
def refused(request: HttpRequest, error: Refused) -> HttpResponse:
    return error_response(request, error.status, error.code, error.message)


@api.exception_handler(RequestDataTooBig)
def too_big(request: HttpRequest, _error: RequestDataTooBig) -> HttpResponse:
    return refused(request, TooLarge(_("A request's body can have 2.5 MB.")))


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    # Ninja wraps whatever is raised while it reads the body.
    if isinstance(error.__cause__, Refused):
        return refused(request, error.__cause__)
    return error_response(request, error.status_code, "bad_request", error.message)


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    problems = [
        describe(problem["loc"][2 if problem["loc"][0] == "body" else 1 :], problem["msg"])
        for problem in error.errors[:5]
    ]
    return error_response(request, 422, "invalid", "; ".join(problems))


@api.exception_handler(AuthenticationError)
def unauthorised(request: HttpRequest, _error: AuthenticationError) -> HttpResponse:
    response = error_response(
        request, 401, "unauthorised", _("Send a valid token: Authorization: Bearer TOKEN")
    )
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(Http404)
def not_found(request: HttpRequest, _error: Http404 | None = None) -> HttpResponse:
    return error_response(request, 404, "not_found", _("There is no such thing in your household."))

"""What views share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django_htmx.middleware import HtmxDetails

from planner.actions.households import lock_and_reload
from planner.core.errors import Refused
from planner.models import Account

Answer = TypeVar("Answer")


class Request(HttpRequest):
    """A request as a signed-in view gets it. Every view needs an account unless it says otherwise."""

    user: Account
    htmx: HtmxDetails


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def browser_language(request: HttpRequest) -> str:
    """The tag that it prefers, with its country: en-GB."""
    return request.headers.get("Accept-Language", "").partition(",")[0].partition(";")[0].strip()


def locks_household(view: Callable[..., Answer]) -> Callable[..., Answer]:
    """A POST reads, checks and writes under the household's lock, so that no other save comes between."""

    @wraps(view)
    def locked(request: Request, *args: Any, **kwargs: Any) -> Answer:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        with transaction.atomic():
            lock_and_reload(request.user.household)
            return view(request, *args, **kwargs)

    return locked


def whole_number(text: str | None) -> int | None:
    """An id or a revision from a query or a hidden field."""
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 19 else None


def owner_only(request: Request) -> None:
    if not request.user.is_site_owner:
        raise Http404


def page(
    request: Request, template: str, context: dict[str, Any], partial: str = "", status: int = 200
) -> HttpResponse:
    """The whole page, or for htmx its named partial together with any messages."""
    if not (partial and request.htmx):
        return render(request, template, context, status=status)
    fragment = render_to_string(f"{template}#{partial}", context, request)
    return HttpResponse(fragment + _toasts(request), status=status)


def form_page(request: Request, template: str, context: dict[str, Any]) -> HttpResponse:
    """A form's page, which after a POST is only shown again because something was wrong."""
    return render(request, template, context, status=422 if request.method == "POST" else 200)


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show an action's refusal on the form, which keeps what was typed."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, ValidationError(refusal.message, refusal.code))


def refusal_toast(request: HttpRequest, refusal: Refused) -> HttpResponse:
    messages.error(request, refusal.message)
    return HttpResponse(_toasts(request), status=refusal.status, headers={"HX-Reswap": "none"})


def _toasts(request: HttpRequest) -> str:
    return render_to_string("parts/toasts.html#swap", request=request)

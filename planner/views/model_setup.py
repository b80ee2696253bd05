"""The owner's page for setting up and checking a model."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from planner.actions import model_setup
from planner.actions.model_calls import providers
from planner.forms.model_setup import ModelSetupForm
from planner.models import ModelSetup
from planner.views.base import Request, form_page, owner_only, page, posted, refusals_on

TEMPLATE = "owner/model.html"


@sensitive_post_parameters("api_key")
def model_page(request: Request) -> HttpResponse:
    owner_only(request)
    if request.htmx and request.method == "GET":
        return page(request, TEMPLATE, _standing(), "check")
    form = ModelSetupForm(posted(request), ModelSetup.objects.first())
    if form.is_valid():
        with refusals_on(form):
            model_setup.save_setup(**form.cleaned_data)
            return redirect("model")
    return form_page(request, TEMPLATE, _standing() | {"form": form})


def _standing() -> dict[str, Any]:
    return {
        "models": [{"name": provider.model, "host": provider.host} for provider in providers()],
        "is_fixed": bool(settings.LLM_PROVIDERS),
        "job": model_setup.checks().order_by("created_at").last(),
    }


@require_POST
def check(request: Request) -> HttpResponse:
    owner_only(request)
    model_setup.start_check()
    return redirect("model")


@require_POST
def remove(request: Request) -> HttpResponse:
    owner_only(request)
    model_setup.remove_setup()
    messages.success(request, _("The model and its key are removed."))
    return redirect("model")


urlpatterns = [
    path("model/", model_page, name="model"),
    path("model/check/", check, name="check-model"),
    path("model/remove/", remove, name="remove-model"),
]

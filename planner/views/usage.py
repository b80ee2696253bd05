from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _

from planner.actions.model_calls import providers
from planner.llm.failures import MESSAGES
from planner.queries.usage import DAYS, model_usage
from planner.views.base import Request, owner_only


def usage(request: Request) -> HttpResponse:
    owner_only(request)
    context = model_usage()
    for row in context["failures"]:
        row["label"] = _(MESSAGES.get(row["outcome"], row["outcome"]))
    models = [provider.model for provider in providers()]
    context |= {"models": models, "days": DAYS, "cap": settings.LLM_DAILY_CALLS}
    return render(request, "owner/usage.html", context)


urlpatterns = [path("model-usage/", usage, name="model-usage")]

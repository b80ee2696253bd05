from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from planner.queries.outbox import latest_letters
from planner.views.base import Request, owner_only


def outbox(request: Request) -> HttpResponse:
    owner_only(request)
    return render(request, "owner/outbox.html", {"letters": latest_letters()})


urlpatterns = [path("outbox/", outbox, name="outbox")]

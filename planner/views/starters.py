"""Adding the starter dishes that a library lacks."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import ngettext

from planner.actions.library.starters import take_starters
from planner.core.text import fold
from planner.core.vocabulary import MEAL_TYPES
from planner.models.fields import choices
from planner.queries.starters import as_shown, missing_starters, offered_starters
from planner.views.base import Request


def more_starters(request: Request) -> HttpResponse:
    household = request.user.household
    if request.method == "POST":
        if count := take_starters(
            household, [] if "decline" in request.POST else request.POST.getlist("dish")
        ):
            said = ngettext("%(count)s dish was added.", "%(count)s dishes were added.", count)
            messages.success(request, said % {"count": count})
        return redirect("meals")
    missing = sorted(as_shown(household, missing_starters(household)), key=lambda dish: fold(dish.name))
    groups = [
        (label, dishes)
        for key, label in choices(MEAL_TYPES)
        if (dishes := [dish for dish in missing if dish.meal_type == key])
    ]
    offered = {dish.key for dish in offered_starters(household)}
    return render(request, "meals/starters.html", {"groups": groups, "offered": offered})


urlpatterns = [path("meals/starters/more/", more_starters, name="more-starters")]

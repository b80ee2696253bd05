"""Bringing past workouts and weights in, and taking them out."""

from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET

from planner.actions.importing.history import import_history
from planner.core.formats.history.table import UnitNeeded
from planner.core.formats.history.weights import weights_csv
from planner.core.formats.history.workouts import workouts_csv
from planner.forms.history import HistoryForm
from planner.queries.training_log import named_sets, notes_of, unit_of
from planner.views.base import Request, form_page, posted, refusals_on
from planner.views.members import member_or_404


def history_page(request: Request, member_id: int) -> HttpResponse:
    member = member_or_404(request, member_id, private=True)
    form = HistoryForm(posted(request), request.FILES or None)
    context: dict[str, Any] = {"member": member, "form": form}
    if form.is_valid():
        with refusals_on(form):
            imported = import_history(member, form.cleaned_data["file"], form.cleaned_data["unit"])
            context |= {"form": HistoryForm(), "imported": imported}
            return render(request, "members/history.html", context)
        # The browser keeps the chosen file while the unit is asked for.
        form.fields["file"].widget.attrs["hx-preserve"] = form.has_error(NON_FIELD_ERRORS, UnitNeeded.code)
    return form_page(request, "members/history.html", context)


@require_GET
def export_sets(request: Request, member_id: int) -> HttpResponse:
    member = member_or_404(request, member_id, private=True)
    return _download("workouts.csv", workouts_csv(named_sets(member), notes_of(member), unit_of(member)))


@require_GET
def export_weights(request: Request, member_id: int) -> HttpResponse:
    member = member_or_404(request, member_id, private=True)
    weights = (row.weight for row in member.weigh_ins.order_by("date"))
    return _download("weights.csv", weights_csv(weights, unit_of(member)))


def _download(name: str, csv: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(csv, content_type="text/csv; charset=utf-8", headers=headers)


urlpatterns = [
    path("members/<int:member_id>/history/", history_page, name="import-history"),
    path("members/<int:member_id>/history/workouts.csv", export_sets, name="export-sets"),
    path("members/<int:member_id>/history/weights.csv", export_weights, name="export-weights"),
]

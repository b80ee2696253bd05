"""Moving in and out."""

from tempfile import TemporaryFile
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from planner.actions.importing import held, imports, linked_photos
from planner.actions.library.meals import mark_meals
from planner.core.errors import Refused, Stale
from planner.core.formats import exports
from planner.forms.imports import ColumnsForm, FileForm, LinkForm, TextForm
from planner.models import Import
from planner.queries import imports as reports
from planner.queries.exports import library_of, write_archive
from planner.queries.import_review import needs_review
from planner.queries.imports import imports_of, report_of
from planner.views.base import Request, form_page, page, posted, refusals_on, whole_number

WAYS = {"file": (_("File"), FileForm), "text": (_("Text"), TextForm), "url": (_("Link"), LinkForm)}
MOST_LISTED, MOST_VERSIONS = 100, 20


def import_meals(request: Request) -> HttpResponse:
    given = (
        way for way in WAYS if way in request.FILES or request.POST.get(way) or request.GET.get("from") == way
    )
    way = next(given, "file")
    earlier = imports_of(request.user).order_by("-created_at")[:5]
    form = WAYS[way][1](posted(request), request.FILES if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            return redirect(_start(request, way, form.cleaned_data[way]))
    ways = [(key, label) for key, (label, _form) in WAYS.items()]
    return form_page(
        request, "imports/import.html", {"form": form, "way": way, "ways": ways, "earlier": earlier}
    )


def _start(request: Request, way: str, given: Any) -> Import:
    if way == "file":
        return imports.import_files(request.user, [(file.name, file) for file in given])
    return (imports.import_text if way == "text" else imports.import_link)(request.user, given)


@require_safe
def report(request: Request, import_id: UUID) -> HttpResponse:
    upload = get_object_or_404(imports_of(request.user), pk=import_id)
    report = report_of(upload)
    imported, updated = report.having("imported"), report.having("updated")
    can_map = report.state == "done" and report.unused_columns and upload.parts.exists()
    context = {
        "upload": upload,
        "report": report,
        "imported": imported,
        "already_there": report.having("already_there"),
        "skipped": report.having("skipped"),
        "updated": updated,
        "held": (waiting := report.having("held")),
        "versions": reports.versions_of(upload, MOST_VERSIONS) if waiting else [],
        "namesakes": reports.starter_namesakes(upload.household, imported),
        "columns": ColumnsForm(None, report.unused_columns) if can_map else None,
        "linked_photos": len(reports.linked_photos(upload.household, report.outcomes)),
        "without_photo": [outcome for outcome in report.outcomes if outcome.lacks_photo],
        "doubtful": [outcome for outcome in imported + updated if outcome.doubts],
        "to_review": report.outcomes and needs_review(upload),
        "most": f":{MOST_LISTED}",
        "beyond": f"{MOST_LISTED}:",
        "again": TextForm(initial={"text": upload.label}),
    }
    return page(request, "imports/report.html", context, "report")


@require_POST
def retry(request: Request, import_id: UUID) -> HttpResponse:
    upload = get_object_or_404(imports_of(request.user), pk=import_id)
    imports.retry_import(upload)
    return redirect(upload)


@require_POST
def settle_held(request: Request, import_id: UUID) -> HttpResponse:
    upload, choice = get_object_or_404(imports_of(request.user), pk=import_id), request.POST.get("choice", "")
    if choice not in held.Choice.values:
        raise Refused(str(_("Choose whether to update it or to keep both.")), "invalid")
    if "held" not in request.POST:
        held.start_settling_all(upload, choice)
        return redirect(upload)
    held_id, seen = (whole_number(request.POST.get(name)) for name in ("held", "seen"))
    try:
        held.settle(upload, held_id or 0, choice, seen)
    except Stale as stale:
        messages.error(request, stale.message)
    return redirect(upload)


@require_POST
def prefer_own(request: Request, import_id: UUID) -> HttpResponse:
    upload = get_object_or_404(imports_of(request.user), pk=import_id)
    starters = reports.starter_namesakes(upload.household, reports.outcomes_of(upload))
    mark_meals(upload.household, [meal.pk for meal in starters], never_again=True)
    messages.success(request, _("Your own versions will be planned instead."))
    return redirect(upload)


@require_POST
def choose_columns(request: Request, import_id: UUID) -> HttpResponse:
    upload = get_object_or_404(imports_of(request.user), pk=import_id)
    form = ColumnsForm(request.POST, report_of(upload).unused_columns)
    if not (form.is_valid() and form.meanings()):
        messages.error(request, _("Say what at least one column holds."))
        return redirect(upload)
    return redirect(imports.read_again(upload, form.meanings()))


@require_POST
def fetch_photos(request: Request, import_id: UUID) -> HttpResponse:
    upload = get_object_or_404(imports_of(request.user), pk=import_id)
    linked_photos.start_fetching_photos(upload)
    return redirect(upload)


@require_safe
def export_meals(request: Request) -> HttpResponse:
    return render(request, "imports/export.html")


@require_safe
def download(request: Request, extension: str) -> FileResponse:
    """By way of a temporary file, so that a slow download holds neither memory nor the database."""
    household, file = request.user.household, TemporaryFile()  # noqa: SIM115 (the response closes it)
    if extension == "zip":
        write_archive(request.user, file)
    else:
        write = exports.as_csv if extension == "csv" else exports.as_json
        file.writelines(text.encode() for text in write(library_of(household)))
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"weekplate-{household.today()}.{extension}")


urlpatterns = [
    path("meals/import/", import_meals, name="import-meals"),
    path("meals/import/<uuid:import_id>/", report, name="import-report"),
    path("meals/import/<uuid:import_id>/retry/", retry, name="retry-import"),
    path("meals/import/<uuid:import_id>/settle/", settle_held, name="settle-import"),
    path("meals/import/<uuid:import_id>/prefer-own/", prefer_own, name="import-prefer-own"),
    path("meals/import/<uuid:import_id>/columns/", choose_columns, name="import-columns"),
    path("meals/import/<uuid:import_id>/photos/", fetch_photos, name="import-photos"),
    path("meals/export/", export_meals, name="export-meals"),
    path("meals/export/meals.json", download, {"extension": "json"}, name="export-json"),
    path("meals/export/meals.csv", download, {"extension": "csv"}, name="export-csv"),
    path("meals/export/household.zip", download, {"extension": "zip"}, name="export-archive"),
]

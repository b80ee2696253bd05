from typing import Any, Literal
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from ninja import File, Router, Schema, Status, UploadedFile

from planner.actions import jobs
from planner.actions.importing import imports
from planner.api.base import ApiRequest, responses
from planner.core.formats.report_entries import ReportEntry
from planner.models import Import
from planner.queries.imports import imports_of, report_of

router = Router(tags=["meals"])


class Imported(Schema):
    id: int
    name: str
    needs_review: bool
    doubts: list[str]
    same_name_as: int | None = None
    """Another meal of this name, which was kept too."""


class Skipped(Schema):
    name: str
    reason: str
    id: int | None
    """Of the meal in the library, for a recipe that was already there."""


class ImportOut(Schema):
    state: Literal["working", "done", "failed"]
    url: str
    done: int
    total: int | None
    imported: list[Imported]
    updated: list[Imported]
    skipped: list[Skipped]
    unused_columns: list[str]
    unread_files: list[str]
    restored: list[str]


@router.post("/meals/import", response=responses(ok=ImportOut, accepted=ImportOut))
def import_meals(
    request: ApiRequest, file: File[UploadedFile], existing: imports.Existing = "keep_both"
) -> Status[dict[str, Any]]:
    """`file` may be sent several times. `existing` is for a recipe whose name the library has."""
    files: list[tuple[str, Any]] = [(each.name or "recipe", each) for each in request.FILES.getlist("file")]
    upload = imports.import_files(request.auth, files, existing)
    jobs.wait_for(upload.household.jobs.filter(pk=str(upload.job_id)))
    shown = _shown(request, upload)
    return Status(202 if shown["state"] == "working" else 200, shown)


@router.get("/meals/import/{uuid:import_id}", response=responses(ok=ImportOut), url_name="import")
def get_import(request: ApiRequest, import_id: UUID) -> dict[str, Any]:
    return _shown(request, get_object_or_404(imports_of(request.auth), pk=import_id))


def _shown(request: ApiRequest, upload: Import) -> dict[str, Any]:
    report = report_of(upload)
    if report.refusal:
        raise report.refusal
    namespace = request.resolver_match.namespace if request.resolver_match else ""
    return {
        "state": report.state,
        "url": request.build_absolute_uri(reverse(f"{namespace}:import", args=[upload.pk])),
        "done": report.done,
        "total": report.total,
        "imported": list(map(_saved, report.having("imported"))),
        "updated": list(map(_saved, report.having("updated"))),
        "unused_columns": list(report.unused_columns),
        "unread_files": report.unread_files,
        "skipped": [
            {
                "id": each.meal_id,
                "name": each.name,
                "reason": _reason(each),
            }
            for each in report.outcomes
            if not each.is_saved
        ],
        "restored": report.restored,
    }


def _saved(outcome: ReportEntry) -> dict[str, Any]:
    return {
        "id": outcome.meal_id,
        "name": outcome.name,
        "needs_review": outcome.guessed,
        "doubts": outcome.doubts,
        "same_name_as": outcome.namesake_id,
    }


def _reason(outcome: ReportEntry) -> str:
    if outcome.status == "held":
        return _("It is already in your library, in another version. Update that one, or keep both.")
    return outcome.reason or _("It is already in your library.")

from typing import Any, Literal
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from ninja import File, Router, Schema, Status, UploadedFile

from planner.actions import jobs
from planner.actions.importing import imports
from planner.api.base import ApiRequest, responses
from planner.models import Import
from planner.queries.imports import imports_of, report_of

router = Router(tags=["meals"])


class Imported(Schema):
    id: int
    name: str
    needs_review: bool
    doubts: list[str]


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
    skipped: list[Skipped]
    restored: list[str]


@router.post("/meals/import", response=responses(ok=ImportOut, accepted=ImportOut))
def import_meals(request: ApiRequest, file: File[UploadedFile]) -> Status[dict[str, Any]]:
    upload = imports.import_file(request.auth, file, file.name or "")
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
        "imported": [
            {"id": each.meal_id, "name": each.name, "needs_review": each.guessed, "doubts": each.doubts}
            for each in report.having("imported")
        ],
        "skipped": [
            {
                "id": each.meal_id,
                "name": each.name,
                "reason": each.reason or _("It is already in your library."),
            }
            for each in report.outcomes
            if each.status != "imported"
        ],
        "restored": report.restored,
    }

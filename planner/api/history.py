from dataclasses import asdict
from typing import Any

from ninja import File, Router, Schema, UploadedFile

from planner.actions.importing import history
from planner.api.base import ApiRequest, responses
from planner.api.workouts import MemberId, member_for
from planner.core.workout.log import Unit

router = Router(tags=["progress"])


class SkippedRow(Schema):
    row: int
    reason: str


class HistoryOut(Schema):
    sets: int
    weigh_ins: int
    already_there: int
    own_exercises: list[str]
    skipped: list[SkippedRow]


@router.post("/members/{member_id}/history/import", response=responses(ok=HistoryOut))
def import_history(
    request: ApiRequest, member_id: MemberId, file: File[UploadedFile], unit: Unit | None = None
) -> dict[str, Any]:
    """Workouts or weights from another app. `unit` is for a file that names none. New rows are counted."""
    imported = history.import_history(member_for(request, member_id), file, unit)
    return asdict(imported) | {"skipped": [each._asdict() for each in imported.skipped]}

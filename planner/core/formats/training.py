"""The training log in a household's archive."""

from datetime import date
from uuid import UUID

from pydantic import Field

from planner.core.references import MemberId
from planner.core.values import Value
from planner.core.workout.log import NOTE_CHARACTERS, ExerciseDetails, SetFigures


class ExerciseRow(Value):
    member_id: MemberId
    uid: UUID
    stored_details: ExerciseDetails


class SetRow(Value):
    member_id: MemberId
    uid: UUID
    date: date
    exercise_uid: UUID
    stored_figures: SetFigures


class TrainingDayRow(Value):
    member_id: MemberId
    moved_from: date | None = None
    date: date
    note: str = Field("", max_length=NOTE_CHARACTERS)

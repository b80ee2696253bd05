"""Weigh-ins, the diary and check-ins in a household's archive."""

from datetime import date
from uuid import UUID

from planner.core.people import WeightKg
from planner.core.progress.diary import Eaten
from planner.core.references import MemberId
from planner.core.values import Value


class WeighInRow(Value):
    member_id: MemberId
    date: date
    weight_kg: WeightKg
    confirmed: bool = False


class DiaryRow(Value):
    member_id: MemberId
    uid: UUID
    date: date
    stored_eaten: Eaten


class CheckInRow(Value):
    member_id: MemberId
    date: date
    before_kcal: int
    proposed_kcal: int
    approved: bool


class _Health(Value):
    weights_kg: dict[date, WeightKg] = {}


class _Member(Value):
    id: int
    health: _Health | None = None


class _WithWeights(Value):
    members: list[_Member]


def weigh_ins_from_profiles(household_file: bytes) -> list[WeighInRow]:
    """The first release kept a member's weights in their profile."""
    return [
        WeighInRow(member_id=member.id, date=day, weight_kg=kg)
        for member in _WithWeights.model_validate_json(household_file).members
        for day, kg in (member.health or _Health()).weights_kg.items()
    ]

"""Weigh-ins, the diary and what they come to. All of it is private to the adult whose it is."""

import datetime
from functools import cache
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Status

from planner.actions.facts import weights
from planner.actions.progress import check_ins, diary
from planner.actions.validation import refusing_invalid
from planner.api.base import LARGEST_ID, ApiRequest, Body, Page, Window, responses
from planner.core.errors import TooLarge
from planner.core.people import WeightKg
from planner.core.progress.diary import LONGEST_TEXT, MOST_KCAL, Eaten, Meal
from planner.core.progress.trend import Weight
from planner.core.values import Value
from planner.models import DiaryEntry, Member, WeighIn
from planner.queries.members import members_open_to
from planner.queries.progress import progress_of

router = Router(tags=["progress"])
MOST_ITEMS = 10_000
MOST_TEXTS = 200


class NewWeighIn(Body):
    date: datetime.date
    weight_kg: WeightKg
    confirmed: bool = Field(False, description="It counts even if it is far from those around it.")


class NewWeighIns(Body):
    items: list[NewWeighIn] = Field(max_length=MOST_ITEMS)


class WeighInOut(Value):
    id: int
    date: datetime.date
    weight_kg: float
    confirmed: bool


class NewEntry(Body):
    date: datetime.date
    meal_type: Meal | None = None
    kcal: float | None = Field(None, ge=0, le=MOST_KCAL, description="Alone, it is the whole day.")
    text: str = Field("", max_length=LONGEST_TEXT, description="It is read unless `kcal` is given.")
    meal_id: int | None = Field(None, ge=1, le=LARGEST_ID, description="A dish of the library.")
    servings: float = Field(1, ge=0.25, le=10)
    share: float | None = Field(None, ge=0, le=4, description="Of the planned plate. 0 is a skipped meal.")
    off_plan: bool = False


class NewEntries(Body):
    items: list[NewEntry] = Field(max_length=MOST_ITEMS)


class EntryOut(Value):
    id: int
    date: datetime.date
    meal_type: Meal | None
    kcal: float | None
    share: float | None
    off_plan: bool
    text: str
    foods: list[str]


class DiaryDayOut(Value):
    date: datetime.date
    kcal: float | None = Field(description="The plan and the entries together. Null unless all is known.")


class ProgressOut(Value):
    trend_kg: float | None
    kg_per_week: float | None
    estimated_tdee: float | None
    tdee_margin: float | None = Field(description="The truth is within this nine times in ten.")
    proposed_kcal: int | None
    reason: str = Field(description="For `proposed_kcal`, or why this person has no check-ins.")
    goal_date: datetime.date | None
    doubted: list[WeighInOut] = Field(description="Left out until they are confirmed or corrected.")
    days: list[DiaryDayOut]


class Answer(Body):
    kcal: int = Field(description="The `proposed_kcal` that is answered.")
    approve: bool = True


def _member(request: ApiRequest, member_id: int) -> Member:
    return get_object_or_404(members_open_to(request.auth), pk=member_id)


def _weigh_in(row: WeighIn) -> dict[str, Any]:
    return {"id": row.pk, "date": row.date, "weight_kg": row.weight_kg, "confirmed": row.confirmed}


def _entry(row: DiaryEntry) -> dict[str, Any]:
    return {"id": row.pk, "date": row.date, **row.eaten.stored()}


def _created(items: list[dict[str, Any]]) -> Status[dict[str, Any]]:
    return Status(201, {"items": items, "count": len(items)})


@router.get("/members/{member_id}/weigh-ins", response=responses(ok=Page[WeighInOut]))
def list_weigh_ins(request: ApiRequest, member_id: int, window: Query[Window]) -> dict[str, Any]:
    return window.of(_member(request, member_id).weigh_ins.order_by("-date"), _weigh_in)


@router.post("/members/{member_id}/weigh-ins", response=responses(created=Page[WeighInOut]))
def add_weigh_ins(request: ApiRequest, member_id: int, body: NewWeighIns) -> Status[dict[str, Any]]:
    member = _member(request, member_id)
    weights.record_weights(member, [Weight(each.date, each.weight_kg, each.confirmed) for each in body.items])
    rows = member.weigh_ins.filter(date__in={each.date for each in body.items}).order_by("date")
    return _created([_weigh_in(row) for row in rows])


@router.delete("/members/{member_id}/weigh-ins/{weigh_in_id}", response=responses(gone=None))
def delete_weigh_in(request: ApiRequest, member_id: int, weigh_in_id: int) -> Status[None]:
    member = _member(request, member_id)
    weights.delete_weigh_in(member, get_object_or_404(member.weigh_ins, pk=weigh_in_id))
    return Status(204, None)


@router.get("/members/{member_id}/diary", response=responses(ok=Page[EntryOut]))
def list_diary(request: ApiRequest, member_id: int, window: Query[Window]) -> dict[str, Any]:
    return window.of(_member(request, member_id).diary_entries.order_by("-date", "-pk"), _entry)


@router.post("/members/{member_id}/diary", response=responses(created=Page[EntryOut]))
def add_to_diary(request: ApiRequest, member_id: int, body: NewEntries) -> Status[dict[str, Any]]:
    member = _member(request, member_id)
    if len({item.text for item in body.items if item.text and item.kcal is None}) > MOST_TEXTS:
        raise TooLarge(_("A request can have %(limit)s different texts to read.") % {"limit": MOST_TEXTS})

    @cache
    def eaten(item: NewEntry) -> Eaten:
        is_a_food = item.share is None and not item.off_plan and (item.meal_id or item.text.strip())
        meal_type = item.meal_type or "snack"
        if is_a_food and item.kcal is None and item.meal_id:
            return diary.eaten_from_library(member.household, item.meal_id, item.servings, meal_type)
        if is_a_food and item.kcal is None:
            return diary.eaten_from_text(member.household, item.text, meal_type)
        with refusing_invalid():
            fields = item.model_dump(include={"kcal", "share", "off_plan", "text"})
            return Eaten(**fields, meal_type=meal_type if is_a_food else item.meal_type)

    entries = [(item.date, eaten(item.replace(date=datetime.date.min))) for item in body.items]
    return _created([_entry(row) for row in diary.record_eaten(member, entries)])


@router.delete("/members/{member_id}/diary/{entry_id}", response=responses(gone=None))
def delete_diary_entry(request: ApiRequest, member_id: int, entry_id: int) -> Status[None]:
    member = _member(request, member_id)
    diary.delete_entry(member, get_object_or_404(member.diary_entries, pk=entry_id).pk)
    return Status(204, None)


@router.get("/members/{member_id}/progress", response=responses(ok=ProgressOut))
def get_progress(request: ApiRequest, member_id: int) -> dict[str, Any]:
    progress = progress_of(_member(request, member_id))
    found, proposal = progress.findings, progress.proposal
    return {
        "trend_kg": found.now and round(found.now.kg, 2),
        "kg_per_week": found.rate and round(found.rate.kg_per_week, 2),
        "estimated_tdee": found.estimate and round(found.estimate.kcal),
        "tdee_margin": found.estimate and round(found.estimate.margin_kcal),
        "proposed_kcal": proposal and proposal.kcal,
        "reason": proposal.explanation if proposal else progress.no_check_in,
        "goal_date": progress.goal_date,
        "doubted": [_weigh_in(row) for row in progress.doubted],
        "days": [{"date": day.date, "kcal": day.kcal and round(day.kcal)} for day in progress.diary],
    }


@router.post("/members/{member_id}/check-in", response=responses(ok=ProgressOut))
def answer_check_in(request: ApiRequest, member_id: int, body: Answer) -> dict[str, Any]:
    check_ins.answer_check_in(_member(request, member_id), body.kcal, body.approve)
    return get_progress(request, member_id)

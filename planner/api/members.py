from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Status
from pydantic import ConfigDict, model_validator

from planner.actions import members
from planner.actions.facts.recording import edit_member
from planner.api.base import LARGEST_ID, ApiRequest, Body, Page, Window, responses
from planner.core.errors import Refused
from planner.core.foods.avoid import read_avoid
from planner.core.people import ProfileFacts
from planner.core.values import Value
from planner.core.vocabulary import Diet, MainMeal, Precision, Weekday
from planner.models import Account, Member
from planner.queries.members import facts_of, targets_of

router = Router(tags=["members"])


class MemberChanges(ProfileFacts, Body):
    name: str = Field("", min_length=1, max_length=100)
    diet_type: Diet = "omnivore"
    allergies: list[str] = []
    dislikes: list[str] = []
    own_dish: bool = False
    meals_per_day: int = Field(3, ge=1, le=6)
    protein_powder: bool = False
    hide_numbers: bool = False
    portion: float | None = Field(None, ge=0.25, le=3)
    misses: list[tuple[Weekday, MainMeal]] = Field([], max_length=21)
    precision: Precision | None = Field(None, description="Null follows the household's rules.")
    fallback_id: int | None = Field(
        None, ge=1, le=LARGEST_ID, description="The meal that they have when they dislike the shared one."
    )
    snack_id: int | None = Field(None, ge=1, le=LARGEST_ID, description="A meal that is their daily snack.")
    lunchbox: bool = False

    @model_validator(mode="before")
    @classmethod
    def _refuse_allergens(cls, given: Any) -> Any:
        """Meals have `allergens`. Ignored here like other unknown fields, it would lose an allergy."""
        if isinstance(given, dict) and "allergens" in given:
            raise ValueError(_("A member has no field “allergens”. Send them as “allergies”."))
        return given


class NewMember(MemberChanges):
    name: str = Field(min_length=1, max_length=100)


class TargetsOut(Value):
    model_config = ConfigDict(extra="allow")

    kcal: float
    protein_g: float
    carbs_g: float
    fat_g: float
    bmr: float | None
    tdee: float | None
    notes: list[str]


class MemberOut(NewMember):
    id: int
    targets: TargetsOut | None
    private: bool = Field(description="Another adult's profile and targets are left out.")
    not_understood: list[str] = Field(description="Allergies and dislikes that are only matched as text.")


def _shown(member: Member, account: Account) -> dict[str, Any]:
    today, is_open = account.household.today(), member.is_open_to(account)
    facts = facts_of(member, today)
    targets = targets_of(member, today) if is_open else None
    return {name: value for name, value in facts.items() if is_open or name in Member.PLAIN_FIELDS} | {
        "id": member.pk,
        "private": not is_open,
        "not_understood": [
            word for avoid in map(read_avoid, member.allergies + member.dislikes) for word in avoid.as_text
        ],
        "targets": targets
        and {
            **targets.nutrients,
            "bmr": targets.bmr,
            "tdee": targets.tdee,
            "notes": [note.message for note in targets.notes],
        },
    }


def _member(request: ApiRequest, member_id: int) -> Member:
    return get_object_or_404(request.auth.household.members, pk=member_id)


@router.get("/members", response=responses(ok=Page[MemberOut]))
def list_members(request: ApiRequest, window: Query[Window]) -> dict[str, Any]:
    return window.of(request.auth.household.members.all(), lambda member: _shown(member, request.auth))


@router.post("/members", response=responses(created=MemberOut))
def add_member(request: ApiRequest, body: NewMember) -> Status[dict[str, Any]]:
    member = members.add_member(request.auth.household, **body.model_dump(mode="json", exclude_unset=True))
    return Status(201, _shown(member, request.auth))


@router.get("/members/{member_id}", response=responses(ok=MemberOut))
def get_member(request: ApiRequest, member_id: int) -> dict[str, Any]:
    return _shown(_member(request, member_id), request.auth)


@router.put("/members/{member_id}", response=responses(ok=MemberOut))
def put_member(request: ApiRequest, member_id: int, body: MemberChanges) -> dict[str, Any]:
    member, facts = _member(request, member_id), body.model_dump(mode="json", exclude_unset=True)
    if not member.is_open_to(request.auth) and facts.keys() - set(Member.PLAIN_FIELDS):
        raise Refused(_("Only %(name)s can change their own profile.") % {"name": member.name}, "private")
    edit_member(member, **facts)
    return _shown(member, request.auth)


@router.delete("/members/{member_id}", response=responses(gone=None))
def delete_member(request: ApiRequest, member_id: int) -> Status[None]:
    members.remove_member(_member(request, member_id), by=request.auth.pk)
    return Status(204, None)

from typing import Any, Literal

from django.db import transaction
from ninja import Field, Router, Schema

from planner.actions import households
from planner.api.base import ApiRequest, Body, responses
from planner.core.vocabulary import Region, Style
from planner.core.week.rules import Minutes, Rules
from planner.models import Household

router = Router(tags=["household"])


class HouseholdIn(Body):
    name: str = Field("", min_length=1, max_length=100)
    time_zone: str = Field("UTC", max_length=64)
    first_day: int = Field(0, ge=0, le=6)
    units: Literal["metric", "imperial"] = "metric"
    region: Region = "GB"
    language: Literal["en", "es"] = Field("en", description="Of the starter recipes.")
    weekly_budget: float | None = Field(None, description="In the region's currency.")
    aisle_order: list[str] = Field(
        [], max_length=100, description="Those left out follow in the usual order."
    )
    hide_starters: bool = False
    style: Style = Field(
        "variety", description="Sets the rules, but for standing dishes. `rules` follows it."
    )
    weeknight_minutes: Minutes | None = Field(
        None, description="The most that a dinner may take from start to table, Monday to Thursday."
    )
    rules: dict[str, Any] = Field({}, description="Any part of the rules; the rest stays.")


class HouseholdOut(Schema):
    name: str
    time_zone: str
    first_day: int
    units: str
    region: str
    language: str
    weekly_budget: float | None
    aisle_order: list[str]
    hide_starters: bool
    style: Style
    weeknight_minutes: int | None
    rules: Rules

    @staticmethod
    def resolve_weeknight_minutes(household: Household) -> int | None:
        return household.rules.weeknight_minutes


@router.get("/household", response=responses(ok=HouseholdOut))
def get_household(request: ApiRequest) -> Household:
    return request.auth.household


@router.put("/household", response=responses(ok=HouseholdOut))
def put_household(request: ApiRequest, body: HouseholdIn) -> Household:
    household, fields = request.auth.household, body.model_dump(exclude_unset=True)
    rules, style = fields.pop("rules", {}), fields.pop("style", None)
    with transaction.atomic():
        households.lock_and_reload(household)
        if "weeknight_minutes" in fields:
            # A document that was read, edited and sent back has it twice. The one that was changed counts.
            minutes = fields.pop("weeknight_minutes")
            if "weeknight_minutes" not in rules or minutes != household.rules.weeknight_minutes:
                rules["weeknight_minutes"] = minutes
        households.update_household(household, **fields)
        if style:
            households.choose_style(household, style)
        households.update_rules(household, rules)
    return household

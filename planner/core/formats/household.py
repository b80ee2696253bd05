"""The documents of a household's archive, other than its meals."""

from datetime import date, datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import Field, model_validator

from planner.core.foods.shop import LEAST_PACK, MOST_ON_A_LABEL, Sold
from planner.core.health import HealthRecord
from planner.core.references import MealId, MemberId, PlanId
from planner.core.regions import likely_region
from planner.core.values import Value
from planner.core.vocabulary import Diet, MainMeal, Precision, Region, Style, Weekday
from planner.core.week.rules import Rules

HOUSEHOLD = "household.json"
PHOTOS = "photos/"
PLANS = "plans/"

Key = Annotated[str, Field(max_length=80)]
Amount = Annotated[float, Field(ge=0, le=10**9)]


class Settings(Value):
    name: str
    time_zone: str
    first_day: Weekday
    units: str
    hide_starters: bool
    region: Region
    language: str = "en"
    style: Style
    style_asked: bool = False
    weekly_budget: float | None = None
    aisle_order: list[str] = []

    @model_validator(mode="before")
    @classmethod
    def _upgraded(cls, stored: Any) -> Any:
        """The first release had no regions, and one style."""
        if not isinstance(stored, dict):
            return stored
        region = likely_region(str(stored.get("time_zone")), str(stored.get("units")))
        return {"region": region, "style": "variety"} | stored


class RhythmRow(Value):
    weekday: Weekday
    hour: int = Field(ge=0, le=23)


class MemberRow(Value):
    id: int
    is_exporter: bool = False
    name: str
    diet_type: Diet
    allergies: list[str]
    dislikes: list[str]
    own_dish: bool
    meals_per_day: int
    protein_powder: bool
    hide_numbers: bool
    portion: float | None
    misses: list[tuple[Weekday, MainMeal]]
    precision: Precision | None = None
    fallback_id: MealId | None = None
    snack_id: MealId | None = None
    lunchbox: bool = False
    health: HealthRecord | None = None
    """None for an adult who keeps their profile to themselves."""


class OwnFoodRow(Value):
    id: int
    name: str = Field(min_length=1, max_length=100)
    per_100g: dict[str, Amount]
    contains: list[str]
    may_contain: list[str]
    diet: Diet
    red_meat: bool
    piece_g: Amount | None
    cup_g: Amount | None
    aisle: str = Field(max_length=12)


class CorrectionRow(Value):
    name: str = Field(max_length=1000)
    food_key: Key
    unit: str = Field(max_length=30)
    grams: Amount | None


class SafeProductRow(Value):
    food_key: Key
    doubt: Key
    name: str = Field("", max_length=200)


class PantryRow(Value):
    food_key: Key
    staple: bool | None
    use_up_until: date | None
    gone_on: date | None = None


class OwnPriceRow(Value):
    region: Region
    food_key: Key
    sold: Sold
    amount: float = Field(ge=LEAST_PACK, le=MOST_ON_A_LABEL)
    unit: Literal["g", "ml", "piece"]
    price: float = Field(ge=0, le=MOST_ON_A_LABEL)


class OwnItemRow(Value):
    text: str = Field(max_length=1000)
    ticked_at: datetime | None


class MealEventRow(Value):
    kind: Literal["cooked", "skipped", "postponed", "moved", "edited", "updated"]
    date: date
    meal_type: MainMeal
    meal_id: MealId | None
    session_id: PlanId | None
    revision: int = Field(ge=2, lt=2**31)
    created_at: datetime


class HouseholdDocument(Value):
    """Its file also has a list of rows for each of `queries.archive_tables.TABLES`."""

    settings: Settings
    rules: Rules
    rhythm: RhythmRow | None = None
    deleted_starters: list[Key] = Field([], max_length=10_000)
    members: list[MemberRow]


class MessageRow(Value):
    role: Literal["user", "assistant"]
    source: str = Field(max_length=10)
    content: str
    details: dict[str, Any]
    created_at: datetime


class PlanDocument(Value):
    id: UUID
    kind: str
    state: str
    member_id: MemberId | None
    starts_on: date
    created_at: datetime
    approved_at: datetime | None
    notes: dict[str, Any]
    frozen_recipes: list[dict[str, Any]] | None
    revisions: list[dict[str, Any]]
    """The last is the current one."""
    messages: list[MessageRow]

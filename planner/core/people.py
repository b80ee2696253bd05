"""A member of the household: the facts behind their targets, and what planning needs of them."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from planner.core.nutrients import Nutrients
from planner.core.safety import Avoid
from planner.core.values import Notice, Value
from planner.core.vocabulary import Diet, MainMeal, Precision

Gender = Literal["male", "female"]
Activity = Literal["sedentary", "lightly_active", "moderately_active", "very_active", "extra_active"]
Objective = Literal["fat_loss", "muscle_gain", "maintenance"]
CalorieRule = Literal["bounded", "proportional"]
Condition = Literal["pregnancy", "breastfeeding", "kidney_disease", "medicated_diabetes", "eating_disorder"]


WeightKg = Annotated[float, Field(ge=30, le=300)]


class ProfileFacts(Value):
    """Any fact may be missing. Targets need an adult's age, gender, weight, height and activity."""

    age: float | None = Field(None, ge=0, le=100)
    gender: Gender | None = None
    weight_kg: float | None = Field(None, ge=30, le=300)
    height_cm: float | None = Field(None, ge=100, le=250)
    activity_level: Activity | None = None
    objective: Objective = "maintenance"
    calorie_rule: CalorieRule = "bounded"
    target_weight_kg: float | None = Field(None, ge=30, le=300)
    conditions: tuple[Condition, ...] = ()
    due_date: date | None = None
    keto: bool = False
    own_kcal: float | None = Field(None, ge=1200, le=5000)
    """This and the three below are entered by the person, in place of the computed figures."""
    own_protein_g: float | None = Field(None, ge=0, le=500)
    own_carbs_g: float | None = Field(None, ge=0, le=1250)
    own_fat_g: float | None = Field(None, ge=0, le=560)


class Adjustment(Value):
    """What check-ins have learnt of a person's energy use."""

    kcal: float = 0
    """Added to the formula's."""
    weight_kg: WeightKg
    """The formula stays on this weight, so that calories do not wander with each weigh-in."""


class Profile(ProfileFacts):
    """What a person has said of themselves, and what has been learnt of them."""

    adjustment: Adjustment | None = None


class Step(Value):
    """One line of the arithmetic, as it is shown to the person."""

    label: str
    working: str
    result: str
    source: str = ""


class Targets(Value):
    nutrients: Nutrients
    """kcal, protein_g, carbs_g, fat_g and fiber_g."""
    bmr: float | None = None
    tdee: float | None = None
    keto: bool = False
    """Whether keto is in force; a health condition rules it out."""
    notes: tuple[Notice, ...] = ()
    steps: tuple[Step, ...] = ()
    least_kcal: float = 1200
    """A lighter day never goes below this."""
    protein_fixed: bool = False
    """A wish for more protein does not raise it."""


@dataclass(frozen=True, slots=True)
class Eater:
    id: int
    name: str
    targets: Targets | None = None
    portion: float = 1.0
    """Servings to cook for someone without targets. An estimate, never a limit."""
    diet: Diet = "omnivore"
    keto: bool = False
    allergies: tuple[Avoid, ...] = ()
    hazards: frozenset[str] = frozenset()
    """What their age or a pregnancy keeps off their own plate."""
    dislikes: tuple[Avoid, ...] = ()
    own_dish: bool = False
    meals_per_day: int = 3
    protein_powder: bool = False
    misses: frozenset[tuple[int, MainMeal]] = frozenset()
    """Weekdays and meals that they regularly eat elsewhere."""
    precision: Precision | None = None
    """None follows the household's rules."""
    is_child: bool = False
    fallback_id: int | None = None
    """What they have when they dislike the shared dish."""
    snack_id: int | None = None
    """An extra that they have every day."""
    lunchbox: bool = False
    """Their lunch from Monday to Friday is packed and eaten cold."""

"""An analysed recipe as a page shows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from planner.core.foods.analysis import DOUBTS
from planner.core.foods.book import FoodBook
from planner.core.foods.line import Composition, Line
from planner.core.foods.plausibility import LARGEST_SERVING_KCAL
from planner.core.nutrients import MACROS, Nutrients
from planner.core.safety import Restrictions
from planner.core.vocabulary import ALLERGENS, DIET_ORDER, DIETS
from planner.core.week.micronutrients import LABELS
from planner.models import Account
from planner.queries.members import own_member, shows_numbers

_ENOUGH_DATA = 0.95


@dataclass(frozen=True)
class Row:
    index: int
    line: Line
    food: str
    """In the reader's language."""
    doubt: str

    @property
    def needs_fixing(self) -> bool:
        line = self.line
        return line.status != "heading" and not (
            line.identified and not line.is_implausible and (line.grams is not None or line.optional)
        )


@dataclass(frozen=True)
class Figure:
    label: str
    amount: float | None
    unit: str
    partly_known: bool
    """Some ingredients have no data for it."""


@dataclass(frozen=True)
class Report:
    rows: list[Row]
    composition: Composition
    numbers: bool
    """Whether the reader sees calories."""

    @property
    def has_huge_serving(self) -> bool:
        """And no line is to blame."""
        kcal = (self.composition.per_serving or Nutrients()).kcal
        return kcal > LARGEST_SERVING_KCAL and not any(row.line.is_implausible for row in self.rows)

    @property
    def macros(self) -> list[Figure]:
        labels = (_("Calories"), _("Protein"), _("Carbs"), _("Fat"))
        return [self._figure(key, label) for key, label in zip(MACROS, labels, strict=True)]

    @property
    def others(self) -> list[Figure]:
        return [self._figure(key, _(label)) for key, label in LABELS.items()]

    @property
    def allergens(self) -> list[str]:
        return [_(ALLERGENS[key]) for key in self.composition.allergens]

    @property
    def diet(self) -> str:
        """The strictest diet that it suits with any brand."""
        suited = (diet for diet in DIET_ORDER[:-1] if Restrictions(diet=diet).allows(self.composition))
        return next((_(DIETS[diet]) for diet in suited), "")

    def _figure(self, key: str, label: str) -> Figure:
        amount = (self.composition.per_serving or Nutrients()).get(key)
        unit = key.rpartition("_")[2].replace("ug", "µg")
        return Figure(label, amount, unit, self.composition.coverage.get(key, 1) < _ENOUGH_DATA)


def rows_of(lines: Sequence[Line], book: FoodBook, food_names: str = "") -> list[Row]:
    return [
        Row(
            index,
            line,
            food_label(line.food_key, book, food_names),
            _(DOUBTS[line.doubt]) if line.doubt in DOUBTS else "",
        )
        for index, line in enumerate(lines)
        if line.text.strip()
    ]


def food_label(food_key: str | None, book: FoodBook, food_names: str = "") -> str:
    food = book.food(food_key) if food_key else None
    return food.label_for(food_names) if food else food_key or ""


def one_of(name: str, unit: str | None) -> str:
    """What a corrected weight is the weight of: "1 cup flour"."""
    return f"1 {name}" if unit in (None, "piece") else f"1 {unit} {name}".replace("_", " ")


def report_for(account: Account, lines: Sequence[Line], composition: Composition, book: FoodBook) -> Report:
    member = own_member(account)
    rows = rows_of(lines, book, account.household.food_names)
    return Report(rows, composition, member is None or shows_numbers(member, account))

"""What is known of one ingredient line, and of a recipe's lines together."""

from typing import Literal

from planner.core.nutrients import Nutrients
from planner.core.values import Value
from planner.core.vocabulary import ALLERGENS, Diet

Status = Literal["matched", "guessed", "unmatched", "heading"]
Verdict = Literal["left_out", "not_ingredient"]


class Line(Value):
    text: str
    """As it was written."""
    status: Status
    quantity: float | None = None
    """As written; the low end of a range."""
    quantity_high: float | None = None
    unit: str | None = None
    name: str = ""
    """The words that name the food."""
    food_key: str | None = None
    food: str | None = None
    grams: float | None = None
    """Edible grams that are eaten: the middle of a range, and only the absorbed part of frying oil."""
    shop_grams: float | None = None
    """Edible grams to buy, where that is more than `grams`."""
    kcal: float | None = None
    allergens: tuple[str, ...] = ()
    may_contain: tuple[str, ...] = ()
    vegan: bool | None = None
    vegetarian: bool | None = None
    identified: bool = False
    """Every word that could name a food is accounted for. A guessed weight leaves this true."""
    other_food_keys: tuple[str, ...] = ()
    """Alternatives and further foods that the line names. They count for safety."""
    optional: bool = False
    doubt: str = ""
    """A key that says what is uncertain."""

    @property
    def is_implausible(self) -> bool:
        return self.doubt == "implausible"


class Product(Value):
    """What an unidentified line names. The household may have read its label."""

    text: str
    key: str
    guesses: tuple[str, ...] = ()
    """The keys of the foods that it was taken for, where no other line has them."""


class Unlisted(Value):
    """A food that the title, a heading or a step names, and that no ingredient line covers."""

    word: str
    """As it was first written."""
    food_key: str


class Settlement(Value):
    """A person's word that something named in a recipe is not in the dish."""

    word: str
    verdict: Verdict
    sentences: tuple[str, ...]
    """Digests of those that named it then. In a new or reworded sentence it counts again."""


class Contents(Value):
    """The fields of a `Composition` that the title and steps can add to."""

    allergens: tuple[str, ...] = ()
    families: tuple[str, ...] = ()
    diet: Diet = "omnivore"
    brand_doubts: dict[str, tuple[str, ...]] = {}
    hazards: dict[str, tuple[str, ...]] = {}
    stems: str = ""


class Composition(Value):
    """What a dish is made of: all that planning and safety need to know of its recipe."""

    per_serving: Nutrients | None = None
    complete: bool = False
    """Every line has a food, and a weight where one matters."""
    coverage: dict[str, float] = {}
    """For nutrients that some ingredients lack: the share of the dish's weight that had data."""
    serving_g: float = 0
    cooked_g: float = 0
    """What a serving weighs on the plate, roughly."""
    whole_servings: float = 0
    """The recipe is made in multiples of this, so that it uses whole cans and birds. 0 for any amount."""
    undivided_servings: float = 0
    """The same by its birds and sachets alone, which holds even for a dish that does not keep."""
    vegetable_g: float = 0
    """Vegetables, pulses and fruit in a serving."""
    foods: dict[str, float] = {}
    """Grams in a serving, by the key of the food as it is bought."""
    unweighed: tuple[str, ...] = ()
    """What is bought for it besides, in no known weight: keys of foods, or the words of a line."""
    perishables: tuple[str, ...] = ()
    """The keys in `foods` that spoil within about a week."""

    known: bool = False
    """It has ingredients, or someone has ticked what it contains."""
    unidentified: tuple[str, ...] = ()
    """Texts of the lines that are not identified."""
    products: tuple[Product, ...] = ()
    allergens: tuple[str, ...] = ()
    families: tuple[str, ...] = ()
    """Families and keys of its foods."""
    diet: Diet = "omnivore"
    """The strictest diet that its identified foods suit, given the right brands."""
    brand_doubts: dict[str, tuple[str, ...]] = {}
    """By food key: the allergens, families and diets that depend on the brand."""
    hazards: dict[str, tuple[str, ...]] = {}
    """By hazard that the cooking does not settle: the keys of the foods that carry it."""
    precautions: tuple[str, ...] = ()
    """Keys of what a cook must do to settle its other hazards, for those whom they concern."""
    red_meat: bool = False
    stems: str = ""
    """The stems of its name and lines, with a space between and around, for matching as text."""

    step_stems: str = ""
    """The further stems of its steps, each once, for allergies that are matched as text."""
    unlisted: tuple[Unlisted, ...] = ()
    """They count in the allergens, families, diet, brand doubts and hazards above."""
    listed: Contents | None = None
    """Those fields by the lines alone, where that differs, so that a frozen recipe can be read again."""
    settled: tuple[Settlement, ...] = ()
    left_out: tuple[str, ...] = ()
    """The words that a cook will read, and must not act on."""

    @property
    def by_lines(self) -> "Composition":
        """Without what only its title and steps say."""
        return self.replace(**dict(self.listed), listed=None) if self.listed else self

    @property
    def has_unlisted_risk(self) -> bool:
        """Its title or steps bring an allergen or break a diet where its lines do not."""
        return bool(self.listed and (self.listed.allergens, self.listed.diet) != (self.allergens, self.diet))

    @property
    def served_g(self) -> float:
        return self.cooked_g or self.serving_g

    @property
    def doubts(self) -> set[str]:
        return {doubt for doubts in self.brand_doubts.values() for doubt in doubts}

    @property
    def may_contain(self) -> list[str]:
        """Allergens that depend on a brand, and are not there for certain."""
        doubts = self.doubts.difference(self.allergens)
        return [key for key in ALLERGENS if key in doubts]

"""Amounts of nutrients, as one type that adds and scales."""

from collections.abc import Iterable
from typing import Any

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

# Each key with its nutrient number in USDA SR28.
USDA_NUMBERS = {
    "kcal": 208,
    "protein_g": 203,
    "carbs_g": 205,
    "fat_g": 204,
    "fiber_g": 291,
    "sugar_g": 269,
    "saturated_fat_g": 606,
    "trans_fat_g": 605,
    "cholesterol_mg": 601,
    "alcohol_g": 221,
    "caffeine_mg": 262,
    "sodium_mg": 307,
    "potassium_mg": 306,
    "calcium_mg": 301,
    "iron_mg": 303,
    "magnesium_mg": 304,
    "phosphorus_mg": 305,
    "zinc_mg": 309,
    "copper_mg": 312,
    "manganese_mg": 315,
    "selenium_ug": 317,
    "vitamin_a_ug": 320,
    "vitamin_c_mg": 401,
    "vitamin_d_ug": 328,
    "vitamin_e_mg": 323,
    "vitamin_k_ug": 430,
    "thiamin_mg": 404,
    "riboflavin_mg": 405,
    "niacin_mg": 406,
    "pantothenic_acid_mg": 410,
    "vitamin_b6_mg": 415,
    "folate_ug": 435,
    "vitamin_b12_ug": 418,
}
MACROS = ("kcal", "protein_g", "carbs_g", "fat_g")
KCAL_PER_G = {"protein_g": 4, "carbs_g": 4, "fat_g": 9}


class Nutrients(dict[str, float]):
    """A missing key is unknown, not zero. A sum holds what is known of its parts."""

    def __add__(self, other: "Nutrients") -> "Nutrients":
        total = Nutrients(self)
        for key, amount in other.items():
            total[key] = total.get(key, 0.0) + amount
        return total

    def __mul__(self, factor: float) -> "Nutrients":
        return Nutrients({key: amount * factor for key, amount in self.items()})

    def plus(self, helpings: Iterable[tuple["Nutrients", float]]) -> "Nutrients":
        """With so many servings of each added. It is faster than `+` and `*`, which copy."""
        total = dict(self)
        for nutrients, servings in helpings:
            for key, amount in nutrients.items():
                total[key] = total[key] + amount * servings if key in total else amount * servings
        return Nutrients(total)

    def rounded(self, digits: int = 2) -> "Nutrients":
        return Nutrients({key: round(amount, digits) for key, amount in self.items()})

    @property
    def kcal(self) -> float:
        return self.get("kcal", 0.0)

    @property
    def protein_g(self) -> float:
        return self.get("protein_g", 0.0)

    @property
    def carbs_g(self) -> float:
        return self.get("carbs_g", 0.0)

    @property
    def fat_g(self) -> float:
        return self.get("fat_g", 0.0)

    @property
    def net_carbs_g(self) -> float:
        """USDA's carbohydrate includes fibre."""
        return max(0.0, self.carbs_g - self.get("fiber_g", 0.0))

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(cls, handler(dict[str, float]))

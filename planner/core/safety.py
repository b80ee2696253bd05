"""The one judge of whether a person may be served a dish. Every path asks it."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from planner.core.foods.line import Composition
from planner.core.hazards import HAZARDS
from planner.core.i18n import gettext as _
from planner.core.text import stems
from planner.core.vocabulary import DIET_ORDER, DIETS, Diet, suits

SafeProducts = frozenset[tuple[str, str]]
"""Pairs of a food key and a brand doubt, for which the household buys a safe product.

The key may also be that of an unidentified line's `Product`, whose label someone has checked.
"""


@dataclass(frozen=True, slots=True)
class Avoid:
    """An allergy or dislike as a person said it, with what it was understood to mean."""

    word: str
    allergens: frozenset[str] = frozenset()
    families: frozenset[str] = frozenset()
    """Families and food keys."""
    related: frozenset[str] = frozenset()
    """Allergens that stand for it where a brand "may contain" them: tree nuts, for almonds."""
    unknown: tuple[str, ...] = ()
    """Words beside the understood ones that mean nothing to Weekplate. Each is matched as text."""

    @property
    def understood(self) -> bool:
        return bool(self.allergens or self.families)

    @property
    def as_text(self) -> tuple[str, ...]:
        """The words that can only be matched as text."""
        return self.unknown if self.understood else (self.word,)

    @property
    def label_doubts(self) -> frozenset[str]:
        """All that a check of a label must have covered. Words are private, so they go as digests."""
        texts = (" ".join(stems(word)).encode() for word in self.as_text)
        return self.allergens.union(
            self.families, (f"text:{hashlib.sha256(t).hexdigest()[:16]}" for t in texts)
        )

    def is_in(self, composition: Composition) -> bool:
        if self.unknown and any(Avoid(word).is_named_by(composition) for word in self.unknown):
            return True
        if self.understood:
            return not (
                self.allergens.isdisjoint(composition.allergens)
                and self.families.isdisjoint(composition.families)
            )
        return self.is_named_by(composition)

    def is_named_by(self, composition: Composition) -> bool:
        return f" {' '.join(stems(self.word))} " in composition.stems

    def is_in_steps(self, composition: Composition) -> bool:
        """For what is matched as text. The order of a step's words is not kept, so any order counts."""
        if not (self.as_text and composition.step_stems):
            return False
        told = set(composition.step_stems.split())
        wanted = (set(stems(word)) for word in self.as_text)
        return any(told & words and words - told <= set(composition.stems.split()) for words in wanted)


@dataclass(frozen=True, slots=True)
class Conflict:
    kind: Literal["allergy", "diet", "hazard", "brand", "unidentified", "unknown"]
    subject: str = ""
    """The allergy, the diet, the hazard, or the text of the line."""
    food_key: str = ""
    """For a brand conflict, with `doubt`: the safe product that would settle it."""
    doubt: str = ""

    @property
    def reason(self) -> str:
        """Reads after the dish's name."""
        if self.kind == "hazard":
            return _("contains %(subject)s") % {"subject": _(HAZARDS[self.subject])}
        subject = _(DIETS[self.subject]).lower() if self.subject in DIETS else self.subject
        if self.kind == "brand" and self.subject in DIETS:
            return _("is not %(subject)s with every brand") % {"subject": subject}
        return {
            "allergy": _("contains %(subject)s"),
            "diet": _("is not %(subject)s"),
            "brand": _("may contain %(subject)s, depending on the brand"),
            "unidentified": _("has a line that is not identified: “%(subject)s”"),
            "unknown": _("has no ingredients, and nobody has ticked what it contains"),
        }[self.kind] % {"subject": subject}


@dataclass(frozen=True, slots=True)
class Restrictions:
    allergies: tuple[Avoid, ...] = ()
    diet: Diet = "omnivore"
    safe_products: SafeProducts = frozenset()
    hazards: frozenset[str] = frozenset()

    @property
    def binds(self) -> bool:
        return bool(self.allergies or self.hazards) or self.diet != "omnivore"

    def allows(self, composition: Composition) -> bool:
        # The diet alone settles most refusals, and is far quicker to judge than the reasons.
        return not self.binds or (suits(composition.diet, self.diet) and not self.conflicts(composition))

    def conflicts(self, composition: Composition) -> list[Conflict]:
        """Why the dish is withheld, the firmest reason first. A hazard counts only where it is named."""
        hazards = [Conflict("hazard", hazard) for hazard in composition.hazards if hazard in self.hazards]
        return hazards + self._allergy_and_diet_conflicts(composition)

    def _allergy_and_diet_conflicts(self, composition: Composition) -> list[Conflict]:
        """What is not known counts against the dish."""
        if not self.allergies and self.diet == "omnivore":
            return []
        if not composition.known:
            return [Conflict("unknown")]
        found = [
            Conflict("allergy", avoid.word)
            for avoid in self.allergies
            if avoid.is_in(composition) or avoid.is_in_steps(composition)
        ]
        if not suits(composition.diet, self.diet):
            found.append(Conflict("diet", self.diet))
        brands = list(self._brand_conflicts(composition))
        if not brands and not composition.unidentified:
            return found
        checked = [product for product in composition.products if self.has_checked(product.key)]
        guesses = {key for product in checked for key in product.guesses}
        found += (each for each in brands if each.food_key not in guesses)
        cleared = {product.text for product in checked}
        return found + [
            Conflict("unidentified", text) for text in composition.unidentified if text not in cleared
        ]

    def has_checked(self, product_key: str) -> bool:
        """Whether the product's label was read for each of these allergies, and for this diet."""
        checked = {doubt for key, doubt in self.safe_products if key == product_key}
        diets = (diet for diet in DIET_ORDER if diet in checked or diet == "omnivore")
        return (
            bool(checked)
            and all(avoid.label_doubts <= checked for avoid in self.allergies)
            and any(suits(diet, self.diet) for diet in diets)
        )

    def _brand_conflicts(self, composition: Composition) -> Iterable[Conflict]:
        for food_key, doubts in composition.brand_doubts.items():
            for doubt in doubts:
                if (food_key, doubt) in self.safe_products:
                    continue
                if doubt == self.diet:
                    yield Conflict("brand", doubt, food_key, doubt)
                for avoid in self.allergies:
                    # The family "egg" and the allergen "eggs" are one doubt, and need one confirmation.
                    if f"{doubt}s" in avoid.allergens and f"{doubt}s" in doubts:
                        continue
                    if doubt in avoid.allergens or doubt in avoid.families or doubt in avoid.related:
                        yield Conflict("brand", avoid.word, food_key, doubt)


def disliked(composition: Composition, dislikes: Iterable[Avoid]) -> list[Avoid]:
    """A dislike also holds for a dish that only has a name, such as "Mushroom risotto"."""
    return [
        avoid
        for avoid in dislikes
        if avoid.is_in(composition) or (not composition.complete and avoid.is_named_by(composition))
    ]

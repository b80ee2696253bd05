"""The fifth stage: an amount of a food in grams."""

from dataclasses import dataclass
from math import log

from planner.core.foods.food import Food
from planner.core.foods.measures import Amount, Measure
from planner.core.foods.units import CUP_ML, SPELLINGS, UNITS, Unit
from planner.core.foods.wording import CUTS, ROLES, SIZES, STATES

_SIZE_FACTORS = {"small": 0.7, "large": 1.35, "mini": 0.35, "heaped": 1.3, "thin": 0.65, "thick": 1.4}
_PACK_FACTORS = {"small": 0.55, "large": 2}
# For a food with no weight of its own for a cup or a piece.
_CUP_G = {
    "produce": 130,
    "spices": 110,
    "grains": 150,
    "bakery": 60,
    "snacks": 130,
    "baking": 170,
    "meat": 180,
}
_PIECE_G = {
    "spices": 0.5,
    "snacks": 5,
    "condiments": 10,
    "baking": 10,
    "meat": 150,
    "fish": 120,
    "grains": 30,
}
# More than a portion is the weight of all the pieces, unless it is just what one of them weighs.
_PORTION_G = 350
_NEAR_USUAL = 1.5
_WHOLE_FISH_SHARE = 0.5
_BONE_IN_SHARE = 0.75
_DRY_KCAL, _DRY_SERVING_G = 250, 75
# From 14 oz to 1 lb, and double that.
_CAN_SIZES_G = ((396.8, 455), (790, 830))
_METRIC = ("ml", "cl", "dl", "l")
_COUNTED = (
    "piece",
    "fillet",
    "clove",
    "slice",
    "stalk",
    "stick",
    "leaf",
    "sheet",
    "cube",
    "pod",
    "ear",
    "head",
)
_COUNTED_TOO = ("bulb", "ball", "sprig", "square", "loaf", "block", "rack", "can", "bunch", "pack")


@dataclass(frozen=True, slots=True)
class Weight:
    grams: float
    guessed: bool = False


def _is_metric_twin(stated: Measure, main: Measure) -> bool:
    """Cups, spoons and pints differ by country, so the millilitres of "1 cup (250 ml)" are surer."""
    assert stated.unit and main.unit
    ml, usual = stated.middle * stated.unit.ml, main.middle * main.unit.ml
    return stated.unit.key in _METRIC and main.unit.key not in _METRIC and 0.75 * usual < ml < 1.4 * usual


@dataclass(frozen=True, slots=True)
class Scales:
    """Weighs measures of one food, as one line describes it."""

    food: Food
    words: list[str]
    cues: frozenset[str]

    def weigh(self, amount: Amount) -> Weight | None:
        main = amount.main
        if main is None:
            return self._by_length(amount.length) if amount.length else None
        if amount.each:
            one = self._net(amount.each)
            return Weight(main.middle * one.grams, one.guessed)
        again = self._restated(amount)
        if again is None:
            return self._total(amount, main)
        # What is measured in cups is out of its can, whatever it weighs.
        is_out_of_can = main.exact and self.food.drained_share and "pack" not in self.cues
        weight = self._measured(again) if is_out_of_can else self._net(again)
        return Weight(weight.grams * (main.middle if self.is_for_one(main, again) else 1), weight.guessed)

    def is_for_one(self, main: Measure, again: Measure) -> bool:
        """Whether "4 fillets (150 g)" gives the weight of each: the reading nearer the usual weight."""
        if main.exact or not main.middle or not again.middle or not again.exact:
            return False
        if main.middle == 1 or (main.middle < 1 and not (main.unit and main.unit.pack)):
            return False
        usual, stated = self._measured(main).grams / main.middle, self._net(again).grams
        if stated > _PORTION_G and not (main.unit and main.unit.pack):
            before = self.words[max(0, again.first - 1)]
            is_rough = main.high > main.low or before == "~" or before in ROLES["approximately"]
            if is_rough or abs(log(stated / usual)) > log(_NEAR_USUAL):
                return False
        return abs(log(stated / usual)) < abs(log(stated / main.middle / usual))

    def _restated(self, amount: Amount) -> Measure | None:
        """A second measure that is surer than the first."""
        main = amount.main
        assert main is not None
        if main.unit and main.unit.g:
            return None
        same = [measure for measure in amount.same if not self._is_of_another_state(measure)]
        for measure in same:
            if measure.unit and measure.unit.g:
                return measure
        stated = next((measure for measure in same if measure.exact), None)
        return stated if stated and (not main.exact or _is_metric_twin(stated, main)) else None

    def _is_of_another_state(self, measure: Measure) -> bool:
        """As in "3 cups cooked rice (200 g dry)"."""
        state = next(map(STATES.get, self.words[measure.last :]), None)
        if state == "cooked":
            return "cooked" in self.food.forms and not self.food.drained_share
        return state in ("raw", "dry") and "cooked" in map(STATES.get, self.words[: measure.first])

    def _total(self, amount: Amount, main: Measure) -> Weight:
        if amount.length and not main.exact and "inch" in self.food.pieces_g:
            return Weight(main.middle * self._by_length(amount.length).grams)
        weight = self._net(main)
        more = sum(sign * self._net(measure).grams for sign, measure in amount.added)
        return Weight(max(0, weight.grams + more), weight.guessed)

    def _by_length(self, length: Measure) -> Weight:
        assert length.unit
        inch = self.food.pieces_g.get("inch")
        if inch is None and "piece" in self.food.pieces_g:
            return Weight(self.food.pieces_g["piece"], guessed=True)
        return Weight(length.middle * length.unit.inches * (inch or 10), inch is None)

    def _net(self, measure: Measure) -> Weight:
        """Without the liquid of a can, or the bones and shells."""
        weight = self._measured(measure)
        if not measure.exact:
            return weight
        food, by_weight = self.food, bool(measure.unit and measure.unit.g)
        if food.drained_share and self._is_net_weight(measure, weight.grams):
            return Weight(weight.grams * food.drained_share, weight.guessed)
        return Weight(weight.grams * self._edible_share()) if by_weight else weight

    def _edible_share(self) -> float:
        """Meat and fish are weighed as bought; anything else as eaten, unless the line says otherwise."""
        food, untrimmed = self.food, "untrimmed" in self.cues
        if food.aisle not in ("meat", "fish"):
            return food.edible_share if untrimmed else 1
        if "trimmed" in self.cues and not untrimmed:
            return 1
        if food.edible_share < 1:
            return food.edible_share
        if food.aisle == "fish" and "fish" in food.allergens and "whole" in map(CUTS.get, self._name_words()):
            return _WHOLE_FISH_SHARE
        return _BONE_IN_SHARE if untrimmed else 1

    def _is_net_weight(self, measure: Measure, grams: float) -> bool:
        """Whether the figure is the one printed on a can, which includes the liquid."""
        by_weight = bool(measure.unit and measure.unit.g)
        is_can_size = any(low <= grams <= high for low, high in _CAN_SIZES_G)
        before, after = self.words[max(0, measure.first - 3) : measure.first], self.words[measure.last :][:2]
        is_drained = "drained" in map(STATES.get, after[:1] + (before if "weight" in before else []))
        if is_drained and not is_can_size:
            return False
        if "pack" in self.cues:
            return by_weight or grams > 250
        in_ounces = measure.unit is UNITS["oz"] and not is_drained
        return by_weight and is_can_size and (in_ounces or "canned" in map(STATES.get, self.words))

    def _measured(self, measure: Measure) -> Weight:
        unit = measure.unit
        if unit and unit.g:
            return Weight(measure.middle * unit.g)
        if unit and unit.ml:
            one = self._volume(
                unit.ml * (_SIZE_FACTORS["heaped"] if measure.size == "heaped" and unit.ml < 20 else 1)
            )
        else:
            is_count = unit is None or unit.key in ("piece", self.food.key.removesuffix("s"))
            is_count = is_count or self._opens_the_name(measure)
            one = self._piece(self._unit_after_name() if is_count else unit, measure.size)
        return Weight(measure.middle * one.grams, one.guessed)

    def _opens_the_name(self, measure: Measure) -> bool:
        """The "strip" of "2 strip steaks" is no unit."""
        assert measure.unit
        if not measure.unit.pieces or measure.unit.pack or measure.unit.pieces[0] in self.food.pieces_g:
            return False
        opening = " ".join(self.words[measure.unit_at : measure.unit_at + 2]).removesuffix("s")
        return " " in opening and any(name.startswith(opening) for name in self.food.names)

    def _volume(self, ml: float) -> Weight:
        food = self.food
        cuts = (CUTS[word] for word in self.words if CUTS.get(word) in food.cups_g)
        # "2 cups crackers, crushed" are measured whole.
        cut = next(
            (
                c
                for c in cuts
                if c != "ground" or "crushed" not in self.words or c in map(CUTS.get, self._name_words()[:-1])
            ),
            None,
        )
        cup = food.cups_g[cut] if cut else food.cup_g
        guess = CUP_ML if food.liquid else _CUP_G.get(food.aisle, 220)
        return Weight(ml / CUP_ML * (cup or guess), cup is None and not food.liquid)

    def _unit_after_name(self) -> Unit | None:
        """As in "3 garlic cloves" and "2 lemon wedges", but not "2 lemons, cut into wedges"."""
        words = self._name_words()
        units = (
            unit
            for unit, first, _last in SPELLINGS.within(words)
            if unit.pieces
            and unit.key != "piece"
            and not ("pasta" in self.food.families and words[first].startswith("tube"))
        )
        return next(
            (u for u in units if u.pieces[0] in self.food.pieces_g or u.key in ("slice", "wedge", "sprig")),
            None,
        )

    def _name_words(self) -> list[str]:
        ends = (place for place, word in enumerate(self.words) if word in (",", "cut", "into", "in", "en"))
        return self.words[: next(ends, None)]

    def _size_factor(self, size: str, unit: Unit | None) -> float:
        if size in ("thin", "thick") and not (unit and "slice" in unit.pieces):
            return 1
        is_mini = any(SIZES.get(name.split()[0]) == "mini" for name in self.food.names)
        if size == "mini" and (is_mini or unit):
            return 1  # Baby carrots already have their own weight.
        return (_PACK_FACTORS if unit and unit.pack else _SIZE_FACTORS).get(size, 1)

    def _piece(self, unit: Unit | None, size: str) -> Weight:
        pieces = self.food.pieces_g
        size = size or next((SIZES[word] for word in self._name_words() if word in SIZES), "")
        key = next((key for key in (unit.pieces if unit else _COUNTED + _COUNTED_TOO) if key in pieces), None)
        if key == "piece" and size in pieces:
            return Weight(pieces[size])
        factor = self._size_factor(size, unit)
        if key:
            return Weight(pieces[key] * factor)
        if unit is None or unit is UNITS["piece"]:
            return Weight(_PIECE_G.get(self.food.aisle, 100) * factor, guessed=True)
        if unit.key == "serving" and self.food.aisle == "grains" and self.food.per_100g.kcal > _DRY_KCAL:
            return Weight(_DRY_SERVING_G * factor, guessed=True)
        grams = self._volume(unit.about_ml).grams if unit.about_ml else unit.about_g
        if unit.key in ("slice", "wedge") and "piece" in pieces:
            grams = min(grams, pieces["piece"] / 8)
        if unit.pack:
            grams *= self.food.drained_share or 1
        return Weight(grams * factor, guessed=not unit.vague)

"""Amounts that meet a budget: scale the whole, trade calories between ingredients, then round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product
from math import ceil, floor

from planner.core.nutrients import KCAL_PER_G, Nutrients

PINCH_G = 0.3
WIDEST = (0.5, 1.6)
"""Against the recipe scaled as a whole. Only making room for whole eggs goes as far as this."""
_FIDELITY = 0.004
"""How much a changed amount costs beside a missed macro, so that nothing moves for a trifle."""
_SWEEPS = 8
_MOST_EGG_CHOICES = 16
_MOST_NUDGES = 40


@dataclass(frozen=True, slots=True)
class Part:
    grams: float
    per_gram: Nutrients
    leeway: float = 0
    """The share by which it may move towards the macros."""
    piece_g: float = 0
    """Set for what is used whole."""
    pinchable: bool = False


def fit(parts: Sequence[Part], aim: Nutrients, keto: bool = False) -> list[float] | None:
    """Grams for each part, as near to the aim's calories as whole eggs allow. None if it has no calories."""
    if (kcal := kcal_of(parts, [part.grams for part in parts])) < 1:
        return None
    scaled = [part.grams * aim.kcal / kcal for part in parts]
    fits = [_Fit(parts, scaled, pieces, aim, keto) for pieces in _whole_pieces(parts, scaled)]
    return min(fits, key=_Fit.cost).rounded()


def kcal_of(parts: Sequence[Part], grams: Sequence[float]) -> float:
    return sum(part.per_gram.kcal * amount for part, amount in zip(parts, grams, strict=True))


def _whole_pieces(parts: Sequence[Part], scaled: Sequence[float]) -> Iterator[dict[int, float]]:
    choices = [
        sorted({(at, max(1, whole(scaled[at] / part.piece_g)) * part.piece_g) for whole in (floor, ceil)})
        for at, part in enumerate(parts)
        if part.piece_g
    ]
    return map(dict, islice(product(*choices), _MOST_EGG_CHOICES))


class _Fit:
    """With the whole pieces settled, the rest makes up the calories and moves towards the macros."""

    def __init__(
        self, parts: Sequence[Part], scaled: list[float], pieces: dict[int, float], aim: Nutrients, keto: bool
    ) -> None:
        self.parts, self.scaled, self.aim = parts, scaled, aim
        self.free = [at for at, part in enumerate(parts) if part.per_gram.kcal and at not in pieces]
        self.grams = [pieces.get(at, amount) for at, amount in enumerate(scaled)]
        self._make_room()
        self.shares = [_energy_shares(part.per_gram, aim.kcal, keto) for part in parts]
        self.gap = [
            sum(share[axis] * grams for share, grams in zip(self.shares, self.grams, strict=True)) - wanted
            for axis, wanted in enumerate(_energy_shares(aim, aim.kcal, keto=False))
        ]
        self.bounds = {at: self._bounds(at) for at in self.free}
        pairs = list(combinations([at for at in self.free if parts[at].leeway], 2))
        for _sweep in range(_SWEEPS):
            if sum(abs(self._trade(*pair)) for pair in pairs) < 0.5:
                break

    def _make_room(self) -> None:
        rest = sum(self.parts[at].per_gram.kcal * self.grams[at] for at in self.free)
        if rest:
            factor = 1 + (self.aim.kcal - kcal_of(self.parts, self.grams)) / rest
            for at in self.free:
                self.grams[at] *= min(max(factor, WIDEST[0]), WIDEST[1])

    def _bounds(self, at: int) -> tuple[float, float]:
        leeway, usual, now = self.parts[at].leeway, self.scaled[at], self.grams[at]
        return min(now, usual * (1 - leeway)), max(now, usual * (1 + leeway))

    def _trade(self, one: int, other: int) -> float:
        """Move the best number of calories from `other` to `one`. The cost is a parabola in that number."""
        rates = {one: 1 / self.parts[one].per_gram.kcal, other: -1 / self.parts[other].per_gram.kcal}
        effect = [
            a * rates[one] + b * rates[other]
            for a, b in zip(self.shares[one], self.shares[other], strict=True)
        ]
        slope = sum(gap * change for gap, change in zip(self.gap, effect, strict=True))
        curve = sum(change * change for change in effect)
        for at, rate in rates.items():
            slope += _FIDELITY * (self.grams[at] / self.scaled[at] - 1) * rate / self.scaled[at]
            curve += _FIDELITY * (rate / self.scaled[at]) ** 2
        kcal = -slope / curve
        for at, rate in rates.items():
            least, most = sorted((bound - self.grams[at]) / rate for bound in self.bounds[at])
            kcal = min(max(kcal, least), most)
        for at, rate in rates.items():
            self.grams[at] += kcal * rate
        self.gap = [gap + kcal * change for gap, change in zip(self.gap, effect, strict=True)]
        return kcal

    def cost(self) -> tuple[float, float]:
        moved = sum((grams / usual - 1) ** 2 for grams, usual in zip(self.grams, self.scaled, strict=True))
        missed = abs(kcal_of(self.parts, self.grams) / self.aim.kcal - 1)
        return round(missed, 2), sum(gap * gap for gap in self.gap) + _FIDELITY * moved

    def rounded(self) -> list[float]:
        """Rounding loses or gains a few calories, which single steps of the scales then make good."""
        steps = [_step(part, grams) for part, grams in zip(self.parts, self.grams, strict=True)]
        grams = [step * max(1, round(amount / step)) for step, amount in zip(steps, self.grams, strict=True)]
        for _nudge in range(_MOST_NUDGES):
            short = self.aim.kcal - kcal_of(self.parts, grams)
            moves = [
                (abs(short - step * self.parts[at].per_gram.kcal), at, step)
                for at in self.free
                for step in (steps[at], -steps[at])
                if self.parts[at].leeway
                and grams[at] + step > 0
                and self._is_near(at, grams[at] + step, step)
            ]
            left, at, step = min(moves, default=(abs(short), 0, 0))
            if left > abs(short) - 0.5:
                break
            grams[at] += step
        return grams

    def _is_near(self, at: int, grams: float, step: float) -> bool:
        least, most = self.bounds[at]
        return least - abs(step) / 2 <= grams <= most + abs(step) / 2


def _energy_shares(nutrients: Nutrients, kcal: float, keto: bool) -> list[float]:
    counted = nutrients | {"carbs_g": nutrients.net_carbs_g} if keto else nutrients
    return [counted.get(key, 0) * energy / kcal for key, energy in KCAL_PER_G.items()]


def _step(part: Part, grams: float) -> float:
    """What kitchen scales can tell apart, and finer for what is rich."""
    if part.piece_g:
        return part.piece_g
    if grams < 3:
        return PINCH_G if part.pinchable and grams < 0.45 else 0.5
    return 5 if grams >= (100 if part.per_gram.kcal > 3 else 40) else 1

"""Amounts in words, as a shop or a kitchen measures them."""

from collections.abc import Callable
from math import ceil, inf
from typing import NamedTuple

from planner.core.foods.amounts import as_fraction
from planner.core.foods.plurals import inflected
from planner.core.foods.units import UNITS
from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop, ngettext, npgettext, with_local_decimals

_COUNTED: dict[str, Callable[[int], str]] = {
    "piece": lambda n: ngettext("%(count)s piece", "%(count)s pieces", n),
    "can": lambda n: ngettext("%(count)s can", "%(count)s cans", n),
    "jar": lambda n: ngettext("%(count)s jar", "%(count)s jars", n),
    "bottle": lambda n: ngettext("%(count)s bottle", "%(count)s bottles", n),
    "pack": lambda n: ngettext("%(count)s pack", "%(count)s packs", n),
    "block": lambda n: ngettext("%(count)s block", "%(count)s blocks", n),
    "head": lambda n: ngettext("%(count)s head", "%(count)s heads", n),
    "bunch": lambda n: ngettext("%(count)s bunch", "%(count)s bunches", n),
    "stalk": lambda n: ngettext("%(count)s stalk", "%(count)s stalks", n),
    "sprig": lambda n: ngettext("%(count)s sprig", "%(count)s sprigs", n),
    "leaf": lambda n: ngettext("%(count)s leaf", "%(count)s leaves", n),
    "slice": lambda n: ngettext("%(count)s slice", "%(count)s slices", n),
    "bread slice": lambda n: npgettext("of bread", "%(count)s slice", "%(count)s slices", n),
    "fillet": lambda n: ngettext("%(count)s fillet", "%(count)s fillets", n),
    "sheet": lambda n: ngettext("%(count)s sheet", "%(count)s sheets", n),
    "cube": lambda n: ngettext("%(count)s cube", "%(count)s cubes", n),
    "handful": lambda n: ngettext("%(count)s handful", "%(count)s handfuls", n),
    "pinch": lambda n: ngettext("%(count)s pinch", "%(count)s pinches", n),
    "cup": lambda n: ngettext("%(count)s cup", "%(count)s cups", n),
    "tbsp": lambda _n: _("%(count)s tbsp"),
    "tsp": lambda _n: _("%(count)s tsp"),
}


class Step(NamedTuple):
    """Up to `most` grams or millilitres, one buys multiples of `step` of this unit."""

    most: float
    unit: str
    step: float


_SPOONS = (Step(14.8, "tsp", 0.25), Step(60, "tbsp", 0.5))
_STEPS = {
    ("metric", False): (Step(50, "g", 5), Step(300, "g", 10), Step(950, "g", 50), Step(inf, "kg", 0.1)),
    ("metric", True): (Step(300, "ml", 10), Step(950, "ml", 50), Step(inf, "l", 0.1)),
    ("imperial", False): (Step(57, "oz", 0.5), Step(425, "oz", 1), Step(inf, "lb", 0.25)),
    ("imperial", True): (Step(916, "fl oz", 1), Step(inf, "quart", 0.25)),
}
_SIGNS = {"quart": gettext_noop("qt"), "fl oz": gettext_noop("fl oz")}
# Nobody buys another leek for the sake of a hundredth of one.
_SLACK = 0.02


class Rounded(NamedTuple):
    text: str
    growth: float = 1
    """What is bought, over what is needed."""


def whole(count: float) -> int:
    return max(1, ceil(count - _SLACK))


def counted(count: float, unit: str) -> str:
    """As in "2 cans" or "1 1/2 cups". Weights and volumes are decimal."""
    if unit in _COUNTED:
        return _COUNTED[unit](1 if count <= 1 else 2) % {"count": with_local_decimals(as_fraction(count))}
    if unit in UNITS and not UNITS[unit].exact:
        return f"{with_local_decimals(as_fraction(count))} {inflected(unit, count > 1, 'en')}"
    number = f"{count:.2f}".rstrip("0").rstrip(".") if count < 20 else f"{count:.0f}"
    return f"{with_local_decimals(number)} {_(_SIGNS[unit]) if unit in _SIGNS else unit}"


def rounded_up(amount: float, units: str, liquid: bool) -> Rounded:
    """Grams, or millilitres of a liquid, as the next round amount."""
    return _stepped(amount, _STEPS[units, liquid])


def in_spoons(ml: float) -> Rounded | None:
    return _stepped(ml, _SPOONS) if ml <= _SPOONS[-1].most else None


def exactly(amount: float, units: str, liquid: bool) -> str:
    unit = {"metric": ("g", "ml"), "imperial": ("oz", "fl oz")}[units][liquid]
    count = amount / (UNITS[unit].g or UNITS[unit].ml)
    return counted(
        max(0.01, round(count, 2 if count < 0.1 else 1 if count < 10 or units != "metric" else 0)), unit
    )


def _stepped(amount: float, steps: tuple[Step, ...]) -> Rounded:
    _most, unit, step = next(step for step in steps if amount <= step.most)
    count = amount / (UNITS[unit].g or UNITS[unit].ml)
    bought = whole(count / step) * step
    return Rounded(counted(bought, unit), bought / count)

"""How much to cook, and how to say what goes on a plate."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from math import ceil, floor
from typing import Literal, NamedTuple

from planner.core.dishes import Dish
from planner.core.foods.units import UNITS
from planner.core.i18n import gettext as _
from planner.core.i18n import ngettext
from planner.core.vocabulary import MainMeal
from planner.core.week.plan import SlotKey, Week
from planner.core.week.portions.cook_amounts import cooks_of

FROM_A_POT = frozenset({"porridge", "soup", "stew", "pasta", "noodles", "rice"})
FROM_A_DISH = frozenset({"bake", "pizza", "salad"})
_FRACTIONS = {
    top / bottom: sign
    for sign, (top, bottom) in {
        "⅛": (1, 8), "⅙": (1, 6), "⅕": (1, 5), "¼": (1, 4), "⅓": (1, 3), "⅖": (2, 5), "½": (1, 2),
        "⅗": (3, 5), "⅔": (2, 3), "¾": (3, 4),
    }.items()
}  # fmt: skip
# A share of the pot is said only where an easy fraction is this close to it.
SHARE_ERROR = 0.06
# Of more pieces than this, nobody cuts one in two.
MOST_HALVED = 4

Apart = Collection[tuple[date, int]]
"""Dates on which members, by id, eat a day of recipes of their own."""


class Need(NamedTuple):
    date: date
    meal_type: MainMeal | Literal["extra"]
    meal_id: int
    servings: float


def without_days(week: Week, apart: Apart) -> Week:
    """The week without the plates, extras and totals of these members on these dates."""
    gone = {(on.weekday(), member_id) for on, member_id in apart if week.date_of(on.weekday()) == on}
    if not gone:
        return week
    left = week.replace(
        slots=tuple(
            slot.replace(plates=tuple(p for p in slot.plates if (slot.day_index, p.member_id) not in gone))
            for slot in week.slots
        ),
        extras=tuple(extra for extra in week.extras if (extra.day_index, extra.member_id) not in gone),
        days=tuple(day for day in week.days if (day.day_index, day.member_id) not in gone),
    )
    return left.replace(cooks=cooks_of(left))


def servings_to_cook(week: Week, key: SlotKey) -> dict[int, float]:
    """By dish, with all that later meals take from these pots."""
    return {cook.meal_id: cook.servings for cook in week.cooks_at(key)}


def servings_needed(week: Week, dates: Collection[date] | None = None) -> list[Need]:
    """Everything that is made on these dates, or in the whole week, in order.

    What is made on the eve of the week counts for its first day, so that it is on that week's list.
    """
    needs = [Need(max(c.date, week.week_start), c.slot[1], c.meal_id, c.servings) for c in week.cooks]
    extras: dict[tuple[int, int], float] = defaultdict(float)
    for extra in week.extras:
        extras[extra.day_index, extra.meal_id] += extra.servings
    needs += [Need(week.date_of(day), "extra", meal_id, amount) for (day, meal_id), amount in extras.items()]
    return sorted((need for need in needs if dates is None or need.date in dates), key=lambda need: need.date)


def say_plate(dish: Dish, servings: float, pot_servings: float, units: str = "metric") -> str:
    """As people serve it: "3 pancakes", "⅓ of the pot" or "about 350 g"."""
    if dish.pieces and dish.piece_name:
        count = max(0.25, round(servings * dish.pieces * 4) / 4)
        count = round(count * 2) / 2 if count > 2 else count
        one, _slash, many = dish.piece_name.partition("/")
        said = f"{floor(count)}–{ceil(count)}" if count > MOST_HALVED and count % 1 else _quarters(count)
        return _("%(count)s %(pieces)s") % {"count": said, "pieces": (count > 1 and many) or one}
    ways = [_share(dish, servings, pot_servings), _weight(servings * dish.composition.served_g, units)]
    return ", ".join(filter(None, ways)) or say_servings(servings)


def has_easy_shares(portions: Iterable[float], pot_servings: float) -> bool:
    """A pot is shared out in fractions only if all that is taken from it can be."""
    return all(_easy_fraction(servings / pot_servings) for servings in portions)


def say_servings(servings: float) -> str:
    text = ngettext("%(count)s serving", "%(count)s servings", 1 + (servings > 1))
    return text % {"count": _quarters(servings)}


def _share(dish: Dish, servings: float, pot_servings: float) -> str:
    share = _easy_fraction(servings / pot_servings) if pot_servings > servings else ""
    if share and dish.kind in FROM_A_POT:
        return _("%(share)s of the pot") % {"share": share}
    return _("%(share)s of the dish") % {"share": share} if share and dish.kind in FROM_A_DISH else ""


def _weight(grams: float, units: str) -> str:
    if grams and units == "imperial":
        ounces = grams / UNITS["oz"].g
        ounces = round(ounces) if ounces >= 3 else max(0.5, round(ounces * 2) / 2)
        return _("about %(ounces)s oz") % {"ounces": _quarters(ounces)}
    step = 10 if grams >= 100 else 5
    return _("about %(grams)s g") % {"grams": max(step, round(grams / step) * step)} if grams else ""


def _easy_fraction(share: float) -> str:
    nearest = min(_FRACTIONS, key=lambda fraction: abs(fraction - share))
    return _FRACTIONS[nearest] if abs(nearest - share) <= SHARE_ERROR * share else ""


def _quarters(amount: float) -> str:
    whole, quarters = divmod(round(amount * 4), 4)
    return f"{whole or ''}{_FRACTIONS.get(quarters / 4, '')}" or "0"

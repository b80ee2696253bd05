"""What people have asked of a week that holds through further proposals, and how each is taken back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from planner.core.foods.shop import money
from planner.core.i18n import capitalised, listed, ngettext
from planner.core.i18n import gettext as _
from planner.core.vocabulary import DIETS, MEAL_TYPES, Region, slot_name, weekday_name
from planner.core.week.edits.operations import Changes, Operation
from planner.core.week.plan import Leanings, Slot, Week
from planner.core.week.rules import Rules

_MOST_NAMED = 2


class HeldWish(NamedTuple):
    key: str
    """It names the wish within one revision."""
    label: str
    withdrawal: Changes


def held_wishes(week: Week, rules: Rules, region: Region) -> list[HeldWish]:
    leanings = [*_leanings(week.leanings, region), *_fewer_meals(week, rules)]
    return [*leanings, *_without_a_dish(week, rules), *_named_dishes(week)]


def _leanings(leanings: Leanings, region: Region) -> Iterator[HeldWish]:
    for at, word in enumerate(leanings.without_words):
        others = tuple(other for other in leanings.without_words if other != word)
        without = Changes(leanings=leanings.replace(without_words=others))
        yield HeldWish(f"without-{at}", _("No %(food)s") % {"food": word}, without)
    labels = {
        "diet": _(DIETS[leanings.diet or "omnivore"]),
        "no_red_meat": _("No red meat"),
        "no_protein_powder": _("No protein powder"),
        "lighter": _("Lighter: %(days)s") % {"days": _days(leanings.lighter)},
        "more_protein": _("More protein: %(days)s") % {"days": _days(leanings.more_protein)},
        "simple": _("Kept simple"),
        "most_cost": _("Aim for under %(cost)s") % {"cost": money(leanings.most_cost or 0, region)},
        "portions": _("Changed portions"),
        "weeknight_minutes": _("Weeknights: %(minutes)s min") % {"minutes": leanings.weeknight_minutes},
    }
    for name, label in labels.items():
        if getattr(leanings, name):
            yield HeldWish(
                name, label, Changes(leanings=leanings.replace(**{name: getattr(Leanings(), name)}))
            )


def _fewer_meals(week: Week, rules: Rules) -> Iterator[HeldWish]:
    if week.leanings.meals not in ((), rules.meals):
        fills = [
            Operation(action="fill", day_index=slot.day_index, meal_type=slot.meal_type)
            for slot in week.slots
            if slot.meal_type in rules.meals and slot.meal_type not in week.meals and not slot.meal_id
        ]
        names = listed([_(MEAL_TYPES[meal]).lower() for meal in week.meals])
        withdrawal = Changes(operations=tuple(fills), leanings=week.leanings.replace(meals=()))
        yield HeldWish("meals", _("Planned: %(meals)s") % {"meals": names}, withdrawal)


def _days(days: Sequence[int]) -> str:
    return _("the whole week") if len(days) == 7 else listed([weekday_name(day) for day in days])


def _without_a_dish(week: Week, rules: Rules) -> Iterator[HeldWish]:
    """Meals out or cleared, day by day. Taking one back plans those meals again."""
    always_out = {(each.day_index, each.meal_type) for each in rules.standing if each.meal_id is None}
    groups: dict[tuple[int, bool], list[Slot]] = defaultdict(list)
    for slot in week.slots:
        if slot.asked and slot.meal_id is None:
            groups[slot.day_index, slot.eating_out].append(slot)
    for (day, is_out), slots in groups.items():
        if not (planned := [slot for slot in slots if slot.meal_type in week.meals]):
            continue
        where = weekday_name(day) if len(planned) == len(week.meals) else _meals(planned)
        label = _("Eating out: %(meals)s") if is_out else _("Nothing planned: %(meals)s")
        fills = [
            Operation(action="fill", day_index=day, meal_type=slot.meal_type)
            for slot in planned
            if not slot.locked and slot.key not in always_out
        ]
        withdrawal = Changes(operations=(*_releases(slots), *fills))
        yield HeldWish(f"{'out' if is_out else 'empty'}-{day}", label % {"meals": where}, withdrawal)


def _named_dishes(week: Week) -> Iterator[HeldWish]:
    groups: dict[int, list[Slot]] = defaultdict(list)
    for slot in week.slots:
        if slot.asked and slot.meal_id:
            groups[slot.meal_id].append(slot)
    for meal_id, slots in groups.items():
        label = f"{capitalised(_meals(slots))}: {week.dishes[meal_id].name}"
        yield HeldWish(f"dish-{meal_id}", label, Changes(operations=_releases(slots)))


def _meals(slots: Sequence[Slot]) -> str:
    if (count := len(slots)) > _MOST_NAMED:
        return ngettext("%(count)s meal", "%(count)s meals", count) % {"count": count}
    return listed([slot_name(*slot.key) for slot in slots])


def _releases(slots: Sequence[Slot]) -> tuple[Operation, ...]:
    return tuple(Operation(action="release", day_index=s.day_index, meal_type=s.meal_type) for s in slots)

"""Relaxed plates are held more closely over the week than on any day. This evens the days out."""

from planner.core.week import traits
from planner.core.week.portions import goals
from planner.core.week.portions.assign import USUAL_LEAN, Plating, Served
from planner.core.week.portions.diner import Diner
from planner.core.week.portions.extras import SNACK_KCAL

KCAL_LEAN = 0.7
PROTEIN_LEAN = 0.5
MARGIN = 0.97


def balance(plating: Plating) -> None:
    """Days that stand as the week had them are left alone, so an edit moves no other day's plates."""
    for diner in plating.diners:
        if diner.targets and not diner.exact:
            coming = [day for day in plating.week.day_order if not plating.context.has_passed(day)]
            days = [day for day in coming if not plating.served[day, diner.id].account]
            # Large helpings come only in the second round, if the first was not enough.
            for varied in (True, False):
                _spend_spare_extras(plating, diner, days, varied)
                _even_out(plating, diner, days, varied)


def _spend_spare_extras(plating: Plating, diner: Diner, days: list[int], varied: bool) -> None:
    for day in days:
        before = plating.served[day, diner.id]
        if before.miss and ((spare := max(_spare_extras(plating, diner, day), 0)) or not varied):
            after = plating.fitted(diner, before.meals, varied, spare)
            plating.served[day, diner.id] = before if after.miss else after


def _spare_extras(plating: Plating, diner: Diner, day: int) -> int:
    others = sum(_counted(plating.served[other, diner.id], diner) for other in range(7) if other != day)
    a_day = max(1, diner.snacks_wanted)
    return max(-a_day, min(1, 6 * a_day - others))


def _counted(served: Served, diner: Diner) -> int:
    """Those that stand in for one large helping count as one."""
    kcal = sum(known.kcal * servings for dish, servings in served.extras if (known := traits.nutrition(dish)))
    return 1 if kcal > SNACK_KCAL and diner.snacks_wanted <= 1 else len(served.extras)


def _even_out(plating: Plating, diner: Diner, days: list[int], varied: bool) -> None:
    kcal, protein = _drift(plating, diner)
    # The days that pull furthest the wrong way go first.
    by_pull = sorted(days, key=lambda day: _pull(plating.served[day, diner.id].gap, kcal, protein))
    for day in by_pull:
        kcal, protein = _drift(plating, diner)
        if not (kcal or protein):
            return
        before = plating.served[day, diner.id]
        lean = (
            0 if not kcal else -KCAL_LEAN if kcal > 0 else KCAL_LEAN,
            PROTEIN_LEAN if protein else USUAL_LEAN[1],
        )
        spare = _spare_extras(plating, diner, day)
        spare = spare if protein or _counted(before, diner) > 1 else min(spare, 0)
        plating.served[day, diner.id] = after = plating.fitted(diner, before.meals, varied, spare, lean)
        if after.miss > before.miss or sum(map(abs, _drift(plating, diner))) >= abs(kcal) + abs(protein):
            plating.served[day, diner.id] = before


def _pull(gap: tuple[float, float], kcal: float, protein: float) -> float:
    return gap[1] if protein else -gap[0] * kcal


def _drift(plating: Plating, diner: Diner) -> tuple[float, float]:
    """The shares of the week's calories and protein by which it lies outside its tolerances."""
    assert diner.targets
    targets = [goals.target_of_day(diner.targets, day, plating.week.leanings, diner.id) for day in range(7)]
    found = []
    for index, (key, (under, over)) in enumerate(goals.RELAXED_WEEK.items()):
        gap = sum(plating.served[day, diner.id].gap[index] for day in range(7))
        share = gap / max(sum(target[key] for target in targets), 1)
        found.append(share - min(max(share, -MARGIN * under), MARGIN * over))
    return found[0], found[1]

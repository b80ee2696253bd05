"""Relaxed plates are held more closely over the week than on any day. This evens the days out."""

from planner.core.week.portions import goals
from planner.core.week.portions.assign import USUAL_LEAN, Plating
from planner.core.week.portions.diner import Diner

KCAL_LEAN = 0.7
PROTEIN_LEAN = 0.5
MARGIN = 0.97


def balance(plating: Plating) -> None:
    """Days that stand as the week had them are left alone, so an edit moves no other day's plates."""
    for diner in plating.diners:
        if diner.targets and not diner.exact:
            coming = [day for day in plating.week.day_order if not plating.context.has_passed(day)]
            days = [day for day in coming if not plating.served[day, diner.id].account]
            _spend_spare_extras(plating, diner, days)
            for _ in range(2):
                _even_out(plating, diner, days)


def _spend_spare_extras(plating: Plating, diner: Diner, days: list[int]) -> None:
    for day in days:
        before = plating.served[day, diner.id]
        if before.miss and _spare_extras(plating, diner, day):
            after = plating.fitted(diner, before.meals, spare_extras=1)
            plating.served[day, diner.id] = before if after.miss else after


def _spare_extras(plating: Plating, diner: Diner, day: int) -> int:
    others = sum(len(plating.served[other, diner.id].extras) for other in range(7) if other != day)
    a_day = max(1, diner.snacks_wanted)
    return max(-a_day, min(1, 6 * a_day - others))


def _even_out(plating: Plating, diner: Diner, days: list[int]) -> None:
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
        spare = spare if len(before.extras) > 1 else min(spare, 0)
        plating.served[day, diner.id] = after = plating.fitted(
            diner, before.meals, spare_extras=spare, lean=lean
        )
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

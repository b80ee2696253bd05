"""What a week asks of a household in each style, beside the released default. `plates` runs it."""

import time
from collections import Counter
from statistics import median

from planner.core.nutrients import Nutrients
from planner.core.week import traits
from planner.core.week.solver.propose import propose
from planner.core.week.styles import WEEKNIGHT_MINUTES
from planner.core.week.summary import summary_of
from tests.benchmarks.released import released_weeks
from tests.core.week import households
from tests.core.week.households import in_style, with_own_dinners

REGIONS = ("US", "GB", "ES")
COLUMNS = (
    "Weeks", "Main dishes", "Hands-on minutes", "Foods to buy", "Weeknights over", "On relaxed target",
    "Commonest dinner", "Left over", "Extras a day", "Cooking days", "Median ms",
)  # fmt: skip


def measured(week, home):
    summary, tally = summary_of(week, home.shop, home.staples), Counter()
    mains = [cook for cook in week.cooks if cook.role != "side"]
    dinners = [cook for cook in mains if cook.slot[1] == home.rules.main_meal]
    for cook in mains:
        is_weeknight = cook.slot[0] < 4 and cook.slot[1] in ("dinner", home.rules.main_meal)
        tally["over"] += (
            is_weeknight and not week.slot(cook.slot).made_on and _minutes(week, cook) > WEEKNIGHT_MINUTES
        )
    for eater in (eater for eater in home.eaters if eater.targets):
        tally.update(days=7, on=_days_on_target(week, eater))
        tally["extras"] += sum(extra.member_id == eater.id for extra in week.extras)
    tally.update(dinners=len(dinners), own=sum(week.dishes[cook.meal_id].own for cook in dinners))
    return tally, {
        "mains": len({cook.meal_id for cook in mains}),
        "minutes": summary.active_minutes,
        "foods": summary.foods,
        "waste": summary.waste_cost / summary.cost,
        "dates": len({cook.date for cook in mains}),
        "dinners": {week.dishes[cook.meal_id].name for cook in dinners},
    }


def _minutes(week, cook):
    """From start to table, for one pair of hands that makes the sides too."""
    made = [
        week.dishes[each.meal_id] for each in week.cooks if each.slot == cook.slot and each.role == "side"
    ]
    made.append(week.dishes[cook.meal_id])
    return max(sum(dish.hands_on_minutes for dish in made), *(dish.minutes_to_table for dish in made))


def _days_on_target(week, eater):
    """Added up from the plates. A week that is off as a whole has no day on target."""
    target, days = eater.targets.nutrients, []
    for day in (day for day in week.days if day.member_id == eater.id):
        helpings = [p for slot in week.slots if slot.day_index == day.day_index for p in slot.plates]
        helpings += [extra for extra in week.extras if extra.day_index == day.day_index]
        known = [
            nutrients * each.servings
            for each in helpings
            if each.member_id == eater.id and (nutrients := traits.nutrition(week.dishes[each.meal_id]))
        ]
        days.append(sum(known, day.reserved))
    if not _is_within(sum(days, Nutrients()) * (1 / 7), target, 0.02, 0.9):
        return 0
    return sum(_is_within(day, target, 0.05, 0.85) for day in days)


def _is_within(eaten, target, kcal, protein):
    return abs(eaten.kcal / target.kcal - 1) <= kcal and eaten.protein_g >= protein * target.protein_g


def timed(homes):
    propose(homes[0], 0)
    for seed, home in enumerate(homes):
        started = time.process_time()
        week = propose(home, seed)
        yield 1000 * (time.process_time() - started), week


def report(title, homes, method=timed):
    times, weeks = zip(*method(homes), strict=True)
    tallies, rows = zip(*map(measured, weeks, homes), strict=True)
    total = sum(tallies, Counter())
    middle = {
        key: median(row[key] for row in rows) for key in ("mains", "minutes", "foods", "waste", "dates")
    }
    commonest = Counter(name for row in rows for name in row["dinners"]).most_common(1)[0][1]
    cells = [
        f"{title}, {total['own'] / total['dinners']:.0%} of cooked dinners theirs" if total["own"] else title,
        len(homes),
        *(f"{middle[key]:.0f}" for key in ("mains", "minutes", "foods")),
        total["over"],
        f"{total['on'] / total['days']:.1%}",
        f"{commonest / len(homes):.0%}",
        f"{middle['waste']:.1%}",
        f"{total['extras'] / total['days']:.1f}",
        f"{middle['dates']:.0f}",
        f"{median(times):.0f}",
    ]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def styled(homes, style):
    return [in_style(home, style, REGIONS[number % 3]) for number, home in enumerate(homes)]


def main(seeds):
    homes = [households.with_children(households.household(seed), seed) for seed in seeds]
    few = len(seeds) // 3 or 1
    families, fours = [households.family()] * few, [households.household(s, size=4) for s in seeds[:few]]
    print("\n|", " | ".join(["Households", *COLUMNS]), "|\n" + "|---" * (len(COLUMNS) + 1) + "|")
    for title, group in (("Random", homes), ("The family", families), ("Four adults", fours)):
        report(f"{title}, as released", styled(group, "variety"), released_weeks)
        report(f"{title}, Something new", styled(group, "variety"))
        report(f"{title}, Everyday", styled(group, "everyday"))
    everyday = styled(homes[:few], "everyday")
    report("Random, Everyday, fourth week", list(map(households.fourth_week, everyday, seeds)))
    report("Random, with twelve dinners", list(map(households.with_dinners_that_they_eat, everyday)))
    report("Random, all with the family's twelve", list(map(with_own_dinners, everyday)))
    report("The family, with twelve dinners", list(map(with_own_dinners, styled(families, "everyday"))))
    report(
        "One adult, Meal prep", styled([households.household(s, size=1) for s in seeds[:few]], "meal_prep")
    )

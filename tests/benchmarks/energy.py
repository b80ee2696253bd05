"""How near the estimate of energy use comes, and what check-ins do, for simulated people.

python -m tests.benchmarks.energy [PEOPLE]
"""

import sys
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random
from statistics import median

from planner.core.health import HealthRecord
from planner.core.progress import check_in
from planner.core.progress.energy import KCAL_PER_KG, Intake
from planner.core.progress.trend import Weight

START = date(2031, 1, 6)
WATER_KG, WATER_CORRELATION = 0.5, 0.7
STRAY_KCAL = 200
NEAR_KG_A_WEEK = 0.15


@dataclass(frozen=True)
class Habits:
    weigh_ins_a_week: int = 4
    reported_share: float = 1
    early_water_kg: float = 0
    """Lost on a deficit, and gained on a surplus, in the first fortnight."""


@dataclass
class Person:
    """Their diary holds the plan. What they really eat strays from it."""

    luck: Random
    habits: Habits
    weights: list[Weight] = field(default_factory=list)
    diary: dict[date, float] = field(default_factory=dict)
    today: date = START

    def __post_init__(self):
        luck, is_male = self.luck, self.luck.random() < 0.5
        height = luck.gauss(177 if is_male else 164, 6)
        self.kg = round(luck.uniform(23, 33) * (height / 100) ** 2, 1)
        facts = {
            "age": luck.randint(22, 60),
            "gender": "male" if is_male else "female",
            "height_cm": height,
            "weight_kg": self.kg,
            "activity_level": luck.choice(["sedentary", "lightly_active", "moderately_active"]),
            "objective": luck.choice(["fat_loss", "fat_loss", "maintenance", "muscle_gain"]),
        }
        self.health = HealthRecord().updated(facts, START)
        self.factor, self.water = luck.gauss(1, 0.1), luck.gauss(0, WATER_KG)
        self.weights.append(Weight(START, round(self.kg + self.water, 1)))

    @property
    def formula(self):
        """At their true weight."""
        profile = self.health.profile.replace(weight_kg=self.kg, adjustment=None)
        return self.health.replace(profile=profile).targets_on(self.today).tdee

    @property
    def true_kcal(self):
        return self.factor * self.formula

    @property
    def targets(self):
        return self.health.targets_on(self.today)

    def live_a_week(self):
        luck, planned, used = self.luck, self.targets.nutrients.kcal, self.true_kcal
        sign = {"fat_loss": -1, "maintenance": 0, "muscle_gain": 1}[self.health.profile.objective]
        count = self.habits.weigh_ins_a_week
        mornings = luck.sample(range(7), count) if count > 1 else [6]
        for day in range(7):
            self.diary[self.today] = planned
            eaten = planned / self.habits.reported_share + luck.gauss(0, STRAY_KCAL)
            self.kg += (eaten - used) / KCAL_PER_KG
            self.today += timedelta(days=1)
            fresh = luck.gauss(0, WATER_KG * (1 - WATER_CORRELATION**2) ** 0.5)
            self.water = WATER_CORRELATION * self.water + fresh
            early = sign * self.habits.early_water_kg * min(1, (self.today - START).days / 10)
            if day in mornings:
                self.weights.append(Weight(self.today, round(self.kg + self.water + early, 1)))
        self.health = self.health.weighed(self.weights[-1].kg, self.weights[-1].date)

    def findings(self):
        return check_in.find(self.health, self.weights, Intake(self.diary), self.today)

    def check_in(self):
        proposal = check_in.propose(self.health, self.findings(), self.today)
        if proposal and proposal.is_change:
            self.health = check_in.with_target(self.health, proposal.kcal, self.today)

    def misses_rate_by(self):
        """In kg a week: what their target is meant to do, against what it does."""
        targets = self.targets
        kcal = targets.nutrients.kcal / self.habits.reported_share - self.true_kcal
        return abs(kcal - (targets.nutrients.kcal - targets.tdee)) * 7 / KCAL_PER_KG


def errors(people, habits):
    """Median errors of the formula and after 4 and 8 weeks, and how often the margin holds the truth."""
    formula, by_week, covered = [], {4: [], 8: []}, []
    for seed in range(people):
        person = Person(Random(seed), habits)
        formula.append(abs(person.formula - person.true_kcal))
        for week in range(1, 9):
            person.live_a_week()
            if week in by_week:
                estimate = person.findings().estimate
                by_week[week].append(abs((estimate.kcal if estimate else person.formula) - person.true_kcal))
                covered.append(bool(estimate) and by_week[week][-1] <= estimate.margin_kcal)
    return median(formula), median(by_week[4]), median(by_week[8]), sum(covered) / len(covered)


def share_on_course(people, habits, with_check_ins):
    near = 0
    for seed in range(people):
        person = Person(Random(seed), habits)
        for _week in range(11):
            person.live_a_week()
            if with_check_ins:
                person.check_in()
        near += person.misses_rate_by() <= NEAR_KG_A_WEEK
    return near / people


def main(people):
    cases = {
        "Four weigh-ins a week": Habits(),
        "One a week": Habits(weigh_ins_a_week=1),
        "15% under-reported": Habits(reported_share=0.85),
        "1.5 kg of early water": Habits(early_water_kg=1.5),
    }
    print("| People | Formula | 4 weeks | 8 weeks | Within the margin | On course | With check-ins |")
    for name, habits in cases.items():
        *medians, covered = errors(people, habits)
        shares = [covered, *(share_on_course(people // 5, habits, each) for each in (False, True))]
        print(
            "|",
            " | ".join([name, *(f"{m:.0f}" for m in medians), *(f"{s:.0%}" for s in shares)]),
            "|",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)

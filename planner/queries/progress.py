"""What a member's weigh-ins and diary come to. The work does not grow with the years that they cover."""

import math
from dataclasses import dataclass
from datetime import date

from planner.core.progress import check_in, energy, trend
from planner.core.progress.check_in import Findings, ProposedTarget
from planner.core.progress.diary import DiaryDay, intake_of
from planner.core.progress.trend import Weight
from planner.core.targets import LOWEST_BMI, weight_at_bmi
from planner.models import CheckIn, Member, WeighIn
from planner.queries.diary import diary_of

MOST_READ = 100
"""Weigh-ins that are decrypted for one purpose. Daily ones reach back past the estimate's window."""
CHECK_INS_SHOWN = 6


@dataclass(frozen=True)
class Progress:
    weigh_ins: list[WeighIn]
    """The latest, in order of date."""
    diary: list[DiaryDay]
    findings: Findings
    goal_kg: float | None
    check_ins: list[CheckIn]
    """Newest first."""
    no_check_in: str
    """Why this person has none."""
    next_check_in: date | None
    """Set for a week after one was answered."""
    proposal: ProposedTarget | None

    @property
    def doubted(self) -> list[WeighIn]:
        believed = set(trend.believed([row.weight for row in self.weigh_ins]))
        return [row for row in self.weigh_ins if row.weight not in believed]

    @property
    def goal_date(self) -> date | None:
        now, rate = self.findings.now, self.findings.rate
        return trend.goal_date(now, rate, self.goal_kg) if now and rate and self.goal_kg else None


def latest_weigh_ins(member: Member, count: int = MOST_READ) -> list[WeighIn]:
    """In order of date."""
    return list(member.weigh_ins.order_by("-date")[:count])[::-1]


def weights_around(member: Member, day: date) -> list[Weight]:
    """Enough of them to judge a weight of that day."""
    before = member.weigh_ins.filter(date__lte=day).order_by("-date")[: 2 * trend.NEIGHBOURS]
    after = member.weigh_ins.filter(date__gt=day).order_by("date")[: 2 * trend.NEIGHBOURS]
    return sorted(row.weight for row in (*before, *after))


def sampled_weights(member: Member, since: date) -> list[Weight]:
    """Evenly spread ones and the last, where there are more than a drawing can show."""
    rows = member.weigh_ins.filter(date__gte=since)
    ids = list(rows.order_by("-date").values_list("pk", flat=True))
    chosen = ids[:: max(1, math.ceil(len(ids) / MOST_READ))]
    return [row.weight for row in rows.filter(pk__in=chosen).order_by("date")]


def progress_of(member: Member) -> Progress:
    health, today = member.health, member.household.today()
    weigh_ins = latest_weigh_ins(member)
    diary = diary_of(member, today - energy.WINDOW, today)
    findings = check_in.find(health, [row.weight for row in weigh_ins], intake_of(diary), today)
    check_ins = list(member.check_ins.order_by("-date")[:CHECK_INS_SHOWN])
    next_on = next(
        (row.date + check_in.EVERY for row in check_ins if today - row.date < check_in.EVERY), None
    )
    reason = check_in.why_no_check_in(health, member.hide_numbers, today)
    proposal = None if reason or next_on else check_in.propose(health, findings, today)
    return Progress(weigh_ins, diary, findings, _goal_kg(member), check_ins, reason, next_on, proposal)


def _goal_kg(member: Member) -> float | None:
    """As the targets count it. With a condition nothing is taken off, so no date is held out."""
    profile = member.health.profile
    if not profile.target_weight_kg or profile.conditions:
        return None
    return max(profile.target_weight_kg, round(weight_at_bmi(LOWEST_BMI, profile.height_cm or 0), 1))

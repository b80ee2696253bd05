"""The whole site's figures, for its owner: counts and times, and nothing of any one household.

They come from the tables, so every process gives the same, and each takes a fixed number of queries.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import (
    Count,
    DurationField,
    Exists,
    ExpressionWrapper,
    F,
    OuterRef,
    Q,
    QuerySet,
    Sum,
    Window,
)
from django.db.models.functions import Coalesce, RowNumber

from planner.models import Job, Message, ModelCall, PlanSession, Revision

PERCENTILES = (50, 95, 99)
WINDOWS = {"1h": timedelta(hours=1), "30d": timedelta(days=30)}
Seconds = dict[int, float]
"""By percentile."""


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Plans:
    name: str
    proposed: int
    approved: int
    approved_unchanged: int
    changed: int
    seconds: Seconds

    @property
    def first_time_share(self) -> float | None:
        return _share(self.approved_unchanged, self.proposed)

    @property
    def changed_share(self) -> float | None:
        return _share(self.changed, self.proposed)


@dataclass(frozen=True)
class Stage:
    name: str
    conversations: int
    messages: int
    label: str = ""

    @property
    def mean(self) -> float | None:
        return _share(self.messages, self.conversations)


@dataclass(frozen=True)
class Work:
    """Model calls of one purpose, or jobs of one name."""

    name: str
    finished: int
    succeeded: int
    seconds: Seconds
    tokens_in: int = 0
    tokens_out: int = 0

    @property
    def success_share(self) -> float | None:
        return _share(self.succeeded, self.finished)


@dataclass(frozen=True)
class SiteMetrics:
    plans: list[Plans]
    stages: list[Stage]
    model_calls: list[Work]
    jobs: list[Work]


def figures_since(since: datetime) -> SiteMetrics:
    stages = [stage for count in STAGE_COUNTERS for stage in count(since)]
    return SiteMetrics(_plans(since), stages, _model_calls(since), _jobs(since))


def _plans(since: datetime) -> list[Plans]:
    # A reopened week or day starts as a copy, so it is neither generated nor a first proposal.
    plans = PlanSession.objects.filter(created_at__gte=since, generation_ms__isnull=False).exclude(
        kind__in=[PlanSession.Kind.WEEK, PlanSession.Kind.DAY], replaces__isnull=False
    )
    # Only what a person changed can be undone. Portions that follow a new weight cannot.
    changed = Q(Exists(Revision.objects.filter(session=OuterRef("pk"), undoes_to__isnull=False)))
    approved = Q(approved_at__isnull=False)
    counts = plans.values(name=F("kind")).annotate(
        proposed=Count("*"),
        approved=Count("approved_at"),
        approved_unchanged=Count("kind", filter=approved & ~changed),
        changed=Count("kind", filter=changed),
    )
    seconds = _percentiles(plans, "kind", "generation_ms")
    return [Plans(**row, seconds=seconds[row["name"]]) for row in counts.order_by("name")]


def _plan_stages(since: datetime) -> list[Stage]:
    said = Message.objects.filter(created_at__gte=since, role=Message.Role.USER)
    counts = said.values(name=F("session__kind")).annotate(
        conversations=Count("session", distinct=True), messages=Count("*")
    )
    return [Stage(**row) for row in counts.order_by("name")]


STAGE_COUNTERS: list[Callable[[datetime], list[Stage]]] = [_plan_stages]
"""An app with a conversation of its own adds its counter here."""


def _model_calls(since: datetime) -> list[Work]:
    calls = ModelCall.objects.filter(created_at__gte=since, milliseconds__isnull=False)
    counts = calls.values(name=F("purpose")).annotate(
        finished=Count("*"),
        succeeded=Count("pk", filter=Q(outcome=ModelCall.OK)),
        tokens_in=Coalesce(Sum("prompt_tokens"), 0),
        tokens_out=Coalesce(Sum("completion_tokens"), 0),
    )
    seconds = _percentiles(calls, "purpose", "milliseconds")
    return [Work(**row, seconds=seconds[row["name"]]) for row in counts.order_by("name")]


def _jobs(since: datetime) -> list[Work]:
    jobs = Job.objects.filter(finished_at__gte=since)
    counts = jobs.values("name").annotate(
        finished=Count("*"), succeeded=Count("state", filter=Q(state=Job.State.DONE))
    )
    took = ExpressionWrapper(F("finished_at") - F("created_at"), DurationField())
    seconds = _percentiles(jobs.annotate(took=took), "name", "took")
    return [Work(**row, seconds=seconds[row["name"]]) for row in counts.order_by("name")]


def _percentiles(rows: QuerySet[Any], group: str, time: str) -> dict[str, Seconds]:
    """By nearest rank, picked in the database. `time` is a duration, or else milliseconds."""
    ranked = rows.annotate(
        place=Window(RowNumber(), partition_by=group, order_by=time),
        among=Window(Count(group), partition_by=group),
    )
    picked = ranked.filter(Q(*[Q(place=_rank(F("among"), p)) for p in PERCENTILES], _connector=Q.OR))
    seconds: dict[str, Seconds] = defaultdict(dict)
    for name, took, place, among in picked.values_list(group, time, "place", "among"):
        value = took.total_seconds() if isinstance(took, timedelta) else took / 1000
        seconds[name] |= {p: value for p in PERCENTILES if int(_rank(among, p)) == place}
    return defaultdict(dict, {name: dict(sorted(values.items())) for name, values in seconds.items()})


def _rank(among: Any, percentile: int) -> Any:
    """Rounded up, once the fraction is dropped, as SQL's division of whole numbers does."""
    return (among * percentile + 99) / 100

"""The site's figures as Prometheus reads them."""

from collections.abc import Iterator
from operator import attrgetter

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from planner.queries.health_checks import vitals
from planner.queries.site_metrics import WINDOWS, figures_since

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
# For each part of `Figures`: its label, and its metrics with the attribute that each shows.
WINDOWED = {
    ("plans", "kind"): [
        ("plans_proposed", "proposed", "Plans that were proposed"),
        ("plans_approved", "approved", "Those of them that were approved"),
        ("plans_approved_first_time_ratio", "first_time_share", "The share approved as first proposed"),
        ("plans_changed_ratio", "changed_share", "The share that a person changed"),
        ("plan_generation_seconds", "seconds", "Time from asking to the first proposal"),
    ],
    ("stages", "stage"): [
        ("messages", "messages", "Messages that people wrote"),
        ("messages_per_conversation", "mean", "Their mean number in a conversation that has any"),
    ],
    ("model_calls", "purpose"): [
        ("model_calls", "finished", "Model calls that ended"),
        ("model_call_success_ratio", "success_share", "The share with a usable reply"),
        ("model_call_seconds", "seconds", "Time of a call, with its retries"),
        ("model_prompt_tokens", "tokens_in", "Tokens sent, as the provider counts them"),
        ("model_completion_tokens", "tokens_out", "Tokens received, as the provider counts them"),
    ],
    ("jobs", "name"): [
        ("jobs", "finished", "Background jobs that ended"),
        ("job_success_ratio", "success_share", "The share that succeeded"),
        ("job_seconds", "seconds", "Time from queueing to the end, with retries"),
    ],
}


class SiteCollector(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield from _present()
        yield from _windowed()


def _present() -> Iterator[GaugeMetricFamily]:
    now = vitals()
    for name, value, meaning in [
        ("worker_up", now.worker == "ok", "Whether a worker has been heard from in the last minute"),
        ("jobs_running", now.running, "Jobs that a worker holds"),
        ("jobs_queued", now.queued, "Jobs that wait for a worker or for another attempt"),
        ("queue_wait_seconds", now.longest_wait.total_seconds(), "The age of the oldest job not yet tried"),
        ("mails_stuck", now.stuck_mails, "Mails that wait after an error, or were given up in the last hour"),
    ]:
        yield GaugeMetricFamily(f"weekplate_{name}", meaning, value=float(value))


def _windowed() -> Iterator[GaugeMetricFamily]:
    windows = {window: figures_since(timezone.now() - length) for window, length in WINDOWS.items()}
    for (part, label), metrics in WINDOWED.items():
        rows = [(window, row) for window, figures in windows.items() for row in attrgetter(part)(figures)]
        for name, attribute, meaning in metrics:
            family = GaugeMetricFamily(f"weekplate_{name}", meaning)
            for window, row in rows:
                _add(family, {"window": window, label: row.name}, getattr(row, attribute))
            yield family


def _add(family: GaugeMetricFamily, labels: dict[str, str], value: float | dict[int, float]) -> None:
    if isinstance(value, dict):
        for percentile, seconds in value.items():
            family.add_sample(family.name, labels | {"percentile": str(percentile)}, seconds)
    else:
        family.add_sample(family.name, labels, value)


@login_not_required
@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    if not constant_time_compare(
        request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"
    ):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(SiteCollector()), content_type=CONTENT_TYPE)


urlpatterns = [path("metrics", metrics, name="metrics")]

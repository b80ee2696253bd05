"""Setting up a model from the owner's page, and finding out whether a model works."""

import time
from dataclasses import asdict, dataclass
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from planner.actions import jobs
from planner.actions.model_calls import ModelError, Prompt, ask_provider, providers
from planner.core.errors import Refused
from planner.llm.prompt import instructions
from planner.llm.providers import GEMINI_URL, OPENAI_URL, Provider
from planner.llm.replies import CheckReply
from planner.models import Job, ModelSetup

JOB = "model_check"
_WORD = "plum"
_WEAK = gettext_noop("The server works, but this model may be too weak. Try another.")
_ADVICE = {
    "unreachable": gettext_noop("Check that the server is running and that %(address)s is right."),
    "timeout": gettext_noop(
        "Raise %(timeout)s, or choose a smaller model. A local server may still be loading it."
    ),
    "bad_key": gettext_noop("Check %(key)s."),
    "not_found": gettext_noop("Check the name in %(model)s, and that %(address)s ends in /v1."),
    "quota": gettext_noop("Add credit to the account that the key belongs to."),
    "rate_limited": gettext_noop("Wait a minute, or raise the account’s rate limit."),
    "rejected": gettext_noop("The server must support Chat Completions. Check %(model)s too."),
    "server_error": gettext_noop(
        "Try again, and check that %(address)s is that of the API, often ending in /v1."
    ),
}


@dataclass(frozen=True)
class Check:
    model: str
    works: bool
    lines: list[str]
    """They may quote the server, so they are for the operator alone."""


@transaction.atomic
def save_setup(address: str, model: str, api_key: str, **tuning: Any) -> None:
    """Without an address it is OpenAI's or Gemini's. A stored key is kept only for the same address."""
    if settings.LLM_PROVIDERS:
        raise Refused(_("The model is set in the environment, so it cannot be changed here."), "fixed")
    base_url = address or (GEMINI_URL if model.startswith("gemini-") else OPENAI_URL)
    if stored := ModelSetup.objects.select_for_update().first():
        is_same = stored.base_url.rstrip("/") == base_url.rstrip("/")
        base_url, api_key = (stored.base_url, api_key or stored.api_key) if is_same else (base_url, api_key)
    if not api_key and base_url in (OPENAI_URL, GEMINI_URL):
        raise Refused(_("Enter the key. Only a server of your own can do without one."), "no_key")
    ModelSetup(ModelSetup.ONLY, base_url=base_url, model=model, api_key=api_key, **tuning).save()
    start_check()


@transaction.atomic
def remove_setup() -> None:
    ModelSetup.objects.all().delete()
    checks().delete()


def checks() -> QuerySet[Job]:
    return Job.objects.filter(name=JOB)


@transaction.atomic
def start_check() -> None:
    """In a job, since it is the worker that must reach the server. An earlier result no longer holds."""
    checks().delete()
    jobs.enqueue(JOB, {}, None)


@jobs.handler(JOB, attempts=1)
def _check_all(job: Job) -> None:
    job.result = {"checks": [asdict(check(provider)) for provider in providers()]}


def check(provider: Provider) -> Check:
    prompt, started = Prompt(instructions("check"), {"word": _WORD}), time.monotonic()
    try:
        reply = ask_provider(provider, None, "check", prompt, CheckReply)
    except ModelError as error:
        advice = _(_ADVICE.get(error.code, _WEAK)) % _setting_names(provider)
        return Check(provider.model, False, [line for line in (error.message, error.detail, advice) if line])
    lines = [_("It works: a valid reply in %(seconds).1f s.") % {"seconds": time.monotonic() - started}]
    if reply.value.word.lower() != _WORD:
        lines.append(_("It did not follow a simple instruction, though. Run: weekplate eval-model"))
    return Check(provider.model, True, lines)


def _setting_names(provider: Provider) -> dict[str, str]:
    """As they are called where this model was set up."""
    if not settings.LLM_PROVIDERS:
        labels = {
            "address": _("Server address"),
            "key": _("API key"),
            "model": _("Model name"),
            "timeout": _("Seconds to wait"),
        }
        return {name: _("“%(text)s”") % {"text": label} for name, label in labels.items()}
    key = "GOOGLE_API_KEY" if provider.is_gemini else "OPENAI_API_KEY"
    key += ", HELICONE_API_KEY" if provider.helicone_key else ""
    return {"address": "OPENAI_BASE_URL", "key": key, "model": "LLM_MODEL", "timeout": "LLM_TIMEOUT"}

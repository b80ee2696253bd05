"""Asking a model on a household's behalf: within its daily cap, on record, and with the fallback."""

import logging
import time
from dataclasses import asdict

from django.conf import settings
from django.db import transaction

from planner.actions.households import lock_and_reload
from planner.core.foods.analysis import read_line
from planner.llm import client
from planner.llm.client import Completion, Usage
from planner.llm.failures import ModelError
from planner.llm.prompt import Prompt
from planner.llm.providers import GEMINI_URL, Provider
from planner.llm.replies import SchemaT
from planner.models import Household, ModelCall, ModelSetup

__all__ = [
    "Completion",
    "ModelError",
    "Prompt",
    "ask_model",
    "ask_provider",
    "model_is_on",
    "providers",
    "warm_up",
]

log = logging.getLogger(__name__)


def model_is_on() -> bool:
    return bool(settings.LLM_PROVIDERS) or ModelSetup.objects.exists()


def providers() -> tuple[Provider, ...]:
    """The environment's, or else the owner's. The row is read each time, so all processes see a change."""
    if settings.LLM_PROVIDERS:
        return tuple(settings.LLM_PROVIDERS)
    names = ("model", "base_url", "api_key", "context_tokens", "reasoning_effort", "temperature", "timeout")
    return tuple(
        Provider(**row | settings.LLM_TUNING, is_gemini=row["base_url"] == GEMINI_URL)
        for row in ModelSetup.objects.values(*names)
    )


def warm_up() -> None:
    """Load the SDK and the foods before anyone waits for them, if the environment sets up a model."""
    for provider in settings.LLM_PROVIDERS:
        client.connect(provider)
        read_line("1 egg")


def ask_model(
    household: Household | None, purpose: str, prompt: Prompt, schema: type[SchemaT]
) -> Completion[SchemaT]:
    """Call it from a job, outside any transaction. Every failure is a `ModelError`."""
    failures = []
    for provider in providers():
        try:
            return ask_provider(provider, household, purpose, prompt, schema)
        except ModelError as error:
            failures.append(error)
    # A bad reply comes first, since the caller may be able to have it put right.
    raise min(failures, key=lambda failure: not failure.is_bad_reply, default=ModelError("off"))


def ask_provider(
    provider: Provider, household: Household | None, purpose: str, prompt: Prompt, schema: type[SchemaT]
) -> Completion[SchemaT]:
    call = _reserve(household, purpose, provider.model)
    usage, outcome, started = Usage(), ModelCall.OK, time.monotonic()
    try:
        return client.ask(provider, prompt, schema, provider.timeout or settings.LLM_TIMEOUT, usage)
    except ModelError as error:
        outcome = error.code
        log.warning("A %s call to %s failed: %s", purpose, provider.model, outcome)
        raise
    except Exception as error:
        # Its text could hold a key, and whatever it is, the built-in logic must get its turn.
        outcome = "server_error"
        log.error("A %s call to %s raised %s", purpose, provider.model, type(error).__name__)
        raise ModelError(outcome, type(error).__name__) from None
    finally:
        milliseconds = round((time.monotonic() - started) * 1000)
        ModelCall.objects.filter(pk=call.pk).update(
            outcome=outcome, milliseconds=milliseconds, **asdict(usage)
        )


@transaction.atomic
def _reserve(household: Household | None, purpose: str, model: str) -> ModelCall:
    """The row is written first and under the household's lock, so parallel calls cannot pass the cap."""
    if household:
        lock_and_reload(household)
        if household.model_calls.filter(ModelCall.of_today()).count() >= settings.LLM_DAILY_CALLS:
            raise ModelError("capped")
    return ModelCall.objects.create(household=household, purpose=purpose, model=model[:200])

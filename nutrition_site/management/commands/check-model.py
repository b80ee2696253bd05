import time
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from planner.actions.model_calls import ModelError, Prompt, ask_provider, model_is_on, warm_up
from planner.actions.operating import upgrades
from planner.llm.prompt import instructions
from planner.llm.providers import Provider
from planner.llm.replies import CheckReply

WORD = "plum"
NO_MODEL = (
    "No model is set up. Set OPENAI_API_KEY, or OPENAI_BASE_URL and LLM_MODEL for a server of your own."
)
_WEAK = "The server works, but this model may be too weak, or may not support JSON schemas. Try another."
ADVICE = {
    "unreachable": "Check that the server is running and that OPENAI_BASE_URL is right.",
    "timeout": "Raise LLM_TIMEOUT, or choose a smaller model. A local server may still be loading it.",
    "bad_key": "Check %(key)s, and HELICONE_API_KEY if it is set.",
    "not_found": "Check the model's name in LLM_MODEL, and that OPENAI_BASE_URL ends in /v1.",
    "quota": "Add credit to the account that %(key)s belongs to.",
    "rate_limited": "Wait a minute, or raise the account's rate limit.",
    "rejected": "The server must support Chat Completions with a strict json_schema. Check LLM_MODEL too.",
    "server_error": "Try again, and check that OPENAI_BASE_URL is the API's address, often ending in /v1.",
}


class Command(BaseCommand):
    help = "Makes one small call to each model that is set up, and explains what is wrong."

    def handle(self, *_args: Any, **_options: Any) -> None:
        if not model_is_on():
            raise CommandError(NO_MODEL)
        upgrades.bring_up_to_date()
        warm_up()
        if failed := [provider.model for provider in settings.LLM_PROVIDERS if not self._works(provider)]:
            raise CommandError(f"Not working: {', '.join(failed)}")

    def _works(self, provider: Provider) -> bool:
        self.stdout.write(
            f"Asking {provider.model} at {urlsplit(provider.base_url).netloc.rpartition('@')[2]}"
        )
        prompt, started = Prompt(instructions("check"), {"word": WORD}), time.monotonic()
        try:
            reply = ask_provider(provider, None, "check", prompt, CheckReply)
        except ModelError as error:
            key = "GOOGLE_API_KEY" if provider.is_gemini else "OPENAI_API_KEY"
            for line in filter(
                None, [error.message, error.detail, ADVICE.get(error.code, _WEAK) % {"key": key}]
            ):
                self.stdout.write(f"  {line}")
            return False
        self.stdout.write(f"  It works: a valid reply in {time.monotonic() - started:.1f} s.")
        if reply.value.word.lower() != WORD:
            self.stdout.write("  It did not follow a simple instruction, though. Run: weekplate eval-model")
        return True

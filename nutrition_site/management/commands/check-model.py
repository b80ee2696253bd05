from typing import Any

from django.core.management.base import BaseCommand, CommandError

from planner.actions.model_calls import providers, warm_up
from planner.actions.model_setup import check
from planner.actions.operating import upgrades
from planner.llm.providers import Provider

NO_MODEL = (
    "No model is set up. Set one up under More, Language model. Or set OPENAI_API_KEY, "
    "or OPENAI_BASE_URL and LLM_MODEL for a server of your own."
)


class Command(BaseCommand):
    help = "Makes one small call to each model that is set up, and explains what is wrong."

    def handle(self, *_args: Any, **_options: Any) -> None:
        upgrades.bring_up_to_date()
        if not providers():
            raise CommandError(NO_MODEL)
        warm_up()
        if failed := [provider.model for provider in providers() if not self._works(provider)]:
            raise CommandError(f"Not working: {', '.join(failed)}")

    def _works(self, provider: Provider) -> bool:
        self.stdout.write(f"Asking {provider.model} at {provider.host}")
        result = check(provider)
        for line in result.lines:
            self.stdout.write(f"  {line}")
        return result.works

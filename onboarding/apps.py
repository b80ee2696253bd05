from importlib import import_module

from django.apps import AppConfig


class OnboardingConfig(AppConfig):
    name = "onboarding"

    def ready(self) -> None:
        from onboarding.queries.site_metrics import messages_by_stage
        from planner.queries.site_metrics import STAGE_COUNTERS

        STAGE_COUNTERS.insert(0, messages_by_stage)
        # The worker finds the planner's job handlers by itself, but may not look here.
        import_module("onboarding.actions.chat")
        import_module("onboarding.actions.archive")

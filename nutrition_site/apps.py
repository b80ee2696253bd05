from typing import Any

from django.apps import AppConfig, apps
from django.core.management import call_command
from django.db.models.signals import post_migrate


def _create_cache_table(using: str, **_details: Any) -> None:
    call_command("createcachetable", database=using, verbosity=0)


class SiteConfig(AppConfig):
    name = "nutrition_site"

    def ready(self) -> None:
        from nutrition_site import celery  # noqa: F401  (becomes the default app, which actions send to)

        post_migrate.connect(_create_cache_table, sender=apps.get_app_config("planner"))

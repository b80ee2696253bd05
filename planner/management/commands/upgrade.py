from typing import Any

from django.core.management.base import BaseCommand

from planner.actions.operating.upgrades import bring_up_to_date


class Command(BaseCommand):
    help = "Brings the database up to this release, as `serve` does when it starts."

    def handle(self, *_args: Any, **_options: Any) -> None:
        bring_up_to_date()
        self.stdout.write("The database is up to date.")

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from planner.actions.demo import create_demo
from planner.actions.operating import upgrades


class Command(BaseCommand):
    help = "Adds a sample household with an approved week, and prints how to sign in."

    def handle(self, *_args: Any, **_options: Any) -> None:
        upgrades.bring_up_to_date()
        account, password = create_demo()
        self.stdout.write(f"Run “weekplate serve”, open {settings.SITE_URL} and sign in with:")
        self.stdout.write(f"  Email:    {account.email}\n  Password: {password}")
        if account.is_site_owner:
            self.stdout.write("As the site’s first account, this one is its owner.")

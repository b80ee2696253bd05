from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from planner.actions.operating import keys, upgrades


class Command(BaseCommand):
    help = "Encrypts all private data with a new key. The site can keep running."

    def handle(self, *_args: Any, **_options: Any) -> None:
        with upgrades.migration_lock():
            upgrades.check_database()
            count = keys.rotate_keys()
        self.stdout.write(f"Rows now encrypted with the newest key: {count:,}.")
        if "ENCRYPTION_KEYS" not in settings.KEY_FILES:
            self.stdout.write("The older keys can leave ENCRYPTION_KEYS. Earlier backups still need them.")

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from planner.actions.operating.restores import restore


class Command(BaseCommand):
    help = "Fills an empty site from a backup."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--keys", type=Path, help="the backup's keys, if they are not in FILE.keys")

    def handle(self, *_args: Any, file: Path, keys: Path | None, **_options: Any) -> None:
        links_work = restore(file, keys)
        self.stdout.write(f"Restored {file}. If the site is running, restart it.")
        if not links_work:
            self.stdout.write(
                "SECRET_KEY is not the old site's, so its sign-ins and signed links fail. To keep them, "
                f"set SECRET_KEY to the text in {settings.DATA_DIR / 'secret_key'} and restart the site."
            )

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from planner.actions.operating.backups import back_up


class Command(BaseCommand):
    help = "Writes the whole site to one file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *_args: Any, file: Path, **_options: Any) -> None:
        key_file = back_up(file)
        self.stdout.write(f"Backed up to {file}.")
        if key_file:
            self.stdout.write(
                f"It cannot be restored without the keys in {key_file}. Keep a copy of them apart from it."
            )
        else:
            self.stdout.write(
                "It cannot be restored without ENCRYPTION_KEYS. Keep a copy of that apart from it."
            )

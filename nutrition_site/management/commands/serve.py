import os
import signal
from typing import Any

import waitress
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.wsgi import get_wsgi_application

from nutrition_site import worker
from nutrition_site.cli import add_address_arguments
from planner.actions import accounts, jobs, upgrades
from planner.core import limits
from planner.models import Account

# Requests that wait for a job can hold only some of the threads, so pages are always served.
THREADS = jobs.MOST_WAITERS + 8


class Command(BaseCommand):
    help = "Migrates, then serves the site and, without REDIS_URL, runs its worker."

    def add_arguments(self, parser: CommandParser) -> None:
        add_address_arguments(parser)

    def handle(self, *_args: Any, host: str, port: int, **_options: Any) -> None:
        upgrades.bring_up_to_date()
        server = self._listen(host, port)
        if not settings.REDIS_URL:
            worker.start_worker()
            worker.start_schedule()
        self.stdout.write(f"Weekplate is at {settings.SITE_URL} (data in {settings.DATA_DIR})")
        if not settings.SITE_IS_PRIVATE and not Account.objects.exists():
            self.stdout.write(f"Make the owner's account at {accounts.setup_link()}")
        self.stdout.flush()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        server.run()
        # Python would wait for a worker thread in a slow call. Its job is rerun when its lease ends.
        os._exit(0)

    def _listen(self, host: str, port: int) -> Any:
        try:
            return waitress.create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=THREADS,
                ident="Weekplate",
                max_request_body_size=limits.UPLOAD_BYTES + 1024**2,
                clear_untrusted_proxy_headers=not settings.SITE_URL.startswith("https://"),
            )
        except (OSError, OverflowError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try another --port.") from error

import os
import signal
import socket
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import connections

from nutrition_site import servers, startup, worker
from nutrition_site.cli import add_address_arguments
from planner.actions import accounts, jobs
from planner.models import Account

# Each thread keeps a database connection. With a worker's 24, all stay within PostgreSQL's default of 100.
THREADS_IN_ALL = 60
# Busy threads slow each other down, so a site that has several processes for speed gives each fewer.
THREADS_OF_THE_ONLY_PROCESS, THREADS_OF_ONE_OF_SEVERAL = 24, 8
MOST_PROCESSES = 10


class Command(BaseCommand):
    help = "Migrates, then serves the site and, without REDIS_URL, runs its worker."
    # They are about the code, which has not changed since it was tested.
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_address_arguments(parser)
        parser.add_argument(
            "--processes", default=1, type=int, help="web processes; one for each core is best"
        )

    def handle(self, *_args: Any, host: str, port: int, processes: int, **_options: Any) -> None:
        if not 1 <= processes <= MOST_PROCESSES:
            raise CommandError(f"--processes takes 1 to {MOST_PROCESSES}. For more, run a second server.")
        if processes > 1 and not (settings.REDIS_URL and hasattr(os, "fork")):
            raise CommandError("--processes needs REDIS_URL and a separate worker, on Linux or macOS.")
        startup.prepare()
        startup.warm_up()
        listener = _listen(host, port)
        self.stdout.write(f"Weekplate is at {settings.SITE_URL} (data in {settings.DATA_DIR})")
        if not settings.SITE_IS_PRIVATE and not Account.objects.exists():
            self.stdout.write(f"Make the owner's account at {accounts.setup_link()}")
        self.stdout.flush()
        connections.close_all()
        threads = THREADS_OF_THE_ONLY_PROCESS if processes == 1 else THREADS_OF_ONE_OF_SEVERAL
        threads = min(threads, THREADS_IN_ALL // processes)
        # Requests that wait for a job can hold only some of the threads, so pages are always served.
        jobs.limit_waiters(threads * 2 // 3)
        application = get_wsgi_application()
        if processes > 1:
            return servers.run_gunicorn(application, listener, threads, processes)
        if not settings.REDIS_URL:
            worker.start_worker()
            worker.start_schedule()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        servers.run_waitress(application, listener, threads)
        # Python would wait for a worker thread in a slow call. Its job is rerun when its lease ends.
        os._exit(0)


def _listen(host: str, port: int) -> socket.socket:
    try:
        if not 0 <= port < 2**16:
            raise OverflowError("there is no such port")
        found = socket.getaddrinfo(
            None if host == "*" else host.strip("[]"), port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )
        # A name may have both kinds of address, and a machine only one.
        family, *_kinds, address = min(found)
        return socket.create_server(address, family=family)
    except (OSError, OverflowError, ValueError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try another --port.") from error

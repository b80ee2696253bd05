"""Real servers of our own, in temporary folders and on loopback."""

import itertools
import os
import random
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from email import message_from_bytes, policy
from pathlib import Path

import psycopg
import redis
from aiosmtpd.controller import Controller

PATIENCE = 180
"""Seconds for what has no promised deadline. It is reached only when something is broken."""

# Below the ports that the system hands out, and apart for each test process: a stopped server keeps its own.
_lane = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]) % 8
_ports = itertools.count(20_000 + 1_500 * _lane + random.SystemRandom().randrange(1_000))


def free_port():
    for port in _ports:
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            return port
    raise AssertionError("No port is free")


def eventually(condition, seconds=PATIENCE, every=0.2):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"It did not happen within {seconds} s"
        time.sleep(every)
    return result


def run_sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


class Process:
    """With its children, in a group of its own."""

    def __init__(self, command, log, **how):
        self.log = log
        # So that nothing is left running when the tests themselves are killed.
        command = ["setpriv", "--pdeathsig", "KILL", *command] if shutil.which("setpriv") else command
        with log.open("ab") as output:
            self.popen = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True, **how
            )

    def until(self, is_ready, every=0.1):
        def ready():
            assert self.popen.poll() is None, self.log.read_text()
            return is_ready()

        eventually(ready, every=every)
        return self

    def signal(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, number)

    def kill(self):
        if self.popen.returncode is None:
            self.signal(signal.SIGKILL)
            self.popen.wait()


class Postgres:
    def __init__(self, durable=False):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="weekplate-postgres-")), free_port()
        self._options = [] if durable else ["-c", "fsync=off"]
        self._names = (f"site{number}" for number in itertools.count())
        # PostgreSQL refuses to run as root.
        self._as = {"cwd": self.folder} | ({"user": "postgres"} if os.geteuid() == 0 else {})
        if "user" in self._as:
            shutil.chown(self.folder, "postgres")
        command = [self.program("initdb"), "-D", "data", "-U", "weekplate", "-A", "trust", "--no-sync"]
        subprocess.run(
            [*command, "-E", "UTF8", "--locale=C.UTF-8"], check=True, capture_output=True, **self._as
        )

    @staticmethod
    def program(name):
        return str(max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=name))

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        command = [self.program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = Process(command + self._options, self.folder / "log", **self._as).until(self._answers)
        return self

    def stop(self):
        """As a crash would: connections drop, and the next start recovers from the log."""
        self.process.popen.send_signal(signal.SIGQUIT)
        self.process.popen.wait()

    def _answers(self):
        with suppress(psycopg.OperationalError):
            return self.run("SELECT 1")

    def url(self, name="postgres"):
        return f"postgres://weekplate@127.0.0.1:{self.port}/{name}"

    def run(self, statement):
        return run_sql(self.url(), statement)

    def new_database(self, like="template1"):
        name = next(self._names)
        self.run(f"CREATE DATABASE {name} TEMPLATE {like}")
        return name


class Redis:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url, socket_timeout=30)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.process.kill()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = Process(command, self.folder / "redis.log", cwd=self.folder).until(self._answers)
        return self

    def _answers(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()


class MailServer:
    def __init__(self):
        self.port, self.received, self._running = free_port(), [], None
        self.url = f"smtp://127.0.0.1:{self.port}"

    def start(self):
        self._running = Controller(
            self, "127.0.0.1", self.port, ready_timeout=PATIENCE, server_hostname="localhost"
        )
        self._running.start()

    def stop(self):
        if self._running:
            self._running.stop()
        self._running = None

    async def handle_DATA(self, _server, _session, envelope):
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

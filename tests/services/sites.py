"""Weekplate as an operator runs it, and a person who uses it over HTTP."""

import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import requests

from tests.services.servers import PATIENCE, Process, eventually, free_port, run_sql

ROOT = Path(__file__).resolve().parents[2]
FROM_CHECKOUT = {
    "weekplate": [sys.executable, str(ROOT / "manage.py")],
    "celery": [sys.executable, "-m", "celery"],
}
EMAIL, PASSWORD = "owner@example.org", "a long and private phrase"
PAGE_SECONDS, RECOVERY_SECONDS = 3, 60


class Site:
    def __init__(self, folder, programs=FROM_CHECKOUT, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.data, self.programs = folder, folder / "data", programs
        self.port, self.processes = free_port(), []
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
        self.env |= {"HOME": str(folder), "WEEKPLATE_DATA_DIR": str(self.data), "PYTHONUTF8": "1"}
        # A call that a test holds up must not time out by itself, however slow the machine.
        self.env["LLM_TIMEOUT"] = "600"
        self.env |= ({"PYTHONPATH": str(ROOT)} if programs is FROM_CHECKOUT else {}) | settings

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        for process in self.processes:
            process.kill()

    def logs(self):
        return "\n".join(f"{log.name}:\n{log.read_text()[-6000:]}" for log in self.folder.glob("*.log"))

    def attempt(self, program, *arguments, **settings):
        command, env = [*self.programs[program], *map(str, arguments)], self.env | settings
        return subprocess.run(
            command, env=env, cwd=self.folder, capture_output=True, text=True, timeout=PATIENCE
        )

    def run(self, *arguments):
        done = self.attempt("weekplate", *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def sql(self, statement):
        if url := self.env.get("DATABASE_URL"):
            return run_sql(url, statement)
        with closing(sqlite3.connect(self.data / "weekplate.sqlite3", PATIENCE)) as connection, connection:
            return connection.execute(statement).fetchall()

    def add_user(self, email=EMAIL):
        return self.run("adduser", email, "--password", PASSWORD, "--print-token").split()[-1]

    def start(self, name, program, *arguments, **settings):
        command, log = [*self.programs[program], *arguments], self.folder / f"{name}.log"
        self.processes.append(Process(command, log, env=self.env | settings, cwd=self.folder))
        return self.processes[-1]

    def serve(self, *options):
        self.web = self.start("web", "weekplate", "serve", "--port", str(self.port), *options)
        return self.web.until(self.is_up, every=0.05)

    def is_up(self):
        with suppress(requests.RequestException), Person(self) as nobody:
            return nobody.page("/health").ok

    def celery(self, role):
        """Start a worker or a beat, and return it with a function that says whether it is at work."""
        alive = self.folder / f"{role}-{len(self.processes)}.alive"
        process = self.start(role, "celery", "-A", "nutrition_site", role, WEEKPLATE_ALIVE_FILE=str(alive))
        return process, alive.exists

    def start_worker(self):
        process, is_alive = self.celery("worker")
        self.worker = process.until(is_alive)

    def start_all(self, *options):
        beat, is_alive = self.celery("beat")
        self.start_worker()
        self.serve(*options)
        beat.until(is_alive)
        return self


class Person(requests.Session):
    def __init__(self, site, token=""):
        super().__init__()
        self.site, self.token, self.trust_env = site, token, False
        # A kept connection would fail once after each restart of the server.
        self.headers["Connection"] = "close"

    def page(self, path, **how):
        return self.get(self.site.url + path, timeout=PATIENCE, **how)

    def quick_page(self, path):
        """A page that a fault holds up is slow every time; one on a busy machine is not."""
        for _ in range(4):
            started, page = time.monotonic(), self.page(path)
            if time.monotonic() - started < PAGE_SECONDS:
                return page
        raise AssertionError(f"{path} does not answer within {PAGE_SECONDS} s")

    def press(self, path, **fields):
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        return self.post(self.site.url + path, fields, timeout=PATIENCE)

    def sign_in(self, email=EMAIL):
        self.page("/accounts/login/")
        assert self.press("/accounts/login/", login=email, password=PASSWORD).ok
        assert "sessionid" in self.cookies
        return self

    def api(self, method, path, **body):
        headers, url = {"Authorization": f"Bearer {self.token}"}, f"{self.site.url}/api/v1{path}"
        return self.request(method, url, json=body or None, headers=headers, timeout=PATIENCE)

    def call(self, method, path, **body):
        response = self.api(method, path, **body)
        assert response.ok, response.text
        return response.json()

    def new_week(self, **body):
        return self.call("POST", "/mealplans/generate", seed=1, **body)["session_id"]

    def week(self, week_id):
        return self.call("GET", f"/mealplans/{week_id}")

    def once(self, week_id, is_there, seconds=RECOVERY_SECONDS):
        return eventually(lambda: is_there(week := self.week(week_id)) and week, seconds, every=0.5)

    def plan_and_approve(self):
        week_id = self.new_week()
        assert self.page(f"/plans/{week_id}/").ok
        assert self.press(f"/plans/{week_id}/approval/", revision=1).ok
        week = self.week(week_id)
        assert week["is_finalized"]
        assert all(slot["meal_name"] for slot in week["plan"])
        return week_id


def approval_link(mail):
    return re.search(r"\S+/approve/\S+", mail.get_body(["plain"]).get_content())[0]

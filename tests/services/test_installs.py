"""The package as people get it: a wheel, a git URL, and the commands of docker-compose.yml."""

import json
import os
import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from cryptography.fernet import Fernet

from tests.services.critiques import REPLY, ask, assert_applied_once
from tests.services.servers import eventually
from tests.services.sites import ROOT, Person, approval_link

SECRETS = {
    "SECRET_KEY": "k" * 60,
    "ENCRYPTION_KEYS": Fernet.generate_key().decode(),
    "POSTGRES_PASSWORD": "pw",
}


def run(*command, **how):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, timeout=900, **how)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """Just what .dockerignore lets into the image."""
    folder = tmp_path_factory.mktemp("source")
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def installed(source, tmp_path_factory):
    """The programs of a new environment that holds the wheel and only what it asks for."""
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "venv", folder)
    pip = folder / "bin/pip"
    run(pip, "wheel", "--no-deps", "--wheel-dir", folder, source)
    run(pip, "install", "--constraint", source / "requirements.lock", *folder.glob("*.whl"))
    yield {name: [str(folder / "bin" / name)] for name in ("weekplate", "celery", "python", "pip")}
    shutil.rmtree(folder)


def assert_plans_and_approves(site):
    owner = Person(site, site.add_user())
    site.serve()
    owner.sign_in().plan_and_approve()
    styles = re.findall(r'href="(/static/[^"]+)"', owner.page("/").text)
    assert styles
    assert all(owner.page(path).ok for path in styles)


def test_the_wheel_plans_and_approves_a_week(installed, empty_site):
    assert_plans_and_approves(empty_site("sqlite", programs=installed))


def test_an_install_from_a_git_url_plans_and_approves_a_week(installed, source, empty_site, tmp_path):
    repository, target = shutil.copytree(source, tmp_path / "repository"), tmp_path / "target"
    git = ["git", "-C", repository, "-c", "user.name=Tests", "-c", "user.email=tests@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Release"]):
        run(*git, *step, env={"PATH": os.environ["PATH"]})
    # It borrows the wheel's dependencies, and comes before the wheel on the path.
    run(*installed["pip"], "install", "--no-deps", "--target", target, f"git+{repository.as_uri()}")
    programs = {"weekplate": [*installed["python"], str(target / "bin/weekplate")]}
    site = empty_site("sqlite", programs=programs, PYTHONPATH=str(target))

    assert f"ASSETS_DIR = PosixPath('{target}" in site.run("diffsettings")
    assert_plans_and_approves(site)


def compose_config(folder, settings):
    shutil.copy(ROOT / "docker-compose.yml", folder)
    filled = "".join(f"{name}={value}\n" for name, value in settings.items())
    (folder / ".env").write_text((ROOT / ".env.example").read_text() + filled)
    command = ["docker-compose", "config", "--format", "json"]
    env = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


@pytest.mark.parametrize("missing", SECRETS)
def test_the_compose_file_has_no_default_secret(tmp_path, missing):
    done = compose_config(tmp_path, SECRETS | {"SITE_URL": "https://meals.example.org", missing: ""})

    assert done.returncode
    assert missing in done.stderr


def test_the_compose_files_commands_carry_a_week_from_critique_to_mailed_approval(
    installed, empty_site, redis, model, mail_server, tmp_path
):
    site = empty_site("postgres", programs=installed)
    given = SECRETS | {"SITE_URL": site.url, "EMAIL_URL": mail_server.url, "OPENAI_BASE_URL": model.url}
    done = compose_config(tmp_path, given)
    assert done.returncode == 0, done.stderr
    services = json.loads(done.stdout)["services"]
    assert {name for name in services if "healthcheck" not in services[name]} == {"migrate"}
    # Only the addresses differ from those in the containers.
    here = site.env | {"REDIS_URL": redis.url}
    site.env = services["web"]["environment"] | here
    model.say(REPLY)
    mail_server.start()

    site.run(*services["migrate"]["command"][1:])
    for name in ("web", "worker", "beat"):
        start_service(site, name, services[name])
    owner = Person(site, site.add_user()).sign_in()
    week_id = ask(owner)
    assert_applied_once(owner, week_id)
    owner.call("POST", f"/mealplans/{week_id}/email")
    link = approval_link(eventually(lambda: mail_server.received)[0])
    reader = Person(site)
    reader.page(urlsplit(link).path)
    reader.press(urlsplit(link).path)

    assert link.startswith(f"{site.url}/approve/")
    assert owner.week(week_id)["is_finalized"]


def start_service(site, name, service):
    """Run its command, and wait until its own health check turns from failing to passing."""

    def localised(words):
        return [word.replace("0.0.0.0", "127.0.0.1").replace("8000", str(site.port)) for word in words]

    alive = {key: str(site.folder / name) for key in service["environment"] if key == "WEEKPLATE_ALIVE_FILE"}
    kind, *check = localised(service["healthcheck"]["test"])
    check = (
        ["sh", "-c", check[0].replace("$$", "$")]
        if kind == "CMD-SHELL"
        else site.programs[check[0]] + check[1:]
    )

    def is_healthy():
        return subprocess.run(check, env=site.env | alive, capture_output=True).returncode == 0

    assert not is_healthy()
    site.start(name, *localised(service["command"]), **alive).until(is_healthy, every=0.5)

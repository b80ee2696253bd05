"""What every long-lived process does before it takes work."""

from typing import Any

from celery.signals import task_prerun
from django.conf import settings
from django.core.signals import request_started
from django.db import connections
from django.template.loader import get_template
from django.urls import reverse

from planner.actions.operating import upgrades
from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.names import kitchen_index

_FIRST_PAGES = ("base.html", "home/home.html", "week/plan.html")


def prepare() -> None:
    upgrades.bring_up_to_date()
    connections.close_all()
    if "SECRET_KEY" in settings.KEY_FILES:
        request_started.connect(_follow_secret_key)
        task_prerun.connect(_follow_secret_key)


def _follow_secret_key(**_details: Any) -> None:
    """A restore brings the old site's key, perhaps while this process runs."""
    settings.SECRET_KEY = settings.KEY_FILES["SECRET_KEY"].read_bytes().decode().strip()


def warm_up() -> None:
    """Load now what the first visitor would otherwise wait for."""
    reverse("home")
    for name in _FIRST_PAGES:
        get_template(name)
    kitchen_foods()
    kitchen_index()

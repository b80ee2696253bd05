"""What every long-lived process does before it takes work."""

import ctypes
import logging
import platform

from django.conf import settings
from django.db import connections
from django.template.loader import get_template
from django.urls import reverse

from nutrition_site.environment import LOCAL_SENDER
from planner.actions.operating import upgrades
from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.names import kitchen_index

log = logging.getLogger(__name__)
_FIRST_PAGES = ("base.html", "home/home.html", "week/plan.html")
_M_ARENA_MAX = -8


def prepare() -> None:
    _share_one_heap()
    upgrades.bring_up_to_date()
    connections.close_all()
    if settings.EMAIL_URL and settings.DEFAULT_FROM_EMAIL == LOCAL_SENDER:
        log.warning("Mail is sent from %s, which most mail servers refuse. Set EMAIL_FROM.", LOCAL_SENDER)


def _share_one_heap() -> None:
    """As `MALLOC_ARENA_MAX=1`. Otherwise each thread keeps the memory of the largest library that it read."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def warm_up() -> None:
    """Load now what the first visitor would otherwise wait for."""
    reverse("home")
    for name in _FIRST_PAGES:
        get_template(name)
    kitchen_foods()
    kitchen_index()

from typing import Any

from django import template
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from planner.actions.planning.kinds import KINDS
from planner.models import Account
from planner.queries.health_checks import failed_mail

register = template.Library()

WORK_NAMES = {
    # The purposes of model calls.
    "check": gettext_noop("Checks"),
    "critique": gettext_noop("Changing a plan"),
    "foods": gettext_noop("Suggesting foods"),
    "onboarding": gettext_noop("Getting started"),
    "recipe": gettext_noop("New recipes"),
    # Jobs. One more is "critique".
    "check_ins.mail": gettext_noop("Mailing check-ins"),
    "household.erase": gettext_noop("Deleting a household"),
    "import": gettext_noop("Imports"),
    "import_photos": gettext_noop("Fetching photos"),
    "invent": gettext_noop("Inventing a dish"),
    "mail.send": gettext_noop("Mail"),
    "meal": gettext_noop("Planning a day’s meal"),
    "member.forget": gettext_noop("Deleting a member"),
    "model_check": gettext_noop("Checks"),
    "onboarding_message": gettext_noop("Getting started"),
    "rhythm.propose": gettext_noop("Proposing next week"),
    "settle_import": gettext_noop("Updating imported recipes"),
    "suggest_foods": gettext_noop("Suggesting foods"),
}


@register.inclusion_tag("owner/failed_mail.html")
def failed_mail_note(account: Account) -> dict[str, Any]:
    return {"count": failed_mail(account).count()}


@register.filter
def plans_named(kind: str) -> str:
    return _(KINDS[kind].plural) if kind in KINDS else kind


@register.filter
def work_named(name: str) -> str:
    return _(WORK_NAMES[name]) if name in WORK_NAMES else name


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{number_format(round(seconds, 1), 1)} s"

from typing import Any

from django import template
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from planner.actions.planning.kinds import KINDS
from planner.models import Account
from planner.queries.health_checks import failed_mail

register = template.Library()


@register.inclusion_tag("owner/failed_mail.html")
def failed_mail_note(account: Account) -> dict[str, Any]:
    return {"count": failed_mail(account).count()}


@register.filter
def plans_named(kind: str) -> str:
    return _(KINDS[kind].plural) if kind in KINDS else kind


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{number_format(round(seconds, 1), 1)} s"

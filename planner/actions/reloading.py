from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from planner.core.errors import Gone


def reload(row: Model, from_queryset: QuerySet[Any] | None = None) -> None:
    """After taking a lock, since whoever held it may have changed the row or deleted it."""
    try:
        row.refresh_from_db(from_queryset=from_queryset)
    except ObjectDoesNotExist:
        raise Gone(_("Someone has just deleted this.")) from None

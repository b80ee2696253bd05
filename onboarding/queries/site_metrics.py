from datetime import datetime

from django.db.models import Count, F
from django.utils.translation import gettext as _

from onboarding.core.answers import STAGES
from onboarding.core.summary import STAGE_NAMES
from onboarding.models import ChatMessage
from planner.models import Message
from planner.queries.site_metrics import Stage


def messages_by_stage(since: datetime) -> list[Stage]:
    said = ChatMessage.objects.filter(created_at__gte=since, role=Message.Role.USER)
    counts = said.values(name=F("stage")).annotate(
        conversations=Count("conversation", distinct=True), messages=Count("*")
    )
    return [
        Stage(**row, label=_(STAGE_NAMES.get(row["name"], row["name"])))
        for row in sorted(counts, key=lambda row: STAGES.index(row["name"]))
    ]

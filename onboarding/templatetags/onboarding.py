"""The offer on the home page. The planner may not import this app, so its page calls a tag."""

from typing import Any

from django import template

from onboarding.queries.standing import Standing, conversation_of
from planner.models import Member, Message, PlanSession
from planner.queries.plans import current_of
from planner.queries.training import DIET

register = template.Library()


@register.inclusion_tag("onboarding/offer.html", takes_context=True)
def onboarding_offer(context: template.Context, member: Member | None) -> dict[str, Any]:
    if (
        member is None
        or member.health.is_child(member.household.today())
        or current_of(member, DIET, PlanSession.State.APPROVED)
    ):
        return {}
    talk = conversation_of(member)
    if talk and (talk.offer_declined or Standing(member, talk.progress).stage == "done"):
        return {}
    begun = bool(talk and talk.messages.filter(role=Message.Role.USER).exists())
    return {"offered": True, "begun": begun, "csrf_token": context.get("csrf_token")}

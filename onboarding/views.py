"""The chat page and its plain forms."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from onboarding.actions import answers, chat
from onboarding.core.answers import FIELDS, STAGES
from onboarding.core.summary import STAGE_NAMES, rows
from onboarding.forms import FORMS
from onboarding.queries.standing import Standing, unanswered
from onboarding.queries.turns import back_reply, key_of, turn_of
from planner.core import limits
from planner.core.errors import Refused
from planner.queries.members import required_member, targets_of
from planner.queries.training import WORKOUT
from planner.views.base import Request, form_page, locks_household, page, posted, refusals_on
from planner.views.training import diet_page, workout_page

_RECENT = 6
_MOST_SHOWN = 200


def conversation(request: Request) -> HttpResponse:
    """With `waiting`, it answers 204 until the reply has come."""
    if request.method != "POST":
        return _show(request)
    try:
        chat.say(
            required_member(request.user),
            request.POST.get("reply") or request.POST.get("message", ""),
            request.POST.get("turn"),
        )
    except Refused as refusal:
        messages.error(request, refusal.message)
        return _show(request, refusal.status, request.POST.get("message", ""))
    return _show(request) if request.htmx else redirect(f"{request.path}#latest")


def _show(request: Request, status: int = 200, typed: str = "") -> HttpResponse:
    talk = chat.resume(required_member(request.user))
    waiting = unanswered(talk) is not None
    if waiting and request.htmx and "waiting" in request.GET:
        return HttpResponse(status=204)
    standing = answers.standing_in(talk)
    said = list(talk.messages.order_by("-id")[:_MOST_SHOWN])[::-1]
    replies = turn_of(standing).replies
    context = {
        "earlier": said[:-_RECENT],
        "recent": said[-_RECENT:],
        "waiting": waiting,
        "standing": standing,
        "turn": key_of(standing),
        "replies": replies,
        "choices": said[-1].choices if standing.proposal and not waiting else [],
        "back": back_reply() if standing.earlier_question is not None and standing.stage != "done" else None,
        "step": STAGES.index(standing.stage) + 1,
        "panel": _panel(standing),
        "has_targets": standing.stage == "done" and targets_of(talk.member, talk.member.household.today()),
        "typed": typed,
        "longest_message": limits.MESSAGE_CHARACTERS,
    }
    if session := standing.proposal:
        context |= {"session": session} | (workout_page if session.kind == WORKOUT else diet_page)(
            request, session
        )
    return page(request, "onboarding/chat.html", context, "chat", status)


def _panel(standing: Standing) -> list[dict[str, Any]]:
    known = standing.answers
    if standing.member.allergies:
        known = known.replace(allergies=tuple(standing.member.allergies))
    return [
        {
            "stage": stage,
            "name": _(STAGE_NAMES[stage]),
            "rows": rows(known, fields, standing.imperial),
            "is_complete": standing.is_complete(stage),
            "is_current": stage == standing.stage,
            "is_skipped": stage == "workout_planning" and not known.wants_workout,
        }
        for stage, fields in FIELDS.items()
    ]


@locks_household
def stage_form(request: Request, stage: str) -> HttpResponse:
    """With `all`, saving leads on to the next stage's form, until a proposal needs a look."""
    if stage not in FORMS:
        raise Http404
    member = required_member(request.user)
    standing = Standing(member)
    known = standing.answers
    if known.dislikes is None:
        known = known.replace(dislikes=tuple(member.dislikes))
    form = FORMS[stage](posted(request), known, standing.imperial)
    if form.is_valid():
        with refusals_on(form):
            answers.edit_answers(member, form.facts())
            after = Standing(member)
            if (
                "all" in request.GET
                and after.question
                and after.stage != stage
                and not after.answers.lacks("cleared")
            ):
                return redirect(f"{request.path.replace(stage, after.stage)}?all")
            return redirect("onboarding")
    context = {"form": form, "title": _(STAGE_NAMES[stage]), "member": member, "stage": stage}
    return form_page(request, "onboarding/form.html", context)


@require_POST
def decline(request: Request) -> HttpResponse:
    answers.decline_offer(required_member(request.user))
    messages.success(request, _("You can start the chat at any time, under More."))
    return redirect("home")


urlpatterns = [
    path("", conversation, name="onboarding"),
    path("later/", decline, name="onboarding-later"),
    path("forms/<slug:stage>/", stage_form, name="onboarding-form"),
]
